% Sets of integers as terms, for programs that work with domains. A program should take one apart
% only with these predicates. It is fdset(Intervals), with each Low-High, in order and apart.
%
%   ?- list_to_fdset([3,1,2,7], Set), fdset_to_range(Set, Domain).
%   Domain = 1..3\/7.

:- module('$clpfd_sets', [
    (in_set)/2, fd_set/2, is_fdset/1, empty_fdset/1, fdset_parts/4, empty_interval/2,
    fdset_interval/3, fdset_singleton/2, fdset_min/2, fdset_max/2, fdset_size/2, list_to_fdset/2,
    fdset_to_list/2, range_to_fdset/2, fdset_to_range/2, fdset_add_element/3, fdset_del_element/3,
    fdset_disjoint/2, fdset_intersect/2, fdset_intersection/3, fdset_member/2, fdset_eq/2,
    fdset_subset/2, fdset_subtract/3, fdset_union/3, fdset_union/2, fdset_complement/2
]).

:- needs(clpfd).

:- op(700, xfx, [in_set]).
:- op(450, xfx, [..]).

%! in_set(?Variable, +Set): Variable is in the FD set.
Variable in_set Set :-
    fdset_to_range(Set, Domain),
    '$fd_in'([Variable], Domain).

%! fd_set(?Variable, -Set): Set is the FD set of the values that Variable may still take.
fd_set(Variable, Set) :-
    '$fd_domain'(Variable, Domain),
    range_to_fdset(Domain, Set).

%! range_to_fdset(+Domain, -Set): Set is the FD set of a domain as in/2 takes it.
range_to_fdset(Domain, fdset(Intervals)) :- '$fd_intervals'(Domain, Intervals).

%! fdset_to_range(+Set, -Domain): Domain is the FD set as in/2 takes it.
fdset_to_range(Set, Domain) :-
    intervals_of(Set, Intervals),
    intervals_domain(Intervals, Domain).

intervals_domain([], 1..0).
intervals_domain([First|Others], Domain) :-
    interval_domain(First, Start),
    foldl(add_interval, Others, Start, Domain).

add_interval(Interval, Domain, Domain \/ Part) :- interval_domain(Interval, Part).

interval_domain(Low-High, Domain) :- ( Low == High -> Domain = Low ; Domain = Low..High ).

intervals_of(Set, Intervals) :-
    must_be(nonvar, Set),
    (   Set = fdset(List), is_list(List)
    ->  Intervals = List
    ;   type_error(fdset, Set)
    ).

%! is_fdset(@Term): Term is an FD set.
is_fdset(Term) :-
    ground(Term),
    catch(( fdset_to_range(Term, Domain), range_to_fdset(Domain, Term) ),
          error(Formal, Context),
          ( Formal = resource_error(_), throw(error(Formal, Context)) )).

%! empty_fdset(?Set): Set is the FD set with no members.
empty_fdset(fdset([])).

%! fdset_parts(?Set, ?Low, ?High, ?Rest): Low..High is the first interval of the FD set, and Rest the others.
fdset_parts(Set, Low, High, Rest) :-
    (   nonvar(Set)
    ->  intervals_of(Set, [Low-High|Others]),
        Rest = fdset(Others)
    ;   intervals_of(Rest, Others),
        fdset_interval(First, Low, High),
        fdset_union(First, Rest, fdset([Low-High|Others])),
        Set = fdset([Low-High|Others])
    ).

%! empty_interval(+Low, +High): No integer is in Low..High.
empty_interval(Low, High) :-
    (   ( Low == sup ; High == inf )
    ->  true
    ;   range_to_fdset(Low..High, fdset([]))
    ).

%! fdset_interval(?Set, ?Low, ?High): The FD set is the interval Low..High, which is not empty.
fdset_interval(Set, Low, High) :-
    (   nonvar(Set)
    ->  intervals_of(Set, [Low-High])
    ;   \+ empty_interval(Low, High),
        Set = fdset([Low-High])
    ).

%! fdset_singleton(?Set, ?Member): The FD set has just this member.
fdset_singleton(Set, Member) :- fdset_interval(Set, Member, Member).

%! fdset_min(+Set, -Least): Least is the least member of the FD set, or `inf`.
fdset_min(Set, Least) :- intervals_of(Set, [Least-_|_]).

%! fdset_max(+Set, -Greatest): Greatest is the greatest member of the FD set, or `sup`.
fdset_max(Set, Greatest) :-
    intervals_of(Set, Intervals),
    last(Intervals, _-Greatest).

%! fdset_size(+Set, -Size): The FD set has Size members, or `sup`.
fdset_size(Set, Size) :-
    intervals_of(Set, Intervals),
    (   are_finite(Intervals)
    ->  foldl(add_size, Intervals, 0, Size)
    ;   Size = sup
    ).

are_finite(Intervals) :- \+ memberchk(inf-_, Intervals), \+ memberchk(_-sup, Intervals).

add_size(Low-High, Size0, Size) :- Size is Size0 + High - Low + 1.

%! list_to_fdset(+Integers, -Set): Set is the FD set of the integers in a list.
list_to_fdset(Integers, Set) :-
    must_be(list(integer), Integers),
    foldl(add_domain, Integers, 1..0, Domain),
    range_to_fdset(Domain, Set).

add_domain(Part, Domain, Domain \/ Part).

%! fdset_to_list(+Set, -Integers): Integers are the members of a finite FD set, in order.
fdset_to_list(Set, Integers) :-
    intervals_of(Set, Intervals),
    are_finite(Intervals),
    findall(Member, fdset_member(Member, Set), Integers).

%! fdset_member(?Integer, +Set): Integer is a member of the FD set, which must be finite to list them.
fdset_member(Integer, Set) :-
    intervals_of(Set, Intervals),
    (   nonvar(Integer)
    ->  Integer in_set Set
    ;   are_finite(Intervals)
    ->  member(Low-High, Intervals),
        between(Low, High, Integer)
    ;   instantiation_error(Integer)
    ).

%! fdset_union(+Sets, -Union): Union is the union of a list of FD sets.
fdset_union(Sets, Union) :-
    must_be(list, Sets),
    maplist(fdset_to_range, Sets, Domains),
    foldl(add_domain, Domains, 1..0, Domain),
    range_to_fdset(Domain, Union).

%! fdset_union(+Set1, +Set2, -Union): Union is the union of two FD sets.
fdset_union(Set1, Set2, Union) :- fdset_union([Set1, Set2], Union).

%! fdset_complement(+Set, -Others): Others is the FD set of all integers that are not in Set.
fdset_complement(Set, Others) :-
    fdset_to_range(Set, Domain),
    range_to_fdset(\Domain, Others).

%! fdset_subtract(+Set1, +Set2, -Difference): Difference is the FD set of what is in Set1 and not in Set2.
fdset_subtract(Set1, Set2, Difference) :-
    fdset_to_range(Set1, Domain1),
    fdset_to_range(Set2, Domain2),
    range_to_fdset(\(\Domain1 \/ Domain2), Difference).

%! fdset_intersection(+Set1, +Set2, -Common): Common is the intersection of two FD sets.
fdset_intersection(Set1, Set2, Common) :-
    fdset_complement(Set2, Others),
    fdset_subtract(Set1, Others, Common).

%! fdset_add_element(+Set0, +Integer, -Set): Set is the FD set Set0 with Integer.
fdset_add_element(Set0, Integer, Set) :-
    list_to_fdset([Integer], One),
    fdset_union(Set0, One, Set).

%! fdset_del_element(+Set0, +Integer, -Set): Set is the FD set Set0 without Integer.
fdset_del_element(Set0, Integer, Set) :-
    list_to_fdset([Integer], One),
    fdset_subtract(Set0, One, Set).

%! fdset_disjoint(+Set1, +Set2): The FD sets have no member in common.
fdset_disjoint(Set1, Set2) :- fdset_intersection(Set1, Set2, fdset([])).

%! fdset_intersect(+Set1, +Set2): The FD sets have a member in common.
fdset_intersect(Set1, Set2) :- \+ fdset_disjoint(Set1, Set2).

%! fdset_subset(+Set1, +Set2): Each member of the FD set Set1 is in Set2.
fdset_subset(Set1, Set2) :- fdset_subtract(Set1, Set2, fdset([])).

%! fdset_eq(+Set1, +Set2): The FD sets have the same members.
fdset_eq(Set1, Set2) :-
    intervals_of(Set1, Intervals),
    intervals_of(Set2, Intervals).
