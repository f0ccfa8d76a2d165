% library(clpfd) in the dialect of SWI-Prolog, whose is/2 differs from ISO's.

:- expects_dialect(swi).

:- use_module(library(clpfd)).

half(X, Y) :- X #= Y // 2.
power(X, Y) :- X #= 2 ^ Y.

answers(X, half(X, -7), [-3]).
answers(X, power(X, 70), [1180591620717411303424]).
answers(Y, power(8, Y), [3]).
fails(power(_, -1)).
answers(X, X #= 6 rdiv 3, [2]).
raises(_ #= "a", domain_error(clpfd_expression, "a")).
answers(L, ( L = [_, _], maplist([X]>>(X in 1..2), L), chain(L, #>) ), [[2, 1]]).
answers(L, ( L = [A, B], L ins 0..1, maplist(#\=(A), [B]), labeling([max(A)], L) ), [[1, 0], [0, 1]]).
