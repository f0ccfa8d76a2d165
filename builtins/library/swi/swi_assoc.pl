% The AVL trees of library(assoc) in the form that SWI-Prolog prints.
%
% A tree is `t` or t(Key, Value, Balance, Left, Right). Balance is < if Left is the taller, > if
% Right is, and otherwise -. See Knuth, The Art of Computer Programming, volume 3, section 6.2.3.

:- module('$swi_assoc', [
    is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, del_assoc/4, gen_assoc/3, list_to_assoc/2,
    ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2, min_assoc/3,
    max_assoc/3, del_min_assoc/4, del_max_assoc/4, map_assoc/2, map_assoc/3, empty_assoc/1
]).

:- meta_predicate map_assoc(1, +), map_assoc(2, +, -).

:- helpers([gen_assoc/3-gen_assoc_/3]).

no_rule(Goal) :- '$reject_call'(assoc:Goal).

is_tree(Term) :-
    (   nonvar(Term), Term = t(_, _, _, _, _)
    ->  true
    ;   Term == t
    ).

empty_assoc(t).

is_assoc(Term) :-
    has_height(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

has_height(Tree, Height) :-
    (   Tree == t
    ->  Height = 0
    ;   nonvar(Tree),
        Tree = t(_, _, Stated, Left, Right),
        has_height(Left, LeftHeight),
        has_height(Right, RightHeight),
        balance(LeftHeight, RightHeight, Balance, Height),
        Stated == Balance
    ).

balance(LeftHeight, RightHeight, Balance, Height) :-
    Excess is LeftHeight - RightHeight,
    excess_balance(Excess, Balance),
    Height is max(LeftHeight, RightHeight) + 1.

excess_balance(1, <).
excess_balance(0, -).
excess_balance(-1, >).

get_assoc(Key, Assoc, Value) :-
    (   is_tree(Assoc)
    ->  look_up(Assoc, Key, Value)
    ;   must_be(nonvar, Assoc),
        type_error(btree, Assoc)
    ).

look_up(t(Here, Found, _, Left, Right), Key, Value) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  look_up(Left, Key, Value)
    ;   Order == (>)
    ->  look_up(Right, Key, Value)
    ;   Value = Found
    ).

get_assoc(Key, Assoc0, Old, Assoc, New) :-
    (   is_tree(Assoc0)
    ->  look_up(Assoc0, Key, Old),
        put_assoc(Key, Assoc0, New, Assoc)
    ;   no_rule(get_assoc(Key, Assoc0, Old, Assoc, New))
    ).

gen_assoc(Key, Assoc, Value) :-
    (   ground(Key)
    ->  get_assoc(Key, Assoc, Value)
    ;   is_tree(Assoc)
    ->  gen_assoc_(Assoc, Key, Value)
    ;   no_rule(gen_assoc_(Key, Assoc, Value))
    ).

gen_assoc_(t(_, _, _, Left, _), Key, Value) :- gen_assoc_(Left, Key, Value).
gen_assoc_(t(Key, Value, _, _, _), Key, Value).
gen_assoc_(t(_, _, _, _, Right), Key, Value) :- gen_assoc_(Right, Key, Value).

put_assoc(Key, Assoc0, Value, Assoc) :-
    (   is_tree(Assoc0)
    ->  insert(Assoc0, Key, Value, Result, _),
        Assoc = Result
    ;   no_rule(insert(Assoc0, Key, Value, Assoc, _))
    ).

insert(t, Key, Value, t(Key, Value, -, t, t), true).
insert(t(Here, Old, Balance, Left, Right), Key, Value, Tree, Grew) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  insert(Left, Key, Value, NewLeft, Below),
        after_growth(Below, <, t(Here, Old, Balance, NewLeft, Right), Tree, Grew)
    ;   Order == (>)
    ->  insert(Right, Key, Value, NewRight, Below),
        after_growth(Below, >, t(Here, Old, Balance, Left, NewRight), Tree, Grew)
    ;   Tree = t(Here, Value, Balance, Left, Right),
        Grew = false
    ).

% The first argument says whether a subtree has changed its height, the second which way that tilts
% its parent, and the last whether the parent has changed too.
after_growth(false, _, Tree, Tree, false).
after_growth(true, Side, Tree0, Tree, Grew) :-
    tilted(Side, Tree0, Tree),
    ( Tree = t(_, _, -, _, _) -> Grew = false ; Grew = true ).

after_loss(false, _, Tree, Tree, false).
after_loss(true, Side, Tree0, Tree, Shrank) :-
    tilted(Side, Tree0, Tree),
    ( Tree = t(_, _, -, _, _) -> Shrank = true ; Shrank = false ).

tilted(Side, t(Key, Value, Balance, Left, Right), Tree) :-
    (   Balance == (-)
    ->  Tree = t(Key, Value, Side, Left, Right)
    ;   Balance \== Side
    ->  Tree = t(Key, Value, -, Left, Right)
    ;   Side == (<)
    ->  lift_left(Left, Key, Value, Right, Tree)
    ;   lift_right(Right, Key, Value, Left, Tree)
    ).

lift_left(t(LeftKey, LeftValue, Balance, Outer, Inner), Key, Value, Right, Tree) :-
    (   Balance == (>)
    ->  lift_inner(Inner, LeftKey, LeftValue, Outer, Key, Value, Right, Tree)
    ;   single_rotation(Balance, >, <, Top, Lowered),
        Tree = t(LeftKey, LeftValue, Top, Outer, t(Key, Value, Lowered, Inner, Right))
    ).

lift_right(t(RightKey, RightValue, Balance, Inner, Outer), Key, Value, Left, Tree) :-
    (   Balance == (<)
    ->  lift_inner(Inner, Key, Value, Left, RightKey, RightValue, Outer, Tree)
    ;   single_rotation(Balance, <, >, Top, Lowered),
        Tree = t(RightKey, RightValue, Top, t(Key, Value, Lowered, Left, Inner), Outer)
    ).

% Only a deletion lifts a node that is level, which leaves both nodes tilted.
single_rotation(Balance, TopTilt, LoweredTilt, Top, Lowered) :-
    (   Balance == (-)
    ->  Top = TopTilt, Lowered = LoweredTilt
    ;   Top = (-), Lowered = (-)
    ).

lift_inner(t(Key, Value, Balance, InnerLeft, InnerRight), LeftKey, LeftValue, Left,
           RightKey, RightValue, Right, t(Key, Value, -, NewLeft, NewRight)) :-
    double_rotation(Balance, LeftBalance, RightBalance),
    NewLeft = t(LeftKey, LeftValue, LeftBalance, Left, InnerLeft),
    NewRight = t(RightKey, RightValue, RightBalance, InnerRight, Right).

double_rotation(<, -, >).
double_rotation(-, -, -).
double_rotation(>, <, -).

del_assoc(Key, Assoc0, Value, Assoc) :-
    (   is_tree(Assoc0)
    ->  remove(Assoc0, Key, Value, Result, _),
        Assoc = Result
    ;   no_rule(delete(Assoc0, Key, Value, Assoc, _))
    ).

remove(t(Here, Found, Balance, Left, Right), Key, Value, Tree, Shrank) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  remove(Left, Key, Value, NewLeft, Below),
        after_loss(Below, >, t(Here, Found, Balance, NewLeft, Right), Tree, Shrank)
    ;   Order == (>)
    ->  remove(Right, Key, Value, NewRight, Below),
        after_loss(Below, <, t(Here, Found, Balance, Left, NewRight), Tree, Shrank)
    ;   Value = Found,
        joined(Balance, Left, Right, Tree, Shrank)
    ).

% The new root comes from the taller side, or else from the left.
joined(Balance, Left, Right, Tree, Shrank) :-
    (   Balance == (>)
    ->  remove_min(Right, Key, Value, NewRight, Below),
        after_loss(Below, <, t(Key, Value, Balance, Left, NewRight), Tree, Shrank)
    ;   remove_max(Left, Key, Value, NewLeft, Below)
    ->  after_loss(Below, >, t(Key, Value, Balance, NewLeft, Right), Tree, Shrank)
    ;   Tree = t,
        Shrank = true
    ).

del_min_assoc(Assoc0, Key, Value, Assoc) :-
    remove_min(Assoc0, Key, Value, Result, _),
    Assoc = Result.

remove_min(t(Here, Found, Balance, Left, Right), Key, Value, Tree, Shrank) :-
    (   Left == t
    ->  Key = Here, Value = Found, Tree = Right, Shrank = true
    ;   remove_min(Left, Key, Value, NewLeft, Below),
        after_loss(Below, >, t(Here, Found, Balance, NewLeft, Right), Tree, Shrank)
    ).

del_max_assoc(Assoc0, Key, Value, Assoc) :-
    remove_max(Assoc0, Key, Value, Result, _),
    Assoc = Result.

remove_max(t(Here, Found, Balance, Left, Right), Key, Value, Tree, Shrank) :-
    (   Right == t
    ->  Key = Here, Value = Found, Tree = Left, Shrank = true
    ;   remove_max(Right, Key, Value, NewRight, Below),
        after_loss(Below, <, t(Here, Found, Balance, Left, NewRight), Tree, Shrank)
    ).

min_assoc(Assoc, Key, Value) :-
    (   is_tree(Assoc)
    ->  'standard:min_assoc'(Assoc, Key, Value)
    ;   no_rule(min_assoc(Assoc, Key, Value))
    ).

max_assoc(Assoc, Key, Value) :-
    (   is_tree(Assoc)
    ->  'standard:max_assoc'(Assoc, Key, Value)
    ;   no_rule(max_assoc(Assoc, Key, Value))
    ).

list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    (   has_ascending_keys(Sorted)
    ->  from_sorted(Sorted, Assoc)
    ;   domain_error(unique_key_pairs, Pairs)
    ).

ord_list_to_assoc(Pairs, Assoc) :-
    (   has_ascending_keys(Pairs)
    ->  from_sorted(Pairs, Assoc)
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

has_ascending_keys([Key-_|Pairs]) :- ascends_from(Pairs, Key).
has_ascending_keys([]).

ascends_from([], _).
ascends_from([Key-_|Pairs], Previous) :-
    Previous @< Key,
    ascends_from(Pairs, Key).

from_sorted(Pairs, Assoc) :-
    length(Pairs, Size),
    tree_of_size(Size, Result, _, Pairs, []),
    Assoc = Result.

tree_of_size(Size, Tree, Height, Pairs, Rest) :-
    (   Size =:= 0
    ->  Tree = t, Height = 0, Rest = Pairs
    ;   LeftSize is Size // 2,
        RightSize is Size - LeftSize - 1,
        tree_of_size(LeftSize, Left, LeftHeight, Pairs, [Key-Value|Later]),
        tree_of_size(RightSize, Right, RightHeight, Later, Rest),
        balance(LeftHeight, RightHeight, Balance, Height),
        Tree = t(Key, Value, Balance, Left, Right)
    ).

assoc_to_list(Assoc, Pairs) :- in_order(Assoc, Pairs, []).

in_order(t(Key, Value, _, Left, Right)) --> in_order(Left), [Key-Value], in_order(Right).
in_order(t) --> [].

assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

map_assoc(Test, Assoc) :-
    (   is_tree(Assoc)
    ->  'standard:map_assoc'(Test, Assoc)
    ;   no_rule(map_assoc_(Assoc, Test))
    ).

map_assoc(Goal, Assoc0, Assoc) :-
    (   is_tree(Assoc0)
    ->  'standard:map_assoc'(Goal, Assoc0, Assoc)
    ;   no_rule(map_assoc_(Assoc0, Goal, Assoc))
    ).
