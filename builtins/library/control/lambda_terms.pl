% Looking at the lambda expressions of library(yall) without calling them.

:- module('$lambda_terms', [is_lambda/1, lambda_calls/2, lambda_calls/3]).

%! is_lambda(@Term): Term is Parameters>>Body, {Free}/Parameters>>Body or {Free}/Closure.
is_lambda(Term) :-
    lambda_parts(Term, Parameters, Body),
    is_list(Parameters),
    callable(Body).

lambda_parts(Term, Parameters, Body) :-
    nonvar(Term),
    (   Term = (Left>>Body)
    ->  (   nonvar(Left), Left = Free/Parameters
        ->  is_braced(Free)
        ;   Parameters = Left
        )
    ;   Term = Free/Body,
        is_braced(Free),
        Parameters = []
    ).

is_braced(Free) :- nonvar(Free), ( Free = {_} -> true ; Free == {} ).

%! lambda_calls(+Lambda, -Goal): As lambda_calls/3, with no arguments.
lambda_calls(Lambda, Goal) :- lambda_calls(Lambda, [], Goal).

%! lambda_calls(+Lambda, +Arguments, -Goal): Goal is what Lambda calls, given a list or a number of arguments.
lambda_calls(Lambda, Given, Goal) :-
    (   integer(Given)
    ->  length(Arguments, Given)
    ;   must_be(list, Given),
        Arguments = Given
    ),
    must_be(nonvar, Lambda),
    lambda_parts(Lambda, Parameters, Body),
    must_be(list, Parameters),
    (   Parameters == []
    ->  extend_goal(Body, Arguments, Goal)
    ;   copy_term_nat(Parameters-Body, Bound-Copy),
        append(Bound, Extra, Arguments)
    ->  extend_goal(Copy, Extra, Goal)
    ;   domain_error(lambda_parameters, Lambda)
    ).
