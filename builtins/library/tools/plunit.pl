% Unit tests that are written among a program's clauses.
%
%     :- begin_tests(lists).
%     test(last, X == b) :- last([a, b], X).
%     :- end_tests(lists).
%
% A unit is loaded into a module of its own, whose term_expansion/2 turns each test into a clause of
% '$test'(Name, Options, Place, Goal). So loading a file again replaces its tests.

:- module(plunit, [begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1]).

:- dynamic unit/4.  % Name, its module, the module around it, Options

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
    assertz(Module:(term_expansion(Term, Test) :- plunit:test_clause(Term, Test))),
    dynamic(Module:'$test'/4),
    '$set_load_module'(Module).

test_clause(Term, '$test'(Name, Options, File:Line, Goal)) :-
    (   Term = (Head :- Goal)
    ->  nonvar(Head)
    ;   Head = Term,
        Goal = true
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
    source_location(File, Line).

full_option(Given, Option) :-
    must_be(callable, Given),
    (   functor(Given, Name, 2), memberchk(Name, [=, ==, =:=, =@=])
    ->  Option = true(Given)
    ;   synonym(Given, Usual)
    ->  Option = Usual
    ;   memberchk(Given, [true(_), all(_), set(_), throws(_), fail, nondet, forall(_), setup(_),
                          cleanup(_), condition(_), blocked(_), sto(_)])
    ->  Option = Given
    ;   domain_error(test_option, Given)
    ).

synonym(true, true(true)).
synonym(false, fail).
synonym(exception(Ball), throws(Ball)).
synonym(error(Formal), throws(error(Formal, _))).
synonym(error(Formal, Context), throws(error(Formal, Context))).
synonym(fixme(Reason), blocked(Reason)).

%! end_tests(+Unit): As a directive, ends the unit.
end_tests(Unit) :-
    (   '$load_context'(_, _, _, Module), unit(Unit, Module, Outer, _)
    ->  '$set_load_module'(Outer)
    ;   existence_error(open_test_unit, Unit)
    ).

%! run_tests: Runs every unit, reports each test that fails, and succeeds if none does.
run_tests :-
    findall(Unit, unit(Unit, _, _, _), Units),
    run_tests(Units).

%! run_tests(+Which): As run_tests/0, for Unit, Unit:Test or a list of these.
run_tests(Which) :-
    findall(Verdict, ( chosen(Which, Unit, Test), unit_verdict(Unit, Test, Verdict) ), Verdicts),
    aggregate_all(count, member(passed, Verdicts), Passed),
    aggregate_all(count, member(failed, Verdicts), Failed),
    aggregate_all(count, member(skipped, Verdicts), Skipped),
    print_message(informational,
                  format('tests: ~d passed, ~d failed, ~d skipped', [Passed, Failed, Skipped])),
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
    (   applies(Module, Options)
    ->  catch(prepared(Module, Options, judge(Module, Goal, Options, Fault)), Ball,
              judge_ball(Ball, Options, Fault)),
        (   Fault == none
        ->  Verdict = passed
        ;   '$message_at'(Place, error, test_failed(Unit:Test, Fault)),
            Verdict = failed
        )
    ;   Verdict = skipped
    ).

judge(Module, Goal, Options, Fault) :-
    (   member(Option, Options), collected(Option, Module:Goal, Check)
    ->  first_fault([true(Check)], Module, Fault)
    ;   call(Module:Goal)
    ->  first_fault(Options, Module, Fault)
    ;   memberchk(fail, Options)
    ->  Fault = none
    ;   Fault = failed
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

judge_ball(Ball, Options, Fault) :-
    (   memberchk(throws(Expected), Options), subsumes_term(Expected, Ball)
    ->  Fault = none
    ;   Fault = raised(Ball)
    ).
