% The representation not to copy: a list for the board, and tables to read and change one cell.
%
% A jump is then a procedure of seven steps that builds two boards nobody wants, and "there is a
% hole" has to be said as "there is no peg". Compare patterns.pl.

:- module(triangle_tables, [table_jump/2]).

:- use_module(board).

term_expansion(tables, Facts) :-
    findall(line(From, Over, To), in_line(From, Over, To), Lines),
    findall(has_peg(Hole, Cells), with_cell(Hole, peg, _, Cells), Reads),
    findall(put(Hole, Cell, Before, After), put_entry(Hole, Cell, Before, After), Writes),
    append([Lines, Reads, Writes], Facts).

with_cell(Hole, Cell, Others, Cells) :-
    length(Cells, 15),
    nth1(Hole, Cells, Cell, Others).

put_entry(Hole, Cell, Before, After) :-
    with_cell(Hole, _, Others, Before),
    with_cell(Hole, Cell, Others, After).

% Expands to line/3, has_peg/2 and put/4: 66 facts.
tables.

:- parallel has_peg/2.

%! table_jump(+Before, -After): One jump turns the list of cells Before into After.
table_jump(Before, After) :-
    has_peg(From, Before),
    line(From, Over, To),
    has_peg(Over, Before),
    \+ has_peg(To, Before),
    put(From, hole, Before, Lifted),
    put(Over, hole, Lifted, Taken),
    put(To, peg, Taken, After).
