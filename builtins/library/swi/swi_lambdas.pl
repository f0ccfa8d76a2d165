% The lambda expression Free/Closure, which shares only the variables of Free between its calls.

:- module('$swi_lambdas', [(/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9]).

:- meta_predicate
    /(?, 0), /(?, 1, ?), /(?, 2, ?, ?), /(?, 3, ?, ?, ?), /(?, 4, ?, ?, ?, ?),
    /(?, 5, ?, ?, ?, ?, ?), /(?, 6, ?, ?, ?, ?, ?, ?), /(?, 7, ?, ?, ?, ?, ?, ?, ?).

%! /(+Free, :Goal): Calls a copy of Goal that shares only the variables of Free.
/(Free, Closure) :- >>(Free/[], Closure).

%! /(+Free, :Goal, ?A): As (/)/2, with one more argument.
/(Free, Closure, A) :- >>(Free/[], Closure, A).

%! /(+Free, :Goal, ?A, ?B): As (/)/2, with two more arguments.
/(Free, Closure, A, B) :- >>(Free/[], Closure, A, B).

%! /(+Free, :Goal, ?A, ?B, ?C): As (/)/2, with three more arguments.
/(Free, Closure, A, B, C) :- >>(Free/[], Closure, A, B, C).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D): As (/)/2, with four more arguments.
/(Free, Closure, A, B, C, D) :- >>(Free/[], Closure, A, B, C, D).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E): As (/)/2, with five more arguments.
/(Free, Closure, A, B, C, D, E) :- >>(Free/[], Closure, A, B, C, D, E).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E, ?F): As (/)/2, with six more arguments.
/(Free, Closure, A, B, C, D, E, F) :- >>(Free/[], Closure, A, B, C, D, E, F).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G): As (/)/2, with seven more arguments.
/(Free, Closure, A, B, C, D, E, F, G) :- >>(Free/[], Closure, A, B, C, D, E, F, G).
