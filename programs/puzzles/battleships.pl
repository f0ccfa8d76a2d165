% Solitaire Battleships: find a fleet of straight ships that do not touch, even at a corner, from
% the number of ship squares in each row and column. Cheap local constraints do most of the work,
% and one costly constraint looks at the whole sea.
%
%   orrery programs/puzzles/battleships.pl -g main -- programs/puzzles/samples/battleships.txt
%
% A file has the word `fleet` and the lengths of the ships; then each row, with its count at its
% end; then the counts of the columns. A square is unknown (`.`), water (`~`), a ship of length one
% (`o`), the middle of a ship (`#`), or its left, right, top or bottom end (`<`, `>`, `^`, `v`).
% An empty cell is an unknown square too.

:- module(battleships, [main/0]).

:- use_module(toolkit).

%! main: Solves the files named on the command line.
main :-
    puzzle_main(battleships).

% shape(?Mark, ?Around): Around is a square, then those to its left, right, top and bottom.
shape(o,   [1, 0, 0, 0, 0]).
shape(<,   [1, 0, 1, 0, 0]).
shape(>,   [1, 1, 0, 0, 0]).
shape(^,   [1, 0, 0, 0, 1]).
shape(v,   [1, 0, 0, 1, 0]).
shape('#', [1, 1, 1, 0, 0]).
shape('#', [1, 0, 0, 1, 1]).

parse(AllLines, sea(Fleet, Marks, RowCounts, ColumnCounts)) :-
    without_empty_cells(AllLines, [First|_]),
    parse_fleet(First, Fleet),
    used_lanes(AllLines, [_|Below]),
    used_lanes(Below, Padded),
    maplist(without_padding, Padded, Lines),
    (   append([Row|Rows], [Last], Lines)
    ->  line_numbers(Last, ColumnCounts),
        maplist(parse_row, [Row|Rows], MarkLines, RowCounts),
        rectangle(MarkLines, Width),
        check_width(Last, Width),
        findall(Squares, member(line(_, Squares), MarkLines), Marks)
    ;   last_line([First|Lines], Number),
        malformed(Number, 'expected the rows, and then the counts of the columns', [])
    ).

% Each line ends with a count.
without_padding(line(Number, Cells), line(Number, Words)) :-
    once(( append(Words, Padding, Cells), maplist(==(''), Padding) )).

parse_fleet(line(Number, [Word|Words]), Fleet) :-
    (   downcase_atom(Word, Lower),
        memberchk(Lower, [fleet, 'fleet:']),
        line_numbers(line(Number, Words), Lengths),
        Lengths \== [],
        \+ memberchk(0, Lengths)
    ->  sort(0, @>=, Lengths, Fleet)
    ;   malformed(Number, 'expected the word "fleet" and the lengths of the ships', [])
    ).

parse_row(line(Number, Words), line(Number, Marks), Count) :-
    once(append(Squares, [Last], Words)),
    line_numbers(line(Number, [Last]), [Count]),
    line_characters(line(Number, Squares), line(Number, Chars)),
    findall(Mark, ( member(Char, Chars), ( Char == '' -> Mark = '.' ; Mark = Char ) ), Marks),
    forall(( member(Mark, Marks), \+ memberchk(Mark, ['.', '~']), \+ shape(Mark, _) ),
           malformed(Number, 'expected one of . ~~ o # < > ^ v, found "~w"', [Mark])).

check_width(line(Number, Words), Width) :-
    length(Words, Count),
    (   Count =:= Width
    ->  true
    ;   malformed(Number, 'expected counts for ~d columns, found ~d', [Width, Count])
    ).

% A cell is 1 for a ship and 0 for water.
model(sea(Fleet, Marks, RowCounts, ColumnCounts), Rows, Cells, Constraints) :-
    same_totals([Fleet, RowCounts, ColumnCounts]),
    grid_size(Marks, Height, Width),
    grid(Height, Width, Rows),
    columns(Rows, Columns),
    append(Rows, Variables),
    binary_cells(Variables, Cells),
    findall(hint(Row, Column, Mark), cell_at(Marks, Row, Column, Mark), Hints),
    phrase(( foldl(count, RowCounts, Rows),
             foldl(count, ColumnCounts, Columns),
             foldl(hint(Rows), Hints),
             apart(Rows),
             [costly(constraint(fleet(Fleet, Width), Variables))]
           ),
           Constraints).

count(Count, Line) -->
    [constraint(exactly(Count), Line)].

hint(Rows, hint(Row, Column, Mark)) -->
    (   { Mark == '.' }
    ->  []
    ;   { Mark == '~' }
    ->  { cell_at(Rows, Row, Column, Cell) },
        [constraint(exactly(0), [Cell])]
    ;   { findall(Shape, shape(Mark, Shape), Shapes),
          around(Rows, Row, Column, Around)
        },
        [constraint(one_of(Shapes), Around)]
    ).

around(Rows, Row, Column, Around) :-
    maplist(neighbour(Rows, Row, Column), [0, 0, 0, -1, 1], [0, -1, 1, 0, 0], Around).

neighbour(Rows, Row0, Column0, Down, Right, Cell) :-
    Row is Row0 + Down,
    Column is Column0 + Right,
    (   cell_at(Rows, Row, Column, Found)
    ->  Cell = Found
    ;   Cell = 0
    ).

% No two ship squares are diagonal neighbours. This also keeps every ship straight.
apart([Upper, Lower|Rows]) -->
    !,
    diagonals(Upper, Lower),
    diagonals(Lower, Upper),
    apart([Lower|Rows]).
apart(_) --> [].

diagonals([Cell|Cells], [_, Corner|Corners]) -->
    !,
    [constraint(not_both, [Cell, Corner])],
    diagonals(Cells, [Corner|Corners]).
diagonals(_, _) --> [].

not_both([First, Second], Domains) :-
    (   First =:= 0b10
    ->  Domains = [First, 0b01]
    ;   Second =:= 0b10
    ->  Domains = [0b01, Second]
    ;   Domains = [First, Second]
    ).

% The finished ships belong to the fleet, and the longest of the others still has room somewhere.
fleet(Fleet, Width, Domains, Domains) :-
    chunks(Domains, Width, Rows),
    columns(Rows, Columns),
    phrase(lines_stretches(Rows, 1), Across),
    phrase(lines_stretches(Columns, 1), Down),
    foldl(strike_out(Down), Across, Fleet, Fleet1),
    foldl(strike_out([]), Down, Fleet1, Missing),
    (   Missing = [Longest|_]
    ->  once(( ( member(room(Length), Across) ; member(room(Length), Down) ), Length >= Longest ))
    ;   true
    ).

% A single square is a finished ship only if it is single in the other direction too.
strike_out(Crossing, Stretch, Fleet0, Fleet) :-
    (   Stretch = ship(Length, Line, Place),
        (   Length > 1
        ;   memberchk(ship(1, Place, Line), Crossing)
        )
    ->  selectchk(Length, Fleet0, Fleet)
    ;   Fleet = Fleet0
    ).

% Between water and water lies ship(Length, Line, Place), or room(Length) if some of it is unknown.
lines_stretches([], _) --> [].
lines_stretches([Domains|Lines], Line) -->
    stretches(Domains, Line, 1),
    { Next is Line + 1 },
    lines_stretches(Lines, Next).

stretches([], _, _) --> [].
stretches([Domain|Domains], Line, Place) -->
    { stretch([Domain|Domains], 0, Length, 0, Union, Rest),
      Next is Place + Length + 1
    },
    (   { Union =:= 0b10 }
    ->  [ship(Length, Line, Place)]
    ;   { Union =:= 0b11 }
    ->  [room(Length)]
    ;   []
    ),
    stretches(Rest, Line, Next).

stretch([], Length, Length, Union, Union, []).
stretch([Domain|Domains], Length0, Length, Union0, Union, Rest) :-
    (   Domain =:= 0b01
    ->  Length = Length0, Union = Union0, Rest = Domains
    ;   Length1 is Length0 + 1,
        Union1 is Union0 \/ Domain,
        stretch(Domains, Length1, Length, Union1, Union, Rest)
    ).

draw(sea(_, _, RowCounts, ColumnCounts), Rows) :-
    forall(nth1(Row, RowCounts, Count),
           ( forall(nth1(Column, ColumnCounts, _), draw_square(Rows, Row, Column)),
             format(' ~d~n', [Count])
           )),
    atomic_list_concat(ColumnCounts, ' ', Counts),
    format('~w~n', [Counts]).

draw_square(Rows, Row, Column) :-
    around(Rows, Row, Column, Around),
    Around = [Cell|_],
    (   var(Cell)
    ->  Mark = '.'
    ;   Cell =:= 0
    ->  Mark = '~'
    ;   shape(Mark, Shape),
        Shape == Around
    ->  true
    ;   Mark = '#'
    ),
    format('~w ', [Mark]).
