% clause/2 has code of its own once a predicate has settled, which must follow every change.

often(Goal) :- forall(between(1, 7000, _), ignore(Goal)).

:- dynamic(step/2).
step(0, zero).
step(N, M) :- N > 0, M is N - 1.
step(X, X) :- Goal = true, Goal.

answers(B, (often(clause(step(_, _), _)), clause(step(1, 0), B)), [(1 > 0, 0 is 1 - 1)]).
answers(B, (often(clause(step(_, _), _)), clause(step(a, a), (_, B))),
        [a is a - 1, call(_)]).
answers(M, (often(clause(step(_, _), _)), assertz(step(0, new)), clause(step(0, M), true)),
        [zero, new]).
answers(M, (often(clause(step(_, _), _)), clause(step(0, M), true), retractall(step(_, _))),
        [zero, new]).
fails((often(clause(step(_, _), _)), clause(step(_, _), _))).

% Code would see that the second clause cannot succeed, and the table does not. A cleanup handler
% shows which of the two runs, so the first one brings the table back.
:- dynamic(sign/2).
sign(N, positive) :- N > 0.
sign(N, other) :- N =< 0.

succeeds((
    often(sign(1, _)),
    call_cleanup(sign(1, _), Done = true),
    var(Done)
)).
