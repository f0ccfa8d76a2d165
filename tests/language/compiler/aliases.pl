% A variable that is an argument of a term shows what setarg/3 later puts there. It does so however
% hot the code is.

one(1).
aliased(Before-After) :- T = f(X), one(X), U = g(X), setarg(1, T, 2), Before = X, U = g(After).

answers(Results, setof(R, N^( between(1, 5000, N), aliased(R) ), Results), [[2-2]]).
