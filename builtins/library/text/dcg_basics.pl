% Small grammars over character codes: library(dcg/basics).
%
%     ?- phrase((integer(N), blanks, nonblanks(Unit)), "12 kg").

:- module(dcg_basics, [
    eos//0, eol//0, remainder//1, string//1, string_without//2,
    blank//0, blanks//0, white//0, whites//0, blanks_to_nl//0, nonblank//1, nonblanks//1,
    digit//1, digits//1, integer//1, number//1, float//1, xdigit//1, xdigits//1, xinteger//1,
    atom//1, alpha_to_lower//1, csym//1, prolog_var_name//1
]).

:- follows_dialect.

%! eos//: The end of the input.
eos([], []).

%! eol//: The end of a line, or of the input.
eol --> ( "\n" ; "\r\n" ; eos ), !.

%! remainder(-Codes)//: All the rest of the input.
remainder(Codes, Codes, []).

%! string(-Codes)//: Any codes, as few as possible first.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%! string_without(+Stops, -Codes)//: As many codes as possible that are not in the list Stops.
string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, List) ; List = Stops },
    codes_without(List, Codes).

codes_without(Stops, Codes) -->
    (   [Code], { \+ memberchk(Code, Stops) }
    ->  { Codes = [Code|Others] },
        codes_without(Stops, Others)
    ;   { Codes = [] }
    ).

%! blank//: A layout character.
blank --> [Code], { nonvar(Code), code_type(Code, space) }.

%! blanks//: As much layout as possible.
blanks --> ( blank -> blanks ; [] ).

%! white//: A space or a tab.
white --> [Code], { Code == 0'\s -> true ; Code == 0'\t }.

%! whites//: As many spaces and tabs as possible.
whites --> ( white -> whites ; [] ).

%! blanks_to_nl//: Layout up to and with the end of the line.
blanks_to_nl --> ( eol -> [] ; blank, blanks_to_nl ).

%! nonblank(-Code)//: A visible character.
nonblank(Code) --> [Code], { code_type(Code, graph) }.

%! nonblanks(-Codes)//: As many visible characters as possible.
nonblanks(Codes) --> longest(nonblank, Codes).

%! alpha_to_lower(?Lower)//: A letter, digit or underscore, whose small form is Lower.
alpha_to_lower(Lower) -->
    [Code],
    (   { var(Code) }
    ->  { Code = Lower }
    ;   { code_type(Code, csym), code_type(Lower, to_lower(Code)) }
    ).

%! csym(?Code)//: A letter, a digit or an underscore.
csym(Code) --> [Code], { nonvar(Code), code_type(Code, csym) }.

%! prolog_var_name(-Name)//: The name of a variable, as an atom.
prolog_var_name(Name) -->
    [First],
    { First == 0'_ -> true ; code_type(First, upper) },
    longest(csym, Others),
    { atom_codes(Name, [First|Others]) }.

%! digit(?Code)//: A decimal digit.
digit(Code) --> [Code], { between(0'0, 0'9, Code) }.

%! digits(?Codes)//: As many decimal digits as possible; writes them if they are bound and the text is not.
digits(Digits) --> unwritten, { ground(Digits), Digits = [_|_] }, !, sequence(digit, Digits), !.
digits(Codes) --> longest(digit, Codes).

%! xdigit(-Weight)//: A hexadecimal digit.
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

%! xdigits(-Weights)//: As many hexadecimal digits as possible.
xdigits(Weights) --> longest(xdigit, Weights).

% The text is unbound, and not the end of a lazy list.
unwritten(Codes, Codes) :- var(Codes), \+ attvar(Codes).

longest(Item, Items) -->
    (   call(Item, First)
    ->  { Items = [First|Others] },
        longest(Item, Others)
    ;   { Items = [] }
    ).

%! xinteger(?Integer)//: A hexadecimal integer; writes it if it is bound and the text is not.
xinteger(Integer, Codes, Rest) :-
    integer(Integer),
    unwritten(Codes, _),
    !,
    format(codes(Codes, Rest), '~16r', [Integer]).
xinteger(Integer) --> xdigits([First|Others]), { foldl(shift_in, Others, First, Integer) }.

shift_in(Weight, Before, After) :- After is 16 * Before + Weight.

%! integer(?Integer)//: An integer with an optional sign; writes it if it is bound.
integer(Integer) --> { integer(Integer) }, !, written(Integer).
integer(Integer) --> signed_digits(Codes, []), { number_codes(Integer, Codes) }.

%! number(?Number)//: An integer or a float; writes it if it is bound.
number(Number) --> { number(Number) }, !, written(Number).
number(Number) -->
    signed_digits(Codes, Tail),
    (   ".", some_digits(Fraction, AfterFraction)
    ->  { Tail = [0'.|Fraction] },
        ( exponent(AfterFraction) -> [] ; { AfterFraction = [] } )
    ;   exponent(Exponent)
    ->  { Tail = [0'., 0'0|Exponent] }
    ;   { Tail = [] }
    ),
    { number_codes(Number, Codes) }.

%! float(?Float)//: As number//1, for floats only.
float(Float) --> number(Float), { float(Float) }.

exponent([0'e|Codes]) --> ( "e" ; "E" ), signed_digits(Codes, []).

signed_digits(Codes, Tail) -->
    (   "-"
    ->  { Codes = [0'-|Digits] }
    ;   ( "+" -> [] ; [] ),
        { Codes = Digits }
    ),
    some_digits(Digits, Tail).

some_digits(Codes, Tail) --> digits([First|Others]), { append([First|Others], Tail, Codes) }.

%! atom(+Term)//: Writes a term as write/1 does.
atom(Term) --> { nonvar(Term) }, written(Term).

written(Term, Codes, Rest) :-
    format(codes(Own), '~w', [Term]),
    append(Own, Rest, Codes).
