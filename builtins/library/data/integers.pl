% Relations on integers that give more than one result.

:- module('$integers', [divmod/4]).

%! divmod(+Dividend, +Divisor, ?Quotient, ?Remainder): The results of div and mod together.
divmod(Dividend, Divisor, Quotient, Remainder) :-
    must_be(integer, Dividend),
    must_be(integer, Divisor),
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.
