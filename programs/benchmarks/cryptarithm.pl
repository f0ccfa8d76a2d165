% Generate and test: every solution of SEND + MORE = MONEY, with the sum checked last.
% Answer: [9567+1085=10652]

:- include('support/rounds.pl').

main :- rounds(2, solutions).

solutions(Solutions) :- findall(Sum, puzzle(Sum), Solutions).

puzzle(Send + More = Money) :-
    distinct_digits([S, M], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], Left),
    S > 0,
    M > 0,
    distinct_digits([E, N, D, O, R, Y], Left, _),
    Send is 1000 * S + 100 * E + 10 * N + D,
    More is 1000 * M + 100 * O + 10 * R + E,
    Money is 10000 * M + 1000 * O + 100 * N + 10 * E + Y,
    Send + More =:= Money.

distinct_digits([], Digits, Digits).
distinct_digits([Digit|Rest], Digits0, Digits) :-
    select(Digit, Digits0, Digits1),
    distinct_digits(Rest, Digits1, Digits).
