% A search that only reads complete tables: the tours that stay within a distance.
% Answer: 837634
% Share: 85

:- include('../../support/graphs.pl').

:- table distance(_, _, min), near/2.

:- parallel near/2.

distance(From, To, Length) :- road(From, To, Length).
distance(From, To, Length) :-
    distance(From, Via, Before),
    road(Via, To, Last),
    Length is Before + Last.

near(From, To) :- distance(From, To, Length), Length =< 90, From =\= To.

tour(0, _, _).
tour(Legs, Left0, [Town|Visited]) :-
    Legs > 0,
    near(Town, Next),
    \+ memberchk(Next, Visited),
    distance(Town, Next, Length),
    Left is Left0 - Length,
    Left >= 0,
    Fewer is Legs - 1,
    tour(Fewer, Left, [Next, Town|Visited]).

main :-
    make_roads(40, 3),
    forall(( between(1, 40, From), near(From, To) ), distance(From, To, _)),
    aggregate_all(count, tour(8, 420, [1]), Count),
    write(Count), nl.
