% Sets as lists in the standard order, without duplicates. Operations take linear time.
%
% A binary operation is three small predicates: one takes the head of each set, and the third acts
% on their order.

:- module(ordsets, [
    is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3, ord_insert/3,
    ord_del_element/3, ord_selectchk/3, ord_union/2, ord_union/3, ord_union/4, ord_intersection/2,
    ord_intersection/3, ord_intersect/2, ord_disjoint/2, ord_subtract/3, ord_symdiff/3,
    ord_subset/2, ord_seteq/2, ord_intersect/3, ord_intersection/4
]).

:- follows_dialect.

%! is_ordset(@Term): Term is a proper list in strictly ascending order.
is_ordset(Term) :-
    is_list(Term),
    sort(Term, Sorted),
    Sorted == Term.

%! list_to_ord_set(+List, -Set): Set has the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%! ord_empty(?Set): Set is empty.
ord_empty([]).

%! ord_seteq(+Set1, +Set2): The sets have the same elements.
ord_seteq(Set1, Set2) :- Set1 == Set2.

%! ord_memberchk(+Element, +Set): Element is identical to an element of Set.
ord_memberchk(Element, [Head|Tail]) :-
    (   Element @> Head
    ->  ord_memberchk(Element, Tail)
    ;   Element == Head
    ).

%! ord_add_element(+Set0, +Element, -Set): Set is Set0 with Element.
ord_add_element(Set0, Element, Set) :- union_with(Set0, Element, [], Set).

%! ord_insert(+Set0, +Element, -Set): The same as ord_add_element/3.
ord_insert(Set0, Element, Set) :- ord_add_element(Set0, Element, Set).

%! ord_del_element(+Set0, +Element, -Set): Set is Set0 without Element.
ord_del_element(Set0, Element, Set) :- ord_subtract(Set0, [Element], Set).

%! ord_selectchk(+Element, +Set0, -Set): Element is in Set0, and Set is the others.
ord_selectchk(Element, Set0, Set) :-
    ord_memberchk(Element, Set0),
    ord_del_element(Set0, Element, Set).

%! ord_union(+Set1, +Set2, -Union): Union has the elements of either set.
ord_union([], Ys, Ys).
ord_union([X|Xs], Ys, Union) :- union_with(Ys, X, Xs, Union).

union_with([], X, Xs, [X|Xs]).
union_with([Y|Ys], X, Xs, Union) :-
    compare(Order, X, Y),
    union_by(Order, X, Xs, Y, Ys, Union).

union_by(<, X, Xs, Y, Ys, [X|Union]) :- union_with(Xs, Y, Ys, Union).
union_by(=, X, Xs, _, Ys, [X|Union]) :- ord_union(Xs, Ys, Union).
union_by(>, X, Xs, Y, Ys, [Y|Union]) :- union_with(Ys, X, Xs, Union).

%! ord_union(+Sets, -Union): Union has the elements of any of Sets.
ord_union(Sets, Union) :-
    append(Sets, Elements),
    sort(Elements, Union).

%! ord_union(+Set1, +Set2, -Union, -New): As ord_union/3, and New is what only Set2 has.
ord_union(Set1, Set2, Union, New) :-
    ord_subtract(Set2, Set1, New),
    ord_union(Set1, New, Union).

%! ord_intersection(+Set1, +Set2, -Common): Common has the elements of both sets.
ord_intersection([], _, []).
ord_intersection([X|Xs], Ys, Common) :- intersection_with(Ys, X, Xs, Common).

intersection_with([], _, _, []).
intersection_with([Y|Ys], X, Xs, Common) :-
    compare(Order, X, Y),
    intersection_by(Order, X, Xs, Y, Ys, Common).

intersection_by(<, _, Xs, Y, Ys, Common) :- intersection_with(Xs, Y, Ys, Common).
intersection_by(=, X, Xs, _, Ys, [X|Common]) :- ord_intersection(Xs, Ys, Common).
intersection_by(>, X, Xs, _, Ys, Common) :- intersection_with(Ys, X, Xs, Common).

%! ord_intersection(+Sets, -Common): Common has the elements that are in all of Sets.
ord_intersection([], []).
ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

%! ord_disjoint(+Set1, +Set2): The sets have no element in common.
ord_disjoint(Set1, Set2) :- ord_intersection(Set1, Set2, []).

%! ord_intersect(+Set1, +Set2): The sets have an element in common.
ord_intersect(Set1, Set2) :- \+ ord_disjoint(Set1, Set2).

%! ord_subtract(+Set1, +Set2, -Rest): Rest has the elements of Set1 that Set2 lacks.
ord_subtract([], _, []).
ord_subtract([X|Xs], Ys, Rest) :- subtract_with(Ys, X, Xs, Rest).

subtract_with([], X, Xs, [X|Xs]).
subtract_with([Y|Ys], X, Xs, Rest) :-
    compare(Order, X, Y),
    subtract_by(Order, X, Xs, Y, Ys, Rest).

subtract_by(<, X, Xs, Y, Ys, [X|Rest]) :- ord_subtract(Xs, [Y|Ys], Rest).
subtract_by(=, _, Xs, _, Ys, Rest) :- ord_subtract(Xs, Ys, Rest).
subtract_by(>, X, Xs, _, Ys, Rest) :- subtract_with(Ys, X, Xs, Rest).

%! ord_symdiff(+Set1, +Set2, -Difference): Difference has the elements of just one of the sets.
ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1),
    ord_subtract(Set2, Set1, Only2),
    ord_union(Only1, Only2, Difference).

%! ord_subset(+Part, +Set): Each element of Part is in Set.
ord_subset(Part, Set) :- ord_subtract(Part, Set, []).

%! ord_intersect(+Set1, +Set2, -Common): The same as ord_intersection/3.
ord_intersect(Set1, Set2, Common) :- ord_intersection(Set1, Set2, Common).

%! ord_intersection(+Set1, +Set2, -Common, -Rest): As ord_intersection/3, and Rest is what only Set2 has.
ord_intersection(Set1, Set2, Common, Rest) :-
    ord_intersection(Set1, Set2, Common),
    ord_subtract(Set2, Set1, Rest).
