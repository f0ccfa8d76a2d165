% The geometry of the board. Its holes are numbered by rows:
%
%           1
%         2   3
%       4   5   6
%     7   8   9  10
%  11  12  13  14  15
%
% A board is board(C1, ..., C15), where each cell is `peg` or `hole`.

:- module(triangle_board, [hole/1, in_line/3, first_board/2, print_boards/1]).

place(Row-Column, Hole) :-
    between(1, 5, Row),
    between(1, Row, Column),
    Hole is Row * (Row - 1) // 2 + Column.

%! hole(?Hole): Hole is the number of a hole.
hole(Hole) :-
    place(_, Hole).

%! in_line(?From, ?Over, ?To): The three holes are neighbours along a straight line.
in_line(From, Over, To) :-
    place(Start, From),
    member(Direction, [0-1, 1-0, 1-1, 0-(-1), (-1)-0, (-1)-(-1)]),
    step(Direction, Start, Middle, Over),
    step(Direction, Middle, _, To).

step(Down-Right, Row0-Column0, Row-Column, Hole) :-
    Row is Row0 + Down,
    Column is Column0 + Right,
    place(Row-Column, Hole).

%! first_board(+Hole, -Board): Board has a peg everywhere but in Hole.
first_board(Empty, Board) :-
    must_be(integer, Empty),
    findall(peg, between(1, 14, _), Pegs),
    (   hole(Empty)
    ->  nth1(Empty, Cells, hole, Pegs),
        Board =.. [board|Cells]
    ;   domain_error(hole_from_1_to_15, Empty)
    ).

%! print_boards(+Boards): Draws Boards side by side.
print_boards(Boards) :-
    forall(between(1, 5, Row),
           ( maplist(row_text(Row), Boards, Texts),
             Gap is 13 - 2 * Row,
             format(atom(Spaces), '~t~*|', [Gap]),
             atomic_list_concat(Texts, Spaces, Line),
             tab(5 - Row),
             write(Line),
             nl
           )).

row_text(Row, Board, Text) :-
    findall(Mark, ( place(Row-_, Hole), arg(Hole, Board, Cell), mark(Cell, Mark) ), Marks),
    atomic_list_concat(Marks, ' ', Text).

mark(peg, '●').
mark(hole, '·').
