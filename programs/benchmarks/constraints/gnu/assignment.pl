% ../assignment.pl for GNU Prolog.

:- include('common.pl').

answer(Count, Total) :-
    length(Tasks, Count),
    fd_domain(Tasks, 1, Count),
    fd_all_different(Tasks),
    range(1, Count, Workers),
    maplist(cost(Count), Workers, Tasks, Costs),
    sum_of(Costs, Sum),
    Sum #= Total,
    fd_minimize(fd_labeling(Tasks), Total).

cost(Count, Worker, Task, Cost) :-
    Seed is Worker * Worker * 7919,
    random_numbers(Count, 100, Seed, Prices),
    fd_element(Task, Prices, Cost).

main :- answer(25, Total), write(Total), nl.
