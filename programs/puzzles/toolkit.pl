% All that a kind of puzzle is written with. solver.pl says what a kind must define.

:- module(puzzle_toolkit, []).

:- reexport(['../support/grid', '../support/text', constraints, empty_cells, reading, solver]).
