% Changing the trees of library(rbtrees) in place, so that backtracking leaves the change.
%
% nb_setarg/3 copies, so a rotation copies the subtree that it turns. High rotations are rare. A
% node is named by its tree and key, since a rotation moves it.

:- module('$nb_rbtrees', [
    nb_rb_insert/3, nb_rb_get_node/3, nb_rb_node_value/2, nb_rb_set_node_value/2
]).

:- follows_dialect.

%! nb_rb_insert(+Tree, +Key, ?Value): Adds copies of a key that Tree lacks and of its value.
nb_rb_insert(Tree, Key, Value) :-
    (   nonvar(Tree), Tree = t(_, _, Height, _, _)
    ->  (   Height =:= 0
        ->  overwrite(Tree, t(Key, Value, 1, t, t))
        ;   insert(Tree, Key, Value)
        )
    ;   must_be(nonvar, Tree),
        type_error(changeable_tree, Tree)
    ).

insert(Node, Key, Value) :-
    arg(1, Node, Here),
    (   Key @< Here
    ->  Side = 4
    ;   Side = 5
    ),
    arg(Side, Node, Child),
    (   Child == t
    ->  nb_setarg(Side, Node, t(Key, Value, 1, t, t))
    ;   insert(Child, Key, Value)
    ),
    rebalance(Node).

rebalance(Node) :-
    Node = t(Key, Value, OldHeight, Left, Right),
    '$balanced_node'(Key, Value, Left, Right, Balanced),
    Balanced = t(_, _, Height, NewLeft, _),
    (   \+ same_term(NewLeft, Left)
    ->  overwrite(Node, Balanced)
    ;   Height =:= OldHeight
    ->  true
    ;   nb_setarg(3, Node, Height)
    ).

% The subtrees go first, since they may hold the node's old key and value.
overwrite(Node, t(Key, Value, Height, Left, Right)) :-
    nb_setarg(4, Node, Left),
    nb_setarg(5, Node, Right),
    nb_setarg(3, Node, Height),
    nb_setarg(2, Node, Value),
    nb_setarg(1, Node, Key).

%! nb_rb_get_node(+Tree, +Key, -Node): Node stands for the place of Key; fails if it is missing.
nb_rb_get_node(Tree, Key, node(Tree, Key)) :- rb_lookup(Key, _, Tree).

%! nb_rb_node_value(+Node, ?Value): Node has this value.
nb_rb_node_value(node(Tree, Key), Value) :- rb_lookup(Key, Value, Tree).

%! nb_rb_set_node_value(+Node, ?Value): Replaces the value of Node by a copy of Value.
nb_rb_set_node_value(node(Tree, Key), Value) :- assign(Tree, Key, Value).

assign(Node, Key, Value) :-
    Node = t(Here, _, _, Left, Right),
    compare(Order, Key, Here),
    (   Order == (<)
    ->  assign(Left, Key, Value)
    ;   Order == (>)
    ->  assign(Right, Key, Value)
    ;   nb_setarg(2, Node, Value)
    ).
