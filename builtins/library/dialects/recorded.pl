% The recorded database, and counters. As in Edinburgh Prolog, only the name and arity of a compound
% key matter.

:- module('$recorded', [
    recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, erase/1, instance/2,
    current_key/1, flag/3, get_flag/2, set_flag/2
]).

:- dynamic
    record/4,       % Name, Arity, Number, Term
    flag_value/3.   % Name, Arity, Value

%! recorda(+Key, +Term): Records Term first under Key.
recorda(Key, Term) :- recorda(Key, Term, _).

%! recorda(+Key, +Term, -Reference): As recorda/2, with a reference for erase/1.
recorda(Key, Term, Reference) :-
    new_record(Key, Term, Reference, Record),
    asserta(Record).

%! recordz(+Key, +Term): Records Term last under Key.
recordz(Key, Term) :- recordz(Key, Term, _).

%! recordz(+Key, +Term, -Reference): As recordz/2, with a reference for erase/1.
recordz(Key, Term, Reference) :-
    new_record(Key, Term, Reference, Record),
    assertz(Record).

new_record(Key, Term, Reference, record(Name, Arity, Number, Term)) :-
    functor(Key, Name, Arity),
    (   var(Reference)
    ->  flag('$record', Number, Number + 1),
        Reference = '$record'(Number)
    ;   uninstantiation_error(Reference)
    ).

%! recorded(?Key, ?Term): Term is recorded under Key.
recorded(Key, Term) :- recorded(Key, Term, _).

%! recorded(?Key, ?Term, ?Reference): As recorded/2, with the record's reference.
recorded(Key, Term, '$record'(Number)) :-
    (   var(Key)
    ->  record(Name, Arity, Number, Term),
        functor(Key, Name, Arity)
    ;   functor(Key, Name, Arity),
        record(Name, Arity, Number, Term)
    ).

%! erase(+Reference): Removes a record or a clause.
erase(Reference) :-
    (   (   is_of_record(Reference, Number)
        ->  retract(record(_, _, Number, _))
        ;   '$erase_clause'(Reference)
        )
    ->  true
    ;   existence_error(db_reference, Reference)
    ).

%! instance(+Reference, -Term): Term is what the record holds, or the clause.
instance(Reference, Term) :-
    (   is_of_record(Reference, Number)
    ->  record(_, _, Number, Term)
    ;   '$referenced'(Reference, _:Head, Body, _),
        (   Body == true
        ->  Term = Head
        ;   Term = (Head :- Body)
        )
    ).

is_of_record(Reference, Number) :- nonvar(Reference), Reference = '$record'(Number), integer(Number).

%! current_key(?Key): Something is recorded under Key.
current_key(Key) :-
    (   var(Key)
    ->  findall(Name/Arity, record(Name, Arity, _, _), Keys),
        list_to_set(Keys, Distinct),
        member(Name/Arity, Distinct),
        functor(Key, Name, Arity)
    ;   once(recorded(Key, _))
    ).

%! flag(+Key, -Old, +New): Sets a counter, which starts at 0, to an atom or an expression's value.
flag(Key, Old, New) :-
    get_flag(Key, Old),
    (   atom(New)
    ->  Value = New
    ;   Value is New
    ),
    set_flag(Key, Value).

%! get_flag(+Key, -Value): Value is that of the counter of flag/3.
get_flag(Key, Value) :-
    functor(Key, Name, Arity),
    (   flag_value(Name, Arity, Known)
    ->  Value = Known
    ;   Value = 0
    ).

%! set_flag(+Key, +Value): Sets the counter of flag/3.
set_flag(Key, Value) :-
    functor(Key, Name, Arity),
    retractall(flag_value(Name, Arity, _)),
    assertz(flag_value(Name, Arity, Value)).
