% Sudoku by constraints: 27 calls of all_distinct/1. programs/puzzles/sudoku.pl solves the same
% puzzles with rules of its own, and docs/constraints.md compares the two.
%
%   orrery programs/constraints/sudoku.pl -g main
%   orrery programs/constraints/sudoku.pl -g 'puzzle(escargot, P), sudoku(P, S), print(S), nl'

:- module(fd_sudoku, [main/0, sudoku/2, sudoku_rows/1, puzzle/2]).

:- use_module(library(clpfd)).
:- use_module('../support/grid', [chunks/3]).

%! main: Solves a hard puzzle, and shows that it has no other solution.
main :-
    puzzle(inkala, Puzzle),
    findall(Solution, sudoku(Puzzle, Solution), [Only]),
    forall(( between(0, 8, Row), Start is 9 * Row, sub_atom(Only, Start, 9, _, Line) ),
           ( atom_chars(Line, Digits), format('~w ~w ~w  ~w ~w ~w  ~w ~w ~w~n', Digits) )).

%! sudoku(+Puzzle, -Solution): Both are atoms of 81 digits; in Puzzle, 0 or `.` is a blank.
sudoku(Puzzle, Solution) :-
    atom_chars(Puzzle, Chars),
    (   length(Chars, 81),
        maplist(cell, Chars, Cells)
    ->  chunks(Cells, 9, Rows)
    ;   domain_error(sudoku_of_81_digits, Puzzle)
    ),
    sudoku_rows(Rows),
    labeling([ff], Cells),
    atomic_list_concat(Cells, Solution).

cell(Char, Cell) :-
    (   memberchk(Char, ['.', '0'])
    ->  true
    ;   atom_number(Char, Cell)
    ).

%! sudoku_rows(+Rows): Nine rows of nine cells obey the rules. This states them, with no search.
sudoku_rows(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    append([Rows, Columns, Boxes], Units),
    maplist(all_distinct, Units).

boxes([], []).
boxes([Top, Middle, Bottom|Rows], [Left, Centre, Right|Boxes]) :-
    transpose([Top, Middle, Bottom], Triples),
    append(Triples, Band),
    chunks(Band, 9, [Left, Centre, Right]),
    boxes(Rows, Boxes).

%! puzzle(?Name, ?Puzzle): Well-known hard puzzles. The first two are by Arto Inkala.
puzzle(inkala,
       '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..').
puzzle(escargot,
       '1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..').
puzzle(easter_monster,
       '1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1').
puzzle(golden_nugget,
       '.......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....').
