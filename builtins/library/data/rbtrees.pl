% The names of library(rbtrees), over the balanced trees of library(assoc).

:- module(rbtrees, [
    rb_new/1, rb_empty/1, rb_lookup/3, rb_in/3, rb_insert/4, rb_insert_new/4, rb_update/4,
    rb_update/5, rb_apply/4, rb_delete/3, rb_delete/4, rb_min/3, rb_max/3, rb_del_min/4,
    rb_del_max/4, rb_keys/2, rb_visit/2, rb_size/2, rb_map/3, rb_fold/4, list_to_rbtree/2,
    ord_list_to_rbtree/2
]).

:- meta_predicate rb_apply(+, +, 2, -), rb_map(+, 2, -), rb_fold(3, +, ?, ?).

%! rb_new(-Tree): Tree has no keys.
rb_new(Tree) :- empty_assoc(Tree).

%! rb_empty(?Tree): Tree has no keys.
rb_empty(Tree) :- empty_assoc(Tree).

%! rb_lookup(+Key, ?Value, +Tree): Key has this value.
rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).

%! rb_in(?Key, ?Value, +Tree): Enumerates the keys in order, with their values.
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).

%! rb_insert(+Tree0, +Key, ?Value, -Tree): Adds a key, or replaces its value.
rb_insert(Tree0, Key, Value, Tree) :- put_assoc(Key, Tree0, Value, Tree).

%! rb_insert_new(+Tree0, +Key, ?Value, -Tree): Adds a key; fails if it is there already.
rb_insert_new(Tree0, Key, Value, Tree) :-
    \+ get_assoc(Key, Tree0, _),
    put_assoc(Key, Tree0, Value, Tree).

%! rb_update(+Tree0, +Key, ?New, -Tree): Replaces the value of a key; fails if it is missing.
rb_update(Tree0, Key, New, Tree) :- get_assoc(Key, Tree0, _, Tree, New).

%! rb_update(+Tree0, +Key, ?Old, ?New, -Tree): As rb_update/4, and Old is the value until now.
rb_update(Tree0, Key, Old, New, Tree) :- get_assoc(Key, Tree0, Old, Tree, New).

%! rb_apply(+Tree0, +Key, :Goal, -Tree): Replaces the value of a key by call(Goal, Old, New).
rb_apply(Tree0, Key, Goal, Tree) :-
    get_assoc(Key, Tree0, Old, Tree, New),
    call(Goal, Old, New).

%! rb_delete(+Tree0, +Key, -Tree): Removes a key; fails if it is missing.
rb_delete(Tree0, Key, Tree) :- del_assoc(Key, Tree0, _, Tree).

%! rb_delete(+Tree0, +Key, ?Value, -Tree): As rb_delete/3, and Value is what the key had.
rb_delete(Tree0, Key, Value, Tree) :- del_assoc(Key, Tree0, Value, Tree).

%! rb_min(+Tree, ?Key, ?Value): The least key and its value.
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).

%! rb_max(+Tree, ?Key, ?Value): The greatest key and its value.
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).

%! rb_del_min(+Tree0, ?Key, ?Value, -Tree): Removes the least key.
rb_del_min(Tree0, Key, Value, Tree) :- del_min_assoc(Tree0, Key, Value, Tree).

%! rb_del_max(+Tree0, ?Key, ?Value, -Tree): Removes the greatest key.
rb_del_max(Tree0, Key, Value, Tree) :- del_max_assoc(Tree0, Key, Value, Tree).

%! rb_keys(+Tree, -Keys): The keys, in order.
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).

%! rb_visit(+Tree, -Pairs): Every Key-Value, in order.
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).

%! rb_size(+Tree, ?Size): Tree has this many keys.
rb_size(Tree, Size) :-
    assoc_to_keys(Tree, Keys),
    length(Keys, Size).

%! rb_map(+Tree0, :Goal, -Tree): Replaces every value by call(Goal, Old, New).
rb_map(Tree0, Goal, Tree) :- map_assoc(Goal, Tree0, Tree).

%! rb_fold(:Goal, +Tree, ?State0, ?State): Threads a state through call(Goal, Key-Value, Before, After).
rb_fold(Goal, Tree, State0, State) :-
    assoc_to_list(Tree, Pairs),
    foldl(Goal, Pairs, State0, State).

%! list_to_rbtree(+Pairs, -Tree): Makes a tree from a list of Key-Value with distinct keys.
list_to_rbtree(Pairs, Tree) :- list_to_assoc(Pairs, Tree).

%! ord_list_to_rbtree(+Pairs, -Tree): As list_to_rbtree/2, for keys in ascending order.
ord_list_to_rbtree(Pairs, Tree) :- ord_list_to_assoc(Pairs, Tree).
