% Where SWI-Prolog's predicates on terms have more modes than the standard ones.

:- module('$swi_terms', [arg/3]).

arg(Position, Term, Argument) :-
    (   var(Position), compound(Term)
    ->  functor(Term, _, Arity),
        between(1, Arity, Position)
    ;   true
    ),
    '$arg'(Position, Term, Argument).
