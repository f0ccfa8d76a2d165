% All the boxes with whole sides and a whole diagonal of at most 400: non-linear arithmetic.
% Answer: 9037
% Share: 90

:- use_module(library(clpfd)).

box(Longest, [Height, Width, Length, Diagonal]) :-
    [Height, Width, Length, Diagonal] ins 1..Longest,
    Height #=< Width,
    Width #=< Length,
    Height ^ 2 + Width ^ 2 + Length ^ 2 #= Diagonal ^ 2,
    label([Height, Width, Length, Diagonal]).

answer(Longest, Count) :- aggregate_all(count, box(Longest, _), Count).

main :- answer(400, Count), write(Count), nl.
