% Lambda expressions: Parameters>>Body, Free/Parameters>>Body and \X^Body.
%
%     ?- maplist([X, Y]>>(Y is 2 * X), [1, 2], Doubled).
%
% The expression is copied before each call. A variable that is still unbound then is local to the
% call, unless it is in Free.

:- module(yall, [
    (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
    (\)/2, (\)/3, (\)/4, (\)/5, (^)/3, (^)/4, (^)/5, (^)/6
]).

:- follows_dialect.

:- meta_predicate
    >>(?, 0), >>(?, 0, ?), >>(?, 0, ?, ?), >>(?, 0, ?, ?, ?), >>(?, 0, ?, ?, ?, ?),
    >>(?, 0, ?, ?, ?, ?, ?), >>(?, 0, ?, ?, ?, ?, ?, ?), >>(?, 0, ?, ?, ?, ?, ?, ?, ?),
    \(1, ?), \(2, ?, ?), \(3, ?, ?, ?), \(4, ?, ?, ?, ?),
    ^(?, 0, ?), ^(?, 1, ?, ?), ^(?, 2, ?, ?, ?), ^(?, 3, ?, ?, ?, ?).

%! >>(+Parameters, :Body): A lambda expression, called with no argument.
>>(Parameters, Body) :- call_lambda(Parameters, Body, []).

%! >>(+Parameters, :Body, ?A): Copies the lambda expression, binds its parameter and calls Body.
>>(Parameters, Body, A) :- call_lambda(Parameters, Body, [A]).

%! >>(+Parameters, :Body, ?A, ?B): A lambda expression, called with two arguments.
>>(Parameters, Body, A, B) :- call_lambda(Parameters, Body, [A, B]).

%! >>(+Parameters, :Body, ?A, ?B, ?C): A lambda expression, called with three arguments.
>>(Parameters, Body, A, B, C) :- call_lambda(Parameters, Body, [A, B, C]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D): A lambda expression, called with four arguments.
>>(Parameters, Body, A, B, C, D) :- call_lambda(Parameters, Body, [A, B, C, D]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E): A lambda expression, called with five arguments.
>>(Parameters, Body, A, B, C, D, E) :- call_lambda(Parameters, Body, [A, B, C, D, E]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F): A lambda expression, called with six arguments.
>>(Parameters, Body, A, B, C, D, E, F) :- call_lambda(Parameters, Body, [A, B, C, D, E, F]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G): A lambda expression, called with seven arguments.
>>(Parameters, Body, A, B, C, D, E, F, G) :- call_lambda(Parameters, Body, [A, B, C, D, E, F, G]).

call_lambda(Parameters0, Body0, Arguments) :-
    (   nonvar(Parameters0), Parameters0 = Free/_
    ->  ( nonvar(Free), Free = {_} -> true ; reject_free(Free) ),
        copy_term_nat(Parameters0-Body0, Free/Parameters-Body)
    ;   copy_term_nat(Parameters0-Body0, Parameters-Body)
    ),
    (   is_list(Parameters)
    ->  bind_parameters(Parameters, Arguments, Parameters0>>Body0, Extra)
    ;   must_be(list, Parameters)
    ),
    (   Extra == []
    ->  call(Body)
    ;   apply(Body, Extra)
    ).

reject_free(Free) :- '$reject_free'(Free).

bind_parameters([], Extra, _, Extra).
bind_parameters([Parameter|Parameters], Arguments, Lambda, Extra) :-
    (   Arguments = [Argument|Others]
    ->  Parameter = Argument,
        bind_parameters(Parameters, Others, Lambda, Extra)
    ;   domain_error(lambda_parameters, Lambda)
    ).

%! \(:Lambda, ?A): Calls a copy of X^Body with one argument.
\(Lambda, A) :- copy_term_nat(Lambda, Copy), call(Copy, A).

%! \(:Lambda, ?A, ?B): Calls a copy of X^Y^Body with two arguments.
\(Lambda, A, B) :- copy_term_nat(Lambda, Copy), call(Copy, A, B).

%! \(:Lambda, ?A, ?B, ?C): Calls a copy of X^Y^Z^Body with three arguments.
\(Lambda, A, B, C) :- copy_term_nat(Lambda, Copy), call(Copy, A, B, C).

%! \(:Lambda, ?A, ?B, ?C, ?D): Calls a copy of W^X^Y^Z^Body with four arguments.
\(Lambda, A, B, C, D) :- copy_term_nat(Lambda, Copy), call(Copy, A, B, C, D).

%! ^(?X, :Body, ?A): Unifies X with A and calls Body.
^(A, Body, A) :- call(Body).

%! ^(?X, :Body, ?A, ?B): Unifies X with A and calls Body with one argument.
^(A, Body, A, B) :- call(Body, B).

%! ^(?X, :Body, ?A, ?B, ?C): Unifies X with A and calls Body with two arguments.
^(A, Body, A, B, C) :- call(Body, B, C).

%! ^(?X, :Body, ?A, ?B, ?C, ?D): Unifies X with A and calls Body with three arguments.
^(A, Body, A, B, C, D) :- call(Body, B, C, D).
