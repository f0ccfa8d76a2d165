% Polynomial arithmetic: expands (1 + x + y + z)^14, then evaluates it with every variable at 2.
% A polynomial is an integer, or poly(Variable, Terms) where Terms are Exponent-Coefficient in
% rising order, and each coefficient is a polynomial in later variables.
% Answer: 678223072849

:- include('support/rounds.pl').

main :- rounds(120, expanded_value).

expanded_value(Value) :-
    add(poly(x, [0-1, 1-1]), poly(y, [1-1]), Partial),
    add(Partial, poly(z, [1-1]), Base),
    power(14, Base, Expanded),
    value(Expanded, Value).

add(poly(V, As), poly(V, Bs), poly(V, Cs)) :- !, add_terms(As, Bs, Cs).
add(A, B, C) :- integer(A), integer(B), !, C is A + B.
add(A, B, poly(V, Cs)) :- outer(A, B, poly(V, Terms), Inner), add_terms([0-Inner], Terms, Cs).

% outer(+A, +B, -Outer, -Inner): Inner is constant in the main variable of Outer.
outer(A, B, B, A) :- integer(A), !.
outer(poly(V, As), poly(W, Bs), poly(W, Bs), poly(V, As)) :- W @< V, !.
outer(A, B, A, B).

add_terms([], Bs, Bs) :- !.
add_terms(As, [], As) :- !.
add_terms([E-A|As], [E-B|Bs], [E-C|Cs]) :- !, add(A, B, C), add_terms(As, Bs, Cs).
add_terms([E-A|As], [F-B|Bs], [E-A|Cs]) :- E < F, !, add_terms(As, [F-B|Bs], Cs).
add_terms(As, [B|Bs], [B|Cs]) :- add_terms(As, Bs, Cs).

multiply(poly(V, As), poly(V, Bs), poly(V, Cs)) :- !, multiply_terms(As, Bs, Cs).
multiply(A, B, C) :- integer(A), integer(B), !, C is A * B.
multiply(A, B, poly(V, Cs)) :- outer(A, B, poly(V, Terms), Inner), scale(Terms, 0-Inner, Cs).

multiply_terms([], _, []).
multiply_terms([A|As], Bs, Cs) :-
    scale(Bs, A, Row),
    multiply_terms(As, Bs, Rest),
    add_terms(Row, Rest, Cs).

scale([], _, []).
scale([E-A|As], F-B, [G-C|Cs]) :-
    G is E + F,
    multiply(A, B, C),
    scale(As, F-B, Cs).

power(0, _, 1) :- !.
power(N, Base, Power) :-
    N mod 2 =:= 0,
    !,
    Half is N // 2,
    power(Half, Base, Root),
    multiply(Root, Root, Power).
power(N, Base, Power) :-
    M is N - 1,
    power(M, Base, Lower),
    multiply(Base, Lower, Power).

value(poly(_, Terms), Value) :- !, terms_value(Terms, 0, Value).
value(Constant, Constant).

terms_value([], Value, Value).
terms_value([E-Coefficient|Terms], Value0, Value) :-
    value(Coefficient, C),
    Value1 is Value0 + (C << E),
    terms_value(Terms, Value1, Value).
