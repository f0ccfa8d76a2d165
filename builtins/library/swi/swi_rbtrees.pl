% library(rbtrees) with SWI-Prolog's errors. The trees are those of data/rbtrees.pl, so that
% library(nb_rbtrees) can change them.

:- module('$swi_rbtrees', [
    rb_new/1, rb_lookup/3, rb_in/3, rb_insert/4, rb_insert_new/4, rb_update/4, rb_update/5,
    rb_apply/4, rb_delete/3, rb_delete/4, rb_min/3, rb_max/3, rb_del_min/4, rb_del_max/4,
    rb_next/4, rb_previous/4, rb_keys/2, rb_visit/2, rb_size/2, rb_map/2, rb_map/3, rb_fold/4,
    rb_partial_map/4, rb_clone/3, list_to_rbtree/2, ord_list_to_rbtree/2, is_rbtree/1
]).

:- meta_predicate
    rb_apply(+, +, 2, -), rb_map(+, 2, -), rb_fold(3, +, ?, ?), rb_map(+, 1),
    rb_partial_map(+, +, 2, -).

% Call is what to report if Tree is none.
assoc_of(Tree, Assoc, Call) :-
    (   nonvar(Tree), Tree = t(_, _, Height, _, _)
    ->  ( Height == 0 -> Assoc = t ; Assoc = Tree )
    ;   Tree == t
    ->  Assoc = t
    ;   no_rule(Call)
    ).

tree_of(Assoc, Tree) :- ( Assoc == t -> Tree = t(_, _, 0, t, t) ; Tree = Assoc ).

no_rule(Call) :- '$reject_call'(rbtrees:Call).

% Indicator is what to report if they do not unify.
gives(Result, Argument, Indicator) :-
    (   Argument = Result
    ->  true
    ;   no_result(Indicator)
    ).

no_result(Indicator) :- '$reject_result'(rbtrees:Indicator).

rb_new(Tree) :- gives(t(_, _, 0, t, t), Tree, rb_new/1).

is_rbtree(Term) :- ( nonvar(Term), Term = t(_, _, 0, _, _) -> true ; 'standard:is_assoc'(Term) ).

rb_lookup(Key, Value, Tree) :-
    assoc_of(Tree, Assoc, rb_lookup(Key, Value, Tree)),
    'standard:get_assoc'(Key, Assoc, Value).

rb_in(Key, Value, Tree) :-
    assoc_of(Tree, Assoc, rb_in(Key, Value, Tree)),
    'standard:gen_assoc'(Key, Assoc, Value).

rb_insert(Tree0, Key, Value, Tree) :-
    assoc_of(Tree0, Assoc, rb_insert(Tree0, Key, Value, Tree)),
    'standard:put_assoc'(Key, Assoc, Value, Result),
    gives(Result, Tree, rb_insert/4).

rb_insert_new(Tree0, Key, Value, Tree) :-
    assoc_of(Tree0, Assoc, rb_insert_new(Tree0, Key, Value, Tree)),
    \+ 'standard:get_assoc'(Key, Assoc, _),
    'standard:put_assoc'(Key, Assoc, Value, Tree).

rb_update(Tree0, Key, New, Tree) :-
    assoc_of(Tree0, Assoc, rb_update(Tree0, Key, New, Tree)),
    'standard:get_assoc'(Key, Assoc, _, Tree, New).

rb_update(Tree0, Key, Old, New, Tree) :-
    assoc_of(Tree0, Assoc, rb_update(Tree0, Key, Old, New, Tree)),
    'standard:get_assoc'(Key, Assoc, Old, Tree, New).

rb_apply(Tree0, Key, Goal, Tree) :-
    assoc_of(Tree0, Assoc, rb_apply(Tree0, Key, Goal, Tree)),
    'standard:get_assoc'(Key, Assoc, Old, Tree, New),
    call(Goal, Old, New).

rb_delete(Tree0, Key, Tree) :-
    assoc_of(Tree0, _, rb_delete(Tree0, Key, Tree)),
    rb_delete(Tree0, Key, _, Tree).

rb_delete(Tree0, Key, Value, Tree) :-
    assoc_of(Tree0, Assoc, rb_delete(Tree0, Key, Value, Tree)),
    'standard:del_assoc'(Key, Assoc, Value, Rest),
    tree_of(Rest, Tree).

rb_del_min(Tree0, Key, Value, Tree) :-
    assoc_of(Tree0, Assoc, rb_del_min(Tree0, Key, Value, Tree)),
    'standard:del_min_assoc'(Assoc, Key, Value, Rest),
    tree_of(Rest, Tree).

rb_del_max(Tree0, Key, Value, Tree) :-
    assoc_of(Tree0, Assoc, rb_del_max(Tree0, Key, Value, Tree)),
    'standard:del_max_assoc'(Assoc, Key, Value, Rest),
    tree_of(Rest, Tree).

rb_min(Tree, Key, Value) :-
    assoc_of(Tree, Assoc, rb_min(Tree, Key, Value)),
    'standard:min_assoc'(Assoc, Key, Value).

rb_max(Tree, Key, Value) :-
    assoc_of(Tree, Assoc, rb_max(Tree, Key, Value)),
    'standard:max_assoc'(Assoc, Key, Value).

rb_next(Tree, Key, Next, Value) :-
    assoc_of(Tree, _, rb_next(Tree, Key, Next, Value)),
    'standard:rb_next'(Tree, Key, Next, Value).

rb_previous(Tree, Key, Previous, Value) :-
    assoc_of(Tree, _, rb_previous(Tree, Key, Previous, Value)),
    'standard:rb_previous'(Tree, Key, Previous, Value).

rb_keys(Tree, Keys) :-
    assoc_of(Tree, Assoc, rb_keys(Tree, Keys)),
    'standard:assoc_to_keys'(Assoc, Result),
    gives(Result, Keys, keys/3).

rb_visit(Tree, Pairs) :-
    assoc_of(Tree, Assoc, rb_visit(Tree, Pairs)),
    'standard:assoc_to_list'(Assoc, Result),
    gives(Result, Pairs, visit/3).

rb_size(Tree, Size) :-
    assoc_of(Tree, Assoc, rb_size(Tree, Size)),
    'standard:assoc_to_list'(Assoc, Pairs),
    length(Pairs, Result),
    gives(Result, Size, size/3).

rb_map(Tree, Goal) :-
    assoc_of(Tree, Assoc, rb_map(Tree, Goal)),
    'standard:map_assoc'(Goal, Assoc).

rb_map(Tree0, Goal, Tree) :-
    assoc_of(Tree0, Assoc, rb_map(Tree0, Goal, Tree)),
    'standard:map_assoc'(Goal, Assoc, Mapped),
    tree_of(Mapped, Tree).

rb_fold(Goal, Tree, State0, State) :-
    assoc_of(Tree, Assoc, rb_fold(Goal, Tree, State0, State)),
    'standard:assoc_to_list'(Assoc, Pairs),
    foldl(Goal, Pairs, State0, State).

rb_partial_map(Tree0, Keys, Goal, Tree) :-
    assoc_of(Tree0, _, rb_partial_map(Tree0, Keys, Goal, Tree)),
    foldl(apply_at(Goal), Keys, Tree0, Tree).

apply_at(Goal, Key, Tree0, Tree) :- rb_apply(Tree0, Key, Goal, Tree).

rb_clone(Tree0, Tree, Pairs) :-
    assoc_of(Tree0, Assoc, rb_clone(Tree0, Tree, Pairs)),
    'standard:assoc_to_keys'(Assoc, Keys),
    pairs_keys(Blanks, Keys),
    ord_list_to_rbtree(Blanks, Clone),
    gives(Clone, Tree, rb_clone/3),
    gives(Blanks, Pairs, clone/5).

% Neither the order of the keys is checked, nor that they are distinct.
list_to_rbtree(Pairs, Tree) :-
    sort(Pairs, Sorted),
    ord_list_to_rbtree(Sorted, Tree).

ord_list_to_rbtree(Pairs, Tree) :-
    must_be(list, Pairs),
    (   '$assoc_of_sorted'(Pairs, Assoc)
    ->  tree_of(Assoc, Result),
        gives(Result, Tree, ord_list_to_rbtree/2)
    ;   no_result(construct_rbtree/6)
    ).
