% Goals for the end of a program. halt/1 runs them, and so does the executable before it exits.

:- module('$halting', [at_halt/1, cancel_halt/1, '$at_halt_last'/1, '$run_halt_goals'/1]).

:- cold.

:- meta_predicate at_halt(0).

%! at_halt(:Goal): Runs Goal once when the program ends, the latest goal first; those of directives run last, in their order.
at_halt(Goal) :- halt_clause(Goal, Clause), asserta(Clause).

'$at_halt_last'(Goal) :- halt_clause(Goal, Clause), assertz(Clause).

halt_clause(Goal, system:'$halt_goal'(Module:Plain)) :-
    strip_module(Goal, Module, Plain),
    must_be(callable, Plain).

%! cancel_halt(+Reason): In a goal of at_halt/1, makes halt/1 fail so that the program goes on.
cancel_halt(Reason) :- throw(cancel_halt(Reason)).

% Each goal is taken off before it runs, so one that halts leaves only the others to be run. Occasion
% is `may_cancel`, or `final` if there is no program left to go on.
'$run_halt_goals'(Occasion) :-
    (   retract(system:'$halt_goal'(Goal))
    ->  catch(run(Goal), Ball, caught(Ball, Goal, Occasion)),
        '$run_halt_goals'(Occasion)
    ;   true
    ).

run(Goal) :- ( call(Goal) -> true ; print_message(warning, goal_failed(Goal)) ).

caught(cancel_halt(Reason), Goal, Occasion) :-
    !,
    (   Occasion == final
    ->  true
    ;   print_message(informational, format('halt was cancelled: ~w', [Reason])),
        asserta(system:'$halt_goal'(Goal)),
        fail
    ).
caught(Ball, _, _) :- print_message(error, unhandled(Ball)).
