% Goals that wait for any of several variables: what dif/2, when/2 and `:- block` are made of.
%
% Each variable's attribute lists its suspensions, newest first. A suspension is
% waiting(Woken, Variables, Goal), shared by all of its variables. Binding one of them wakes it once,
% and joining one to another attributed variable may; the goal then suspends afresh if it must.

:- module('$suspensions', [
    '$suspend'/2, '$suspend_unseen'/3, '$suspensions_of'/2, '$waiting_goal'/2, '$end_suspension'/1
]).

% Waits for the variables of Term. Goal must have its module, and is what copy_term/3 shows.
'$suspend'(Term, Goal) :-
    term_variables(Term, Variables),
    attach(Variables, waiting(_, Variables, Goal)).

% The same for a goal that is not shown, and distinct variables.
'$suspend_unseen'(Variables, Goal, Suspension) :-
    Suspension = waiting(_, [unseen|Variables], Goal),
    attach(Variables, Suspension).

% Some of them may have been woken.
'$suspensions_of'(Variable, Suspensions) :-
    (   get_attr(Variable, '$suspensions', Known)
    ->  Suspensions = Known
    ;   Suspensions = []
    ).

'$waiting_goal'(waiting(Woken, _, Goal), Goal) :- var(Woken).

'$end_suspension'(waiting(true, Variables, _)) :- detach(Variables).

attach([], _).
attach([Variable|Variables], Suspension) :-
    (   get_attr(Variable, '$suspensions', Earlier)
    ->  put_attr(Variable, '$suspensions', [Suspension|Earlier])
    ;   put_attr(Variable, '$suspensions', [Suspension])
    ),
    attach(Variables, Suspension).

% Joining two variables matters only to the goals that wait for both, and either list has those. So
% a long list changes hands unwoken, and joining many variables one by one stays linear.
attr_unify_hook(Suspensions, Value) :-
    (   var(Value), Suspensions = [_, _, _, _, _, _, _, _|Excess],
        '$suspensions_of'(Value, Others), is_longer(Excess, Others)
    ->  put_attr(Value, '$suspensions', Suspensions),
        wake(Others)
    ;   wake(Suspensions)
    ).

is_longer([_|Rest], List) :-
    (   List = [_|Others]
    ->  is_longer(Rest, Others)
    ;   true
    ).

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
