% Grammar rules as SWI-Prolog shows them to a program, and its variants of library(dcg/basics).
% The rules of a file are still compiled in the compact form, which indexing can use.

:- module('$swi_grammars', [
    dcg_translate_rule/2, expand_term/2, non_terminal/1, '$append'/3,
    string_without//2, alpha_to_lower//1, atom//1,
    digit//1, digits//1, integer//1, number//1, float//1, xdigit//1, xinteger//1
]).

dcg_translate_rule(Rule, Clause) :-
    must_be(nonvar, Rule),
    '$literal_rule'(Rule, Clause).

% The first rule of a nonterminal comes with a declaration.
expand_term(Term, Expanded) :-
    'standard:expand_term'(Term, Result),
    (   subsumes_term((_ --> _), Term),
        subsumes_term((_ :- _), Result),
        Result = (Qualified :- _),
        ( prolog_load_context(module, Source) -> true ; Source = user ),
        strip_module(Source:Qualified, Module, Head),
        \+ '$program_defines'(Module, Head)
    ->  functor(Head, Name, Arity),
        Expanded = [(:- non_terminal(Module:Name/Arity)), Result]
    ;   Expanded = Result
    ).

%! non_terminal(:Indicators): Declares grammar rules, which has no effect.
non_terminal(_).

% For terminals whose list has an unknown tail.
'$append'(Terminals, Rest, List) :- append(Terminals, Rest, List).

string_without(Stops, Codes) -->
    { stop_codes(Stops, List) },
    codes_without(List, Codes).

stop_codes(Stops, List) :-
    (   string(Stops)
    ->  string_codes(Stops, List)
    ;   '$skip_list'(Stops, _, Tail),
        ( ( Tail == [] ; var(Tail) ) -> List = Stops ; type_error(list, Tail) )
    ).

codes_without(Stops, Codes) -->
    (   { Codes = [Code|Others] }, [Code], { \+ memberchk(Code, Stops) }
    ->  codes_without(Stops, Others)
    ;   { Codes = [] }
    ).

alpha_to_lower(Lower) -->
    [Code],
    (   { var(Code) }
    ->  { Code = Lower }
    ;   { is_alpha(Code), Code \== 0'_, to_lower(Code, Lower) }
    ).

atom(Term, Codes, Rest) :-
    must_be(nonvar, Term),
    'standard:atom'(Term, Codes, Rest).

digit(Code) -->
    [Code],
    { integer(Code) -> Code >= 0'0, Code =< 0'9 ; code_type(Code, digit) }.

digits(Codes) -->
    (   { Codes = [Code|Others] }, digit(Code)
    ->  digits(Others)
    ;   { Codes = [] }
    ).

integer(Integer, Codes, Rest) :-
    (   nonvar(Integer)
    ->  format(codes(Codes, Rest), '~d', [Integer])
    ;   signed_digits(Text, [], Codes, Rest),
        number_codes(Integer, Text)
    ).

number(Number, Codes, Rest) :-
    (   var(Number)
    ->  number_text(Text, Codes, Rest),
        number_codes(Number, Text)
    ;   must_be(number, Number),
        format(codes(Codes, Rest), '~w', [Number])
    ).

float(Float) --> number(Float), { float(Float) }.

xdigit(Weight) -->
    { ( var(Weight) ; integer(Weight) ) -> true ; type_error(character, Weight) },
    'standard:xdigit'(Weight).

xinteger(Integer, Codes, Rest) :-
    integer(Integer),
    !,
    format(codes(Codes, Rest), '~16r', [Integer]).
xinteger(Integer) -->
    ( "-" -> { Sign = -1 } ; "+" -> { Sign = 1 } ; { Sign = 1 } ),
    'standard:xinteger'(Magnitude),
    { Integer is Sign * Magnitude }.

number_text(Text) -->
    signed_digits(Text, Fraction),
    (   ".", some_digits(Digits, Exponent)
    ->  { Fraction = [0'.|Digits] }
    ;   { Fraction = Exponent }
    ),
    (   ( "e" ; "E" )
    ->  { Exponent = [0'e|Power] },
        signed_digits(Power, [])
    ;   { Exponent = [] }
    ).

signed_digits(Text, Tail) -->
    ( "-" -> { Text = [0'-|Digits] } ; "+" -> { Text = Digits } ; { Text = Digits } ),
    some_digits(Digits, Tail).

some_digits([First|Others], Tail) -->
    digit(First),
    (   some_digits(Others, Tail)
    ->  []
    ;   { Others = Tail }
    ).
