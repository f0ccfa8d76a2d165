% Dynamic programming: the greatest value that fits in a knapsack, with a table for each subproblem.
% Answer: 4557

:- include('../support/graphs.pl').

:- dynamic(item/3).

:- table best/3.

% Of the first Count items.
best(0, _, 0).
best(Count, Room, Value) :-
    Count > 0,
    item(Count, Weight, Worth),
    Fewer is Count - 1,
    best(Fewer, Room, Without),
    (   Weight =< Room
    ->  Left is Room - Weight,
        best(Fewer, Left, Rest),
        Value is max(Without, Rest + Worth)
    ;   Value = Without
    ).

main :-
    forall(between(1, 150, Number),
           (   Key is Number + 1000,
               scattered(Number, 60, Weight),
               scattered(Key, 100, Worth),
               assertz(item(Number, Weight, Worth))
           )),
    best(150, 1500, Value),
    write(Value), nl.
