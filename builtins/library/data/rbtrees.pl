% The names of library(rbtrees), over the balanced trees of library(assoc).
%
% nb_rb_insert/3 cannot change the atom `t`, so for programs that may call it a new tree is a vacant
% node, of height 0.

:- module(rbtrees, [
    rb_new/1, rb_empty/1, rb_lookup/3, rb_in/3, rb_insert/4, rb_insert_new/4, rb_update/4,
    rb_update/5, rb_apply/4, rb_delete/3, rb_delete/4, rb_min/3, rb_max/3, rb_del_min/4,
    rb_del_max/4, rb_keys/2, rb_visit/2, rb_size/2, rb_map/3, rb_fold/4, list_to_rbtree/2,
    ord_list_to_rbtree/2, is_rbtree/1, rb_next/4, rb_previous/4, rb_map/2, rb_partial_map/4,
    rb_clone/3
]).

:- follows_dialect.

:- meta_predicate
    rb_apply(+, +, 2, -), rb_map(+, 2, -), rb_fold(3, +, ?, ?), rb_map(+, 1),
    rb_partial_map(+, +, 2, -).

%! rb_new(-Tree): Tree has no keys.
rb_new(Tree) :-
    (   nonvar(Tree)
    ->  rb_empty(Tree)
    ;   '$asked_for'(changeable_trees)
    ->  Tree = t(_, _, 0, t, t)
    ;   empty_assoc(Tree)
    ).

plain(Tree, Assoc) :-
    (   nonvar(Tree), Tree = t(_, _, 0, _, _)
    ->  Assoc = t
    ;   Assoc = Tree
    ).

%! rb_empty(?Tree): Tree has no keys.
rb_empty(Tree) :- ( var(Tree) -> rb_new(Tree) ; plain(Tree, t) ).

%! rb_lookup(+Key, ?Value, +Tree): Key has this value.
rb_lookup(Key, Value, Tree) :- plain(Tree, Assoc), get_assoc(Key, Assoc, Value).

%! rb_in(?Key, ?Value, +Tree): Enumerates the keys in order, with their values.
rb_in(Key, Value, Tree) :- plain(Tree, Assoc), gen_assoc(Key, Assoc, Value).

%! rb_insert(+Tree0, +Key, ?Value, -Tree): Adds a key, or replaces its value.
rb_insert(Tree0, Key, Value, Tree) :- plain(Tree0, Assoc), put_assoc(Key, Assoc, Value, Tree).

%! rb_insert_new(+Tree0, +Key, ?Value, -Tree): Adds a key; fails if it is there already.
rb_insert_new(Tree0, Key, Value, Tree) :-
    plain(Tree0, Assoc),
    \+ get_assoc(Key, Assoc, _),
    put_assoc(Key, Assoc, Value, Tree).

%! rb_update(+Tree0, +Key, ?New, -Tree): Replaces the value of a key; fails if it is missing.
rb_update(Tree0, Key, New, Tree) :- plain(Tree0, Assoc), get_assoc(Key, Assoc, _, Tree, New).

%! rb_update(+Tree0, +Key, ?Old, ?New, -Tree): As rb_update/4, and Old is the value until now.
rb_update(Tree0, Key, Old, New, Tree) :- plain(Tree0, Assoc), get_assoc(Key, Assoc, Old, Tree, New).

%! rb_apply(+Tree0, +Key, :Goal, -Tree): Replaces the value of a key by call(Goal, Old, New).
rb_apply(Tree0, Key, Goal, Tree) :-
    plain(Tree0, Assoc),
    get_assoc(Key, Assoc, Old, Tree, New),
    call(Goal, Old, New).

%! rb_delete(+Tree0, +Key, -Tree): Removes a key; fails if it is missing.
rb_delete(Tree0, Key, Tree) :- plain(Tree0, Assoc), del_assoc(Key, Assoc, _, Tree).

%! rb_delete(+Tree0, +Key, ?Value, -Tree): As rb_delete/3, and Value is what the key had.
rb_delete(Tree0, Key, Value, Tree) :- plain(Tree0, Assoc), del_assoc(Key, Assoc, Value, Tree).

%! rb_min(+Tree, ?Key, ?Value): The least key and its value.
rb_min(Tree, Key, Value) :- plain(Tree, Assoc), min_assoc(Assoc, Key, Value).

%! rb_max(+Tree, ?Key, ?Value): The greatest key and its value.
rb_max(Tree, Key, Value) :- plain(Tree, Assoc), max_assoc(Assoc, Key, Value).

%! rb_del_min(+Tree0, ?Key, ?Value, -Tree): Removes the least key.
rb_del_min(Tree0, Key, Value, Tree) :- plain(Tree0, Assoc), del_min_assoc(Assoc, Key, Value, Tree).

%! rb_del_max(+Tree0, ?Key, ?Value, -Tree): Removes the greatest key.
rb_del_max(Tree0, Key, Value, Tree) :- plain(Tree0, Assoc), del_max_assoc(Assoc, Key, Value, Tree).

%! rb_keys(+Tree, -Keys): The keys, in order.
rb_keys(Tree, Keys) :- plain(Tree, Assoc), assoc_to_keys(Assoc, Keys).

%! rb_visit(+Tree, -Pairs): Every Key-Value, in order.
rb_visit(Tree, Pairs) :- plain(Tree, Assoc), assoc_to_list(Assoc, Pairs).

%! rb_size(+Tree, ?Size): Tree has this many keys.
rb_size(Tree, Size) :-
    plain(Tree, Assoc),
    assoc_to_keys(Assoc, Keys),
    length(Keys, Size).

%! rb_map(+Tree0, :Goal, -Tree): Replaces every value by call(Goal, Old, New).
rb_map(Tree0, Goal, Tree) :- plain(Tree0, Assoc), map_assoc(Goal, Assoc, Tree).

%! rb_fold(:Goal, +Tree, ?State0, ?State): Threads a state through call(Goal, Key-Value, Before, After).
rb_fold(Goal, Tree, State0, State) :-
    plain(Tree, Assoc),
    assoc_to_list(Assoc, Pairs),
    foldl(Goal, Pairs, State0, State).

%! list_to_rbtree(+Pairs, -Tree): Makes a tree from a list of Key-Value with distinct keys.
list_to_rbtree(Pairs, Tree) :- ( Pairs == [] -> rb_new(Tree) ; list_to_assoc(Pairs, Tree) ).

%! ord_list_to_rbtree(+Pairs, -Tree): As list_to_rbtree/2, for keys in ascending order.
ord_list_to_rbtree(Pairs, Tree) :- ( Pairs == [] -> rb_new(Tree) ; ord_list_to_assoc(Pairs, Tree) ).

%! is_rbtree(@Term): Term is a tree.
is_rbtree(Term) :- plain(Term, Assoc), is_assoc(Assoc).

%! rb_next(+Tree, +Key, ?Next, ?Value): Next is the key after Key, which is in Tree, and has this value.
rb_next(Tree, Key, Next, Value) :- plain(Tree, Assoc), after(Assoc, Key, none, Next-Value).

% Above is the nearest pair on the wanted side among the ancestors.
after(t(Here, Value, _, Left, Right), Key, Above, Pair) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  after(Left, Key, Here-Value, Pair)
    ;   Order == (>)
    ->  after(Right, Key, Above, Pair)
    ;   min_assoc(Right, Least, Its)
    ->  Pair = Least-Its
    ;   Pair = Above
    ).

%! rb_previous(+Tree, +Key, ?Previous, ?Value): As rb_next/4, for the key before Key.
rb_previous(Tree, Key, Previous, Value) :-
    plain(Tree, Assoc),
    before(Assoc, Key, none, Previous-Value).

before(t(Here, Value, _, Left, Right), Key, Above, Pair) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  before(Left, Key, Above, Pair)
    ;   Order == (>)
    ->  before(Right, Key, Here-Value, Pair)
    ;   max_assoc(Left, Greatest, Its)
    ->  Pair = Greatest-Its
    ;   Pair = Above
    ).

%! rb_map(+Tree, :Goal): call(Goal, Value) holds for every value.
rb_map(Tree, Goal) :- plain(Tree, Assoc), map_assoc(Goal, Assoc).

%! rb_partial_map(+Tree0, +Keys, :Goal, -Tree): As rb_apply/4, for each of Keys.
rb_partial_map(Tree0, Keys, Goal, Tree) :- foldl(apply_at(Goal), Keys, Tree0, Tree).

apply_at(Goal, Key, Tree0, Tree) :- rb_apply(Tree0, Key, Goal, Tree).

%! rb_clone(+Tree0, -Tree, -Pairs): Tree has the same keys and unbound values, and Pairs is its Key-Value.
rb_clone(Tree0, Tree, Pairs) :-
    rb_keys(Tree0, Keys),
    pairs_keys(Pairs, Keys),
    ord_list_to_rbtree(Pairs, Tree).
