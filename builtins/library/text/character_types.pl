% Classes of characters. The classes without an argument are a table in builtins/text/text.cpp.

:- module('$character_types', [char_type/2, code_type/2]).

:- follows_dialect.

%! char_type(?Char, ?Type): Char is alpha, alnum, digit(Weight), space, punct, upper(Lower), lower(Upper), to_lower(Of) and so on.
char_type(Char, Type) :- typed(chars, Char, Type).

%! code_type(?Code, ?Type): As char_type/2, but gives codes.
code_type(Code, Type) :- typed(codes, Code, Type).

% A character that is given may be in either form; Form is for those that are found.
typed(Form, Character, Type) :-
    given_code(Character, Code),
    (   var(Type)
    ->  known_type(Type)
    ;   true
    ),
    has_type(Type, Form, Code),
    found_code(Form, Code, Character).

given_code(Character, Code) :-
    (   var(Character) -> true
    ;   integer(Character) -> Code = Character
    ;   Character == end_of_file -> Code = -1
    ;   Character = [Element], nonvar(Element) -> given_code(Element, Code)
    ;   char_code(Character, Code)
    ).

found_code(Form, Code, Character) :-
    (   nonvar(Character) -> true
    ;   Form == codes -> Character = Code
    ;   Code =:= -1 -> Character = end_of_file
    ;   char_code(Character, Code)
    ).

known_type(Class) :- '$code_classes'(Classes), member(Class, Classes).
known_type(Type) :-
    member(Type, [end_of_file, digit(_), xdigit(_), upper(_), lower(_), to_lower(_), to_upper(_)]).

has_type(end_of_file, _, Code) :- !, Code = -1.
has_type(digit(Weight), _, Code) :- !, weighs(Code, 0'0, 0'9, 0, Weight).
has_type(xdigit(Weight), _, Code) :- !,
    (   var(Code)
    ->  hexadecimal(Code, Weight)
    ;   once(hexadecimal(Code, Weight))
    ).
has_type(decimal(Weight), _, Code) :- !,
    has_type(decimal, codes, Code),
    decimal_weight(Code, Weight).
has_type(paren(Close), Form, Code) :- !,
    given_code(Close, Other),
    is_paren(Code, Other),
    found_code(Form, Other, Close).
has_type(upper(Lower), Form, Code) :- !, other_case(Form, lower, Lower, Code, Other), Other =\= Code.
has_type(lower(Upper), Form, Code) :- !, other_case(Form, upper, Upper, Code, Other), Other =\= Code.
has_type(to_lower(Of), Form, Code) :- !, converted(Form, lower, Of, Code).
has_type(to_upper(Of), Form, Code) :- !, converted(Form, upper, Of, Code).
has_type(Class, _, Code) :-
    (   atom(Class)
    ->  some_code(Code),
        '$code_class'(Code, Class)
    ;   domain_error(char_type, Class)
    ).

some_code(Code) :-
    (   var(Code)
    ->  between(0, 0x10FFFF, Code)
    ;   true
    ).

% Unicode has the digits of each script in order, and sometimes several sets in a row.
decimal_weight(Code, Weight) :-
    Previous is Code - 1,
    (   '$code_class'(Previous, decimal)
    ->  decimal_weight(Previous, Less),
        Weight is (Less + 1) mod 10
    ;   Weight = 0
    ).

hexadecimal(Code, Weight) :- weighs(Code, 0'0, 0'9, 0, Weight).
hexadecimal(Code, Weight) :- weighs(Code, 0'A, 0'F, 10, Weight).
hexadecimal(Code, Weight) :- weighs(Code, 0'a, 0'f, 10, Weight).

weighs(Code, First, Last, FirstWeight, Weight) :-
    (   integer(Weight)
    ->  Code is First + Weight - FirstWeight,
        between(First, Last, Code)
    ;   between(First, Last, Code),
        Weight is FirstWeight + Code - First
    ).

% Character, whose code is Other, is Code in the named case.
other_case(Form, Case, Character, Code, Other) :-
    given_code(Character, Other),
    (   var(Code), nonvar(Other)
    ->  opposite(Case, Back),
        in_case(Back, Other, Code)
    ;   some_code(Code),
        in_case(Case, Code, Other),
        found_code(Form, Other, Character)
    ).

% Code is Character in the named case.
converted(Form, Case, Character, Code) :-
    (   nonvar(Character)
    ->  given_code(Character, Original),
        in_case(Case, Original, Code)
    ;   opposite(Case, Back),
        other_case(Form, Back, Character, Code, _)
    ).

in_case(lower, Code, Lower) :- '$code_cases'(Code, Lower, _).
in_case(upper, Code, Upper) :- '$code_cases'(Code, _, Upper).

opposite(lower, upper).
opposite(upper, lower).
