% The lambda expression Free/Closure, which shares only the variables of Free between its calls.

:- module('$swi_lambdas', [(/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9]).

:- meta_predicate
    /(?, 0), /(?, 1, ?), /(?, 2, ?, ?), /(?, 3, ?, ?, ?), /(?, 4, ?, ?, ?, ?),
    /(?, 5, ?, ?, ?, ?, ?), /(?, 6, ?, ?, ?, ?, ?, ?), /(?, 7, ?, ?, ?, ?, ?, ?, ?).

/(Free, Closure) :- >>(Free/[], Closure).
/(Free, Closure, A) :- >>(Free/[], Closure, A).
/(Free, Closure, A, B) :- >>(Free/[], Closure, A, B).
/(Free, Closure, A, B, C) :- >>(Free/[], Closure, A, B, C).
/(Free, Closure, A, B, C, D) :- >>(Free/[], Closure, A, B, C, D).
/(Free, Closure, A, B, C, D, E) :- >>(Free/[], Closure, A, B, C, D, E).
/(Free, Closure, A, B, C, D, E, F) :- >>(Free/[], Closure, A, B, C, D, E, F).
/(Free, Closure, A, B, C, D, E, F, G) :- >>(Free/[], Closure, A, B, C, D, E, F, G).
