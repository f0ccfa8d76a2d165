% Every pair of nodes that a path joins, written with right recursion.
% Answer: 490000

:- include('../support/graphs.pl').

:- table path/2.

path(From, To) :- edge(From, To).
path(From, To) :- edge(From, Via), path(Via, To).

main :-
    make_edges(700, 2),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
