% A search whose every branch fills a table of its own: what can be reached once a node is closed.
% Answer: 4496126
% Share: 75

:- include('../../support/graphs.pl').

:- table reaches/2.

:- parallel between/3.

reaches(_, 1).
reaches(Closed, To) :-
    reaches(Closed, From),
    From =\= Closed,
    edge(From, To).

main :-
    make_edges(3000, 2),
    aggregate_all(count, ( between(1, 1500, Closed), reaches(Closed, _) ), Count),
    write(Count), nl.
