% Magic squares by constraints: the numbers from 1 to N*N, with one sum in every row, in every
% column and in both diagonals. programs/magic/ does the same search with no solver.
%
%   orrery programs/constraints/magic_squares.pl -g main
%   orrery programs/constraints/magic_squares.pl -g 'magic_square(3, [[2,7,X]|_]), print(X), nl'

:- module(fd_magic_squares, [main/0, magic_square/2, standard_square/2, print_square/1]).

:- use_module(library(clpfd)).
:- use_module('../support/grid', [grid/3]).

%! main: Draws a square of order 7, and counts those of order 4.
main :-
    once(magic_square(7, Rows)),
    print_square(Rows),
    aggregate_all(count, standard_square(4, _), Count),
    All is 8 * Count,
    format('Order 4 has ~D squares, or ~D with their turns and reflections.~n', [Count, All]).

%! magic_square(+Order, ?Rows): Rows is a magic square; some cells may be given.
magic_square(Order, Rows) :-
    magic(Order, Rows),
    fill(Rows).

%! standard_square(+Order, ?Rows): The same, but only one of a square's turns and reflections.
standard_square(Order, Rows) :-
    magic(Order, Rows),
    upright(Rows),
    fill(Rows).

magic(Order, Rows) :-
    must_be(positive_integer, Order),
    grid(Order, Order, Rows),
    append(Rows, Cells),
    Largest #= Order * Order,
    Cells ins 1..Largest,
    all_different(Cells),
    Sum #= Order * (Largest + 1) // 2,
    transpose(Rows, Columns),
    diagonals(Rows, Diagonals),
    append([Rows, Columns, Diagonals], Lines),
    maplist(adds_up_to(Sum), Lines).

adds_up_to(Sum, Line) :-
    sum(Line, #=, Sum).

diagonals(Rows, [Falling, Rising]) :-
    length(Rows, Order),
    numlist(1, Order, Places),
    maplist(nth1, Places, Rows, Falling),
    reverse(Rows, Upturned),
    maplist(nth1, Places, Upturned, Rising).

% The least corner is at the top left, and the lesser of the two next to it at the top right.
upright([[_]]).
upright([Top, Second|Rows]) :-
    last([Second|Rows], Bottom),
    ends(Top, TopLeft, TopRight),
    ends(Bottom, BottomLeft, BottomRight),
    chain([TopLeft, TopRight, BottomLeft], #<),
    TopLeft #< BottomRight.

ends([First|Cells], First, Last) :-
    last(Cells, Last).

% A cell on a diagonal is in three sums or four, so those go first. Values in rising order would
% use up the small numbers first, and leave a large square with lines that cannot be completed.
fill(Rows) :-
    diagonals(Rows, Diagonals),
    append(Diagonals, Crossing),
    labeling([ff, random_value(1)], Crossing),
    append(Rows, Cells),
    labeling([ff, random_value(1)], Cells).

%! print_square(+Rows): Draws a square.
print_square(Rows) :-
    forall(member(Row, Rows),
           ( forall(member(Cell, Row), format('~|~t~d~4+', [Cell])), nl )).
