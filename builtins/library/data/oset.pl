% Older names for the ordered sets of library(ordsets).

:- module('$oset', [
    oset_is/1, oset_union/3, oset_int/3, oset_diff/3, oset_dint/2, oset_dunion/2, oset_addel/3,
    oset_delel/3, oset_power/2
]).

:- follows_dialect.

%! oset_is(@Term): The same as is_ordset/1.
oset_is(Term) :- is_ordset(Term).

%! oset_union(+Set1, +Set2, -Union): The same as ord_union/3.
oset_union(Set1, Set2, Union) :- ord_union(Set1, Set2, Union).

%! oset_int(+Set1, +Set2, -Common): The same as ord_intersection/3.
oset_int(Set1, Set2, Common) :- ord_intersection(Set1, Set2, Common).

%! oset_diff(+Set1, +Set2, -Rest): The same as ord_subtract/3.
oset_diff(Set1, Set2, Rest) :- ord_subtract(Set1, Set2, Rest).

%! oset_dint(+Sets, -Common): As ord_intersection/2, but fails if there are no sets.
oset_dint([Set|Sets], Common) :- ord_intersection([Set|Sets], Common).

%! oset_dunion(+Sets, -Union): The same as ord_union/2.
oset_dunion(Sets, Union) :- ord_union(Sets, Union).

%! oset_addel(+Set0, +Element, -Set): The same as ord_add_element/3.
oset_addel(Set0, Element, Set) :- ord_add_element(Set0, Element, Set).

%! oset_delel(+Set0, +Element, -Set): The same as ord_del_element/3.
oset_delel(Set0, Element, Set) :- ord_del_element(Set0, Element, Set).

%! oset_power(+Set, -Subsets): Subsets is the ordered set of every subset of Set.
oset_power(Set, [[]|Subsets]) :- inhabited_subsets(Set, Subsets).

inhabited_subsets([], []).
inhabited_subsets([First|Others], Subsets) :-
    inhabited_subsets(Others, Without),
    foldl(with_first(First), [[]|Without], Subsets, Without).

with_first(First, Subset, [[First|Subset]|Rest], Rest).
