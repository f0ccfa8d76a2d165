% A bushy search for all solutions: the magic squares of order 4 that start with 1.
% Answer: 416
% Share: 95

:- include('../support/magic_squares.pl').

main :-
    findall(Number, between(1, 16, Number), Numbers),
    findall(Square, ( Square = [[1|_]|_], phrase(magic(Square), Numbers) ), Squares),
    length(Squares, Count),
    write(Count), nl.
