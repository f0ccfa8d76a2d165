% Sorting records in the standard order of terms, with compare/3.
% Answer: 300912

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :- rounds(40, sorted_checksum).

sorted_checksum(Sum) :-
    random_numbers(10000, 100000, 2, Numbers),
    records(Numbers, Records),
    merge_sort(Records, Sorted),
    amounts(Sorted, Amounts),
    checksum(Amounts, Sum).

records([], []).
records([Amount|Amounts], [order(Region, Amount)|Records]) :-
    Index is Amount mod 4 + 1,
    arg(Index, regions(north, south, east, west), Region),
    records(Amounts, Records).

amounts([], []).
amounts([order(_, Amount)|Records], [Amount|Amounts]) :- amounts(Records, Amounts).

merge_sort([], []).
merge_sort([X], [X]).
merge_sort([X, Y|Rest], Sorted) :-
    deal([X, Y|Rest], Left, Right),
    merge_sort(Left, SortedLeft),
    merge_sort(Right, SortedRight),
    merged(SortedLeft, SortedRight, Sorted).

deal([], [], []).
deal([X|Xs], [X|Left], Right) :- deal(Xs, Right, Left).

merged([], Ys, Ys) :- !.
merged(Xs, [], Xs) :- !.
merged([X|Xs], [Y|Ys], Merged) :-
    compare(Order, X, Y),
    merged(Order, X, Xs, Y, Ys, Merged).

merged(<, X, Xs, Y, Ys, [X|Merged]) :- merged(Xs, [Y|Ys], Merged).
merged(=, X, Xs, Y, Ys, [X, Y|Merged]) :- merged(Xs, Ys, Merged).
merged(>, X, Xs, Y, Ys, [Y|Merged]) :- merged([X|Xs], Ys, Merged).
