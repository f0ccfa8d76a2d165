% All the ways to place 13 queens: three disequalities for each pair.
% Answer: 73712
% Share: 90

:- use_module(library(clpfd)).

queens(Size, Rows) :-
    length(Rows, Size),
    Rows ins 1..Size,
    safe(Rows),
    labeling([ff], Rows).

safe([]).
safe([Row|Rows]) :- spares(Rows, Row, 1), safe(Rows).

spares([], _, _).
spares([Other|Others], Row, Distance) :-
    Row #\= Other,
    Row #\= Other + Distance,
    Row + Distance #\= Other,
    Further is Distance + 1,
    spares(Others, Row, Further).

answer(Size, Count) :- aggregate_all(count, queens(Size, _), Count).

main :- answer(13, Count), write(Count), nl.
