% The blackboard of SICStus: terms that are kept under keys, and survive backtracking. All modules
% share it.

:- module('$blackboard', [bb_put/2, bb_get/2, bb_delete/2, bb_update/3]).

:- dynamic entry/2.

%! bb_put(+Key, +Term): Keeps a copy of Term under Key.
bb_put(Key, Term) :-
    must_be(ground, Key),
    retractall(entry(Key, _)),
    assertz(entry(Key, Term)).

%! bb_get(+Key, ?Term): Term is a copy of what is kept under Key; fails if nothing is.
bb_get(Key, Term) :-
    must_be(ground, Key),
    once(entry(Key, Term)).

%! bb_delete(+Key, ?Term): As bb_get/2, and removes the entry.
bb_delete(Key, Term) :-
    bb_get(Key, Term),
    retractall(entry(Key, _)).

%! bb_update(+Key, ?Old, +New): As bb_get/2 of Old, then bb_put/2 of New.
bb_update(Key, Old, New) :-
    bb_get(Key, Old),
    bb_put(Key, New).
