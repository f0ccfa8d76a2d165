% The distances between all pairs of towns, with the mode min.
% Answer: 17617879

:- include('../support/graphs.pl').

:- table distance(_, _, min).

distance(From, To, Length) :- road(From, To, Length).
distance(From, To, Length) :-
    distance(From, Via, Before),
    road(Via, To, Last),
    Length is Before + Last.

main :-
    make_roads(330, 4),
    aggregate_all(sum(Length), distance(_, _, Length), Total),
    write(Total), nl.
