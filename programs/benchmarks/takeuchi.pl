% Deep recursion with arithmetic, in clauses told apart by guards alone.
% Answer: 7

:- include('support/rounds.pl').

main :- rounds(250, tak(18, 12, 6)).

tak(X, Y, Z, Result) :-
    X =< Y,
    Result = Z.
tak(X, Y, Z, Result) :-
    X > Y,
    X1 is X - 1,
    Y1 is Y - 1,
    Z1 is Z - 1,
    tak(X1, Y, Z, A),
    tak(Y1, Z, X, B),
    tak(Z1, X, Y, C),
    tak(A, B, C, Result).
