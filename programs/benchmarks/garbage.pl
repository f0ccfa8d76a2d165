% Heavy garbage and no backtracking: builds and drops trees while a large one stays alive.
% Answer: 2457000-131071

main :-
    tree(17, Lasting),
    churn(600, 0, Dropped),
    nodes(Lasting, 0, Kept),
    write(Dropped-Kept), nl.

churn(0, Count, Count) :- !.
churn(N, Count0, Count) :-
    tree(12, Tree),
    mirrored(Tree, Mirror),
    nodes(Mirror, Count0, Count1),
    M is N - 1,
    churn(M, Count1, Count).

tree(0, leaf) :- !.
tree(Depth, node(Left, Depth, Right)) :-
    Lower is Depth - 1,
    tree(Lower, Left),
    tree(Lower, Right).

mirrored(leaf, leaf).
mirrored(node(Left0, Label, Right0), node(Left, Label, Right)) :-
    mirrored(Right0, Left),
    mirrored(Left0, Right).

nodes(leaf, Count, Count).
nodes(node(Left, _, Right), Count0, Count) :-
    Count1 is Count0 + 1,
    nodes(Left, Count1, Count2),
    nodes(Right, Count2, Count).
