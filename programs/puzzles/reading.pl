% Puzzle files as numbered lines of words, and complaints that name the line.
%
% A line is line(Number, Words). Blank lines, and all that follows a `%`, are dropped.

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
    (   Found == []
    ->  malformed(1, 'the file holds no puzzle', [])
    ;   Lines = Found
    ).

stream_lines(Stream, Number, Lines) :-
    read_chars_line(Stream, Chars),
    (   Chars == end_of_file
    ->  Lines = []
    ;   (   append(Text, ['%'|_], Chars)
        ->  words(Text, Words)
        ;   words(Chars, Words)
        ),
        (   Words == []
        ->  Lines = Rest
        ;   Lines = [line(Number, Words)|Rest]
        ),
        Next is Number + 1,
        stream_lines(Stream, Next, Rest)
    ).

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
    atomic_list_concat(Words, Text),
    atom_chars(Text, Chars).

%! line_numbers(+Line, -Numbers): Numbers are the words of Line, which must all be numbers.
line_numbers(line(Number, Words), Numbers) :-
    maplist(word_number(Number), Words, Numbers).

word_number(Line, Word, Number) :-
    (   natural(Word, Number)
    ->  true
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
