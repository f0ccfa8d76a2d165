% Symbolic differentiation: the fifth derivative of a formula, simplified at each step.
% Answer: 36738

:- include('support/rounds.pl').

main :- rounds(100, derivative_size).

derivative_size(Size) :-
    nth_derivative(5, (x ^ 3 + 2 * x) * sin(x) / (1 + exp(x)) - log(x * cos(x)), Formula),
    size(Formula, Size).

nth_derivative(0, Formula, Formula) :- !.
nth_derivative(N, Formula0, Formula) :-
    d(Formula0, x, Raw),
    simplified(Raw, Formula1),
    N1 is N - 1,
    nth_derivative(N1, Formula1, Formula).

d(U + V, X, DU + DV) :- !, d(U, X, DU), d(V, X, DV).
d(U - V, X, DU - DV) :- !, d(U, X, DU), d(V, X, DV).
d(U * V, X, DU * V + U * DV) :- !, d(U, X, DU), d(V, X, DV).
d(U / V, X, (DU * V - U * DV) / V ^ 2) :- !, d(U, X, DU), d(V, X, DV).
d(U ^ N, X, N * U ^ M * DU) :- !, integer(N), M is N - 1, d(U, X, DU).
d(sin(U), X, cos(U) * DU) :- !, d(U, X, DU).
d(cos(U), X, (0 - sin(U)) * DU) :- !, d(U, X, DU).
d(exp(U), X, exp(U) * DU) :- !, d(U, X, DU).
d(log(U), X, DU / U) :- !, d(U, X, DU).
d(X, X, 1) :- !.
d(_, _, 0).

simplified(U + V, S) :- !, simplified(U, A), simplified(V, B), sum(A, B, S).
simplified(U - V, S) :- !, simplified(U, A), simplified(V, B), difference(A, B, S).
simplified(U * V, S) :- !, simplified(U, A), simplified(V, B), product(A, B, S).
simplified(U / V, A / B) :- !, simplified(U, A), simplified(V, B).
simplified(U ^ 1, S) :- !, simplified(U, S).
simplified(Formula, Formula).

sum(0, B, B) :- !.
sum(A, 0, A) :- !.
sum(A, B, S) :- integer(A), integer(B), !, S is A + B.
sum(A, B, A + B).

difference(A, 0, A) :- !.
difference(A, B, 0) :- A == B, !.
difference(A, B, A - B).

product(0, _, 0) :- !.
product(_, 0, 0) :- !.
product(1, B, B) :- !.
product(A, 1, A) :- !.
product(A, B, P) :- integer(A), integer(B), !, P is A * B.
product(A, B, A * B).

size(Formula, 1) :- atomic(Formula), !.
size(Formula, Size) :-
    Formula =.. [_|Operands],
    sizes(Operands, 1, Size).

sizes([], Size, Size).
sizes([Operand|Operands], Size0, Size) :-
    size(Operand, Own),
    Size1 is Size0 + Own,
    sizes(Operands, Size1, Size).
