% SWI-Prolog's recorded database and counters are the standard ones, with more checks.

:- module('$swi_recorded', [
    recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, erase/1, flag/3,
    get_flag/2, set_flag/2
]).

recorda(Key, Term) :- recorda(Key, Term, _).
recorda(Key, Term, Reference) :- check_key(Key), 'standard:recorda'(Key, Term, Reference).

recordz(Key, Term) :- recordz(Key, Term, _).
recordz(Key, Term, Reference) :- check_key(Key), 'standard:recordz'(Key, Term, Reference).

recorded(Key, Term) :- recorded(Key, Term, _).
recorded(Key, Term, Reference) :-
    check_key(Key),
    (   ( var(Reference) ; Reference = '$record'(_) )
    ->  'standard:recorded'(Key, Term, Reference)
    ;   type_error(db_reference, Reference)
    ).

erase(Reference) :-
    (   nonvar(Reference), Reference = '$record'(_)
    ->  'standard:erase'(Reference)
    ;   '$erase_clause'(Reference)
    ).

flag(Key, Old, New) :-
    get_flag(Key, Old),
    (   atom(New)
    ->  Value = New
    ;   Value is New
    ),
    'standard:set_flag'(Key, Value).

get_flag(Key, Value) :- check_key(Key), 'standard:get_flag'(Key, Value).

set_flag(Key, Value) :-
    check_key(Key),
    (   ( atom(Value) ; number(Value) )
    ->  'standard:set_flag'(Key, Value)
    ;   var(Value)
    ->  instantiation_error(Value)
    ;   type_error(flag_value, Value)
    ).

check_key(Key) :-
    (   ( string(Key) ; number(Key), \+ ( integer(Key), abs(Key) < 1 << 62 ) )
    ->  type_error(key, Key)
    ;   true
    ).
