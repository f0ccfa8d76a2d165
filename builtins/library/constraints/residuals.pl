% The goals that stand for the attributes of variables. A module describes its own attribute with
% attribute_goals//1; without that, the goal is a put_attr/3.

:- module('$residuals', [copy_term/3, frozen/2, '$shown_goal'/2]).

%! copy_term(+Term, -Copy, -Goals): Copy has no attributes, and calling Goals would restore them.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   findall(Plain, plain_copy(Term, Variables, Plain), [Copy-Goals])
    ).

% Runs inside findall/3, since attribute_goals//1 may change attributes as it goes.
plain_copy(Term, Variables, Plain) :-
    variables_goals(Variables, Goals, []),
    copy_term_nat(Term-Goals, Plain).

%! frozen(@Term, -Goal): Goal is the conjunction of the goals that wait on Term, or `true`.
frozen(Term, Goal) :-
    term_attvars(Term, Variables),
    variables_goals(Variables, Goals, []),
    conjunction(Goals, Goal).

conjunction([], true).
conjunction([Goal|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = Goal
    ;   Conjunction = (Goal, Others),
        conjunction(Goals, Others)
    ).

variables_goals([]) --> [].
variables_goals([Variable|Variables]) -->
    (   { get_attrs(Variable, Attributes) }
    ->  attributes_goals(Attributes, Variable)
    ;   []
    ),
    variables_goals(Variables).

attributes_goals([], _) --> [].
attributes_goals(att(Module, Value, More), Variable) -->
    (   { '$definition'(Module, attribute_goals(_, _, _), Module, _) },
        Module:attribute_goals(Variable)
    ->  []
    ;   [put_attr(Variable, Module, Value)]
    ),
    attributes_goals(More, Variable).

% A goal as a user would type it: without its module, if it means the same in `user`.
'$shown_goal'(Qualified, Shown) :-
    strip_module(Qualified, Module, Goal),
    (   Module == when, Goal = try(_, Condition, Delayed)
    ->  '$shown_goal'(Delayed, Inner),
        Shown = when(Condition, Inner)
    ;   Module == '$tracer', Goal = traced(Inner)
    ->  '$shown_goal'(Inner, Shown)
    ;   Module == dif, Goal = differ(_, X, Y)
    ->  '$remaining_dif'(X, Y, Remaining),
        '$shown_goal'(dif:Remaining, Shown)
    ;   (   Module == user
        ;   '$definition'(Module, Goal, Home, _), '$definition'(user, Goal, Home, [])
        )
    ->  Shown = Goal
    ;   Shown = Module:Goal
    ).
