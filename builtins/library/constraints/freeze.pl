% Goals that wait for a variable to be bound. The attribute is a goal, or both(Earlier, Later).

:- module(freeze, [freeze/2]).

:- meta_predicate freeze(?, 0).

%! freeze(?Variable, :Goal): Calls Goal as soon as Variable is bound.
freeze(Variable, Goal) :-
    (   nonvar(Variable)
    ->  call(Goal)
    ;   strip_module(Goal, Module, Plain),
        add_goals(Variable, Module:Plain)
    ).

add_goals(Variable, Goals) :-
    (   get_attr(Variable, freeze, Earlier)
    ->  put_attr(Variable, freeze, both(Earlier, Goals))
    ;   put_attr(Variable, freeze, Goals)
    ).

attr_unify_hook(Goals, Value) :-
    (   var(Value)
    ->  add_goals(Value, Goals)
    ;   thaw(Goals)
    ).

thaw(both(Earlier, Later)) :- thaw(Earlier), thaw(Later).
thaw(Module:Goal) :- call(Module:Goal).

attribute_goals(Variable) -->
    { get_attr(Variable, freeze, Goals) },
    residuals(Goals, Variable).

residuals(both(Earlier, Later), Variable) -->
    residuals(Earlier, Variable),
    residuals(Later, Variable).
residuals(Module:Goal, Variable) -->
    { '$shown_goal'(Module:Goal, Shown) },
    [freeze(Variable, Shown)].
