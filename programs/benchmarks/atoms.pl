% Building atoms and taking them apart: 20,000 labels such as gear_1207_b, from parts and numbers.
% Answer: 997220

:- include('support/rounds.pl').

main :- rounds(7, catalogue).

catalogue(Sum) :- labels(20000, 0, Sum).

labels(0, Sum, Sum) :- !.
labels(Serial, Sum0, Sum) :-
    label(Serial, Label),
    label_value(Label, Value),
    Sum1 is (Sum0 * 31 + Value) mod 1000003,
    Next is Serial - 1,
    labels(Next, Sum1, Sum).

label(Serial, Label) :-
    Kind is Serial mod 5,
    stem(Kind, Stem),
    number_codes(Serial, Codes),
    atom_codes(Digits, Codes),
    atom_concat(Stem, Digits, Front),
    Code is 0'a + Serial mod 26,
    char_code(Letter, Code),
    atom_chars(Suffix, ['_', Letter]),
    atom_concat(Front, Suffix, Label).

stem(0, gear_).  stem(1, escapement_).  stem(2, arbor_).  stem(3, pinion_).  stem(4, mainspring_).

label_value(Label, Value) :-
    once(sub_atom(Label, StemLength, 1, _, '_')),
    Start is StemLength + 1,
    sub_atom(Label, Start, _, 2, Digits),
    atom_chars(Digits, Chars),
    number_chars(Serial, Chars),
    sub_atom(Label, 0, Start, _, Stem),
    atom_concat(Stem, Rest, Label),
    atom_codes(Rest, [First|_]),
    atom_length(Label, Length),
    Value is Serial + First * Length.
