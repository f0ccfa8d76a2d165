% Relations on numbers that give more than one result.

:- module('$integers', [
    divmod/4, nth_integer_root_and_remainder/4, rational/3, current_arithmetic_function/1
]).

:- follows_dialect.

%! divmod(+Dividend, +Divisor, ?Quotient, ?Remainder): The results of div and mod together.
divmod(Dividend, Divisor, Quotient, Remainder) :-
    must_be(integer, Dividend),
    must_be(integer, Divisor),
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.

%! nth_integer_root_and_remainder(+N, +Integer, -Root, -Remainder): Integer is Root^N + Remainder, with Root as far from 0 as can be.
nth_integer_root_and_remainder(N, Integer, Root, Remainder) :-
    must_be(integer, N),
    must_be(integer, Integer),
    (   N < 1
    ->  domain_error(not_less_than_one, N)
    ;   Integer < 0, N mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), nth_integer_root_and_remainder/4))
    ;   Integer =:= 0
    ->  Root = 0
    ;   Size is abs(Integer),
        Above is 1 << (msb(Size) // N + 1),
        newton(Above, N, Size, Positive),
        Root is sign(Integer) * Positive
    ),
    Remainder is Integer - Root ^ N.

% From above, each step of Newton's method comes closer, until the root is reached.
newton(Guess, N, Integer, Root) :-
    Next is ((N - 1) * Guess + Integer // Guess ^ (N - 1)) // N,
    (   Next < Guess
    ->  newton(Next, N, Integer, Root)
    ;   Root = Guess
    ).

%! rational(@Term, ?Numerator, ?Denominator): Term is an integer or a fraction, with these parts.
rational(Term, Numerator, Denominator) :-
    rational(Term),
    Numerator is numerator(Term),
    Denominator is denominator(Term).

%! current_arithmetic_function(?Head): is/2 knows a function of this name and arity.
current_arithmetic_function(Qualified) :-
    strip_module(Qualified, _, Head),
    '$evaluables'(Indicators),
    (   var(Head)
    ->  member(Name/Arity, Indicators),
        functor(Head, Name, Arity)
    ;   must_be(callable, Head),
        functor(Head, Name, Arity),
        memberchk(Name/Arity, Indicators)
    ).
