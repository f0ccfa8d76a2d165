% Long strings, large dicts and deep continuations, in time that does not grow with their size.

:- expects_dialect(swi).

repeated(Count, Code, String) :-
    length(Codes, Count),
    maplist(=(Code), Codes),
    string_codes(String, Codes).

numbered(Count, Dict) :-
    findall(Key-Key, between(1, Count, Key), Pairs),
    dict_pairs(Dict, numbers, Pairs).

walk([]).
walk([Item|Items]) :- walk(Items), shift(Item).

sum(Goal, Sum0, Sum) :-
    reset(Goal, Item, Continuation),
    (   Continuation == 0
    ->  Sum = Sum0
    ;   Sum1 is Sum0 + Item,
        sum(Continuation, Sum1, Sum)
    ).

succeeds(( repeated(2000000, 0'é, String),
           forall(between(1, 2000000, N),
                  ( string_code(N, String, 0'é), string_length(String, 2000000) )),
           forall(between(0, 1999999, N), sub_string(String, N, 1, _, "é")) )).
succeeds(( numbered(500000, Dict),
           forall(between(1, 500000, Key), ( get_dict(Key, Dict, Key), _{7: 7} :< Dict )) )).
succeeds(( numlist(1, 200000, List), sum(walk(List), 0, 20000100000) )).
