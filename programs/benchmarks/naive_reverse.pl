% List recursion: reverses a list in quadratic time.
% Answer: 127135

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :- rounds(500, reversed_checksum).

reversed_checksum(Sum) :-
    range(1, 400, Numbers),
    reversed(Numbers, Reversed),
    checksum(Reversed, Sum).

reversed([], []).
reversed([X|Xs], Reversed) :-
    reversed(Xs, Front),
    concatenation(Front, [X], Reversed).

concatenation([], Ys, Ys).
concatenation([X|Xs], Ys, [X|Zs]) :- concatenation(Xs, Ys, Zs).
