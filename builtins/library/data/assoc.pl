% Maps from keys to values, as AVL trees ordered by the standard order of the keys.
%
% A tree is `t` or t(Key, Value, Height, Left, Right).

:- module(assoc, [
    empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, del_assoc/4, gen_assoc/3,
    list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2,
    min_assoc/3, max_assoc/3, del_min_assoc/4, del_max_assoc/4, map_assoc/2, map_assoc/3,
    '$balanced_node'/5, '$assoc_of_sorted'/2
]).

:- follows_dialect.

:- meta_predicate map_assoc(1, +), map_assoc(2, +, -).

%! empty_assoc(?Assoc): Assoc has no keys.
empty_assoc(t).

%! is_assoc(@Term): Term is a balanced tree with its keys in order.
is_assoc(Term) :-
    is_balanced(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

is_balanced(Tree, Height) :-
    (   Tree == t
    ->  Height = 0
    ;   nonvar(Tree),
        Tree = t(_, _, Stated, Left, Right),
        is_balanced(Left, LeftHeight),
        is_balanced(Right, RightHeight),
        abs(LeftHeight - RightHeight) =< 1,
        Height is max(LeftHeight, RightHeight) + 1,
        Stated == Height
    ).

expect_assoc(Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   Term = t(_, _, _, _, _)
    ->  true
    ;   Term == t
    ->  true
    ;   type_error(assoc, Term)
    ).

%! get_assoc(+Key, +Assoc, ?Value): Assoc maps Key to Value.
get_assoc(Key, Assoc, Value) :-
    expect_assoc(Assoc),
    look_up(Assoc, Key, Value).

look_up(t(Here, Found, _, Left, Right), Key, Value) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  look_up(Left, Key, Value)
    ;   Order == (>)
    ->  look_up(Right, Key, Value)
    ;   Value = Found
    ).

%! get_assoc(+Key, +Assoc0, ?Old, -Assoc, ?New): Assoc0 maps Key to Old, and Assoc maps it to New.
get_assoc(Key, Assoc0, Old, Assoc, New) :-
    get_assoc(Key, Assoc0, Old),
    put_assoc(Key, Assoc0, New, Assoc).

%! gen_assoc(?Key, +Assoc, ?Value): Gives each key and its value, in order. A ground Key is just looked up.
gen_assoc(Key, Assoc, Value) :-
    expect_assoc(Assoc),
    (   ground(Key)
    ->  look_up(Assoc, Key, Value)
    ;   gen_assoc_(Assoc, Key, Value)
    ).

:- helpers([gen_assoc/3-gen_assoc_/3]).

gen_assoc_(t(_, _, _, Left, _), Key, Value) :- gen_assoc_(Left, Key, Value).
gen_assoc_(t(Key, Value, _, _, _), Key, Value).
gen_assoc_(t(_, _, _, _, Right), Key, Value) :- gen_assoc_(Right, Key, Value).

%! put_assoc(+Key, +Assoc0, ?Value, -Assoc): Assoc is Assoc0 with Key mapped to Value.
put_assoc(Key, Assoc0, Value, Assoc) :-
    expect_assoc(Assoc0),
    insert(Assoc0, Key, Value, Result, _),
    Assoc = Result.

% Grew is `false` once a subtree has kept its height, and nothing above it needs rebalancing.
insert(t, Key, Value, t(Key, Value, 1, t, t), true).
insert(t(Here, Old, Height, Left, Right), Key, Value, Tree, Grew) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  insert(Left, Key, Value, NewLeft, Below),
        settle(Below, t(Here, Old, Height, NewLeft, Right), Tree, Grew)
    ;   Order == (>)
    ->  insert(Right, Key, Value, NewRight, Below),
        settle(Below, t(Here, Old, Height, Left, NewRight), Tree, Grew)
    ;   Tree = t(Here, Value, Height, Left, Right),
        Grew = false
    ).

settle(false, Tree, Tree, false).
settle(true, t(Key, Value, Height, Left, Right), Tree, Grew) :-
    balanced(Key, Value, Left, Right, Tree),
    (   height(Tree, Height)
    ->  Grew = false
    ;   Grew = true
    ).

height(t, 0).
height(t(_, _, Height, _, _), Height).

node(Key, Value, Left, Right, t(Key, Value, Height, Left, Right)) :-
    height(Left, LeftHeight),
    height(Right, RightHeight),
    Height is max(LeftHeight, RightHeight) + 1.

% As node/5, for subtrees whose heights may differ by two.
balanced(Key, Value, Left, Right, Tree) :-
    height(Left, LeftHeight),
    height(Right, RightHeight),
    (   LeftHeight > RightHeight + 1
    ->  lift_left(Left, Key, Value, Right, Tree)
    ;   RightHeight > LeftHeight + 1
    ->  lift_right(Right, Key, Value, Left, Tree)
    ;   Height is max(LeftHeight, RightHeight) + 1,
        Tree = t(Key, Value, Height, Left, Right)
    ).

'$balanced_node'(Key, Value, Left, Right, Tree) :- balanced(Key, Value, Left, Right, Tree).

lift_left(t(LeftKey, LeftValue, _, Outer, Inner), Key, Value, Right, Tree) :-
    (   is_taller(Inner, Outer)
    ->  Inner = t(InnerKey, InnerValue, _, InnerLeft, InnerRight),
        node(LeftKey, LeftValue, Outer, InnerLeft, NewLeft),
        node(Key, Value, InnerRight, Right, NewRight),
        node(InnerKey, InnerValue, NewLeft, NewRight, Tree)
    ;   node(Key, Value, Inner, Right, NewRight),
        node(LeftKey, LeftValue, Outer, NewRight, Tree)
    ).

lift_right(t(RightKey, RightValue, _, Inner, Outer), Key, Value, Left, Tree) :-
    (   is_taller(Inner, Outer)
    ->  Inner = t(InnerKey, InnerValue, _, InnerLeft, InnerRight),
        node(Key, Value, Left, InnerLeft, NewLeft),
        node(RightKey, RightValue, InnerRight, Outer, NewRight),
        node(InnerKey, InnerValue, NewLeft, NewRight, Tree)
    ;   node(Key, Value, Left, Inner, NewLeft),
        node(RightKey, RightValue, NewLeft, Outer, Tree)
    ).

is_taller(Tree, Other) :-
    height(Tree, Height),
    height(Other, OtherHeight),
    Height > OtherHeight.

%! del_assoc(+Key, +Assoc0, ?Value, -Assoc): Assoc0 maps Key to Value, and Assoc is the rest.
del_assoc(Key, Assoc0, Value, Assoc) :-
    expect_assoc(Assoc0),
    remove(Assoc0, Key, Value, Assoc).

remove(t(Here, Found, _, Left, Right), Key, Value, Tree) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  remove(Left, Key, Value, NewLeft),
        balanced(Here, Found, NewLeft, Right, Tree)
    ;   Order == (>)
    ->  remove(Right, Key, Value, NewRight),
        balanced(Here, Found, Left, NewRight, Tree)
    ;   Value = Found,
        (   del_min_assoc(Right, NextKey, NextValue, NewRight)
        ->  balanced(NextKey, NextValue, Left, NewRight, Tree)
        ;   Tree = Left
        )
    ).

%! del_min_assoc(+Assoc0, ?Key, ?Value, -Assoc): Removes the least key.
del_min_assoc(t(Here, Found, _, Left, Right), Key, Value, Assoc) :-
    (   Left == t
    ->  Key = Here, Value = Found, Assoc = Right
    ;   del_min_assoc(Left, Key, Value, NewLeft),
        balanced(Here, Found, NewLeft, Right, Assoc)
    ).

%! del_max_assoc(+Assoc0, ?Key, ?Value, -Assoc): Removes the greatest key.
del_max_assoc(t(Here, Found, _, Left, Right), Key, Value, Assoc) :-
    (   Right == t
    ->  Key = Here, Value = Found, Assoc = Left
    ;   del_max_assoc(Right, Key, Value, NewRight),
        balanced(Here, Found, Left, NewRight, Assoc)
    ).

%! min_assoc(+Assoc, ?Key, ?Value): Key is the least key.
min_assoc(t(Here, Found, _, Left, _), Key, Value) :-
    (   Left == t
    ->  Key = Here, Value = Found
    ;   min_assoc(Left, Key, Value)
    ).

%! max_assoc(+Assoc, ?Key, ?Value): Key is the greatest key.
max_assoc(t(Here, Found, _, _, Right), Key, Value) :-
    (   Right == t
    ->  Key = Here, Value = Found
    ;   max_assoc(Right, Key, Value)
    ).

%! list_to_assoc(+Pairs, -Assoc): Assoc has the pairs Key-Value, whose keys must be distinct.
list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    (   has_ascending_keys(Sorted)
    ->  from_sorted(Sorted, Assoc)
    ;   domain_error(unique_key_pairs, Pairs)
    ).

%! ord_list_to_assoc(+Pairs, -Assoc): As list_to_assoc/2, for pairs in ascending order of key.
ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    (   has_ascending_keys(Pairs)
    ->  from_sorted(Pairs, Assoc)
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

has_ascending_keys(Pairs) :-
    pairs_keys(Pairs, Keys),
    is_ordset(Keys).

'$assoc_of_sorted'(Pairs, Assoc) :- from_sorted(Pairs, Assoc).

from_sorted(Pairs, Assoc) :-
    length(Pairs, Size),
    tree_of_size(Size, Assoc, Pairs, []).

tree_of_size(Size, Tree, Pairs, Rest) :-
    (   Size =:= 0
    ->  Tree = t,
        Rest = Pairs
    ;   LeftSize is Size // 2,
        RightSize is Size - LeftSize - 1,
        tree_of_size(LeftSize, Left, Pairs, [Key-Value|Later]),
        tree_of_size(RightSize, Right, Later, Rest),
        node(Key, Value, Left, Right, Tree)
    ).

%! assoc_to_list(+Assoc, -Pairs): Pairs is each Key-Value, in ascending order of key.
assoc_to_list(Assoc, Pairs) :-
    expect_assoc(Assoc),
    in_order(Assoc, Pairs, []).

in_order(t) --> [].
in_order(t(Key, Value, _, Left, Right)) --> in_order(Left), [Key-Value], in_order(Right).

%! assoc_to_keys(+Assoc, -Keys): Keys is the keys, in ascending order.
assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

%! assoc_to_values(+Assoc, -Values): Values is the values, in ascending order of their keys.
assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

%! map_assoc(:Test, +Assoc): call(Test, Value) holds for each value.
map_assoc(Test, Assoc) :-
    assoc_to_values(Assoc, Values),
    maplist(Test, Values).

%! map_assoc(:Goal, +Assoc0, -Assoc): Replaces each value by call(Goal, Old, New).
map_assoc(Goal, Assoc0, Assoc) :-
    expect_assoc(Assoc0),
    map_values(Assoc0, Goal, Assoc).

map_values(t, _, t).
map_values(t(Key, Old, Height, Left0, Right0), Goal, t(Key, New, Height, Left, Right)) :-
    map_values(Left0, Goal, Left),
    call(Goal, Old, New),
    map_values(Right0, Goal, Right).
