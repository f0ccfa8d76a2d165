% The modes of SWI-Prolog's predicates on text that enumerate. builtins/text/swi_text.cpp and
% sub_atoms.cpp have the rest.

:- module('$swi_text', [
    string_concat/3, sub_string/5, string_code/3, term_string/2, term_string/3
]).

string_concat(Start, End, Whole) :-
    '$string_concat'(Start, End, Whole),
    (   nonvar(Start)
    ->  true
    ;   sub_string(Whole, 0, Length, _, Start),
        '$sub_string'(Whole, Length, _, 0, End)
    ).

sub_string(Text, Before, Length, After, Sub) :-
    '$sub_string'(Text, Before, Length, After, Sub),
    (   nonvar(Before), nonvar(Sub)
    ->  true
    ;   nonvar(Sub)
    ->  '$occurrences'(Text, Sub, -1, -1, Places),
        system:'$occurrence'(Places, Text, Sub, Before, After)
    ;   string_length(Text, Size),
        system:'$choose_count'(Before, Length, After, Size),
        system:'$choose_count'(Length, Before, After, Size),
        '$sub_string'(Text, Before, Length, After, Sub)
    ).

string_code(Position, Text, Code) :-
    (   var(Position)
    ->  string_length(Text, Length),
        between(1, Length, Position)
    ;   true
    ),
    '$string_code'(Position, Text, Code).

term_string(Term, Text) :-
    (   var(Text)
    ->  term_to_atom(Term, Atom),
        atom_string(Atom, Text)
    ;   term_to_atom(Term, Text)
    ).

term_string(Term, Text, Options) :-
    (   var(Text)
    ->  format(string(Text), '~W', [Term, [quoted(true)|Options]])
    ;   text_to_string(Text, String),
        read_term_from_atom(String, Term, Options)
    ).
