% Lines, words and numbers in plain text, and questions put to a person.
% Text is a list of characters throughout.

:- module(program_text, [read_chars_line/2, words/2, blank/1, natural/2, ask/3]).

:- meta_predicate ask(+, 2, -).

%! read_chars_line(+Stream, -Line): Line is the next line without its ending, or end_of_file.
read_chars_line(Stream, Line) :-
    get_char(Stream, Char),
    (   Char == end_of_file
    ->  Line = end_of_file
    ;   rest_of_line(Char, Stream, Line)
    ).

rest_of_line(Char, Stream, Line) :-
    (   ( Char == '\n' ; Char == end_of_file )
    ->  Line = []
    ;   Char == '\r'
    ->  Line = [],
        (   peek_char(Stream, '\n')
        ->  get_char(Stream, _)
        ;   true
        )
    ;   Line = [Char|Rest],
        (   peek_char(Stream, end_of_file)
        ->  Rest = []
        ;   get_char(Stream, Next),
            rest_of_line(Next, Stream, Rest)
        )
    ).

%! words(+Chars, -Words): Words are the atoms that blanks separate in Chars.
words([], []).
words([Char|Chars], Words) :-
    (   blank(Char)
    ->  words(Chars, Words)
    ;   word(Chars, Letters, Rest),
        atom_chars(Word, [Char|Letters]),
        Words = [Word|More],
        words(Rest, More)
    ).

word([Char|Chars], [Char|Letters], Rest) :-
    \+ blank(Char),
    !,
    word(Chars, Letters, Rest).
word(Rest, [], Rest).

%! blank(?Char): Char only separates, as a space does.
blank(' ').
blank('\t').
blank(',').
blank(';').
blank('"').
blank('\xA0\').     % no-break space
blank('\xFEFF\').   % byte order mark

%! natural(+Word, -Number): The atom Word consists of digits, and spells Number.
natural(Word, Number) :-
    atom_codes(Word, Codes),
    Codes = [_|_],
    forall(member(Code, Codes), between(0'0, 0'9, Code)),
    number_codes(Number, Codes).

%! ask(+Question, :Parse, -Reply): Asks until call(Parse, Words, Reply) holds; fails on `quit`.
ask(question(Prompt, Hint), Parse, Reply) :-
    format('~w ', [Prompt]),
    flush_output,
    current_input(Input),
    read_chars_line(Input, Line),
    Line \== end_of_file,
    reply_words(Line, Words),
    \+ memberchk(Words, [[quit], [q]]),
    (   call(Parse, Words, Parsed)
    ->  Reply = Parsed
    ;   format('Please type ~w, or quit.~n', [Hint]),
        ask(question(Prompt, Hint), Parse, Reply)
    ).

% Case does not matter, nor does the full stop that the top level has taught people to type.
reply_words(Line, Words) :-
    (   append(Text, ['.'], Line)
    ->  words(Text, Typed)
    ;   words(Line, Typed)
    ),
    maplist(downcase_atom, Typed, Words).
