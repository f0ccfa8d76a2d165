% Waiting until two terms are identical or cannot unify: what dif/2 and when/2 with ?=/2 share.
%
% A short unifier is simply worked out again when one of its variables is bound. For a long one that
% would be quadratic, so each of its equations waits alone, and only the one that is woken is solved
% again. No two waiting equations have the same variable on the left, so together they always have a
% solution. The terms are identical when none is left.
%
% The equations share a variable, the decision. Until it is bound to `identical` or `different`, its
% attribute is open(Count, Suspensions): how many equations wait, and a list that has them all.

:- module('$equations', ['$unifier_blockers'/3, '$unifier_sides'/3]).

% '$unifier_blockers'(+Unifier, -Variables, -Decision): until one of Variables is bound, the terms can
% become neither identical nor ununifiable. Decision is `none`, or else it is the one variable.
'$unifier_blockers'(Unifier, Variables, Decision) :-
    (   Unifier = [_, _, _, _, _, _, _, _, _|_]
    ->  Variables = [Decision],
        await_afresh(Unifier, Decision)
    ;   Decision = none,
        variables(Unifier, Variables)
    ).

variables([], []).
variables([X = Y|Unifier], [X|Variables]) :-
    (   var(Y)
    ->  Variables = [Y|Others]
    ;   Variables = Others
    ),
    variables(Unifier, Others).

% '$unifier_sides'(+Unifier, -Lefts, -Rights): in the order in which the terms have them.
'$unifier_sides'(Unifier, Lefts, Rights) :- sides(Unifier, [], Lefts, [], Rights).

sides([], Xs, Xs, Ys, Ys).
sides([X = Y|Unifier], Xs0, Xs, Ys0, Ys) :- sides(Unifier, [X|Xs0], Xs, [Y|Ys0], Ys).

% Variables get their attributes in the order of the terms, so that the first stays the oldest, and
% joining the others to it makes no chain.
await_afresh(Unifier, Decision) :-
    reverse(Unifier, Equations),
    await_all(Equations, Decision, 0, []).

await_all([], Decision, Count, Suspensions) :-
    (   Count =:= 0
    ->  decide(Decision, identical, [])
    ;   put_attr(Decision, '$equations', open(Count, Suspensions))
    ).
await_all([Equation|Equations], Decision, Count0, Suspensions) :-
    await(Equation, Decision, Suspension),
    Count is Count0 + 1,
    await_all(Equations, Decision, Count, [Suspension|Suspensions]).

await(X = Y, Decision, Suspension) :-
    variables([X = Y], Variables),
    '$suspend_unseen'(Variables, '$equations':revise(X, Y, Decision), Suspension).

revise(X, Y, Decision) :-
    get_attr(Decision, '$equations', open(Count, Suspensions)),
    Others is Count - 1,
    replace(X, Y, [], Decision, Count, Others, Suspensions).

% Steps bounds the search for equations with the same left side. When it runs out, the search has
% cost as much as solving all equations afresh.
replace(X, Y, Equations0, Decision, Steps, Count, Suspensions) :-
    (   unifiable(X, Y, Unifier)
    ->  append(Unifier, Equations0, Equations),
        add(Equations, Decision, Steps, Count, Suspensions)
    ;   decide(Decision, different, Suspensions)
    ).

add([], Decision, _, Count, Suspensions) :- await_all([], Decision, Count, Suspensions).
add([X = Y|Equations], Decision, Steps0, Count0, Suspensions) :-
    '$suspensions_of'(X, Waiting),
    (   right_side(Waiting, X, Decision, Steps0, Steps, Found)
    ->  (   Found = known(Other)
        ->  replace(Y, Other, Equations, Decision, Steps, Count0, Suspensions)
        ;   await(X = Y, Decision, Suspension),
            Count is Count0 + 1,
            add(Equations, Decision, Steps, Count, [Suspension|Suspensions])
        )
    ;   solve_afresh([X = Y|Equations], Decision, Suspensions)
    ).

right_side([], _, _, Steps, Steps, unknown).
right_side([Suspension|Waiting], X, Decision, Steps0, Steps, Found) :-
    Steps0 > 0,
    Steps1 is Steps0 - 1,
    (   '$waiting_goal'(Suspension, '$equations':revise(Left, Right, Its)),
        Its == Decision, Left == X
    ->  Steps = Steps1,
        Found = known(Right)
    ;   right_side(Waiting, X, Decision, Steps1, Steps, Found)
    ).

solve_afresh(Unplaced, Decision, Suspensions) :-
    withdraw(Suspensions, Unplaced, Equations),
    '$unifier_sides'(Equations, Lefts, Rights),
    (   unifiable(Lefts, Rights, Unifier)
    ->  await_afresh(Unifier, Decision)
    ;   decide(Decision, different, [])
    ).

withdraw([], Equations, Equations).
withdraw([Suspension|Suspensions], Equations0, Equations) :-
    (   '$waiting_goal'(Suspension, _:revise(X, Y, _))
    ->  '$end_suspension'(Suspension),
        withdraw(Suspensions, [X = Y|Equations0], Equations)
    ;   withdraw(Suspensions, Equations0, Equations)
    ).

decide(Decision, Outcome, Suspensions) :-
    withdraw(Suspensions, [], _),
    del_attr(Decision, '$equations'),
    Decision = Outcome.

attr_unify_hook(_, _).

attribute_goals(_) --> [].
