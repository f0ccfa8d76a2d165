% Sound disequality.

:- module(dif, [dif/2, '$remaining_dif'/3]).

%! dif(?X, ?Y): X and Y are different, and may never become identical.
dif(X, Y) :-
    (   atomic(X), atomic(Y)
    ->  X \== Y
    ;   unifiable(X, Y, Unifier)
    ->  Unifier \== [],
        '$unifier_blockers'(Unifier, Variables, Decision),
        (   Decision == none
        ->  remaining(Unifier, X, Goal)
        ;   Goal = differ(Decision, X, Y)
        ),
        '$suspend'(Variables, dif:Goal)
    ;   true
    ).

% The terms are kept to be shown.
differ(different, _, _).

'$remaining_dif'(X, Y, Goal) :-
    (   unifiable(X, Y, Unifier)
    ->  remaining(Unifier, X, Goal)
    ;   Goal = dif(X, Y)
    ).

% What is already identical need not be compared again. Two variables keep the sides that they
% were written on, whichever of them unification would bind.
remaining([X = Y], Left, Goal) :-
    !,
    (   var(Y), term_variables(Left, Variables), \+ ( member(Variable, Variables), Variable == X )
    ->  Goal = dif(Y, X)
    ;   Goal = dif(X, Y)
    ).
remaining(Unifier, _, dif(Xs, Ys)) :- '$unifier_sides'(Unifier, Xs, Ys).
