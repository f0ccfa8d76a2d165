% Higher-order calls: map, filter and fold with closures, through call/N.
% Answer: 112620000

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :- rounds(350, pipeline).

pipeline(Total) :-
    range(1, 5000, Numbers),
    map(composition(scaled(3), shifted(7)), Numbers, Mapped),
    filter(indivisible(4), Mapped, Kept),
    maplist(twice(scaled(2)), Kept, Grown),
    zip_with(larger, Kept, Grown, Zipped),
    fold(added, Zipped, 0, Total).

map(_, [], []).
map(Function, [X|Xs], [Y|Ys]) :- call(Function, X, Y), map(Function, Xs, Ys).

filter(_, [], []).
filter(Test, [X|Xs], Kept) :-
    (   call(Test, X)
    ->  Kept = [X|Rest]
    ;   Kept = Rest
    ),
    filter(Test, Xs, Rest).

zip_with(_, [], [], []).
zip_with(Function, [X|Xs], [Y|Ys], [Z|Zs]) :-
    call(Function, X, Y, Z),
    zip_with(Function, Xs, Ys, Zs).

fold(_, [], Result, Result).
fold(Function, [X|Xs], Result0, Result) :-
    call(Function, X, Result0, Result1),
    fold(Function, Xs, Result1, Result).

composition(First, Second, X, Z) :- call(First, X, Y), call(Second, Y, Z).
twice(Function, X, Y) :- composition(Function, Function, X, Y).
scaled(Factor, X, Y) :- Y is X * Factor.
shifted(Offset, X, Y) :- Y is X + Offset.
indivisible(Divisor, X) :- X mod Divisor =\= 0.
larger(X, Y, Z) :- Z is max(X, Y).
added(X, Y, Z) :- Z is X + Y.
