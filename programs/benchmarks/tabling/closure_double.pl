% Every pair of nodes that a path joins, written with double recursion.
% Answer: 14400

:- include('../support/graphs.pl').

:- table path/2.

path(From, To) :- edge(From, To).
path(From, To) :- path(From, Via), path(Via, To).

main :-
    make_edges(120, 2),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
