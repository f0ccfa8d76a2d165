% ../alphametic.pl for GNU Prolog.

:- include('common.pl').

planets(Base, Letters) :-
    Letters = [Y, S, H, R, N, E, U, T, A, C, I, P, M, V, J],
    Greatest is Base - 1,
    fd_domain(Letters, 0, Greatest),
    fd_all_different(Letters),
    fd_domain([M, V, E, J, S, U, N], 1, Greatest),
    addition([[M, E, R, C, U, R, Y],
                    [V, E, N, U, S],
                    [E, A, R, T, H],
                       [M, A, R, S],
              [J, U, P, I, T, E, R],
                 [S, A, T, U, R, N],
                 [U, R, A, N, U, S]],
              [N, E, P, T, U, N, E], Base),
    fd_labeling(Letters).

addition(Words, Total, Base) :-
    maplist(reverse, [Total|Words], [Digits|Rows]),
    columns(Digits, Rows, Base, 0).

columns([], _, _, 0).
columns([Digit|Digits], Rows, Base, CarryIn) :-
    column(Rows, Column, Rests),
    length(Column, Height),
    fd_domain(CarryOut, 0, Height),
    sum_of([CarryIn|Column], Sum),
    Sum #= Digit + Base * CarryOut,
    columns(Digits, Rests, Base, CarryOut).

column([], [], []).
column([[]|Rows], Column, Rests) :- !, column(Rows, Column, Rests).
column([[Digit|Rest]|Rows], [Digit|Column], [Rest|Rests]) :- column(Rows, Column, Rests).

answer(Base, Count) :- solution_count(planets(Base, _), Count).

main :- answer(15, Count), write(Count), nl.
