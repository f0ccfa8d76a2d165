% The rows of the promise, on searches long enough to be shared in every mode that the suite runs.

:- parallel digit/1.
:- parallel(between/3).
:- parallel(member/2).

digit(0). digit(1). digit(2). digit(3). digit(4).
digit(5). digit(6). digit(7). digit(8). digit(9).

spin(0) :- !.
spin(N) :- M is N - 1, spin(M).

% Branches to the left take longer, so those to the right finish first.
slow_digit(D) :- digit(D), Steps is (10 - D) * 300, spin(Steps).

answers(D, slow_digit(D), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]).
answers(D, once((slow_digit(D), D > 2)), [3]).
answers(D, leftmost_solution((slow_digit(D), D > 2)), [3]).
answers(D, ( slow_digit(D), D > 7 *-> true ; D = none ), [8, 9]).
answers(D, ( slow_digit(D), D < 1 *-> true ; D = none ), [0]).
answers(D-E, (slow_digit(D), D < 3, once((slow_digit(E), E > D))), [0-1, 1-2, 2-3]).
succeeds((any_solution((slow_digit(D), D > 6)), D > 6)).

answers(Ns, findall(N, (slow_digit(D), findall(E, (slow_digit(E), E < D), Es), length(Es, N)), Ns),
        [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]]).

% Floating-point addition is not associative, so the order of a sum shows.
addend(0, 1.0e16) :- !.
addend(_, 1).

answers(S, aggregate_all(sum(X), (slow_digit(D), addend(D, X)), S), [1.0e16]).
answers(M, aggregate_all(max(X), (slow_digit(D), ( D =:= 0 -> X = 1.0 ; X = 1 )), M), [1.0]).

prints(forall(slow_digit(D), write(D)), '0123456789').
answers(Ball, catch((slow_digit(D), D > 3, throw(D)), Ball, true), [4]).

% Each branch reads what the one before it wrote.
:- dynamic(seen/1).

answers(Ns,
        findall(N, (slow_digit(D), aggregate_all(count, seen(_), N), assertz(seen(D))), Ns),
        [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]]).
answers(Vs,
        (   nb_setval(last, none),
            findall(V, (slow_digit(D), nb_getval(last, V), ( D =:= 4 -> nb_setval(last, D) ; true )), Vs)
        ),
        [[none, none, none, none, none, 4, 4, 4, 4, 4]]).
answers(Total,
        (   State = total(0),
            forall(slow_digit(D), (arg(1, State, T0), T is T0 * 2 + D, nb_setarg(1, State, T))),
            arg(1, State, Total)
        ),
        [1013]).

answers(X, (freeze(X, X mod 3 =:= 0), slow_digit(X)), [0, 3, 6, 9]).

% A generator that leaves one choice point at a time, above a heap that is collected meanwhile.
:- parallel from/2.
from(N, N).
from(N, M) :- N < 3000, Next is N + 1, from(Next, M).

answers(Count,
        (   numlist(1, 2000, Old),
            aggregate_all(count, (from(1, N), spin(40), N mod 7 =:= 0, memberchk(N, Old)), Count)
        ),
        [285]).
