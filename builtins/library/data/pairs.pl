% Lists of Key-Value.

:- module(pairs, [
    pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2, transpose_pairs/2,
    map_list_to_pairs/3
]).

:- follows_dialect.

:- meta_predicate map_list_to_pairs(2, +, -).

%! pairs_keys_values(?Pairs, ?Keys, ?Values): Pairs joins the keys and values at each position.
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%! pairs_keys(?Pairs, ?Keys): Keys is the keys of Pairs, in order.
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).

%! pairs_values(?Pairs, ?Values): Values is the values of Pairs, in order.
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).

%! group_pairs_by_key(+Pairs, -Groups): Makes Key-Values of each run of pairs with identical keys.
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    run_of_key(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

run_of_key(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Later], Next == Key
    ->  Values = [Value|Others],
        run_of_key(Later, Key, Others, Rest)
    ;   Values = [],
        Rest = Pairs
    ).

%! transpose_pairs(+Pairs, -Transposed): Swaps keys and values, and sorts by the new keys.
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Swapped, Values, Keys),
    keysort(Swapped, Transposed).

%! map_list_to_pairs(:KeyOf, +Values, -Pairs): Gives each value the key call(KeyOf, Value, Key).
map_list_to_pairs(KeyOf, Values, Pairs) :-
    maplist(KeyOf, Values, Keys),
    pairs_keys_values(Pairs, Keys, Values).
