% Backtracking with negation: counts the Costas arrays of order 8, the permutations in which no
% two pairs of marks are the same vector apart.
% Answer: 444

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :- rounds(7, count(8)).

count(Order, Count) :-
    range(1, Order, Rows),
    findall(Array, costas(Rows, [], [], Array), Arrays),
    length(Arrays, Count).

costas([], Array, _, Array).
costas(Rows, Placed, Vectors0, Array) :-
    select(Row, Rows, Left),
    new_vectors(Placed, Row, 1, Vectors0, Vectors),
    costas(Left, [Row|Placed], Vectors, Array).

new_vectors([], _, _, Vectors, Vectors).
new_vectors([Earlier|Placed], Row, Across, Vectors0, Vectors) :-
    Up is Row - Earlier,
    \+ member(Across-Up, Vectors0),
    Further is Across + 1,
    new_vectors(Placed, Row, Further, [Across-Up|Vectors0], Vectors).
