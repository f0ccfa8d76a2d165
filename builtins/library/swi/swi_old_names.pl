% The predicates of Edinburgh and Quintus Prolog, where SWI-Prolog has given them its own meaning.

:- module('$swi_old_names', [
    see/1, tell/1, append/1, get0/1, get0/2, put/1, put/2, skip/1, skip/2, display/1, display/2,
    displayq/1, displayq/2, unknown/2, prolog_flag/2, concat/3, atomic_concat/3, is_digit/3,
    is_endfile/1, is_endline/1, is_newline/1, to_lower/2, to_upper/2, upper_lower/2
]).

see(File) :- check_name(File), 'standard:see'(File).
tell(File) :- check_name(File), 'standard:tell'(File).
append(File) :- check_name(File), 'standard:append'(File).

check_name(File) :- ( ( is_stream(File) ; File == [] ) -> true ; must_be(atom, File) ).

get0(Code) :- get_code(Code).
get0(Stream, Code) :- get_code(Stream, Code).

put(Character) :- put_code(Character).
put(Stream, Character) :- put_code(Stream, Character).

skip(Character) :-
    current_input(Stream),
    skip(Stream, Character).

skip(Stream, Character) :-
    code_of(Character, Code),
    'standard:skip'(Stream, Code).

code_of(Character, Code) :-
    (   integer(Character), between(0, 0x10FFFF, Character) -> Code = Character
    ;   var(Character) -> instantiation_error(Character)
    ;   is_of_type(text, Character), string_codes(Character, [Only]) -> Code = Only
    ;   type_error(character, Character)
    ).

% Fails for the -1 that marks the end of a file.
code_if_bound(Character, Code) :-
    (   var(Character)
    ->  true
    ;   Character \== -1,
        code_of(Character, Own),
        Code = Own
    ).

display(Term) :-
    current_output(Stream),
    display(Stream, Term).

display(Stream, Term) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        writeq(Stream, Name),
        write(Stream, '('),
        foldl(display_after(Stream), Arguments, '', _),
        write(Stream, ')')
    ;   writeq(Stream, Term)
    ).

display_after(Stream, Term, Separator, ',') :-
    write(Stream, Separator),
    display(Stream, Term).

displayq(Term) :- write_term(Term, [quoted(true), ignore_ops(true)]).
displayq(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

unknown(Old, New) :-
    current_prolog_flag(unknown, Value),
    ( Value == fail -> Old = fail ; Old = trace ),
    (   New = trace -> set_prolog_flag(unknown, error)
    ;   New == fail -> set_prolog_flag(unknown, fail)
    ).

prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

concat(Start, End, Whole) :-
    maplist(check_atomic, [Start, End, Whole]),
    atom_concat(Start, End, Whole).

atomic_concat(Start, End, Atom) :-
    maplist(check_atomic, [Start, End, Atom]),
    atomic_list_concat([Start, End], Atom).

check_atomic(Term) :- ( compound(Term) -> type_error(atomic, Term) ; true ).

is_digit(Character, Base, Weight) :-
    between(2, 36, Base),
    code_if_bound(Character, Code),
    code_if_bound(Weight, _),
    Greatest is Base - 1,
    (   var(Code)
    ->  between(0, Greatest, Weight),
        ( Weight < 10 -> Character is 0'0 + Weight ; Character is 0'a + Weight - 10 )
    ;   once('standard:is_digit'(Code, Base, Weight))
    ).

is_endfile(-1).
is_newline(0'\n).

is_endline(Character) :-
    code_if_bound(Character, Code),
    between(0'\n, 0'\r, Code),
    ( var(Character) -> Character = Code ; true ).

to_lower(Character, Lower) :- in_case(downcase_atom, upcase_atom, Character, Lower).
to_upper(Character, Upper) :- in_case(upcase_atom, downcase_atom, Character, Upper).

upper_lower(Upper, Lower) :-
    ( var(Upper) -> true ; code_of(Upper, _) ),
    'standard:upper_lower'(Upper, Lower).

in_case(Forward, Backward, From, To) :-
    (   var(From), nonvar(To)
    ->  converted(Backward, To, From)
    ;   ( var(From) -> between(0, 255, From) ; true ),
        converted(Forward, From, Code),
        ( var(To) -> To = Code ; code_if_bound(To, Code) )
    ).

converted(Conversion, Character, Converted) :-
    code_of(Character, Code),
    char_code(Char, Code),
    call(Conversion, Char, Text),
    ( atom_codes(Text, [Only]) -> Converted = Only ; Converted = Code ).
