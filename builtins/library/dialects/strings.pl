% The predicates on strings as an ISO program has them: they take any text (an atom, a string, a
% number, or a list of codes or characters) and give atoms. The dialect has its own, in swi_text.

:- module('$strings', [
    string_length/2, string_concat/3, text_concat/3, sub_string/5, string_code/3,
    string_chars/2, string_codes/2, string_to_atom/2, atom_string/2, number_string/2,
    term_string/2, term_string/3, normalize_space/2, concat_atom/2, concat_atom/3,
    get_string_code/3, sub_atom_icasechk/3, atom_prefix/2
]).

:- follows_dialect.

%! string_length(+Text, ?Length): Text has this many characters.
string_length(Text, Length) :-
    text_to_string(Text, Atom),
    atom_length(Atom, Length).

%! string_concat(?Start, ?End, ?Whole): As atom_concat/3, for any text.
string_concat(Start, End, Whole) :-
    atom_if_given(Start, StartAtom),
    atom_if_given(End, EndAtom),
    atom_if_given(Whole, WholeAtom),
    atom_concat(StartAtom, EndAtom, WholeAtom).

%! text_concat(?Start, ?End, ?Whole): As string_concat/3.
text_concat(Start, End, Whole) :- string_concat(Start, End, Whole).

%! sub_string(+Text, ?Before, ?Length, ?After, ?Sub): As sub_atom/5, for any text.
sub_string(Text, Before, Length, After, Sub) :-
    text_to_string(Text, Atom),
    atom_if_given(Sub, SubAtom),
    sub_atom(Atom, Before, Length, After, SubAtom).

atom_if_given(Text, Atom) :-
    (   var(Text)
    ->  Atom = Text
    ;   text_to_string(Text, Atom)
    ).

%! string_code(+Position, +Text, ?Code): Picks the code of a character, counting from 1.
string_code(Position, Text, Code) :-
    succ(Before, Position),
    sub_string(Text, Before, 1, _, Char),
    char_code(Char, Code).

%! get_string_code(+Position, +Text, ?Code): As string_code/3, but a position outside Text is an error.
get_string_code(Position, Text, Code) :-
    string_length(Text, Length),
    must_be(integer, Position),
    (   between(1, Length, Position)
    ->  string_code(Position, Text, Code)
    ;   domain_error(range(1, Length), Position)
    ).

%! sub_atom_icasechk(+Text, ?Before, +Sub): Sub occurs in Text after so many characters, whatever their case; gives only the first place.
sub_atom_icasechk(Text, Before, Sub) :-
    folded(Text, Whole),
    folded(Sub, Part),
    once(sub_atom(Whole, Before, _, _, Part)).

folded(Text, Atom) :-
    (   atomic(Text)
    ->  Given = Text
    ;   text_to_string(Text, Given)
    ),
    downcase_atom(Given, Atom).

%! atom_prefix(+Atom, +Prefix): Atom starts with Prefix.
atom_prefix(Atom, Prefix) :- sub_atom(Atom, 0, _, _, Prefix).

%! string_chars(?Text, ?Chars): Chars lists the characters of Text.
string_chars(Text, Chars) :- converts(Text, Chars, atom_chars).

%! string_codes(?Text, ?Codes): Codes lists the character codes of Text.
string_codes(Text, Codes) :- converts(Text, Codes, atom_codes).

%! string_to_atom(?Text, ?Atom): Atom is the atom of Text.
string_to_atom(Text, Atom) :- converts(Text, Atom, text_to_string).

%! atom_string(?Atomic, ?Text): Both spell the same; whichever is unbound becomes an atom.
atom_string(Atomic, Text) :- converts(Atomic, Text, text_to_string).

converts(Text, Other, Conversion) :-
    (   var(Text)
    ->  text_to_string(Other, Text)
    ;   text_to_string(Text, Atom),
        call(Conversion, Atom, Other)
    ).

%! number_string(?Number, ?Text): Text spells Number, perhaps with layout around it; fails on other text.
number_string(Number, Text) :-
    (   var(Text)
    ->  atom_number(Text, Number)
    ;   '$collapse_layout'(Text, Atom),
        atom_number(Atom, Number)
    ).

%! term_string(?Term, ?Text): As term_to_atom/2, for any text.
term_string(Term, Text) :-
    atom_if_given(Text, Atom),
    term_to_atom(Term, Atom).

%! term_string(?Term, ?Text, +Options): As term_string/2, with the options of read_term/2 or write_term/2.
term_string(Term, Text, Options) :-
    (   nonvar(Text)
    ->  read_term_from_atom(Text, Term, Options)
    ;   format(atom(Text), '~W', [Term, [quoted(true)|Options]])
    ).

%! normalize_space(+Sink, +Text): Writes the words of Text, one space apart, to atom(A), codes(Cs), chars(Cs) or a stream.
normalize_space(Sink, Text) :-
    '$collapse_layout'(Text, Words),
    format(Sink, '~a', [Words]).

%! concat_atom(+Parts, ?Atom): The old name of atomic_list_concat/2.
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).

%! concat_atom(?Parts, +Separator, ?Atom): The old name of atomic_list_concat/3.
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).
