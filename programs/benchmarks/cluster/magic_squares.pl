% A bushy search that collects its solutions: the magic squares of order 4 that start with 8 or less.
% Answer: 3520

:- include('../support/magic_squares.pl').

main :-
    numlist(1, 16, Numbers),
    findall(Square,
            ( between(1, 8, First), Square = [[First|_]|_], phrase(magic(Square), Numbers) ),
            Squares),
    length(Squares, Count),
    write(Count), nl.
