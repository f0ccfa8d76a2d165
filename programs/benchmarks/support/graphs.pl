% The graphs of the tabling benchmarks. Their nodes are the integers from 1.

:- dynamic(edge/2).
:- dynamic(road/3).

%!  scattered(+Key, +Count, -Node) is det.
%   A node from 1 to Count that looks random, and is the same in every Prolog.
scattered(Key, Count, Node) :-
    First is (Key + 1000) * 48271 mod 2147483647,
    Node is (First * (First mod 32749)) mod 2147483647 mod Count + 1.

%!  make_edges(+Count, +Degree) is det.
%   Each of Count nodes gets an edge/2 to the next, round a ring, and Degree - 1 more.
make_edges(Count, Degree) :-
    forall(neighbour(Count, Degree, From, To), assertz(edge(From, To))).

%!  make_roads(+Count, +Degree) is det.
%   The same as road/3, with lengths from 1 to 100.
make_roads(Count, Degree) :-
    forall(neighbour(Count, Degree, From, To),
           (   Key is From * Count + To,
               scattered(Key, 100, Length),
               assertz(road(From, To, Length))
           )).

neighbour(Count, Degree, From, To) :-
    between(1, Count, From),
    between(1, Degree, Which),
    (   Which =:= 1
    ->  To is From mod Count + 1
    ;   Key is From * Degree + Which,
        scattered(Key, Count, To)
    ).
