% The cheapest way to give each of 25 workers a task of their own: element/3 looks up the costs.
% Answer: 128
% Share: 80

:- use_module(library(clpfd)).

:- include('../support/numbers.pl').

answer(Count, Total) :-
    length(Tasks, Count),
    Tasks ins 1..Count,
    all_different(Tasks),
    range(1, Count, Workers),
    maplist(cost(Count), Workers, Tasks, Costs),
    sum(Costs, #=, Total),
    once(labeling([min(Total)], Tasks)).

cost(Count, Worker, Task, Cost) :-
    Seed is Worker * Worker * 7919,
    random_numbers(Count, 100, Seed, Prices),
    element(Task, Prices, Cost).

main :- answer(25, Total), write(Total), nl.
