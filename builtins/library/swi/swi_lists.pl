% The predicates of library(lists) that in SWI-Prolog raise an error for what is not a list, where
% the standard ones fail or enumerate.

:- module('$swi_lists', [
    proper_length/2, permutation/2, sum_list/2, sumlist/2, max_list/2, min_list/2, max_member/2,
    min_member/2, max_member/3, min_member/3, intersection/3, union/3, subtract/3, subset/2
]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

:- helpers([
    permutation/2-permutation_/2, permutation/2-permutation_/4, sum_list/2-sum_list_/3,
    max_list/2-max_list_/3, min_list/2-min_list_/3
]).

no_rule(Goal) :- '$reject_call'(lists:Goal).

proper_length(List, Length) :-
    '$skip_list'(List, Counted, Tail),
    Tail == [],
    Length = Counted.

permutation(List, Permuted) :-
    expect_list_or_partial(List),
    expect_list_or_partial(Permuted),
    same_length(List, Permuted),
    permutation_(List, Permuted).

expect_list_or_partial(List) :-
    '$skip_list'(List, _, Tail),
    (   ( var(Tail) ; Tail == [] )
    ->  true
    ;   type_error(list, List)
    ).

permutation_([], []).
permutation_([Head|Tail], [First|Permuted]) :-
    permutation_(Tail, Head, First, Rest),
    permutation_(Rest, Permuted).

permutation_(Tail, First, First, Tail).
permutation_([Next|Tail], Head, First, [Head|Rest]) :- permutation_(Tail, Next, First, Rest).

sum_list(Numbers, Sum) :- sum_list_(Numbers, 0, Sum).

sumlist(Numbers, Sum) :- sum_list_(Numbers, 0, Sum).

sum_list_(List, Sum0, Sum) :-
    (   nonvar(List), List = [Number|Numbers]
    ->  Sum1 is Sum0 + Number,
        sum_list_(Numbers, Sum1, Sum)
    ;   List == []
    ->  Sum = Sum0
    ;   no_rule(sum_list(List, Sum0, Sum))
    ).

max_list(List, Max) :-
    (   nonvar(List), List = [Number|Numbers]
    ->  max_list_(Numbers, Number, Max)
    ;   List \== [],
        no_rule(max_list(List, Max))
    ).

max_list_(List, Max0, Max) :-
    (   nonvar(List), List = [Number|Numbers]
    ->  Max1 is max(Max0, Number),
        max_list_(Numbers, Max1, Max)
    ;   List == []
    ->  Max = Max0
    ;   no_rule(max_list(List, Max0, Max))
    ).

min_list(List, Min) :-
    (   nonvar(List), List = [Number|Numbers]
    ->  min_list_(Numbers, Number, Min)
    ;   List \== [],
        no_rule(min_list(List, Min))
    ).

min_list_(List, Min0, Min) :-
    (   nonvar(List), List = [Number|Numbers]
    ->  Min1 is min(Min0, Number),
        min_list_(Numbers, Min1, Min)
    ;   List == []
    ->  Min = Min0
    ;   no_rule(min_list(List, Min0, Min))
    ).

% Each of the rest works on the elements that there are, and then looks at what ends them.

max_member(Max, List) :-
    elements(List, Elements, End),
    (   End == []
    ->  'standard:max_member'(Max, List)
    ;   'standard:max_member'(Best, Elements)
    ->  no_rule(max_member_(End, Best, Max))
    ;   no_rule(max_member(Max, End))
    ).

min_member(Min, List) :-
    elements(List, Elements, End),
    (   End == []
    ->  'standard:min_member'(Min, List)
    ;   'standard:min_member'(Best, Elements)
    ->  no_rule(min_member_(End, Best, Min))
    ;   no_rule(min_member(Min, End))
    ).

max_member(AtMost, Max, List) :-
    elements(List, Elements, End),
    (   End == []
    ->  'standard:max_member'(AtMost, Max, List)
    ;   'standard:max_member'(AtMost, Best, Elements)
    ->  no_rule(max_member_(End, AtMost, Best, Max))
    ;   no_rule(max_member(AtMost, Max, End))
    ).

min_member(AtMost, Min, List) :-
    elements(List, Elements, End),
    (   End == []
    ->  'standard:min_member'(AtMost, Min, List)
    ;   'standard:min_member'(AtMost, Best, Elements)
    ->  no_rule(min_member_(End, AtMost, Best, Min))
    ;   no_rule(min_member(AtMost, Min, End))
    ).

intersection(List1, List2, Common) :-
    (   is_list(List1), is_list(List2)
    ->  'standard:intersection'(List1, List2, Common)
    ;   split_by(List2, List1, Common, _, intersection(_, List2, _))
    ).

subtract(List1, List2, Rest) :-
    (   is_list(List1), is_list(List2)
    ->  'standard:subtract'(List1, List2, Rest)
    ;   split_by(List2, List1, _, Rest, subtract(_, List2, _))
    ).

union(List1, List2, Union) :-
    (   is_list(List1), is_list(List2)
    ->  'standard:union'(List1, List2, Union)
    ;   split_by(List2, List1, _, Absent, union(_, List2, _)),
        append(Absent, List2, Union)
    ).

subset(Part, List) :-
    (   is_list(Part), is_list(List)
    ->  'standard:subset'(Part, List)
    ;   split_by(List, Part, _, [], subset(_, List))
    ).

% If List ends badly, Call is reported with that end as its first argument.
split_by(Members, List, Present, Absent, Call) :-
    elements(List, Elements, End),
    partition(is_in(Members), Elements, Present, Absent),
    (   End == []
    ->  true
    ;   arg(1, Call, End),
        no_rule(Call)
    ).

is_in(List, Element) :- memberchk(Element, List).

elements(List, Elements, End) :-
    '$skip_list'(List, Length, End),
    (   End == []
    ->  Elements = List
    ;   length(Elements, Length),
        append(Elements, _, List)
    ).
