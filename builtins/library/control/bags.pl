% All solutions, grouped by the free variables of the goal.

:- module('$bags', [bagof/3, setof/3, (^)/2, findall/4]).

:- follows_dialect.

:- meta_predicate bagof(?, ^, -), setof(?, ^, -), ^(?, 0), findall(?, 0, -, ?).

%! bagof(?Template, :Goal, -Bag): Bag is the solutions for each binding of Goal's free variables.
bagof(Template, Goal, Bag) :-
    check_result(Bag, bagof/3),
    bag(Template, Goal, Bag).

%! setof(?Template, :Goal, -Set): As bagof/3, but sorted and without duplicates.
setof(Template, Goal, Set) :-
    check_result(Set, setof/3),
    bag(Template, Goal, Bag),
    sort(Bag, Set).

%! ^(?Variables, :Goal): Calls Goal; in bagof/3 and setof/3, Variables do not count as free.
_ ^ Goal :- call(Goal).

%! findall(?Template, :Goal, -List, ?Tail): As findall/3, but the list ends in Tail.
findall(Template, Goal, List, Tail) :-
    findall(Template, Goal, Solutions),
    append(Solutions, Tail, List).

check_result(Result, Indicator) :-
    (   ( var(Result) ; is_of_type(list_or_partial_list, Result) )
    ->  true
    ;   reject_bag(Result, Indicator)
    ).

reject_bag(Result, Indicator) :- '$reject_bag'(Result, Indicator).

bag(Template, Quantified, Bag) :-
    strip_quantifiers(Quantified, user, Template, Bound, Goal),
    free_variables(Bound, Goal, Free),
    (   Free == []
    ->  findall(Template, Goal, Solutions),
        Solutions \== [],
        Bag = Solutions
    ;   Witness =.. [v|Free],
        findall(Witness-Template, Goal, Pairs),
        share_variables(Pairs, _),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, [Group|Groups]),
        one_group(Groups, Group, Witness-Bag)
    ).

strip_quantifiers(Term, Module0, Bound0, Bound, Goal) :-
    strip_module(Module0:Term, Module, Plain),
    (   nonvar(Plain), Plain = Variables^Inner
    ->  strip_quantifiers(Inner, Module, Bound0-Variables, Bound, Goal)
    ;   Bound = Bound0,
        Goal = Module:Plain
    ).

free_variables(Bound, Goal, Free) :-
    term_variables(Bound, Variables),
    term_variables(Variables-Goal, All),
    starts_with(Variables, All, Free).

starts_with([], Rest, Rest).
starts_with([Variable|Variables], [Variable|List], Rest) :- starts_with(Variables, List, Rest).

% The nth variable of every witness becomes the same variable. Witnesses that were variants are then
% identical, and sorting brings them together.
share_variables([], _).
share_variables([Witness-_|Pairs], Shared) :-
    term_variables(Witness, Variables),
    starts_with(Variables, Shared, _),
    share_variables(Pairs, Shared).

one_group(_, Group, Group).
one_group([Next|Groups], _, Group) :- one_group(Groups, Next, Group).
