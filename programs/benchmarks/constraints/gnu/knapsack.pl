% ../knapsack.pl for GNU Prolog.

:- include('common.pl').

answer(Count, Value) :-
    length(Taken, Count),
    fd_domain(Taken, 0, 1),
    maplist(within_limit(Count, Taken), [101, 202, 303]),
    random_numbers(Count, 100, 404, Worths),
    weighted_sum(Worths, Taken, Worth),
    Worth #= Value,
    fd_maximize(fd_labeling(Taken, [value_method(max)]), Value).

within_limit(Count, Taken, Seed) :-
    random_numbers(Count, 100, Seed, Weights),
    sum_list(Weights, Total),
    Limit is Total // 2,
    weighted_sum(Weights, Taken, Weight),
    Weight #=< Limit.

main :- answer(28, Value), write(Value), nl.
