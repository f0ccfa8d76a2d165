% Reading a line as a list of words, numbers and punctuation marks.

:- module('$readln', [readln/1, readln/2, readln/5]).

:- follows_dialect.

%! readln(-Tokens): Reads a line of the current input as atoms and numbers.
readln(Tokens) :- readln(Tokens, _).

%! readln(-Tokens, -Last): As readln/1; Last is the code that ended the line, or end_of_file.
readln(Tokens, Last) :- readln(Tokens, Last, _, _, _).

%! readln(-Tokens, -Last, ?Stops, ?InWords, ?Case): Reads up to one of Stops. Words are of letters and InWords, and Case may be lowercase.
readln(Tokens, Last, Stops, InWords, Case) :-
    codes_or(Stops, "\n", StopCodes),
    codes_or(InWords, "_0123456789", WordCodes),
    read_through(StopCodes, Codes, End),
    tokens(WordCodes, Case, Found, Codes, []),
    Tokens = Found,
    Last = End.

codes_or(Text, Default, Codes) :-
    (   var(Text)
    ->  Codes = Default
    ;   format(codes(Codes), '~s', [Text])
    ).

read_through(Stops, Codes, Last) :-
    get_code(Code),
    (   Code =:= -1
    ->  Codes = [],
        Last = end_of_file
    ;   memberchk(Code, Stops)
    ->  Codes = [Code],
        Last = Code
    ;   Codes = [Code|Others],
        read_through(Stops, Others, Last)
    ).

tokens(InWords, Case, Tokens) -->
    blanks,
    (   token(InWords, Case, Token)
    ->  { Tokens = [Token|Others] },
        tokens(InWords, Case, Others)
    ;   { Tokens = [] }
    ).

token(_, _, Number) -->
    digits(Whole),
    (   ".", digits([First|Others])
    ->  { append([0'0|Whole], [0'., First|Others], Codes) }
    ;   { Whole = [_|_], Codes = Whole }
    ),
    { number_codes(Number, Codes) }.
token(InWords, Case, Word) -->
    word(InWords, [First|Others]),
    { atom_codes(Written, [First|Others]) },
    { Case == lowercase -> downcase_atom(Written, Word) ; Word = Written }.
token(_, _, Mark) --> [Code], { char_code(Mark, Code) }.

word(InWords, Codes) -->
    (   [Code], { is_alpha(Code) ; memberchk(Code, InWords) }
    ->  { Codes = [Code|Others] },
        word(InWords, Others)
    ;   { Codes = [] }
    ).
