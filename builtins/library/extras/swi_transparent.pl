% Only the dialect accepts module_transparent/1: a standard program is told to use meta_predicate/1.

:- module('$swi_transparent', [(module_transparent)/1]).

%! module_transparent(+Indicators): No effect: they call goals in their own module, or else in user.
module_transparent(Indicators) :- must_be(nonvar, Indicators).
