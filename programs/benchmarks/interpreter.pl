% A meta-interpreter over clause/2 that counts the steps of each proof, running a permutation sort.
% Answer: [1,2,3,4,5,6,7,8]-51

:- include('support/rounds.pl').

main :- rounds(5, proof).

proof(Sorted-Steps) :- solve(slow_sort([8, 7, 5, 6, 3, 4, 1, 2], Sorted), 0, Steps).

solve(true, Steps, Steps) :- !.
solve((A, B), Steps0, Steps) :- !, solve(A, Steps0, Steps1), solve(B, Steps1, Steps).
solve(Goal, Steps, Steps) :- primitive(Goal), !, call(Goal).
solve(Goal, Steps0, Steps) :-
    clause(Goal, Body),
    Steps1 is Steps0 + 1,
    solve(Body, Steps1, Steps).

primitive(_ is _).
primitive(_ < _).
primitive(_ =< _).

:- dynamic(slow_sort/2).
slow_sort(List, Sorted) :- shuffled(List, Sorted), ascending(Sorted).

:- dynamic(shuffled/2).
shuffled([], []).
shuffled(List, [X|Xs]) :- take(X, List, Rest), shuffled(Rest, Xs).

:- dynamic(take/3).
take(X, [X|Xs], Xs).
take(X, [Y|Ys], [Y|Rest]) :- take(X, Ys, Rest).

:- dynamic(ascending/1).
ascending([_]).
ascending([X, Y|Rest]) :- X =< Y, ascending([Y|Rest]).
