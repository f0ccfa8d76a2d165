% All the solutions in base 15 of a sum of seven planets, with an equation for each column.
% Answer: 1800
% Share: 90

:- use_module(library(clpfd)).

planets(Base, Letters) :-
    Letters = [Y, S, H, R, N, E, U, T, A, C, I, P, M, V, J],
    Greatest is Base - 1,
    Letters ins 0..Greatest,
    all_different(Letters),
    [M, V, E, J, S, U, N] ins 1..Greatest,
    addition([[M, E, R, C, U, R, Y],
                    [V, E, N, U, S],
                    [E, A, R, T, H],
                       [M, A, R, S],
              [J, U, P, I, T, E, R],
                 [S, A, T, U, R, N],
                 [U, R, A, N, U, S]],
              [N, E, P, T, U, N, E], Base),
    label(Letters).

addition(Words, Total, Base) :-
    maplist(reverse, [Total|Words], [Digits|Rows]),
    columns(Digits, Rows, Base, 0).

columns([], _, _, 0).
columns([Digit|Digits], Rows, Base, CarryIn) :-
    column(Rows, Column, Rests),
    length(Column, Height),
    CarryOut in 0..Height,
    sum([CarryIn|Column], #=, Digit + Base * CarryOut),
    columns(Digits, Rests, Base, CarryOut).

column([], [], []).
column([[]|Rows], Column, Rests) :- !, column(Rows, Column, Rests).
column([[Digit|Rest]|Rows], [Digit|Column], [Rest|Rests]) :- column(Rows, Column, Rests).

answer(Base, Count) :- aggregate_all(count, planets(Base, _), Count).

main :- answer(15, Count), write(Count), nl.
