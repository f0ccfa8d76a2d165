% Where SWI-Prolog's predicates on terms have more modes than the standard ones.

:- module('$swi_terms', [arg/3, '$reduce'/4]).

arg(Position, Term, Argument) :-
    (   var(Position), compound(Term)
    ->  functor(Term, _, Arity),
        between(1, Arity, Position)
    ;   true
    ),
    '$arg'(Position, Term, Argument).

% What aggregate_all/3 adds up is evaluated in the dialect. A value with a witness already is.
'$reduce'(Kind, Expression, Goal, Total) :-
    (   ( integer(Expression) ; Kind == (>) ; Kind == (<) )
    ->  'standard:$reduce'(Kind, Expression, Goal, Total)
    ;   'standard:$reduce'(Kind, Value, valued(Goal, Expression, Value), Total)
    ).

valued(Goal, Expression, Value) :-
    call(Goal),
    Value is Expression.
