% Where SWI-Prolog's classes of characters differ from the standard ones: in their order and
% in their errors.

:- module('$swi_characters', [char_type/2, code_type/2]).

char_type(Char, Type) :-
    check_or_choose(Char, Type),
    'standard:char_type'(Char, Type).

code_type(Code, Type) :-
    check_or_choose(Code, Type),
    'standard:code_type'(Code, Type).

check_or_choose(Character, Type) :-
    (   integer(Character), ( Character < -1 ; Character > 0x10FFFF )
    ->  reject_code(Character)
    ;   var(Type)
    ->  must_be(nonvar, Character),
        known_type(Type)
    ;   known_type(Type)
    ->  true
    ;   type_error(char_type, Type)
    ).

reject_code(Code) :-
    (   between(0, 0x7FFFFFFF, Code)
    ->  domain_error(character, Code)
    ;   type_error(character, Code)
    ).

known_type(alnum).
known_type(alpha).
known_type(csym).
known_type(csymf).
known_type(prolog_var_start).
known_type(prolog_atom_start).
known_type(prolog_identifier_continue).
known_type(prolog_symbol).
known_type(decimal).
known_type(decimal(_)).
known_type(ascii).
known_type(white).
known_type(cntrl).
known_type(digit).
known_type(space).
known_type(print).
known_type(graph).
known_type(lower).
known_type(upper).
known_type(punct).
known_type(end_of_file).
known_type(end_of_line).
known_type(newline).
known_type(period).
known_type(quote).
known_type(lower(_)).
known_type(upper(_)).
known_type(to_lower(_)).
known_type(to_upper(_)).
known_type(paren(_)).
known_type(digit(_)).
known_type(xdigit(_)).
