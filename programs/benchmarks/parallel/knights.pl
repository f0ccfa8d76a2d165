% A bushy search for all solutions: the knight's tours of a 5 by 5 board from a corner.
% Answer: 304
% Share: 95

main :-
    findall(Tour, tour(24, 1, 1, [11], Tour), Tours),
    length(Tours, Count),
    write(Count), nl.

tour(0, _, _, Tour, Tour) :- !.
tour(Moves, Row0, Column0, Visited, Tour) :-
    leap(Down, Across),
    Row is Row0 + Down,
    Row >= 1, Row =< 5,
    Column is Column0 + Across,
    Column >= 1, Column =< 5,
    Square is 10 * Row + Column,
    \+ memberchk(Square, Visited),
    Left is Moves - 1,
    tour(Left, Row, Column, [Square|Visited], Tour).

:- parallel leap/2.

leap(1, 2).   leap(2, 1).   leap(2, -1).  leap(1, -2).
leap(-1, -2). leap(-2, -1). leap(-2, 1).  leap(-1, 2).
