% The shortest round trip through some cities, by branch and bound in plain Prolog.
%
%   orrery programs/tour.pl -g main
%   orrery programs/tour.pl -g 'shortest_tour([1,2,3,4,5,6], Tour, Length), print(Tour-Length), nl'
%
% tour/3 is an ordinary search, with one more goal: may_improve/1 gives up a trip that cannot beat
% the best that any worker has found. Outside best_solution/2 it succeeds, and all trips are found.

:- module(tour, [main/0, shortest_tour/3, tour/3, distance/3]).

:- use_module(library(branch_and_bound)).

:- parallel next_city/3.

%! main: Prints the shortest tour of all 17 cities. The search is quickest from the most remote.
main :-
    numlist(3, 17, Others),
    shortest_tour([2, 1|Others], Tour, Length),
    format('~w has length ~d, and no tour is shorter.~n', [Tour, Length]).

%! shortest_tour(+Cities, -Tour, -Length): Tour is the first of the shortest that tour/3 gives.
shortest_tour(Cities, Tour, Length) :-
    best_solution(tour(Cities, Tour, Length), min(Length)).

%! tour(+Cities, -Tour, -Length): Tour starts at the first of Cities, visits all, and closes.
tour([Home|Cities], [Home|Tour], Length) :-
    travel(Cities, Home, Home, 0, Tour, Length).

travel([], Here, Home, Behind, [], Length) :-
    distance(Here, Home, Last),
    Length is Behind + Last.
travel([City|Cities], Here, Home, Behind, [Next|Tour], Length) :-
    by_distance(Here, [City|Cities], Roads),
    least_ahead(Roads, Home, Ahead),
    may_improve(Behind + Ahead),
    next_city(Roads, Step-Next, Others),
    pairs_values(Others, Unvisited),
    Travelled is Behind + Step,
    travel(Unvisited, Next, Home, Travelled, Tour, Length).

% The nearest comes first, so that a short tour is found early and prunes the rest.
next_city([Road|Roads], Road, Roads).
next_city([Other|Roads], Road, [Other|Others]) :-
    next_city(Roads, Road, Others).

% Roads has Distance-City for each of Cities, the nearest to Here first.
by_distance(Here, Cities, Roads) :-
    map_list_to_pairs(distance(Here), Cities, Pairs),
    keysort(Pairs, Roads).

% No way home is shorter than Ahead. It must reach the cities that are left, join them all, and
% come back from one of them.
least_ahead([Out-Nearest|Roads], Home, Ahead) :-
    pairs_values(Roads, Others),
    by_distance(Home, [Nearest|Others], [Back-_|_]),
    by_distance(Nearest, Others, Links),
    spanning_tree(Links, 0, Tree),
    Ahead is Out + Tree + Back.

% Prim's algorithm. Links has the distance from the tree of each city outside it, the least first.
spanning_tree([], Length, Length).
spanning_tree([Step-City|Links0], Length0, Length) :-
    maplist(shorter_link(City), Links0, Links1),
    keysort(Links1, Links),
    Length1 is Length0 + Step,
    spanning_tree(Links, Length1, Length).

shorter_link(Joined, Old-City, New-City) :-
    distance(Joined, City, Direct),
    New is min(Old, Direct).

%! distance(+From, +To, -Distance): The cities are numbered from 1 to 17.
distance(From, To, Distance) :-
    Row is max(From, To),
    Column is min(From, To),
    distances(Row, Distances),
    arg(Column, Distances, Distance).

% Groetschel's problem gr17, from TSPLIB. Each row has the distances to the cities up to its own.
distances(1,  to(0)).
distances(2,  to(633, 0)).
distances(3,  to(257, 390, 0)).
distances(4,  to(91, 661, 228, 0)).
distances(5,  to(412, 227, 169, 383, 0)).
distances(6,  to(150, 488, 112, 120, 267, 0)).
distances(7,  to(80, 572, 196, 77, 351, 63, 0)).
distances(8,  to(134, 530, 154, 105, 309, 34, 29, 0)).
distances(9,  to(259, 555, 372, 175, 338, 264, 232, 249, 0)).
distances(10, to(505, 289, 262, 476, 196, 360, 444, 402, 495, 0)).
distances(11, to(353, 282, 110, 324, 61, 208, 292, 250, 352, 154, 0)).
distances(12, to(324, 638, 437, 240, 421, 329, 297, 314, 95, 578, 435, 0)).
distances(13, to(70, 567, 191, 27, 346, 83, 47, 68, 189, 439, 287, 254, 0)).
distances(14, to(211, 466, 74, 182, 243, 105, 150, 108, 326, 336, 184, 391, 145, 0)).
distances(15, to(268, 420, 53, 239, 199, 123, 207, 165, 383, 240, 140, 448, 202, 57, 0)).
distances(16, to(246, 745, 472, 237, 528, 364, 332, 349, 202, 685, 542, 157, 289, 426, 483, 0)).
distances(17, to(121, 518, 142, 84, 297, 35, 29, 36, 236, 390, 238, 301, 55, 96, 153, 336, 0)).
