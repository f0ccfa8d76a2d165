% Puzzle files as numbered lines of words, and complaints that name the line.
%
% A line is line(Number, Words). Blank lines, and all that follows a `%`, are dropped. A line with
% commas, semicolons or tabs is a row of a spreadsheet, and has the word '' for each empty cell.
% What those stand for depends on the puzzle: see empty_cells.pl.

:- module(puzzle_reading,
          [ file_lines/2, malformed/3, line_characters/2, rectangle/2, line_numbers/2,
            last_line/2
          ]).

:- use_module('../support/text').

%! file_lines(+File, -Lines): Lines are the lines of File that say something; there is at least one.
% The file `-` is the current input.
file_lines(File, Lines) :-
    (   File == (-)
    ->  current_input(Stream),
        stream_lines(Stream, 1, Found)
    ;   setup_call_cleanup(open(File, read, Stream), stream_lines(Stream, 1, Found), close(Stream))
    ),
    (   member(_-line(_, Words), Found), member(Word, Words), Word \== ''
    ->  without_alignment(Found, Lines)
    ;   malformed(1, 'the file holds no puzzle', [])
    ).

% Each line comes as Separator-Line.
stream_lines(Stream, Number, Lines) :-
    read_chars_line(Stream, Chars),
    (   Chars == end_of_file
    ->  Lines = []
    ;   without_comment(Chars, Text),
        (   member(Separator, [;, ',', '\t']), memberchk(Separator, Text)
        ->  row_words(Text, Separator, Number, Words)
        ;   Separator = none,
            words(Text, Words)
        ),
        (   Words == []
        ->  Lines = Rest
        ;   Lines = [Separator-line(Number, Words)|Rest]
        ),
        Next is Number + 1,
        stream_lines(Stream, Next, Rest)
    ).

% A spreadsheet may have put a quote before the `%`. Blanks before it are no cells.
without_comment(Chars, Text) :-
    (   append(Before, ['%'|_], Chars)
    ->  (   words(Before, []) -> Text = []
        ;   append(Text, ['"'], Before), \+ has_paired_quotes(Before) -> true
        ;   Text = Before
        )
    ;   Text = Chars
    ).

has_paired_quotes(Chars) :-
    aggregate_all(count, member('"', Chars), Count),
    Count mod 2 =:= 0.

:- if(exists_source(library(csv))).

row_words(Chars, Separator, Number, Words) :-
    char_code(Separator, Code),
    maplist(char_code, Chars, Codes),
    Options = [separator(Code), strip(true), convert(false), blank_rows(keep)],
    catch(phrase(csv(Rows, Options), Codes),
          error(syntax_error(_), _),
          malformed(Number, 'this row has a misplaced quote or a NUL character', [])),
    findall(Word,
            ( member(Row, Rows), Row =.. [_|Cells], member(Cell, Cells), cell_word(Cell, Word) ),
            Typed),
    (   maplist(without_point, Typed, Plain) -> Words = Plain ; Words = Typed ).

% Some programs save 5 as 5.0 or 5E+00. Fails for a word such as `5..`, whose points are squares.
without_point(Word, Plain) :-
    (   ( atom_concat(_, '.0', Word) ; sub_atom(Word, _, _, _, 'E+') ),
        atom_codes(Word, Codes),
        catch(phrase(csv([row(Number)], [types([integer])]), Codes), error(syntax_error(_), _), fail)
    ->  format(atom(Plain), '~d', [Number])
    ;   ( Word == '.' ; \+ sub_atom(Word, _, _, _, '.') )
    ->  Plain = Word
    ).

cell_word(Cell, Word) :-
    atom_chars(Cell, Chars),
    words(Chars, Words),
    (   Words == [] -> Word = '' ; member(Word, Words) ).

:- else.

row_words(_, _, Number, _) :-
    malformed(Number, 'this Orrery was built without library(csv): put only spaces between words', []).

:- endif.

% A spreadsheet gives each row as many tabs. If they differ, they only line the words up.
without_alignment(Found, Lines) :-
    findall(Words, member('\t'-line(_, Words), Found), Tabbed),
    (   Tabbed = [First|Others], \+ maplist(same_length(First), Others)
    ->  convlist(without_tabs, Found, Lines)
    ;   pairs_values(Found, Lines)
    ).

without_tabs(Separator-line(Number, Words), line(Number, Kept)) :-
    (   Separator == '\t' -> exclude(==(''), Words, Kept) ; Kept = Words ),
    Kept \== [].

%! malformed(+Number, +Format, +Arguments): Throws the error malformed_puzzle(Number, Message).
malformed(Number, Format, Arguments) :-
    format(codes(Codes), Format, Arguments),
    with_output_to(atom(Message), maplist(put_visibly, Codes)),
    throw(error(malformed_puzzle(Number, Message), _)).

put_visibly(Code) :-
    (   code_type(Code, cntrl)
    ->  format('\\x~16r\\', [Code])
    ;   put_code(Code)
    ).

%! line_characters(+Line, -Spelled): Spelled is Line with each character as a word of its own.
line_characters(line(Number, Words), line(Number, Chars)) :-
    findall(Char, ( member(Word, Words), word_character(Word, Char) ), Chars).

word_character('', '').
word_character(Word, Char) :- sub_atom(Word, _, 1, _, Char).

%! line_numbers(+Line, -Numbers): Numbers are the words of Line, which must all be numbers.
line_numbers(line(Number, Words), Numbers) :-
    maplist(word_number(Number), Words, Numbers).

word_number(Line, Word, Number) :-
    (   natural(Word, Number)
    ->  true
    ;   Word == ''
    ->  malformed(Line, 'expected a number, found an empty cell', [])
    ;   malformed(Line, 'expected a number, found "~w"', [Word])
    ).

%! last_line(+Lines, -Number): Number is that of the last of Lines.
last_line(Lines, Number) :-
    last(Lines, line(Number, _)).

%! rectangle(+Lines, ?Width): All Lines have Width words; if Width is unbound, as most of them do.
rectangle(Lines, Width) :-
    (   var(Width)
    ->  usual_width(Lines, Width)
    ;   true
    ),
    forall(( member(line(Number, Words), Lines), length(Words, Length), Length =\= Width ),
           malformed(Number, 'expected ~d squares in this row, found ~d', [Width, Length])).

usual_width(Lines, Width) :-
    findall(Length, ( member(line(_, Words), Lines), length(Words, Length) ), Lengths),
    findall(Count-Length,
            ( member(Length, Lengths), aggregate_all(count, member(Length, Lengths), Count) ),
            Tally),
    sort(1, @>=, Tally, [_-Width|_]).
