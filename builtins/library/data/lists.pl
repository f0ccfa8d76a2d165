% Lists.
%
% A helper takes the list as its first argument, often with one element in hand, so that indexing
% leaves no choice point at the last answer.

:- module(lists, [
    member/2, memberchk/2, append/2, append/3, prefix/2, select/3, select/4, selectchk/3,
    selectchk/4, nextto/3, delete/3, nth0/3, nth1/3, nth0/4, nth1/4, last/2, same_length/2,
    proper_length/2, reverse/2, permutation/2, flatten/2, clumped/2, subseq/3, transpose/2,
    max_member/2, min_member/2, max_member/3, min_member/3,
    sum_list/2, sumlist/2, max_list/2, min_list/2, numlist/3,
    is_set/1, list_to_set/2, intersection/3, union/3, subset/2, subtract/3
]).

:- follows_dialect.

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

% A program that declares one of these parallel declares its helper too.
:- helpers([
    member/2-member_/3, append/2-append_/2, select/3-select_/4, select/4-select_/5, last/2-last_/3,
    reverse/2-reverse_/3, permutation/2-permutation_/2, permutation/2-permutation_/4,
    flatten/2-flatten_/3, clumped/2-clumped_/4, sum_list/2-sum_list_/3, max_list/2-max_list_/3,
    min_list/2-min_list_/3, numlist/3-numlist_/3, nth0/3-nth0_/5, nth1/3-nth1_/5,
    nth0/4-any_position/5, nth1/4-any_position/5
]).

%! member(?Element, ?List): Element is in List.
member(Element, [Head|Tail]) :- member_(Tail, Head, Element).

member_(_, Element, Element).
member_([Head|Tail], _, Element) :- member_(Tail, Head, Element).

%! memberchk(?Element, ?List): Element unifies with an element of List; only the first is tried.
memberchk(Element, [Head|Tail]) :-
    (   Element = Head
    ->  true
    ;   memberchk(Element, Tail)
    ).

%! append(?Front, ?Back, ?List): List is Front followed by Back.
append([], Back, Back).
append([Head|Front], Back, [Head|List]) :- append(Front, Back, List).

%! append(+Lists, ?List): List is all of Lists, one after another.
append(Lists, List) :-
    (   is_list(Lists)
    ->  append_(Lists, List)
    ;   must_be(list, Lists)
    ).

append_([], []).
append_([Front|Lists], List) :-
    append(Front, Back, List),
    append_(Lists, Back).

%! prefix(?Front, ?List): List starts with Front.
prefix([], _).
prefix([Head|Front], [Head|List]) :- prefix(Front, List).

%! select(?Element, ?List, ?Rest): Rest is List less one occurrence of Element.
select(Element, [Head|Tail], Rest) :- select_(Tail, Head, Element, Rest).

select_(Tail, Element, Element, Tail).
select_([Next|Tail], Head, Element, [Head|Rest]) :- select_(Tail, Next, Element, Rest).

%! select(?Old, ?Olds, ?New, ?News): News is Olds with one occurrence of Old replaced by New.
select(Old, [Head|Tail], New, News) :- select_(Tail, Head, Old, New, News).

select_(Tail, Old, Old, New, [New|Tail]).
select_([Next|Tail], Head, Old, New, [Head|News]) :- select_(Tail, Next, Old, New, News).

%! selectchk(?Element, ?List, ?Rest): Rest is List less the first element that unifies with Element.
selectchk(Element, [Head|Tail], Rest) :-
    (   Element = Head
    ->  Rest = Tail
    ;   Rest = [Head|Others],
        selectchk(Element, Tail, Others)
    ).

%! selectchk(?Old, ?Olds, ?New, ?News): The first solution of select/4.
selectchk(Old, Olds, New, News) :- select(Old, Olds, New, News), !.

%! nextto(?Left, ?Right, ?List): Right comes straight after Left in List.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Tail]) :- nextto(Left, Right, Tail).

%! delete(+List, @Pattern, -Rest): Rest is the elements of List that do not unify with Pattern.
delete([], _, []).
delete([Head|Tail], Pattern, Rest) :-
    (   Head \= Pattern
    ->  Rest = [Head|Others]
    ;   Rest = Others
    ),
    delete(Tail, Pattern, Others).

%! nth0(?Index, ?List, ?Element): Element is at Index in List, counting from 0.
nth0(Index, List, Element) :-
    (   integer(Index), Index >= 0
    ->  element_after(Index, List, Element)
    ;   var(Index)
    ->  List = [Head|Tail],
        nth0_(Tail, Head, Element, 0, Index)
    ;   reject_index(Index)
    ).

nth0_(_, Element, Element, Index, Index).
nth0_([Head|Tail], _, Element, Here, Index) :-
    Next is Here + 1,
    nth0_(Tail, Head, Element, Next, Index).

%! nth1(?Index, ?List, ?Element): Element is at Index in List, counting from 1.
nth1(Index, List, Element) :-
    (   integer(Index), Index >= 0
    ->  Index > 0,
        Skipped is Index - 1,
        element_after(Skipped, List, Element)
    ;   var(Index)
    ->  List = [Head|Tail],
        nth1_(Tail, Head, Element, 1, Index)
    ;   reject_index(Index)
    ).

% Apart from nth0_/5, so that each can be declared parallel alone.
nth1_(_, Element, Element, Index, Index).
nth1_([Head|Tail], _, Element, Here, Index) :-
    Next is Here + 1,
    nth1_(Tail, Head, Element, Next, Index).

element_after(Count, [Head|Tail], Element) :-
    (   Count =:= 0
    ->  Element = Head
    ;   Fewer is Count - 1,
        element_after(Fewer, Tail, Element)
    ).

%! nth0(?Index, ?List, ?Element, ?Rest): As nth0/3, and Rest is the other elements.
nth0(Index, List, Element, Rest) :- nth_with_rest(Index, 0, List, Element, Rest).

%! nth1(?Index, ?List, ?Element, ?Rest): As nth1/3, and Rest is the other elements.
nth1(Index, List, Element, Rest) :- nth_with_rest(Index, 1, List, Element, Rest).

nth_with_rest(Index, Base, List, Element, Rest) :-
    (   var(Index)
    ->  any_position(List, Element, Rest, Base, Index)
    ;   integer(Index), Index >= Base
    ->  at_position(List, Element, Rest, Base, Index)
    ;   reject_position(Index, Base)
    ).

reject_index(Index) :- '$reject_index'(Index).

reject_position(Index, Base) :- '$reject_position'(Index, Base).

any_position([Element|Rest], Element, Rest, Index, Index).
any_position([Head|Tail], Element, [Head|Rest], Here, Index) :-
    Next is Here + 1,
    any_position(Tail, Element, Rest, Next, Index).

at_position([Head|Tail], Element, Rest, Here, Index) :-
    (   Here =:= Index
    ->  Element = Head,
        Rest = Tail
    ;   Rest = [Head|Others],
        Next is Here + 1,
        at_position(Tail, Element, Others, Next, Index)
    ).

%! last(?List, ?Last): Last is the last element of List.
last([Head|Tail], Last) :- last_(Tail, Head, Last).

last_([], Last, Last).
last_([Head|Tail], _, Last) :- last_(Tail, Head, Last).

%! same_length(?List1, ?List2): The lists have the same number of elements.
same_length([], []).
same_length([_|Tail1], [_|Tail2]) :- same_length(Tail1, Tail2).

%! proper_length(@List, -Length): List is a proper list of Length elements.
proper_length(List, Length) :-
    is_list(List),
    length(List, Length).

%! reverse(?List, ?Reversed): Reversed has the elements of List in the opposite order.
reverse(List, Reversed) :-
    (   var(List), is_list(Reversed)
    ->  reverse_(Reversed, [], List)
    ;   reverse_(List, [], Reversed)
    ).

reverse_([], Reversed, Reversed).
reverse_([Head|Tail], Passed, Reversed) :- reverse_(Tail, [Head|Passed], Reversed).

%! permutation(?List, ?Permuted): Permuted has the elements of List in some order.
permutation(List, Permuted) :-
    same_length(List, Permuted),
    permutation_(List, Permuted).

permutation_([], []).
permutation_([Head|Tail], [First|Permuted]) :-
    permutation_(Tail, Head, First, Rest),
    permutation_(Rest, Permuted).

permutation_(Tail, First, First, Tail).
permutation_([Next|Tail], Head, First, [Head|Rest]) :- permutation_(Tail, Next, First, Rest).

%! flatten(+Nested, -Flat): Flat has what is not a list in Nested, at any depth, in order.
flatten(Nested, Flat) :-
    flatten_(Nested, Leaves, []),
    Flat = Leaves.

flatten_(Nested, Leaves, Rest) :-
    (   var(Nested)
    ->  Leaves = [Nested|Rest]
    ;   Nested = [Head|Tail]
    ->  flatten_(Head, Leaves, Middle),
        flatten_(Tail, Middle, Rest)
    ;   Nested == []
    ->  Leaves = Rest
    ;   Leaves = [Nested|Rest]
    ).

%! clumped(+Items, -Counts): Counts has a pair Item-Length for each run of identical items.
clumped([], []).
clumped([Item|Items], Counts) :- clumped_(Items, Item, 1, Counts).

clumped_([], Item, Length, [Item-Length]).
clumped_([Next|Items], Item, Length, Counts) :-
    (   Next == Item
    ->  Longer is Length + 1,
        clumped_(Items, Item, Longer, Counts)
    ;   Counts = [Item-Length|Others],
        clumped_(Items, Next, 1, Others)
    ).

%! subseq(?List, ?Chosen, ?Rest): List is an interleaving of Chosen and Rest.
subseq([], [], []).
subseq([Head|Tail], [Head|Chosen], Rest) :- subseq(Tail, Chosen, Rest).
subseq([Head|Tail], Chosen, [Head|Rest]) :- subseq(Tail, Chosen, Rest).

%! max_member(-Max, +List): Max is the last element of List in the standard order.
max_member(Max, [Head|Tail]) :- extreme_member(Tail, >, Head, Max).

%! min_member(-Min, +List): Min is the first element of List in the standard order.
min_member(Min, [Head|Tail]) :- extreme_member(Tail, <, Head, Min).

extreme_member([], _, Best, Best).
extreme_member([Head|Tail], Better, Best0, Best) :-
    compare(Order, Head, Best0),
    (   Order == Better
    ->  extreme_member(Tail, Better, Head, Best)
    ;   extreme_member(Tail, Better, Best0, Best)
    ).

%! max_member(:AtMost, -Max, +List): Max is the greatest element by the order call(AtMost, X, Y).
max_member(AtMost, Max, [Head|Tail]) :- foldl(greater_by(AtMost), Tail, Head, Max).

%! min_member(:AtMost, -Min, +List): Min is the least element by the order call(AtMost, X, Y).
min_member(AtMost, Min, [Head|Tail]) :- foldl(lesser_by(AtMost), Tail, Head, Min).

greater_by(AtMost, Next, Best0, Best) :-
    (   call(AtMost, Next, Best0)
    ->  Best = Best0
    ;   Best = Next
    ).

lesser_by(AtMost, Next, Best0, Best) :-
    (   call(AtMost, Best0, Next)
    ->  Best = Best0
    ;   Best = Next
    ).

%! sum_list(+Numbers, -Sum): Sum is the sum of Numbers.
sum_list(Numbers, Sum) :- sum_list_(Numbers, 0, Sum).

%! sumlist(+Numbers, -Sum): The same as sum_list/2.
sumlist(Numbers, Sum) :- sum_list_(Numbers, 0, Sum).

sum_list_([], Sum, Sum).
sum_list_([Number|Numbers], Sum0, Sum) :-
    Sum1 is Sum0 + Number,
    sum_list_(Numbers, Sum1, Sum).

%! max_list(+Numbers, -Max): Max is the greatest of Numbers; fails if there are none.
max_list([Number|Numbers], Max) :- max_list_(Numbers, Number, Max).

max_list_([], Max, Max).
max_list_([Number|Numbers], Max0, Max) :-
    Max1 is max(Max0, Number),
    max_list_(Numbers, Max1, Max).

%! min_list(+Numbers, -Min): Min is the least of Numbers; fails if there are none.
min_list([Number|Numbers], Min) :- min_list_(Numbers, Number, Min).

min_list_([], Min, Min).
min_list_([Number|Numbers], Min0, Min) :-
    Min1 is min(Min0, Number),
    min_list_(Numbers, Min1, Min).

%! numlist(+Low, +High, -List): List is the integers from Low to High; fails if High < Low.
numlist(Low, High, List) :-
    (   integer(Low), integer(High)
    ->  Low =< High,
        numlist_(Low, High, List)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

numlist_(Low, High, [Low|Rest]) :-
    (   Low < High
    ->  Next is Low + 1,
        numlist_(Next, High, Rest)
    ;   Rest = []
    ).

%! is_set(@Term): Term is a proper list with no two identical elements.
is_set(Term) :-
    is_list(Term),
    sort(Term, Distinct),
    same_length(Term, Distinct).

%! list_to_set(+List, -Set): Set is List less each element that is identical to an earlier one.
list_to_set(List, Set) :-
    (   is_list(List)
    ->  numbered(List, 0, Numbered),
        sort(1, @<, Numbered, Firsts),
        sort(2, @<, Firsts, InOrder),
        pairs_keys(InOrder, Set)
    ;   must_be(list, List)
    ).

numbered([], _, []).
numbered([Head|Tail], Index, [Head-Index|Pairs]) :-
    Next is Index + 1,
    numbered(Tail, Next, Pairs).

%! intersection(+List1, +List2, -Common): Common is the elements of List1 that are in List2.
intersection(List1, List2, Common) :-
    members(List2, List1, Members),
    present_in(List1, Members, Common).

present_in([], _, []).
present_in([Head|Tail], Members, Common) :-
    (   is_among(Members, Head)
    ->  Common = [Head|Others]
    ;   Common = Others
    ),
    present_in(Tail, Members, Others).

%! subtract(+List1, +List2, -Rest): Rest is the elements of List1 that are not in List2.
subtract(List1, List2, Rest) :-
    members(List2, List1, Members),
    absent_from(List1, Members, Rest, []).

%! union(+List1, +List2, -Union): Union is the elements of List1 that are not in List2, then List2.
union(List1, List2, Union) :-
    members(List2, List1, Members),
    absent_from(List1, Members, Union, List2).

absent_from([], _, Back, Back).
absent_from([Head|Tail], Members, Absent, Back) :-
    (   is_among(Members, Head)
    ->  Absent = Others
    ;   Absent = [Head|Others]
    ),
    absent_from(Tail, Members, Others, Back).

%! subset(+Part, +List): Each element of Part is in List.
subset(Part, List) :-
    members(List, Part, Members),
    all_among(Part, Members).

all_among([], _).
all_among([Head|Tail], Members) :-
    is_among(Members, Head),
    all_among(Tail, Members).

% Members stands for List, in which each of Sought will be looked for. Ground terms unify only if
% they are identical, so when both lists are long a sorted array serves for those.
members(List, Sought, Members) :-
    (   is_long(Sought), is_long(List), is_list(List), ground(List), acyclic_term(List)
    ->  sort(List, Sorted),
        Array =.. [array|Sorted],
        Members = sorted(Array, List)
    ;   Members = plain(List)
    ).

is_long(List) :- has_more_than(100, List).

has_more_than(Count, List) :-
    nonvar(List),
    List = [_|Tail],
    (   Count =:= 0
    ->  true
    ;   Fewer is Count - 1,
        has_more_than(Fewer, Tail)
    ).

is_among(plain(List), Element) :- memberchk(Element, List).
is_among(sorted(Array, List), Element) :-
    (   ground(Element)
    ->  functor(Array, _, Size),
        is_between(1, Size, Array, Element)
    ;   memberchk(Element, List)
    ).

is_between(Low, High, Array, Element) :-
    Low =< High,
    Middle is (Low + High) >> 1,
    arg(Middle, Array, Found),
    compare(Order, Element, Found),
    (   Order == (<)
    ->  Below is Middle - 1,
        is_between(Low, Below, Array, Element)
    ;   Order == (>)
    ->  Above is Middle + 1,
        is_between(Above, High, Array, Element)
    ;   true
    ).

%! transpose(+Rows, ?Columns): Columns are those of a list of lists that all have one length.
transpose(Rows, Columns) :-
    must_be(list, Rows),
    (   Rows = [First|_]
    ->  must_be(list, First),
        foldl(take_column, First, Columns, Rows, Ends),
        maplist(=([]), Ends)
    ;   Columns = []
    ).

take_column(_, Column, Rows, Rests) :- maplist(head_and_tail, Rows, Column, Rests).

head_and_tail([Head|Tail], Head, Tail).
