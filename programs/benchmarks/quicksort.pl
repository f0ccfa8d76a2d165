% Sorting, with clauses told apart by a test and a cut.
% Answer: 621961

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :- rounds(65, sorted_checksum).

sorted_checksum(Sum) :-
    random_numbers(10000, 1000000, 1, Numbers),
    quicksort(Numbers, Sorted, []),
    checksum(Sorted, Sum).

quicksort([], Sorted, Sorted).
quicksort([Pivot|Xs], Sorted, Rest) :-
    split(Xs, Pivot, Small, Large),
    quicksort(Small, Sorted, [Pivot|Middle]),
    quicksort(Large, Middle, Rest).

split([], _, [], []).
split([X|Xs], Pivot, [X|Small], Large) :-
    X =< Pivot,
    !,
    split(Xs, Pivot, Small, Large).
split([X|Xs], Pivot, Small, [X|Large]) :-
    split(Xs, Pivot, Small, Large).
