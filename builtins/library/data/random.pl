% Random choices. set_random(seed(N)) makes them repeatable, on any number of workers.

:- module(random, [
    random/1, random/3, random_between/3, random_member/2, random_select/3, random_permutation/2,
    randseq/3, randset/3, maybe/0, maybe/1
]).

%! random(-Float): Float is between 0.0 and 1.0.
random(Float) :- Float is random_float.

%! random(+Low, +High, -Number): Low =< Number < High; an integer if both bounds are.
random(Low, High, Number) :-
    (   integer(Low), integer(High)
    ->  Low < High,
        Number is Low + random(High - Low)
    ;   must_be(number, Low),
        must_be(number, High),
        Number is Low + (High - Low) * random_float
    ).

%! random_between(+Low, +High, -Integer): Low =< Integer =< High; fails if there is none.
random_between(Low, High, Integer) :-
    (   integer(Low), integer(High)
    ->  Low =< High,
        Integer is Low + random(High - Low + 1)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

%! random_member(-Element, +List): Element is any one of List; fails if that is empty.
random_member(Element, List) :-
    random_index(List, Index),
    nth1(Index, List, Element).

%! random_select(-Element, +List, -Rest): As random_member/2, and Rest is the other elements.
random_select(Element, List, Rest) :-
    random_index(List, Index),
    nth1(Index, List, Element, Rest).

random_index(List, Index) :-
    must_be(list, List),
    length(List, Length),
    random_between(1, Length, Index).

%! random_permutation(+List, -Shuffled): Shuffled is List in any one order.
random_permutation(List, Shuffled) :-
    must_be(list, List),
    map_list_to_pairs(random_key, List, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Shuffled).

random_key(_, Key) :- Key is random_float.

%! randset(+Count, +Max, -Set): Set is Count distinct integers from 1 to Max, in ascending order.
randset(Count, Max, Set) :-
    must_be(nonneg, Count),
    must_be(nonneg, Max),
    Count =< Max,
    First is Max - Count + 1,
    findall(Bound, between(First, Max, Bound), Bounds),
    empty_assoc(None),
    foldl(draw_distinct, Bounds, None, Drawn),
    assoc_to_keys(Drawn, Set).

% Floyd's sampling: Bound itself cannot have been drawn yet, so it stands in for a repeat.
draw_distinct(Bound, Drawn0, Drawn) :-
    random_between(1, Bound, Candidate),
    (   get_assoc(Candidate, Drawn0, _)
    ->  put_assoc(Bound, Drawn0, true, Drawn)
    ;   put_assoc(Candidate, Drawn0, true, Drawn)
    ).

%! randseq(+Count, +Max, -List): As randset/3, in any one order.
randseq(Count, Max, List) :-
    randset(Count, Max, Set),
    random_permutation(Set, List).

%! maybe: Succeeds half of the time.
maybe :- random(2) =:= 0.

%! maybe(+Probability): Succeeds with that probability.
maybe(Probability) :- random_float < Probability.
