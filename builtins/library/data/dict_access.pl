% The predicates on dicts that enumerate or change them, and the functions that follow a dot. The
% others are in builtins/terms/dict_builtins.cpp.

:- module('$dict_access', [
    get_dict/3, get_dict/5, del_dict/4, b_set_dict/3, nb_set_dict/3, nb_link_dict/3, '.'/3
]).

%! get_dict(?Key, +Dict, ?Value): Dict has this entry.
get_dict(Key, Dict, Value) :-
    (   nonvar(Key)
    ->  '$get_dict'(Key, Dict, Value)
    ;   dict_pairs_of(Dict, Pairs),
        member(Key-Value, Pairs)
    ).

dict_pairs_of(Dict, Pairs) :-
    must_be(dict, Dict),
    dict_pairs(Dict, _, Pairs).

%! get_dict(+Key, +Dict, ?Value, -Changed, ?New): As get_dict/3, and Changed has New for that key.
get_dict(Key, Dict, Value, Changed, New) :-
    put_dict(Key, Dict, New, Result),
    '$get_dict'(Key, Dict, Value),
    Changed = Result.

%! del_dict(+Key, +Dict, ?Value, -Rest): Rest is Dict without that entry.
del_dict(Key, Dict, Value, Rest) :- '$del_dict'(Key, Dict, Value, Rest).

%! b_set_dict(+Key, +Dict, +Value): Overwrites the value of a key, until backtracking.
b_set_dict(Key, Dict, Value) :-
    '$dict_argument'(Key, Dict, Position),
    setarg(Position, Dict, Value).

%! nb_set_dict(+Key, +Dict, +Value): Overwrites the value of a key with a copy, for good.
nb_set_dict(Key, Dict, Value) :-
    '$dict_argument'(Key, Dict, Position),
    nb_setarg(Position, Dict, Value).

%! nb_link_dict(+Key, +Dict, +Value): As nb_set_dict/3, in the way of nb_linkarg/3.
nb_link_dict(Key, Dict, Value) :-
    '$dict_argument'(Key, Dict, Position),
    nb_linkarg(Position, Dict, Value).

%! '.'(+Dict, +Function, ?Value): What Dict.Function stands for: a key, get/1,2, put/1,2, or a function of the tag's module.
'.'(Dict, Function, Value) :-
    (   var(Function)
    ->  get_dict(Function, Dict, Value)
    ;   compound(Function)
    ->  function(Function, Dict, Value)
    ;   '$dict_value'(Dict, Function, Value)
    ).

function(get(Path), Dict, Value) :- !, value_at(Path, Dict, Value).
function(get(Path, Default), Dict, Value) :-
    !,
    (   value_at(Path, Dict, Found)
    *-> Value = Found
    ;   Value = Default
    ).
function(put(New), Dict, Changed) :- !, expect_dict(Dict), put_dict(New, Dict, Changed).
function(put(Path, Value), Dict, Changed) :-
    !,
    expect_dict(Dict),
    put_at(Path, Dict, Value, Changed).
function(Function, Dict, Value) :-
    must_be(dict, Dict),
    is_dict(Dict, Module),
    must_be(atom, Module),
    call(Module:Function, Dict, Value).

expect_dict(Dict) :- ( is_dict(Dict) -> true ; is_list(Dict) -> true ; must_be(dict, Dict) ).

% A path is a key, or Path/Key.
value_at(Path, Dict, Value) :-
    (   compound(Path), Path = Outer/Key
    ->  value_at(Outer, Dict, Inner),
        get_dict(Key, Inner, Value)
    ;   get_dict(Path, Dict, Value)
    ).

put_at(Path, Dict, Value, Changed) :-
    (   compound(Path), Path = Outer/Key
    ->  (   value_at(Outer, Dict, Inner), is_dict(Inner)
        ->  true
        ;   dict_create(Inner, _, [])
        ),
        put_dict(Key, Inner, Value, ChangedInner),
        put_at(Outer, Dict, ChangedInner, Changed)
    ;   put_dict(Path, Dict, Value, Changed)
    ).
