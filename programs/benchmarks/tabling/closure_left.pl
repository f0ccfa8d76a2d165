% Every pair of nodes that a path joins, written with left recursion.
% Answer: 1000000

:- include('../support/graphs.pl').

:- table path/2.

path(From, To) :- edge(From, To).
path(From, To) :- path(From, Via), edge(Via, To).

main :-
    make_edges(1000, 2),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
