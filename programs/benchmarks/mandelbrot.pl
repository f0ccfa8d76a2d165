% Floats in a tight loop: counts the points of a grid that lie in the Mandelbrot set.
% Answer: 11306

:- include('support/rounds.pl').

main :- rounds(3, area(256)).

area(Size, Count) :-
    findall(Row-Column, inside(Size, Row, Column), Points),
    length(Points, Count).

inside(Size, Row, Column) :-
    between(1, Size, Row),
    between(1, Size, Column),
    Real is 3.0 * Column / Size - 2.0,
    Imaginary is 3.0 * Row / Size - 1.5,
    bounded(100, 0.0, 0.0, Real, Imaginary).

bounded(0, _, _, _, _) :- !.
bounded(N, X, Y, Real, Imaginary) :-
    X * X + Y * Y =< 4.0,
    X1 is X * X - Y * Y + Real,
    Y1 is 2.0 * X * Y + Imaginary,
    M is N - 1,
    bounded(M, X1, Y1, Real, Imaginary).
