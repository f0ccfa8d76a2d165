% SWI-Prolog evaluates the expression of max/1 as each solution is found, so an error comes from the
% first solution that has one, and not from the first group.

:- module('$swi_aggregate', [aggregate/3, aggregate/4, aggregate_all/4]).

:- meta_predicate aggregate(?, ^, -), aggregate(?, ?, ^, -), aggregate_all(?, ?, 0, -).

aggregate(Spec0, Goal0, Result) :-
    evaluating(Spec0, Goal0, Spec, Goal),
    'standard:aggregate'(Spec, Goal, Result).

aggregate(Spec0, Key, Goal0, Result) :-
    evaluating(Spec0, Goal0, Spec, Goal),
    'standard:aggregate'(Spec, Key, Goal, Result).

aggregate_all(Spec0, Key, Goal0, Result) :-
    evaluating(Spec0, Goal0, Spec, Goal),
    'standard:aggregate_all'(Spec, Key, Goal, Result).

evaluating(Spec0, Goal0, Spec, Goal) :-
    (   nonvar(Spec0), Spec0 = max(Expression)
    ->  Spec = max(Value),
        followed_by(Goal0, Value is Expression, Both),
        Goal = Expression^Both
    ;   Spec = Spec0,
        Goal = Goal0
    ).

followed_by(Quantified, Next, Goal) :-
    strip_module(Quantified, Module, Plain),
    (   nonvar(Plain), Plain = Variables^Inner
    ->  Goal = Variables^Both,
        followed_by(Module:Inner, Next, Both)
    ;   Goal = Module:(Plain, Next)
    ).
