% The union of two ordered sets.

set_union([], Set, Set).
set_union([X|Xs], Ys, Set) :- union_with(Ys, X, Xs, Set).

union_with([], X, Xs, [X|Xs]).
union_with([Y|Ys], X, Xs, Set) :- compare(Order, X, Y), union_step(Order, X, Xs, Y, Ys, Set).

union_step(<, X, Xs, Y, Ys, [X|Set]) :- union_with(Xs, Y, Ys, Set).
union_step(=, X, Xs, _, Ys, [X|Set]) :- set_union(Xs, Ys, Set).
union_step(>, X, Xs, Y, Ys, [Y|Set]) :- union_with(Ys, X, Xs, Set).
