% A persistent red-black tree, whose clauses differ only deep inside their arguments.
% Answer: 2892

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :- rounds(20, hits).

hits(Hits) :-
    random_numbers(10000, 30000, 3, Keys),
    insert_all(Keys, nil, Tree),
    random_numbers(10000, 30000, 4, Probes),
    count_present(Probes, Tree, 0, Hits).

insert_all([], Tree, Tree).
insert_all([Key|Keys], Tree0, Tree) :-
    insert(Tree0, Key, t(_, Left, Root, Right)),
    insert_all(Keys, t(black, Left, Root, Right), Tree).

insert(nil, Key, t(red, nil, Key, nil)).
insert(t(Colour, Left, Root, Right), Key, Tree) :-
    (   Key < Root
    ->  insert(Left, Key, Left1),
        balanced(Colour, Left1, Root, Right, Tree)
    ;   Key > Root
    ->  insert(Right, Key, Right1),
        balanced(Colour, Left, Root, Right1, Tree)
    ;   Tree = t(Colour, Left, Root, Right)
    ).

balanced(black, t(red, t(red, A, X, B), Y, C), Z, D, Tree) :- !, split(A, X, B, Y, C, Z, D, Tree).
balanced(black, t(red, A, X, t(red, B, Y, C)), Z, D, Tree) :- !, split(A, X, B, Y, C, Z, D, Tree).
balanced(black, A, X, t(red, t(red, B, Y, C), Z, D), Tree) :- !, split(A, X, B, Y, C, Z, D, Tree).
balanced(black, A, X, t(red, B, Y, t(red, C, Z, D)), Tree) :- !, split(A, X, B, Y, C, Z, D, Tree).
balanced(Colour, Left, Root, Right, t(Colour, Left, Root, Right)).

split(A, X, B, Y, C, Z, D, t(red, t(black, A, X, B), Y, t(black, C, Z, D))).

present(Key, t(_, _, Key, _)).
present(Key, t(_, Left, Root, _)) :- Key < Root, present(Key, Left).
present(Key, t(_, _, Root, Right)) :- Key > Root, present(Key, Right).

count_present([], _, Count, Count).
count_present([Key|Keys], Tree, Count0, Count) :-
    (   present(Key, Tree)
    ->  Count1 is Count0 + 1
    ;   Count1 = Count0
    ),
    count_present(Keys, Tree, Count1, Count).
