% Runs the cases of a test file, in the order in which they are written:
%
%     orrery tests/harness.pl FILE -g run_cases
%
% A test file holds ordinary clauses, and cases of these forms:
%
%     succeeds(Goal).
%     fails(Goal).
%     raises(Goal, Formal).            Goal throws error(F, _), and Formal subsumes F.
%     answers(Template, Goal, List).   findall/3 gives a variant of List.
%     prints(Goal, Atom).              once(Goal) succeeds and writes exactly this.
%
% After `:- expects_dialect(swi).` the goals run in that dialect. Dict.Key is not expanded in a case,
% so it needs a clause of its own.
%
% The harness shares the test's name space, so its names have a prefix and it calls no library
% predicate that a test might redefine.

:- dynamic(harness_pending/1).

harness_form(succeeds(_)).
harness_form(fails(_)).
harness_form(raises(_, _)).
harness_form(answers(_, _, _)).
harness_form(prints(_, _)).

%!  run_cases is det.
%   Reports each case that fails, and halts with status 1 if any did or if there are none.
run_cases :-
    harness_run(0, 0, Passed, Failed),
    harness_say([Passed, ' passed, ', Failed, ' failed']),
    (   Failed =:= 0, Passed > 0
    ->  true
    ;   halt(1)
    ).

% Cases are fetched one at a time, which keeps the heap small when every call collects it.
harness_run(Passed0, Failed0, Passed, Failed) :-
    retract(harness_pending(Module:Case)),
    !,
    (   \+ \+ harness_check(Module, Case)
    ->  Passed1 is Passed0 + 1, Failed1 = Failed0
    ;   Failed1 is Failed0 + 1, Passed1 = Passed0
    ),
    harness_run(Passed1, Failed1, Passed, Failed).
harness_run(Passed, Failed, Passed, Failed).

harness_check(Module, Case) :-
    copy_term(Case, Copy),
    catch(harness_outcome(Copy, Module, Outcome), Ball, Outcome = raised(Ball)),
    (   harness_expected(Case, Outcome)
    ->  true
    ;   harness_say(['FAILED: ', term(Case)]),
        harness_say(['   got: ', term(Outcome)]),
        fail
    ).

harness_outcome(succeeds(Goal), Module, Outcome) :- harness_once(Module:Goal, Outcome).
harness_outcome(fails(Goal), Module, Outcome) :- harness_once(Module:Goal, Outcome).
harness_outcome(raises(Goal, _), Module, Outcome) :- harness_once(Module:Goal, Outcome).
harness_outcome(answers(Template, Goal, _), Module, answered(List)) :-
    findall(Template, Module:Goal, List).
harness_outcome(prints(Goal, _), Module, Outcome) :-
    (   with_output_to(atom(Text), Module:Goal)
    ->  Outcome = printed(Text)
    ;   Outcome = failed
    ).

harness_once(Goal, Outcome) :-
    (   call(Goal)
    ->  Outcome = succeeded(Goal)
    ;   Outcome = failed
    ).

harness_expected(succeeds(_), succeeded(_)).
harness_expected(fails(_), failed).
harness_expected(raises(_, Formal), raised(Ball)) :- subsumes_term(error(Formal, _), Ball).
harness_expected(answers(_, _, Expected), answered(List)) :-
    subsumes_term(Expected, List),
    subsumes_term(List, Expected).
harness_expected(prints(_, Expected), printed(Text)) :- Expected == Text.

harness_say([]) :- nl(user_output).
harness_say([Item|Items]) :-
    (   Item = term(Term)
    ->  write_term(user_output, Term, [quoted(true), max_depth(40)])
    ;   write(user_output, Item)
    ),
    harness_say(Items).

:- multifile(term_expansion/2).
:- dynamic(term_expansion/2).

term_expansion(Case, []) :-
    nonvar(Case),
    harness_form(Case),
    (   '$load_dialect'(swi, View)
    ->  Module = View
    ;   Module = user
    ),
    assertz(harness_pending(Module:Case)).
