% ../queens.pl for GNU Prolog.

:- include('common.pl').

queens(Size, Rows) :-
    length(Rows, Size),
    fd_domain(Rows, 1, Size),
    safe(Rows),
    fd_labeling(Rows, [variable_method(ff)]).

safe([]).
safe([Row|Rows]) :- spares(Rows, Row, 1), safe(Rows).

spares([], _, _).
spares([Other|Others], Row, Distance) :-
    Row #\= Other,
    Row #\= Other + Distance,
    Row + Distance #\= Other,
    Further is Distance + 1,
    spares(Others, Row, Further).

answer(Size, Count) :- solution_count(queens(Size, _), Count).

main :- answer(13, Count), write(Count), nl.
