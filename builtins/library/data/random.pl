% Random choices. set_random(seed(N)) makes them repeatable, on any number of workers.

:- module(random, [
    random/1, random/3, random_between/3, random_member/2, random_select/3, random_permutation/2,
    randseq/3, randset/3, maybe/0, maybe/1, maybe/2, random_perm2/4, random_subseq/3,
    random_numlist/4, getrand/1, setrand/1
]).

:- follows_dialect.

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

%! maybe(+Chances, +Total): Succeeds in so many cases out of Total.
maybe(Chances, Total) :-
    must_be(nonneg, Chances),
    must_be(nonneg, Total),
    (   Chances =< Total
    ->  random(Total) < Chances
    ;   domain_error(not_less_than_zero, Total - Chances)
    ).

%! random_perm2(?A, ?B, ?X, ?Y): X and Y are A and B, in either order.
random_perm2(A, B, X, Y) :- ( maybe -> X-Y = A-B ; X-Y = B-A ).

%! random_subseq(?List, ?Chosen, ?Rest): Each element of List goes to Chosen or to Rest. Interleaves them if List is unbound.
random_subseq(List, Chosen, Rest) :-
    (   is_list(List)
    ->  partition(heads, List, Some, Others),
        Chosen-Rest = Some-Others
    ;   length(Chosen, ChosenCount),
        length(Rest, RestCount),
        interleaved(Chosen, ChosenCount, Rest, RestCount, List)
    ).

heads(_) :- maybe.

interleaved([], _, Ys, _, Ys).
interleaved([X|Xs], XCount, Ys, YCount, [First|Others]) :-
    (   random(XCount + YCount) < XCount
    ->  First = X,
        Fewer is XCount - 1,
        interleaved(Xs, Fewer, Ys, YCount, Others)
    ;   Ys = [First|Later],
        Fewer is YCount - 1,
        interleaved([X|Xs], XCount, Later, Fewer, Others)
    ).

%! random_numlist(+Probability, +Low, +High, -List): Each integer from Low to High is in List with that probability.
random_numlist(Probability, Low, High, List) :-
    findall(Integer, ( between(Low, High, Integer), maybe(Probability) ), List).

%! getrand(-State): setrand/1 can repeat the random numbers from here on. Takes a new seed to do so.
getrand(random_state(Seed)) :-
    Seed is random(1 << 56),
    set_random(seed(Seed)).

%! setrand(+State): Returns to a state that getrand/1 gave.
setrand(State) :-
    (   State = random_state(Seed)
    ->  set_random(seed(Seed))
    ;   type_error(state, State)
    ).
