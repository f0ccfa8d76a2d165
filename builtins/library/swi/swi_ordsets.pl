% The predicates of library(ordsets) that in SWI-Prolog treat an unbound element, or what is not a
% list, in another way than the standard ones.

:- module('$swi_ordsets', [
    ord_union/2, ord_union/3, ord_union/4, ord_subtract/3, ord_intersection/2, ord_intersection/4,
    ord_intersect/2, ord_disjoint/2, ord_selectchk/3
]).

no_rule(Goal) :- '$reject_call'(ordsets:Goal).

ord_union(Set1, Set2, Union) :-
    (   nonvar(Set1), Set1 = [X|Xs]
    ->  union_with(Set2, X, Xs, Union)
    ;   Set1 == []
    ->  Union = Set2
    ;   no_rule(ord_union(Set1, Set2, Union))
    ).

union_with(Set, X, Xs, Union) :-
    (   nonvar(Set), Set = [Y|Ys]
    ->  compare(Order, X, Y),
        union_by(Order, X, Xs, Y, Ys, Union)
    ;   Set == []
    ->  Union = [X|Xs]
    ;   no_rule(union2(Set, X, Xs, Union))
    ).

union_by(<, X, Xs, Y, Ys, [X|Union]) :- union_with(Xs, Y, Ys, Union).
union_by(=, X, Xs, _, Ys, [X|Union]) :- ord_union(Xs, Ys, Union).
union_by(>, X, Xs, Y, Ys, [Y|Union]) :- union_with(Ys, X, Xs, Union).

ord_union(Sets, Union) :-
    (   nonvar(Sets), Sets = [_|_]
    ->  length(Sets, Count),
        unite_first(Count, Sets, _, Union)
    ;   Sets == []
    ->  Union = []
    ;   no_rule(ord_union(Sets, Union))
    ).

unite_first(1, [Set|Rest], Rest, Union) :- !, Union = Set.
unite_first(Count, Sets, Rest, Union) :-
    Half is Count // 2,
    Remainder is Count - Half,
    unite_first(Half, Sets, Middle, Left),
    unite_first(Remainder, Middle, Rest, Right),
    ord_union(Left, Right, Union).

ord_union([], Ys, Ys, Ys).
ord_union([X|Xs], Ys, Union, New) :- new_with(Ys, X, Xs, Union, New).

new_with([], X, Xs, [X|Xs], []).
new_with([Y|Ys], X, Xs, Union, New) :-
    compare(Order, X, Y),
    new_by(Order, X, Xs, Y, Ys, Union, New).

new_by(<, X, Xs, Y, Ys, [X|Union], New) :- ord_union(Xs, [Y|Ys], Union, New).
new_by(=, X, Xs, _, Ys, [X|Union], New) :- ord_union(Xs, Ys, Union, New).
new_by(>, X, Xs, Y, Ys, [Y|Union], [Y|New]) :- new_with(Ys, X, Xs, Union, New).

ord_subtract(Set1, Set2, Rest) :-
    (   nonvar(Set1), ( Set1 = [_|_] ; Set1 == [] )
    ->  'standard:ord_subtract'(Set1, Set2, Rest)
    ;   no_rule(ord_subtract(Set1, Set2, Rest))
    ).

ord_intersection(Sets, Common) :-
    must_be(list, Sets),
    Sets \== [],
    'standard:ord_intersection'(Sets, Common).

ord_intersection(Set1, Set2, Common, Rest) :-
    once('standard:ord_intersection'(Set1, Set2, Common, Rest)).

ord_intersect([X|Xs], [Y|Ys]) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  ord_intersect(Xs, [Y|Ys])
    ;   Order == (>)
    ->  ord_intersect([X|Xs], Ys)
    ;   true
    ).

ord_disjoint(Set1, Set2) :- \+ ord_intersect(Set1, Set2).

ord_selectchk(Element, [Head|Tail], Set) :-
    (   Head @< Element
    ->  Set = [Head|Others],
        ord_selectchk(Element, Tail, Others)
    ;   Element = Head,
        Set = Tail
    ).
