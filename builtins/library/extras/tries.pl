% Tables whose keys are terms, compared as variants. Backtracking does not undo a change.
%
% A trie is '$trie'(Number). Its entries are clauses, found by a hash of the number and the key, and
% enumerated in the order in which they were last set.

:- module('$tries', [
    trie_new/1, trie_destroy/1, is_trie/1, current_trie/1, trie_insert/2, trie_insert/3,
    trie_update/3, trie_lookup/3, trie_delete/3, trie_gen/2, trie_gen/3
]).

:- dynamic
    live/1,     % Number
    entry/4.    % Hash, Number, Key, Value

%! trie_new(-Trie): Makes an empty table, which lasts until trie_destroy/1.
trie_new(Trie) :-
    flag('$trie', Number, Number + 1),
    assertz(live(Number)),
    Trie = '$trie'(Number).

%! trie_destroy(+Trie): Frees a trie and all that is in it.
trie_destroy(Trie) :-
    number_of(Trie, Number),
    retractall(live(Number)),
    retractall(entry(_, Number, _, _)).

%! is_trie(@Term): Term is a trie that has not been destroyed.
is_trie(Term) :- ground(Term), current_trie(Term).

%! current_trie(?Trie): Enumerates the tries.
current_trie('$trie'(Number)) :- live(Number).

%! trie_insert(+Trie, +Key): Adds a key with no value; fails if it is there.
trie_insert(Trie, Key) :- trie_insert(Trie, Key, trienode).

%! trie_insert(+Trie, +Key, +Value): Adds a new key. For an old one, fails or raises an error.
trie_insert(Trie, Key, Value) :-
    place(Trie, Key, Hash, Number),
    (   stored(Hash, Number, Key, Old, _)
    ->  \+ ( atomic(Old), Old == Value ),
        permission_error(modify, trie_key, Key)
    ;   store(Hash, Number, Key, Value)
    ).

%! trie_update(+Trie, +Key, +Value): Adds a key, or replaces its value.
trie_update(Trie, Key, Value) :-
    place(Trie, Key, Hash, Number),
    ( stored(Hash, Number, Key, _, Reference) -> erase(Reference) ; true ),
    store(Hash, Number, Key, Value).

%! trie_lookup(+Trie, +Key, -Value): Value is that of the key that is a variant of Key.
trie_lookup(Trie, Key, Value) :-
    place(Trie, Key, Hash, Number),
    stored(Hash, Number, Key, Value, _).

%! trie_delete(+Trie, +Key, ?Value): Removes a key, if its value unifies with Value.
trie_delete(Trie, Key, Value) :-
    place(Trie, Key, Hash, Number),
    stored(Hash, Number, Key, Value, Reference),
    erase(Reference).

%! trie_gen(+Trie, ?Key): Enumerates the keys that unify with Key.
trie_gen(Trie, Key) :- trie_gen(Trie, Key, _).

%! trie_gen(+Trie, ?Key, ?Value): Enumerates the keys that unify with Key, with their values.
trie_gen(Trie, Key, Value) :-
    number_of(Trie, Number),
    entry(_, Number, Key, Value).

number_of(Trie, Number) :-
    (   var(Trie) -> instantiation_error(Trie)
    ;   Trie = '$trie'(Number), integer(Number)
    ->  ( live(Number) -> true ; existence_error(trie, Trie) )
    ;   type_error(trie, Trie)
    ).

place(Trie, Key, Hash, Number) :-
    number_of(Trie, Number),
    (   ground(Key) -> term_hash(Number-Key, Hash)
    ;   term_attvars(Key, []) -> variant_hash(Number-Key, Hash)
    ;   instantiation_error(Key)
    ).

stored(Hash, Number, Key, Value, Reference) :-
    clause(entry(Hash, Number, Known, Found), true, Reference),
    Known =@= Key,
    !,
    Value = Found.

% A value shares no variables with its key.
store(Hash, Number, Key, Value) :-
    copy_term(Value, Copy),
    assertz(entry(Hash, Number, Key, Copy)).
