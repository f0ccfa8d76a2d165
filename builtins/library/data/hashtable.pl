% Maps that are changed in place, until backtracking. Two keys are one if they are identical.
%
% A table is ht(Size, Capacity, Buckets). A bucket is a list of entry(Hash, Key, box(Value)), whose
% last argument setarg/3 replaces. The box keeps an unbound value out of that argument.

:- module('$hashtable', [
    ht_new/1, ht_is_hashtable/1, ht_size/2, ht_get/3, ht_put/3, ht_put/5, ht_put_new/3,
    ht_update/4, ht_del/3, ht_gen/3, ht_pairs/2, ht_keys/2
]).

:- follows_dialect.

%! ht_new(-Table): Table is a new table with no keys.
ht_new(ht(0, 8, Buckets)) :- empty_buckets(8, Buckets).

empty_buckets(Capacity, Buckets) :-
    empty_lists(Capacity, Lists),
    Buckets =.. [buckets|Lists].

empty_lists(0, []) :- !.
empty_lists(Count, [[]|Lists]) :-
    Fewer is Count - 1,
    empty_lists(Fewer, Lists).

%! ht_is_hashtable(@Term): Term is a table.
ht_is_hashtable(Term) :- nonvar(Term), Term = ht(_, _, _).

%! ht_size(+Table, ?Size): Table has this many keys.
ht_size(ht(Size, _, _), Size).

%! ht_get(+Table, +Key, ?Value): Table maps Key to Value.
ht_get(Table, Key, Value) :-
    hash(Key, Hash),
    entry(Table, Hash, Key, entry(_, _, box(Value))).

hash(Key, Hash) :-
    term_hash(Key, Hash),
    (   nonvar(Hash)
    ->  true
    ;   must_be(nonvar, Key),
        '$variant_hash'(Key, Hash)
    ).

entry(ht(_, Capacity, Buckets), Hash, Key, Entry) :-
    Index is Hash /\ (Capacity - 1) + 1,
    arg(Index, Buckets, Bucket),
    find(Bucket, Key, Entry).

find([First|Others], Key, Entry) :-
    (   First = entry(_, Other, _), Other == Key
    ->  Entry = First
    ;   find(Others, Key, Entry)
    ).

%! ht_put(+Table, +Key, ?Value): Adds a key, or replaces its value.
ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).

%! ht_put(+Table, +Key, ?Value, ?IfNew, ?Old): As ht_put/3; Old is the value until now, or IfNew if there was none.
ht_put(Table, Key, Value, IfNew, Old) :-
    hash(Key, Hash),
    (   entry(Table, Hash, Key, Entry)
    ->  replace(Entry, Old, Value)
    ;   Old = IfNew,
        add(Table, entry(Hash, Key, box(Value)))
    ).

%! ht_put_new(+Table, +Key, ?Value): Adds a key; fails if it is there already.
ht_put_new(Table, Key, Value) :-
    hash(Key, Hash),
    \+ entry(Table, Hash, Key, _),
    add(Table, entry(Hash, Key, box(Value))).

%! ht_update(+Table, +Key, ?Old, ?New): Replaces the value of a key; fails if it is missing.
ht_update(Table, Key, Old, New) :-
    hash(Key, Hash),
    entry(Table, Hash, Key, Entry),
    replace(Entry, Old, New).

replace(Entry, Old, New) :-
    Entry = entry(_, _, box(Old)),
    setarg(3, Entry, box(New)).

add(Table, Entry) :-
    Table = ht(Size0, Capacity, Buckets),
    link(Entry, Capacity, Buckets),
    Size is Size0 + 1,
    setarg(1, Table, Size),
    (   Size > Capacity
    ->  grow(Table)
    ;   true
    ).

link(Entry, Capacity, Buckets) :-
    Entry = entry(Hash, _, _),
    Index is Hash /\ (Capacity - 1) + 1,
    arg(Index, Buckets, Bucket),
    setarg(Index, Buckets, [Entry|Bucket]).

grow(Table) :-
    entries(Table, Entries),
    arg(2, Table, OldCapacity),
    Capacity is 4 * OldCapacity,
    empty_buckets(Capacity, Buckets),
    link_all(Entries, Capacity, Buckets),
    setarg(2, Table, Capacity),
    setarg(3, Table, Buckets).

link_all([], _, _).
link_all([Entry|Entries], Capacity, Buckets) :-
    link(Entry, Capacity, Buckets),
    link_all(Entries, Capacity, Buckets).

entries(ht(_, _, Buckets), Entries) :-
    Buckets =.. [_|Lists],
    append(Lists, Entries).

%! ht_del(+Table, +Key, ?Value): Removes a key that has this value; fails if it is missing.
ht_del(Table, Key, Value) :-
    hash(Key, Hash),
    Table = ht(Size0, Capacity, Buckets),
    Index is Hash /\ (Capacity - 1) + 1,
    arg(Index, Buckets, Bucket),
    unlink(Bucket, Key, box(Value), Rest),
    setarg(Index, Buckets, Rest),
    Size is Size0 - 1,
    setarg(1, Table, Size).

unlink([First|Others], Key, Box, Rest) :-
    First = entry(_, Other, Found),
    (   Other == Key
    ->  Box = Found,
        Rest = Others
    ;   Rest = [First|Later],
        unlink(Others, Key, Box, Later)
    ).

%! ht_gen(+Table, ?Key, ?Value): Gives each key and its value, in no particular order.
ht_gen(ht(_, Capacity, Buckets), Key, Value) :-
    between(1, Capacity, Index),
    arg(Index, Buckets, Bucket),
    member(entry(_, Key, box(Value)), Bucket).

%! ht_pairs(?Table, ?Pairs): Pairs is every Key-Value, in order. Makes the table if that is unbound.
ht_pairs(Table, Pairs) :-
    (   \+ ht_is_hashtable(Table)
    ->  must_be(list, Pairs),
        ht_new(Table),
        maplist(put_pair(Table), Pairs)
    ;   entries(Table, Entries),
        maplist(entry_pair, Entries, Unsorted),
        keysort(Unsorted, Pairs)
    ).

put_pair(Table, Pair) :-
    must_be(pair, Pair),
    Pair = Key-Value,
    ht_put(Table, Key, Value).

entry_pair(entry(_, Key, box(Value)), Key-Value).

%! ht_keys(+Table, -Keys): The keys, in order.
ht_keys(Table, Keys) :-
    entries(Table, Entries),
    maplist(arg(2), Entries, Unsorted),
    msort(Unsorted, Keys).
