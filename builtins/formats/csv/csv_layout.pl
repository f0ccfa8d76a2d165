% Looks at the start of a table before its first row is read: passes the lines above it, finds its
% separator, and reads its header. The stream remembers the result.
%
% A sample is the list of the first rows, as one separator divides them. See csv_builtins.cpp.

:- module('$csv_layout', ['$csv_begin'/3]).

:- cold.

'$csv_begin'(In, Format, MayWait) :-
    skip_lines(In, Format),
    skip_comments(In, Format),
    separator(In, Format, MayWait, Separator),
    '$csv_sample'(In, Format, MayWait, Separator, Sample),
    (   has_spaces_after_separators(Sample) -> Strip = true ; Strip = false ),
    (   has_only_quoted_numbers(Sample) -> ByHabit = true ; ByHabit = false ),
    '$csv_layout'(In, Format, Separator, Strip, ByHabit),
    refuse_title(In, Format, Sample),
    warn_of_last_separator(In, Format, Sample),
    read_header(In, Format).

skip_lines(In, Format) :-
    (   '$csv_given'(Format, skip_lines(Count))
    ->  ignore(forall(between(1, Count, _), '$csv_line'(In, true, _)))
    ;   true
    ).

skip_comments(In, Format) :-
    (   '$csv_given'(Format, skip_header(Text))
    ->  text_to_string(Text, Start),
        repeat,
        \+ ( '$csv_line'(In, false, Line),
             ( Line == '' ; sub_atom(Line, 0, _, _, Start) ),
             '$csv_line'(In, true, _) ),
        !
    ;   true
    ).

% The separator

separator(In, Format, MayWait, Separator) :-
    (   declared_separator(In, Declared) -> true ; true ),
    (   '$csv_given'(Format, separator(Given))
    ->  Separator = Given
    ;   nonvar(Declared)
    ->  Separator = Declared
    ;   '$csv_sample'(In, Format, MayWait, 0',, Sample),
        \+ hints_at_another_separator(Sample)
    ->  Separator = 0',
    ;   findall(Code-Sample,
                ( member(Code, [0',, 0';, 0'\t, 0'|]),
                  '$csv_sample'(In, Format, MayWait, Code, Rows),
                  exclude(==(['']), Rows, Sample),
                  divides(Sample) ),
                Candidates),
        foldl(prefer, [has_sound_quotes, is_even, is_no_decimal_mark], Candidates, Best),
        chosen(Best, In, Format, Separator)
    ).

% Excel's line `sep=;`.
declared_separator(In, Code) :-
    '$csv_line'(In, false, Line),
    atom_concat('sep=', Rest, Line),
    sub_atom(Rest, 0, 1, _, Char),
    Char \== '"',
    forall(sub_atom(Rest, _, 1, _, Other), Other == Char),
    char_code(Char, Code),
    '$csv_line'(In, true, _).

hints_at_another_separator(Sample) :-
    (   memberchk(fault, Sample)
    ;   bare_cell(Sample, Cell), member(Char, [;, '\t', '|']), sub_atom(Cell, _, _, _, Char)
    ),
    !.

bare_cell(Sample, Cell) :-
    member(Row, Sample),
    member(Cell, Row),
    atom(Cell).

% At least half of the rows have several cells.
divides(Sample) :-
    partition(has_several_cells, Sample, Divided, Others),
    length(Divided, Count),
    length(Others, OtherCount),
    Count >= max(1, OtherCount).

has_several_cells([_, _|_]).

prefer(Test, Candidates, Best) :-
    include(Test, Candidates, Passed),
    (   Passed == [] -> Best = Candidates ; Best = Passed ).

has_sound_quotes(_-Sample) :-
    \+ memberchk(fault, Sample),
    \+ ( bare_cell(Sample, Cell), sub_atom(Cell, _, _, _, '"') ).

is_even(_-[First|Rows]) :- maplist(same_length(First), Rows).

% In `a;2,5` every comma stands between digits.
is_no_decimal_mark(Code-Sample) :-
    (   Code == 0',
    ->  member(Row, Sample),
        nextto(Left, Right, Row),
        \+ ( digit_at(Left, _, 0), digit_at(Right, 0, _) ),
        !
    ;   true
    ).

digit_at(Cell, Before, After) :-
    atom(Cell),
    sub_atom(Cell, Before, 1, After, Char),
    char_type(Char, digit(_)).

chosen([], _, _, 0',).
chosen([Code-Sample|Rivals], In, Format, Code) :-
    (   Rivals = [Rival-_|_], is_even(Code-Sample)
    ->  '$csv_layout'(In, Format, Code, false, false),
        refuse(In, 0, unclear_separator(Code, Rival))
    ;   true
    ).

% As in `name, age`. One row is too few to tell. A quote after a space is not yet seen as one, so
% the rows from there on may be divided wrongly.
has_spaces_after_separators(Sample) :-
    include(has_several_cells, Sample, Rows),
    Rows = [_, _|_],
    findall(Cell, ( member([_|Cells], Rows), member(Cell, Cells), atom(Cell), Cell \== '' ),
            Later),
    Later = [_|_],
    are_spaced(Later).

are_spaced([]).
are_spaced([Cell|Cells]) :-
    sub_atom(Cell, 0, 1, _, ' '),
    (   sub_atom(Cell, 1, 1, _, '"') -> true ; are_spaced(Cells) ).

% Where every cell is quoted and the first row has only numbers, no text shows that it is a habit.
has_only_quoted_numbers(Sample) :-
    \+ ( bare_cell(Sample, Cell), Cell \== '' ),
    once(( member(Row, Sample), \+ is_blank(Row) )),
    forall(( member(quoted(Text), Row), Text \== '' ), atom_number(Text, _)).

% Titles

% A spreadsheet fills up the rows above a table with empty cells, so they have the table's width.
refuse_title(In, Format, Sample) :-
    (   \+ '$csv_given'(Format, skip_lines(_)),
        \+ '$csv_given'(Format, blank_rows(keep)),
        once(( append(Above, [First|_], Sample), \+ is_sparse(First) )),
        \+ maplist(is_blank, Above),
        findall(Sign, sign_of_title(Above, First, Sign), [_, _|_])
    ->  length(Above, Count),
        '$csv_place'(In, _, Line),
        Lines is Line - 1 + Count,
        refuse(In, 0, title(Lines))
    ;   true
    ).

is_sparse(Row) :-
    last(Row, ''),
    \+ exclude(==(''), Row, [_, _, _|_]).

is_blank(Row) :- maplist(==(''), Row).

could_name_a_column(Cell) :-
    (   Cell = quoted(Text) -> true ; Text = Cell ),
    Text \== '',
    \+ atom_number(Text, _).

% It takes two of these. First is the row below those that may be a title.
sign_of_title(Above, _, set_apart) :-
    last(Above, Last),
    is_blank(Last).
sign_of_title(Above, [_, _, _|_], only_first_cells) :-
    forall(member([_|Cells], Above), is_blank(Cells)).
sign_of_title(_, [One, Two|Others], header_follows) :-
    maplist(could_name_a_column, [One, Two|Others]).

% The header

% Each row has a cell more than its program may expect, but a table may really be so.
warn_of_last_separator(In, Format, Sample) :-
    (   Sample = [First, _|_],
        forall(( member(Row, Sample), Row \== fault ), last(Row, '')),
        append([One, Two|Names], [''], First),
        maplist(could_name_a_column, [One, Two|Names]),
        \+ ( member(Option, [header(_), columns(_), types(_), match_arity(false)]),
             '$csv_given'(Format, Option) ),
        \+ ( '$csv_given'(Format, arity(Arity)), integer(Arity) )
    ->  length(First, Cell),
        '$csv_place'(In, Above, _),
        Number is Above + 1,
        '$csv_report'(In, [warning(last_empty, '', Number, Cell)])
    ;   true
    ).

read_header(In, Format) :-
    (   '$csv_given'(Format, header(Header)) -> true ; Header = unsaid ),
    (   '$csv_given'(Format, columns(Wanted))
    ->  column_names(In, Format, Header, Names),
        maplist(column_index(In, Names), Wanted, Indexes),
        choose_columns(In, Format, Indexes, all)
    ;   ( Header == unsaid ; Header == false )
    ->  true
    ;   column_names(In, Format, Header, Names),
        findall(Index, nth0(Index, Names, _), Indexes),
        length(Names, Count),
        (   '$csv_given'(Format, match_arity(false))
        ->  true
        ;   choose_columns(In, Format, Indexes, Count)
        )
    ).

% Columns with no name at the right are left out.
column_names(In, Format, Header, Names) :-
    findall(Option,
            ( member(Option, [ ignore_quotes(_), strip(_), formulas(_),
                               header(_), columns(_), skip_lines(_), skip_header(_) ]),
              '$csv_given'(Format, Option) ),
            Options),
    '$csv_format'([convert(false)|Options], ForHeader),
    '$csv_row'(In, ForHeader, Row, Remark),
    (   var(Remark) -> true ; '$csv_report'(In, Remark) ),
    (   Row == end_of_file
    ->  refuse(In, 0, no_header)
    ;   Row =.. [_|Cells],
        maplist(normal_name, Cells, All),
        reverse(All, Backwards),
        without_unnamed(Backwards, Kept),
        reverse(Kept, Names)
    ),
    (   ( Header == true ; Header == unsaid ; Header = Names )
    ->  true
    ;   refuse(In, -1, other_header(Header, Names))
    ).

normal_name(Text, Name) :- normalize_space(atom(Name), Text).

without_unnamed(Names, Kept) :-
    (   Names = [''|Others], Others \== [] -> without_unnamed(Others, Kept) ; Kept = Names ).

column_index(In, Names, Wanted, Index) :-
    normal_name(Wanted, Name),
    (   member(Fold, [=, downcase_atom]),
        call(Fold, Name, Key),
        findall(At, ( nth0(At, Names, Other), call(Fold, Other, Key) ), [First|Others])
    ->  (   Others == [] -> Index = First ; refuse(In, -1, column_twice(Name)) )
    ;   refuse(In, -1, no_column(Name, Names))
    ).

% The arity is now known, even if no row follows.
choose_columns(In, Format, Indexes, Named) :-
    '$csv_columns'(In, Indexes, Named),
    length(Indexes, Count),
    ignore('$csv_given'(Format, arity(Count))).

% Offset is 0 for a fault in the next row, and -1 for one in the row that was just read.
refuse(In, Offset, Cause) :-
    '$csv_place'(In, LastRow, NextLine),
    Row is LastRow + 1 + Offset,
    Line is max(1, NextLine + Offset),
    '$csv_report'(In, fault(Cause, Row, Line, 1)).
