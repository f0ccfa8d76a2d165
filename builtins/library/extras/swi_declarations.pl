% Declarations that only the dialect accepts. A standard program is told what to use instead.

:- module('$swi_declarations', [(module_transparent)/1, det/1, ($)/1]).

:- meta_predicate $(0).

%! module_transparent(:Indicators): Has no effect. Use meta_predicate/1.
module_transparent(Indicators) :- must_be(nonvar, Indicators).

%! det(:Indicators): Has no effect: nothing checks that the predicates succeed exactly once.
det(Indicators) :- must_be(nonvar, Indicators).

$(Goal) :-
    (   call(Goal)
    *-> true
    ;   throw(error(determinism_error(Goal, det, fail, guard), _))
    ).
