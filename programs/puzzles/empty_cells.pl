% What the empty cells of a spreadsheet stand for: squares with nothing in them, or a margin.
%
% These predicates take the lines of reading.pl. A lane is a row or a column, and it is used if one
% of its cells is not empty.

:- module(puzzle_empty_cells,
          [without_empty_cells/2, used_lanes/2, grid_of_size/4, grid_of_any_size/2]).

:- use_module(reading).

%! without_empty_cells(+Lines, -Packed): For a puzzle in which an empty cell means nothing.
without_empty_cells(Lines, Packed) :-
    findall(line(Number, [Word|Words]),
            ( member(line(Number, Cells), Lines), exclude(==(''), Cells, [Word|Words]) ),
            Packed).

%! used_lanes(+Lines, -Kept): For a puzzle that has something in every row and column.
used_lanes(Lines, Kept) :-
    lanes(Lines, lanes(Rows, _), lanes(Columns, _)),
    selected(Lines, Rows, Columns, Kept).

%! grid_of_size(+Lines, +Height, +Width, -Kept): Drops the empty lanes that the size has no room for.
% If that does not tell which they are, all stay, and the caller finds that the size is wrong.
grid_of_size(Lines, Height, Width, Kept) :-
    lanes(Lines, AllRows, AllColumns),
    fitting(AllRows, Height, Rows),
    fitting(AllColumns, Width, Columns),
    selected(Lines, Rows, Columns, Kept).

fitting(lanes(Used, Count), Size, Lanes) :-
    (   length(Used, Size)
    ->  Lanes = Used
    ;   span(Used, Lanes), length(Lanes, Size)
    ->  true
    ;   Used = [1|_], last(Used, Last), Last =< Size
    ->  numlist(1, Size, Lanes)
    ;   findall(Lane, between(1, Count, Lane), Lanes)
    ).

%! grid_of_any_size(+Lines, -Kept): Empty lanes are squares, unless the file has `.` for those.
% One at the edge of a grid that has other empty cells could be either, and is refused.
grid_of_any_size(Lines, Kept) :-
    lanes(Lines, lanes(Rows, Height), lanes(Columns, Width)),
    selected(Lines, Rows, Columns, Used),
    span(Rows, RowSpan),
    span(Columns, ColumnSpan),
    selected(Lines, RowSpan, ColumnSpan, Inner),
    (   has_word(Used, '.'), \+ has_word(Used, '')
    ->  Kept = Used
    ;   \+ has_word(Inner, '')
    ->  Kept = Inner
    ;   member(Row, [1, Height]), \+ memberchk(Row, Rows)
    ->  nth1(Row, Lines, line(Number, _)),
        unclear_edge(Number, 'this row')
    ;   member(Column-Name, [1-'the first column', Width-'the last column']),
        \+ memberchk(Column, Columns)
    ->  Lines = [line(Number, _)|_],
        unclear_edge(Number, Name)
    ;   Kept = Lines
    ).

unclear_edge(Number, Lane) :-
    malformed(Number, '~w is empty: put a "." in it if it is part of the grid, or else delete it',
              [Lane]).

has_word(Lines, Word) :-
    member(line(_, Words), Lines),
    memberchk(Word, Words),
    !.

% Each of Rows and Columns is lanes(Used, Count), where Used has the numbers of the used ones.
lanes(Lines, lanes(Rows, Height), lanes(Columns, Width)) :-
    findall(Row-Column,
            ( nth1(Row, Lines, line(_, Words)), nth1(Column, Words, Word), Word \== '' ),
            Places),
    pairs_keys_values(Places, AllRows, AllColumns),
    sort(AllRows, Rows),
    sort(AllColumns, Columns),
    length(Lines, Height),
    findall(Length, ( member(line(_, Words), Lines), length(Words, Length) ), Lengths),
    max_list([0|Lengths], Width).

span([], []).
span([First|Others], Lanes) :-
    last([First|Others], Last),
    numlist(First, Last, Lanes).

selected(Lines, Rows, Columns, Kept) :-
    items_at(Rows, 1, Lines, Chosen),
    findall(line(Number, Cells),
            ( member(line(Number, Words), Chosen), items_at(Columns, 1, Words, Cells) ),
            Kept).

% The places are in order. Those past the end of the list give nothing.
items_at(Places, Here, List, Items) :-
    (   Places = [Place|Later], List = [Item|Rest]
    ->  Next is Here + 1,
        (   Place =:= Here
        ->  Items = [Item|Others],
            items_at(Later, Next, Rest, Others)
        ;   items_at(Places, Next, Rest, Items)
        )
    ;   Items = []
    ).
