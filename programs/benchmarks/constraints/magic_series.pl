% The magic series of length 150, whose Kth number says how often K occurs: reified equalities.
% Answer: [367488]

:- use_module(library(clpfd)).

:- include('../support/numbers.pl').

series(Length, Series) :-
    length(Series, Length),
    Last is Length - 1,
    Series ins 0..Last,
    range(0, Last, Numbers),
    maplist(occurrences(Series), Numbers, Series),
    sum(Series, #=, Length),
    label(Series).

occurrences(Series, Number, Count) :-
    maplist(equality(Number), Series, Truths),
    sum(Truths, #=, Count).

equality(Number, Element, Truth) :- Truth #<==> Element #= Number.

answer(Length, Sums) :- findall(Sum, ( series(Length, Series), checksum(Series, Sum) ), Sums).

main :- answer(150, Sums), write(Sums), nl.
