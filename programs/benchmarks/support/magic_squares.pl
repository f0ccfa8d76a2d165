% The magic squares of order 4, from a list of numbers. The first row sets the sum, and each other
% line is checked as soon as it is full.

:- parallel select/3.

magic([[A1, A2, A3, A4], [B1, B2, B3, B4], [C1, C2, C3, C4], [D1, D2, D3, D4]]) -->
    select(A1), three(A1, A2, A3, A4, Sum),
    three(A1, B1, C1, D1, Sum),
    three(A1, B2, C3, D4, Sum),
    select(B3), last(B1, B2, B3, B4, Sum),
    last(A4, B4, D4, C4, Sum),
    last(C1, C3, C4, C2, Sum),
    { A4 + B3 + C2 + D1 =:= Sum },
    last(A2, B2, C2, D2, Sum),
    last(D1, D2, D4, D3, Sum),
    { A3 + B3 + C3 + D3 =:= Sum }.

% Each chooses the end of a line. The grammar's list is the numbers not yet used.
three(W, X, Y, Z, Sum) --> select(X), select(Y), last(W, X, Y, Z, Sum).

last(W, X, Y, Z, Sum) --> select(Z), { Sum is W + X + Y + Z }.
