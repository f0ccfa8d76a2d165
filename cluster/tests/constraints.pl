% As searches.pl, for labeling. `solutions` and `best` must each be done in part by other ranks.

:- use_module(library(clpfd)).

queens(Size, Columns) :-
    length(Columns, Size),
    Columns ins 1..Size,
    safe(Columns).

safe([]).
safe([Column|Columns]) :- foldl(apart(Column), Columns, 1, _), safe(Columns).

apart(Column, Other, Distance, Further) :-
    Column #\= Other,
    Column #\= Other + Distance,
    Column #\= Other - Distance,
    Further is Distance + 1.

:- parallel labeling/2.

solutions :-
    queens(11, Columns),
    findall(Columns, labeling([ff], Columns), All),
    term_hash(All, Hash),
    print(Hash), nl.

best :-
    queens(12, Columns),
    numlist(1, 12, Rows),
    scalar_product(Rows, Columns, #=, Cost),
    once(labeling([min(Cost)], Columns)),
    print(Cost-Columns), nl.
