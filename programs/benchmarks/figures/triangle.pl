% The triangle puzzle: the games that end with one peg, from each of the four kinds of hole.
% Answer: [29760,14880,85258,1550]

:- use_module('../../triangle/triangle', [games/2]).

main :-
    maplist(games, [1, 2, 4, 5], Counts),
    write(Counts),
    nl.
