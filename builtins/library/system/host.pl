% Backtracking into a host's enumerators. api/host/host_predicates.hpp describes the other half.
% A solution is Arguments=Values, two lists to be unified.

:- module('$host', ['$host_enumerate'/2, '$host_replay'/2]).

% An impure enumerator is stepped once for each solution.
'$host_enumerate'(Enumerator, Goal) :-
    setup_call_cleanup('$host_open'(Enumerator, Goal, Cursor, Variables),
                       step(Cursor, Goal, Variables),
                       '$host_close'(Cursor)).

step(Cursor, Goal, Variables) :-
    repeat,
    '$host_step'(Cursor, Goal, Variables, Solution, More),
    (   More == true
    ->  true
    ;   !
    ),
    Solution = (Values = Values).

% A pure enumerator is run afresh for each batch of solutions.
'$host_replay'(Enumerator, Goal) :- replay(Enumerator, Goal, 0).

replay(Enumerator, Goal, Used) :-
    '$host_batch'(Enumerator, Goal, Used, Solutions, More),
    (   More == false
    ->  member(Values = Values, Solutions)
    ;   member(Values = Values, Solutions)
    ;   length(Solutions, Count),
        Used1 is Used + Count,
        replay(Enumerator, Goal, Used1)
    ).
