% Unit tests that are written among a program's clauses.
%
%     :- begin_tests(lists).
%     test(last, X == b) :- last([a, b], X).
%     :- end_tests(lists).
%
% A unit is loaded into a module of its own, whose term_expansion/2 turns each test into a clause of
% '$test'(Name, Options, Place, Goal). So loading a file again replaces its tests.

:- module(plunit, [
    begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1, set_test_options/1,
    load_test_files/1, current_test/5, current_test_unit/2, running_tests/0, test_report/1,
    '$import_into_unit'/1
]).

:- dynamic
    unit/4,     % Name, its module, the module around it, Options
    setting/1,  % an option of set_test_options/1
    running/1,  % Unit:Test
    to_fix/4.   % Place, Unit:Test, Reason, Outcome

%! begin_tests(+Unit): As a directive, starts a unit whose test/1 and test/2 clauses are tests.
begin_tests(Unit) :- begin_tests(Unit, []).

%! begin_tests(+Unit, +Options): As begin_tests/1, with setup, cleanup, condition or blocked.
begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    must_be(list, Options),
    (   '$load_context'(_, _, _, Outer)
    ->  true
    ;   permission_error(begin, test_unit, Unit)
    ),
    atom_concat(plunit_, Unit, Module),
    retractall(unit(Unit, _, _, _)),
    assertz(unit(Unit, Module, Outer, Options)),
    retractall(Module:term_expansion(_, _)),
    (   setting(load(never))
    ->  assertz(Module:(term_expansion(Term, []) :- plunit:is_skipped(Term)))
    ;   assertz(Module:(term_expansion(Term, Test) :- plunit:test_clause(Term, Test)))
    ),
    dynamic(Module:'$test'/4),
    ( '$load_dialect'(swi, _) -> '$ask_for'(strict_tests) ; true ),
    '$enter_module'(Module),
    inherit_operators(Outer, Module).

% For a dialect in which each module has its own.
inherit_operators(Outer, Module) :-
    (   ( Outer == user ; '$module_dialect'(Outer, iso, _) )
    ->  true
    ;   forall(( Outer:current_op(Priority, Specifier, Outer:Name),
                 \+ Outer:current_op(Priority, Specifier, Module:Name)
               ),
               Outer:op(Priority, Specifier, Module:Name))
    ).

is_skipped(Term) :- Term \= (:- end_tests(_)), Term \== end_of_file.

test_clause(Term, '$test'(Name, Options, File:Line, Goal)) :-
    (   Term = (Head :- Body)
    ->  nonvar(Head)
    ;   Head = Term,
        Body = true
    ),
    (   Head = test(Name)
    ->  Options = []
    ;   Head = test(Name, Given),
        (   is_list(Given)
        ->  maplist(full_option, Given, Options)
        ;   Options = [Option],
            full_option(Given, Option)
        )
    ),
    (   '$asked_for'(strict_tests)
    ->  expand_goal(Body, Goal)
    ;   Goal = Body
    ),
    source_location(File, Line).

full_option(Given, Option) :-
    must_be(callable, Given),
    (   functor(Given, Name, 2), memberchk(Name, [=, ==, =:=, =@=])
    ->  Option = true(Given)
    ;   synonym(Given, Usual)
    ->  Option = Usual
    ;   memberchk(Given, [true(_), all(_), set(_), throws(_), fail, nondet, forall(_), setup(_),
                          cleanup(_), condition(_), blocked(_), fixme(_), sto(_)])
    ->  Option = Given
    ;   domain_error(test_option, Given)
    ).

synonym(true, true(true)).
synonym(false, fail).
synonym(exception(Ball), throws(Ball)).
synonym(error(Formal), throws(error(Formal, _))).
synonym(error(Formal, Context), throws(error(Formal, Context))).

%! end_tests(+Unit): As a directive, ends the unit.
end_tests(Unit) :-
    (   '$load_context'(_, _, _, Module), unit(Unit, Module, Outer, _)
    ->  '$set_load_module'(Outer),
        ( setting(load(never)) -> retractall(unit(Unit, _, _, _)) ; true )
    ;   existence_error(open_test_unit, Unit)
    ).

%! run_tests: Runs every unit, reports each test that fails, and succeeds if none does.
run_tests :-
    findall(Unit, unit(Unit, _, _, _), Units),
    run_tests(Units).

%! run_tests(+Which): As run_tests/0, for Unit, Unit:Test or a list of these.
run_tests(Which) :-
    retractall(to_fix(_, _, _, _)),
    findall(Verdict, ( chosen(Which, Unit, Test), unit_verdict(Unit, Test, Verdict) ), Verdicts),
    aggregate_all(count, member(passed, Verdicts), Passed),
    aggregate_all(count, member(failed, Verdicts), Failed),
    aggregate_all(count, member(skipped, Verdicts), Skipped),
    ( setting(silent(true)), Failed =:= 0 -> Kind = silent ; Kind = informational ),
    print_message(Kind,
                  format('tests: ~d passed, ~d failed, ~d skipped', [Passed, Failed, Skipped])),
    forall(( setting(cleanup(true)), chosen(Which, Unit, _) ), retractall(unit(Unit, _, _, _))),
    Failed =:= 0.

chosen(Which, Unit, Test) :-
    must_be(nonvar, Which),
    (   is_list(Which)
    ->  member(Each, Which),
        chosen(Each, Unit, Test)
    ;   Which = Unit:Test
    ->  true
    ;   Unit = Which
    ).

unit_verdict(Unit, Test, Verdict) :-
    (   unit(Unit, Module, Outer, Options)
    ->  import_surroundings(Outer, Module)
    ;   existence_error(test_unit, Unit)
    ),
    (   applies(Module, Options)
    ->  prepared(Module, Options, findall(Each, test_verdict(Module, Unit:Test, Each), Verdicts)),
        member(Verdict, Verdicts)
    ;   Module:'$test'(Test, _, _, _),
        Verdict = skipped
    ).

'$import_into_unit'(Module) :- forall(unit(_, Module, Outer, _), import_surroundings(Outer, Module)).

% Every module sees `user`, but a unit must also see what is private to the module around it.
import_surroundings(Outer, Module) :-
    forall(( Outer \== user,
             current_predicate(Name, Outer:Head),
             '$definition'(Outer, Head, Home, _),
             \+ '$definition'(Module, Head, Module, _) ),
           ( functor(Head, Name, Arity), '$import'(Module, Home, Name/Arity, _) )).

applies(Module, Options) :-
    \+ memberchk(blocked(_), Options),
    option(condition(Condition), Options, true),
    call(Module:Condition).

prepared(Module, Options, Goal) :-
    option(setup(Setup), Options, true),
    option(cleanup(Cleanup), Options, true),
    (   call(Module:Setup)
    ->  call_cleanup(once(Goal), Module:Cleanup)
    ;   throw(error(goal_failed(Setup), _))
    ).

test_verdict(Module, Unit:Test, Verdict) :-
    Module:'$test'(Test, Options, Place, Goal),
    option(forall(Generator), Options, true),
    call(Module:Generator),
    (   memberchk(fixme(Reason), Options)
    ->  (   '$asked_for'(strict_tests), applies(Module, Options)
        ->  fault(Module, Unit:Test, Goal, Options, Fault),
            ( is_passed(Fault) -> Outcome = passed ; Outcome = failed )
        ;   Outcome = skipped
        ),
        assertz(to_fix(Place, Unit:Test, Reason, Outcome)),
        Verdict = skipped
    ;   applies(Module, Options)
    ->  fault(Module, Unit:Test, Goal, Options, Fault),
        report(Fault, Place, Unit:Test),
        ( is_passed(Fault) -> Verdict = passed ; Verdict = failed )
    ;   Verdict = skipped
    ).

is_passed(none).
is_passed(choice_point).

report(none, _, _) :- !.
report(choice_point, Place, Test) :-
    !,
    '$message_at'(Place, warning, format('test ~q succeeded with a choice point', [Test])).
report(Fault, Place, Test) :- '$message_at'(Place, error, test_failed(Test, Fault)).

fault(Module, Test, Goal, Options, Fault) :-
    Run = setup_call_cleanup(
              asserta(running(Test)),
              catch(prepared(Module, Options, judge(Module, Goal, Options, Found)), Ball,
                    judge_ball(Ball, Module, Goal, Options, Found)),
              once(retract(running(_)))),
    (   '$asked_for'(strict_tests)
    ->  '$failed_assertions'(Run, Assertions)
    ;   once(Run),
        Assertions = []
    ),
    (   Assertions = [First|_]
    ->  Fault = raised(error(assertion_failed(First), _))
    ;   Fault = Found
    ).

judge(Module, Goal, Options, Fault) :-
    (   member(Option, Options), collected(Option, Module:Goal, Check)
    ->  first_fault([true(Check)], Module, Fault)
    ;   first_answer(Module:Goal, Options, Otherwise)
    ->  first_fault(Options, Module, Found),
        ( Found == none -> Fault = Otherwise ; Fault = Found )
    ;   memberchk(fail, Options)
    ->  Fault = none
    ;   Fault = failed
    ).

first_answer(Goal, Options, Fault) :-
    (   '$asked_for'(strict_tests), \+ memberchk(nondet, Options)
    ->  call_cleanup(Goal, user:( Exited = true )),
        ( Exited == true -> Fault = none ; Fault = choice_point )
    ;   call(Goal),
        Fault = none
    ).

collected(all(Comparison), Goal, Check) :-
    Comparison =.. [Relation, Template, Expected],
    findall(Template, Goal, Found),
    Check =.. [Relation, Found, Expected].
collected(set(Comparison), Goal, Check) :-
    collected(all(Comparison), Goal, Unsorted),
    mapargs(sort, Unsorted, Check).

first_fault([], _, none).
first_fault([Option|Options], Module, Fault) :-
    (   ( Option = fail ; Option = throws(_) )
    ->  Fault = succeeded
    ;   Option = true(Check), \+ Module:Check
    ->  Fault = untrue(Check)
    ;   first_fault(Options, Module, Fault)
    ).

judge_ball(Ball, Module, Goal, Options, Fault) :-
    (   memberchk(throws(Expected), Options), subsumes_term(Expected, Ball)
    ->  Fault = none
    ;   foldl(with_own_goal, Options, Goal, Goals),
        '$note_backtrace'(Module:Goals),
        Fault = raised(Ball)
    ).

with_own_goal(Option, Goals, More) :-
    (   Option =.. [Name, Goal], memberchk(Name, [setup, cleanup, true])
    ->  More = (Goals, Goal)
    ;   More = Goals
    ).

%! set_test_options(+Options): Sets load(never), silent(true) or cleanup(true); also accepts run, sto and concurrent.
set_test_options(Options) :-
    must_be(list, Options),
    maplist(check_setting, Options),
    retractall(setting(_)),
    forall(member(Option, Options), assertz(setting(Option))).

check_setting(Option) :-
    must_be(ground, Option),
    (   Option =.. [Name, Value], setting_values(Name, Values), memberchk(Value, Values)
    ->  true
    ;   domain_error(plunit:global_test_option, Option)
    ).

setting_values(load, [never, always, normal]).
setting_values(run, [manual, make, make(all)]).
setting_values(silent, [true, false]).
setting_values(sto, [true, false]).
setting_values(cleanup, [true, false]).
setting_values(concurrent, [true, false]).

%! load_test_files(+Options): For each loaded file Name.pl, loads Name.plt into its module if there is one.
load_test_files(_) :-
    findall(Source, source_file(Source), Sources),
    forall(( member(Source, Sources),
             file_name_extension(Stem, _, Source),
             file_name_extension(Stem, plt, Tests),
             Tests \== Source,
             exists_file(Tests)
           ),
           (   ( '$source_module'(Source, Module) -> true ; '$loaded'(Source, Module, _) )
           ->  load_files(Module:Tests, [])
           )).

%! current_test_unit(?Unit, ?Options): Unit is loaded, with these options.
current_test_unit(Unit, Options) :- unit(Unit, _, _, Options).

%! current_test(?Unit, ?Test, ?Line, ?Goal, ?Options): Test is a test of Unit, and Goal is Module:Body.
current_test(Unit, Test, Line, Module:Goal, Options) :-
    unit(Unit, Module, _, _),
    Module:'$test'(Test, Options, _:Line, Goal).

%! running_tests: Reports which test is running.
running_tests :-
    (   running(Test)
    ->  print_message(informational, format('running the test ~q', [Test]))
    ;   print_message(informational, format('no test is running', []))
    ).

%! test_report(+What): With `fixme`, reports those tests of the last run, and how each ended.
test_report(What) :-
    must_be(oneof([fixme]), What),
    forall(to_fix(Place, Test, Reason, Outcome),
           '$message_at'(Place, informational,
                         format('fixme: test ~q (~w): ~w', [Test, Outcome, Reason]))).
