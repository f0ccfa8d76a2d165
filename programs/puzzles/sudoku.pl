% Sudoku: three small rules, and a search that starts from the cell with the fewest digits left.
%
%   orrery programs/puzzles/sudoku.pl -g main -- programs/puzzles/samples/sudoku.txt
%
% A file has nine rows of nine squares, or all 81 on one line. A blank is `.`, `0`, `_` or an
% empty cell. Spaces, and the `|`, `-` and `+` that draw the boxes, are ignored.

:- module(sudoku, [main/0, sudoku/2]).

:- use_module(toolkit).

%! main: Solves the files named on the command line.
main :-
    puzzle_main(sudoku).

%! sudoku(+Puzzle, -Solution): Both are atoms of 81 digits; in Puzzle, 0 or `.` is a blank.
sudoku(Puzzle, Solution) :-
    must_be(atom, Puzzle),
    atom_chars(Puzzle, Chars),
    (   length(Chars, 81),
        maplist(square, Chars, Squares)
    ->  chunks(Squares, 9, Givens)
    ;   domain_error(sudoku_of_81_digits, Puzzle)
    ),
    puzzle_solution(sudoku, Givens, [], Rows),
    append(Rows, Digits),
    atomic_list_concat(Digits, Solution).

parse(Lines, Givens) :-
    convlist(without_boxes, Lines, Marked),
    (   without_empty_cells(Marked, [_]), member(line(_, Marks), Marked), length(Marks, Length),
        Length >= 81
    ->  grid_of_size(Marked, 1, 81, Grid)
    ;   grid_of_size(Marked, 9, 9, Grid)
    ),
    maplist(squares_line, Grid, Rows),
    (   Rows = [line(Number, Squares)]
    ->  length(Squares, Count),
        (   Count =:= 81
        ->  chunks(Squares, 9, Givens)
        ;   malformed(Number, 'expected 81 squares on a single line, found ~d', [Count])
        )
    ;   Rows = [line(_, First), line(Number, _)|_],
        length(First, 81)
    ->  malformed(Number, 'the first line is a whole puzzle, and a file holds only one', [])
    ;   rectangle(Rows, 9),
        nine_rows(Rows, Lines),
        findall(Squares, member(line(_, Squares), Rows), Givens)
    ).

nine_rows(Rows, Lines) :-
    length(Rows, Count),
    (   Count =:= 9
    ->  true
    ;   nth1(10, Rows, line(Number, _))
    ->  malformed(Number, 'expected 9 rows, found ~d', [Count])
    ;   last_line(Lines, Number),
        malformed(Number, 'expected 9 rows, found ~d', [Count])
    ).

% Fails for a line between two boxes.
without_boxes(Line, line(Number, Marks)) :-
    line_characters(Line, line(Number, Chars)),
    subtract(Chars, ['|', -, +, '│', '─', '┌', '┬', '┐', '├', '┼', '┤', '└', '┴', '┘'], Marks),
    Marks \== [],
    \+ ( maplist(==(''), Marks), member(Rule, [-, '─']), memberchk(Rule, Chars) ).

squares_line(line(Number, Marks), line(Number, Squares)) :-
    maplist(checked_square(Number), Marks, Squares).

checked_square(Line, Char, Square) :-
    (   square(Char, Square)
    ->  true
    ;   malformed(Line, 'expected a digit or ".", found "~w"', [Char])
    ).

square(Char, Square) :-
    (   memberchk(Char, ['.', '0', '_', ''])
    ->  Square = blank
    ;   char_code(Char, Code),
        Square is Code - 0'0,
        between(1, 9, Square)
    ).

model(Givens, Rows, Cells, Constraints) :-
    append(Givens, Squares),
    maplist(cell, Squares, Variables, Cells),
    chunks(Variables, 9, Rows),
    columns(Rows, Columns),
    boxes(Rows, Boxes),
    append([Rows, Columns, Boxes], Units),
    maplist(unit, Units, Constraints).

cell(Square, Variable, Variable-Digits) :-
    (   Square == blank
    ->  numlist(1, 9, Digits)
    ;   Digits = [Square]
    ).

boxes([], []).
boxes([Top, Middle, Bottom|Rows], [Left, Centre, Right|Boxes]) :-
    columns([Top, Middle, Bottom], Triples),
    append(Triples, Band),
    chunks(Band, 9, [Left, Centre, Right]),
    boxes(Rows, Boxes).

unit(Cells, constraint(each_digit_once, Cells)).

each_digit_once(Domains0, Domains) :-
    all_differ(Domains0, Domains1),
    covering(0b1111111110, Domains1, Domains),
    once(placed(Domains, 0)).

% Those two rules do not see that, say, three digits are left for only two cells, and a search may
% take minutes to find that out. So make sure that the unit can be filled in some way.
placed([], _).
placed([Domain|Domains], Used0) :-
    Free is Domain /\ \ Used0,
    bit_of(Free, Bit),
    Used is Used0 \/ Bit,
    placed(Domains, Used).

bit_of(Bits, Bit) :-
    Bits > 0,
    Lowest is Bits /\ -Bits,
    (   Bit = Lowest
    ;   Others is Bits - Lowest,
        bit_of(Others, Bit)
    ).

draw(_, Rows) :-
    chunks(Rows, 3, [Top, Middle, Bottom]),
    format('┌───────┬───────┬───────┐~n', []),
    maplist(draw_row, Top),
    format('├───────┼───────┼───────┤~n', []),
    maplist(draw_row, Middle),
    format('├───────┼───────┼───────┤~n', []),
    maplist(draw_row, Bottom),
    format('└───────┴───────┴───────┘~n', []).

draw_row(Row) :-
    maplist(digit_mark, Row, Marks),
    format('│ ~w ~w ~w │ ~w ~w ~w │ ~w ~w ~w │~n', Marks).

digit_mark(Cell, Mark) :-
    (   var(Cell)
    ->  Mark = '.'
    ;   Mark = Cell
    ).
