% Lists of dicts, seen as the rows of a table, and calling a goal on the entries of a dict.
%
% Where a dict lacks a key, call(OnEmpty, Key, Dict, Value) gives the value.

:- module('$dicts', [
    dict_keys/2, dict_size/2, dict_fill/4, dict_no_fill/3, dicts_same_tag/2, dicts_same_keys/2,
    dicts_to_same_keys/3, dicts_join/3, dicts_join/4, dicts_slice/3, dicts_to_compounds/4,
    mapdict/2, mapdict/3, mapdict/4
]).

:- meta_predicate
    dicts_to_same_keys(+, 3, -), dicts_to_compounds(?, +, 3, ?), mapdict(2, +), mapdict(3, +, -),
    mapdict(4, +, ?, -).

:- follows_dialect.

%! dict_keys(+Dict, -Keys): The keys, in order.
dict_keys(Dict, Keys) :-
    dict_pairs(Dict, _, Pairs),
    pairs_keys(Pairs, Keys).

%! dict_size(+Dict, -Size): Dict has this many keys.
dict_size(Dict, Size) :-
    must_be(dict, Dict),
    functor(Dict, _, Arity),
    Size is Arity // 2.

%! dict_fill(@Default, +Key, +Dict, -Value): For OnEmpty: Value is a copy of Default.
dict_fill(Default, _, _, Value) :- copy_term(Default, Value).

%! dict_no_fill(+Key, +Dict, -Value): For OnEmpty: raises an existence error if Dict lacks Key.
dict_no_fill(Key, Dict, Value) :- '$dict_value'(Dict, Key, Value).

%! dicts_same_tag(+Dicts, ?Tag): Each of Dicts has this tag.
dicts_same_tag(Dicts, Tag) :- once(maplist(has_tag(Tag), Dicts)).

has_tag(Tag, Dict) :- is_dict(Dict, Tag).

%! dicts_same_keys(+Dicts, ?Keys): Each of Dicts has just these keys, which are in order.
dicts_same_keys(Dicts, Keys) :- maplist(has_keys(Keys), Dicts).

has_keys(Keys, Dict) :- dict_keys(Dict, Keys).

%! dicts_to_same_keys(+Dicts, :OnEmpty, -Filled): Gives each dict every key that any of them has.
dicts_to_same_keys(Dicts, OnEmpty, Filled) :-
    once(maplist(dict_keys, Dicts, KeySets)),
    ord_union(KeySets, Keys),
    maplist(filled(Keys, OnEmpty), Dicts, Filled).

filled(Keys, OnEmpty, Dict, Filled) :-
    maplist(value_or_filler(Dict, OnEmpty), Keys, Values),
    pairs_keys_values(Pairs, Keys, Values),
    is_dict(Dict, Tag),
    dict_pairs(Filled, Tag, Pairs).

value_or_filler(Dict, OnEmpty, Key, Value) :-
    (   get_dict(Key, Dict, Found)
    ->  Value = Found
    ;   call(OnEmpty, Key, Dict, Value)
    ).

%! dicts_join(+Key, +Dicts, -Joined): Merges the dicts that have one value for Key; fails if they disagree.
dicts_join(Key, Dicts, Joined) :-
    keyed(Key, Dicts, Pairs),
    group_pairs_by_key(Pairs, Groups),
    maplist(merged_group, Groups, Joined).

merged_group(_-[First|Others], Dict) :- foldl(merged, Others, First, Dict).

merged(Left, Right, Dict) :-
    >:<(Left, Right),
    put_dict(Left, Right, Dict).

keyed(Key, Dicts, Sorted) :-
    must_be(nonvar, Key),
    ( ( atom(Key) ; integer(Key) ) -> true ; type_error(sort_key, Key) ),
    must_be(list, Dicts),
    map_list_to_pairs(dict_no_fill(Key), Dicts, Pairs),
    keysort(Pairs, Sorted).

%! dicts_join(+Key, +Lefts, +Rights, -Joined): Merges a dict of each list where they have one value for Key, and keeps the others.
dicts_join(Key, Lefts, Rights, Joined) :-
    keyed(Key, Lefts, LeftPairs),
    keyed(Key, Rights, RightPairs),
    outer_join(LeftPairs, RightPairs, Joined).

outer_join([], Pairs, Joined) :- !, pairs_values(Pairs, Joined).
outer_join(Pairs, [], Joined) :- !, pairs_values(Pairs, Joined).
outer_join([X-Left|Lefts], [Y-Right|Rights], [Dict|Joined]) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  Dict = Left,
        outer_join(Lefts, [Y-Right|Rights], Joined)
    ;   Order == (>)
    ->  Dict = Right,
        outer_join([X-Left|Lefts], Rights, Joined)
    ;   merged(Left, Right, Dict),
        outer_join(Lefts, Rights, Joined)
    ).

%! dicts_slice(+Keys, +Dicts, -Slices): Keeps only these keys of each dict.
dicts_slice(Keys, Dicts, Slices) :-
    sort(Keys, Kept),
    maplist(slice(Kept), Dicts, Slices).

slice(Keys, Dict, Slice) :-
    dict_pairs(Dict, Tag, Pairs),
    include(has_key_in(Keys), Pairs, Kept),
    dict_pairs(Slice, Tag, Kept).

has_key_in(Keys, Key-_) :- ord_memberchk(Key, Keys).

%! dicts_to_compounds(?Dicts, +Keys, :OnEmpty, ?Compounds): Each compound has a dict's tag, or `row`, as its name, and the values of Keys as its arguments.
dicts_to_compounds(Dicts, Keys, OnEmpty, Compounds) :-
    once(same_length(Dicts, Compounds)),
    maplist(dict_compound(Keys, OnEmpty), Dicts, Compounds).

dict_compound(Keys, OnEmpty, Dict, Compound) :-
    (   var(Dict)
    ->  compound_name_arguments(Compound, Tag, Values),
        pairs_keys_values(Pairs, Keys, Values),
        dict_pairs(Dict, Tag, Pairs)
    ;   is_dict(Dict, Tag),
        ignore(Tag = row),
        maplist(value_or_filler(Dict, OnEmpty), Keys, Values),
        compound_name_arguments(Compound, Tag, Values)
    ).

%! mapdict(:Goal, +Dict): call(Goal, Key, Value) holds for each entry.
mapdict(Goal, Dict) :-
    columns(Dict, _, Keys, Values),
    maplist(Goal, Keys, Values).

%! mapdict(:Goal, +Dict0, ?Dict): Dict has the same tag and keys, and the values of call(Goal, Key, Old, New).
mapdict(Goal, Dict0, Dict) :-
    columns(Dict0, Tag, Keys, Olds),
    with_keys(Tag, Keys, News, Dict),
    maplist(Goal, Keys, Olds, News).

%! mapdict(:Goal, +Dict1, ?Dict2, ?Dict3): As mapdict/3, over three dicts.
mapdict(Goal, Dict1, Dict2, Dict3) :-
    columns(Dict1, Tag, Keys, Xs),
    with_keys(Tag, Keys, Ys, Dict2),
    with_keys(Tag, Keys, Zs, Dict3),
    maplist(Goal, Keys, Xs, Ys, Zs).

columns(Dict, Tag, Keys, Values) :-
    must_be(dict, Dict),
    dict_pairs(Dict, Tag, Pairs),
    pairs_keys_values(Pairs, Keys, Values).

with_keys(Tag, Keys, Values, Dict) :-
    pairs_keys_values(Pairs, Keys, Values),
    dict_pairs(Dict, Tag, Pairs).
