% Those of SWI-Prolog's predicates on text that enumerate, or that are not hot. builtins/text/ has
% the rest.

:- module('$swi_text', [
    string_concat/3, sub_string/5, string_code/3, term_string/2, term_string/3,
    atom_to_chars/2, atom_to_chars/3, number_to_chars/2, reset_gensym/1, open_string/2,
    read_string/5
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

atom_to_chars(Atom, Codes) :- atom_codes(Atom, Codes).

atom_to_chars(Atom, Codes, Tail) :- format(codes(Codes, Tail), '~a', [Atom]).

number_to_chars(Number, Codes) :- number_codes(Number, Codes).

reset_gensym(Base) :-
    must_be(atomic, Base),
    'standard:reset_gensym'(Base).

open_string(Text, Stream) :-
    refuse_number(Text),
    'standard:open_string'(Text, Stream).

read_string(Stream, Separators, Padding, End, String) :-
    refuse_number(Separators),
    refuse_number(Padding),
    'standard:read_string'(Stream, Separators, Padding, End, String).

refuse_number(Text) :-
    (   number(Text)
    ->  type_error(text, Text)
    ;   true
    ).
