% A bushy search for all solutions: the won games of the triangle puzzle, from three first holes.
% Answer: [29760,14880,1550]
% Share: 95

:- use_module('../../triangle/triangle', [games/2]).

main :-
    maplist(games, [1, 2, 5], Counts),
    write(Counts), nl.
