% Goals that wait for any of several variables: what dif/2, when/2 and `:- block` are made of.
%
% Each variable's attribute lists its suspensions, newest first. A suspension is
% waiting(Woken, Variables, Goal), shared by all of its variables. Binding one of them, even to
% another attributed variable, wakes it once; the goal then suspends afresh if it must.

:- module('$suspensions', ['$suspend'/2]).

% Waits for the variables of Term. Goal must have its module, and is what copy_term/3 shows.
'$suspend'(Term, Goal) :-
    term_variables(Term, Variables),
    attach(Variables, waiting(_, Variables, Goal)).

attach([], _).
attach([Variable|Variables], Suspension) :-
    (   get_attr(Variable, '$suspensions', Earlier)
    ->  put_attr(Variable, '$suspensions', [Suspension|Earlier])
    ;   put_attr(Variable, '$suspensions', [Suspension])
    ),
    attach(Variables, Suspension).

attr_unify_hook(Suspensions, _) :- wake(Suspensions).

wake([]).
wake([waiting(Woken, Variables, Goal)|Earlier]) :-
    wake(Earlier),
    (   var(Woken)
    ->  Woken = true,
        detach(Variables),
        call(Goal)
    ;   true
    ).

% Dropping the woken suspensions at the front costs constant time on average, and takes the
% attribute away with the last of them.
detach([]).
detach([Variable|Variables]) :-
    (   var(Variable), get_attr(Variable, '$suspensions', Suspensions)
    ->  keep_from_first_waiting(Suspensions, Variable)
    ;   true
    ),
    detach(Variables).

keep_from_first_waiting([], Variable) :- del_attr(Variable, '$suspensions').
keep_from_first_waiting([Suspension|Earlier], Variable) :-
    (   arg(1, Suspension, Woken), var(Woken)
    ->  put_attr(Variable, '$suspensions', [Suspension|Earlier])
    ;   keep_from_first_waiting(Earlier, Variable)
    ).

attribute_goals(Variable) -->
    { get_attr(Variable, '$suspensions', Suspensions) },
    residuals(Suspensions, Variable).

% Only the first of a suspension's variables shows it.
residuals([], _) --> [].
residuals([waiting(Woken, [First|_], Goal)|Earlier], Variable) -->
    residuals(Earlier, Variable),
    (   { var(Woken), First == Variable }
    ->  { '$shown_goal'(Goal, Shown) },
        [Shown]
    ;   []
    ).
