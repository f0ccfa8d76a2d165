% Rectangular grids, as lists of rows.

:- module(program_grid, [grid/3, grid_size/3, columns/2, chunks/3, cell_at/4]).

%! grid(+Height, +Width, ?Rows): Rows is Height lists of Width cells.
grid(Height, Width, Rows) :-
    length(Rows, Height),
    maplist(has_length(Width), Rows).

has_length(Length, List) :-
    length(List, Length).

%! grid_size(+Rows, -Height, -Width): Rows, of which there is at least one, has this size.
grid_size([Row|Rows], Height, Width) :-
    length([Row|Rows], Height),
    length(Row, Width).

%! columns(+Rows, -Columns): Columns is the grid Rows, read the other way.
columns(Rows, Columns) :-
    (   Rows = [[_|_]|_]
    ->  first_column(Rows, Column, Rest),
        Columns = [Column|Others],
        columns(Rest, Others)
    ;   Columns = []
    ).

first_column([], [], []).
first_column([[Cell|Cells]|Rows], [Cell|Column], [Cells|Rest]) :-
    first_column(Rows, Column, Rest).

%! chunks(+List, +Size, -Chunks): Chunks is List cut into lists of Size elements.
chunks([], _, []).
chunks([First|Others], Size, [Chunk|Chunks]) :-
    length(Chunk, Size),
    append(Chunk, Rest, [First|Others]),
    chunks(Rest, Size, Chunks).

%! cell_at(+Rows, ?Row, ?Column, ?Cell): Cell is in Row and Column, both counted from 1.
cell_at(Rows, Row, Column, Cell) :-
    nth1(Row, Rows, Cells),
    nth1(Column, Cells, Cell).
