% Nonograms: each line's clue gives the lengths of its blocks of ink, in order.
%
%   orrery programs/puzzles/nonogram.pl -g main -- programs/puzzles/samples/nonogram.txt
%
% A file has the word `rows` and a clue on a line for each row, then the word `columns` and the
% same for the columns. The clue of an empty line is 0.

:- module(nonogram, [main/0]).

:- use_module(toolkit).

%! main: Solves the files named on the command line.
main :-
    puzzle_main(nonogram).

parse(AllLines, clues(RowClues, ColumnClues)) :-
    without_empty_cells(AllLines, Lines),
    (   Lines = [First|Body],
        heading(rows, First)
    ->  true
    ;   Lines = [line(Number, _)|_],
        malformed(Number, 'expected the word "rows"', [])
    ),
    (   append([Row|Rows], [Heading, Column|Columns], Body),
        heading(columns, Heading)
    ->  parse_clues([Row|Rows], [Column|Columns], RowClues),
        parse_clues([Column|Columns], [Row|Rows], ColumnClues)
    ;   last_line(Lines, Last),
        malformed(Last, 'expected clues for the rows, the word "columns", and clues for those', [])
    ).

heading(Name, line(_, [Word])) :-
    downcase_atom(Word, Lower),
    (   Lower == Name
    ;   atom_concat(Name, :, Lower)
    ).

parse_clues(Lines, Crossing, Clues) :-
    length(Crossing, Room),
    maplist(parse_clue(Room), Lines, Clues).

parse_clue(Room, Line, Blocks) :-
    Line = line(Number, _),
    line_numbers(Line, Numbers),
    sum_list(Numbers, Ink),
    length(Numbers, Count),
    Needed is Ink + Count - 1,
    (   Numbers == [0]
    ->  Blocks = []
    ;   memberchk(0, Numbers)
    ->  malformed(Number, 'a block cannot have length 0', [])
    ;   Needed > Room
    ->  malformed(Number, 'this clue needs ~d squares, and its line has ~d', [Needed, Room])
    ;   Blocks = Numbers
    ).

model(clues(RowClues, ColumnClues), Rows, Cells, Constraints) :-
    maplist(append, [RowClues, ColumnClues], Blocks),
    same_totals(Blocks),
    length(RowClues, Height),
    length(ColumnClues, Width),
    grid(Height, Width, Rows),
    columns(Rows, Columns),
    append(Rows, Variables),
    binary_cells(Variables, Cells),
    append(RowClues, ColumnClues, Clues),
    append(Rows, Columns, Lines),
    maplist(line_constraint, Clues, Lines, Constraints).

% A clue is an automaton. That of 2 1 has the states  gap ink ink gap ink gap,  and each square
% moves it to a state of its own colour: the next one, or for a gap the same one again. A set of
% states is a set of bits, so one shift moves them all.
line_constraint(Blocks, Line, constraint(spells(Gaps, Inks, Final), Line)) :-
    foldl(add_block, Blocks, 1, Gaps),
    Last is 1 << msb(Gaps),
    Inks is 2 * Last - 1 - Gaps,
    Final is Last \/ (Last >> 1).

add_block(Length, Gaps0, Gaps) :-
    Gaps is Gaps0 \/ (1 << (msb(Gaps0) + Length + 1)).

spells(Gaps, Inks, Final, Domains0, Domains) :-
    walk(Domains0, automaton(Gaps, Inks, Final), 1, _, Domains).

% On the way out, States are those that the squares so far can reach. On the way back, Alive are
% those from which the rest can reach the end. A colour stays if it leads from the one to the other.
walk([], automaton(_, _, Final), _, Final, []).
walk([Domain0|Domains0], Automaton, States, Alive, [Domain|Domains]) :-
    Automaton = automaton(Gaps, Inks, _),
    ByGap is (Domain0 /\ 1) * ((States \/ (States << 1)) /\ Gaps),
    ByInk is (Domain0 >> 1) * ((States << 1) /\ Inks),
    Next is ByGap \/ ByInk,
    walk(Domains0, Automaton, Next, Later, Domains),
    LiveGap is ByGap /\ Later,
    LiveInk is ByInk /\ Later,
    Domain is sign(LiveGap) + 2 * sign(LiveInk),
    Domain > 0,
    Alive is LiveGap \/ ((LiveGap \/ LiveInk) >> 1).

draw(clues(RowClues, _), Rows) :-
    maplist(draw_row, RowClues, Rows).

draw_row(Blocks, Row) :-
    forall(member(Cell, Row), draw_square(Cell)),
    forall(member(Block, Blocks), format(' ~d', [Block])),
    nl.

draw_square(Cell) :-
    (   var(Cell)
    ->  write('? ')
    ;   Cell =:= 1
    ->  write('██')
    ;   write('· ')
    ).
