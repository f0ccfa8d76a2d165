% The most valuable choice among 28 items, under three limits: long sums of truth values.
% Answer: 1041
% Share: 80

:- use_module(library(clpfd)).

:- include('../support/numbers.pl').

answer(Count, Value) :-
    length(Taken, Count),
    Taken ins 0..1,
    maplist(within_limit(Count, Taken), [101, 202, 303]),
    random_numbers(Count, 100, 404, Worths),
    scalar_product(Worths, Taken, #=, Value),
    once(labeling([down, max(Value)], Taken)).

within_limit(Count, Taken, Seed) :-
    random_numbers(Count, 100, Seed, Weights),
    sum_list(Weights, Total),
    Limit is Total // 2,
    scalar_product(Weights, Taken, #=<, Limit).

main :- answer(28, Value), write(Value), nl.
