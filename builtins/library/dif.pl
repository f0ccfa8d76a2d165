% Sound disequality.

:- module(dif, [dif/2, '$unifier_variables'/2]).

%! dif(?X, ?Y): X and Y are different, and may never become identical.
dif(X, Y) :-
    (   atomic(X), atomic(Y)
    ->  X \== Y
    ;   unifiable(X, Y, Unifier)
    ->  Unifier \== [],
        '$unifier_variables'(Unifier, Variables),
        remaining(Unifier, X, Goal),
        '$suspend'(Variables, dif:Goal)
    ;   true
    ).

% What is already identical need not be compared again. Two variables keep the sides that they
% were written on, whichever of them unification would bind.
remaining([X = Y], Left, Goal) :-
    !,
    (   var(Y), term_variables(Left, Variables), \+ ( member(Variable, Variables), Variable == X )
    ->  Goal = dif(Y, X)
    ;   Goal = dif(X, Y)
    ).
remaining(Unifier, _, dif(Xs, Ys)) :- sides(Unifier, [], Xs, [], Ys).

sides([], Xs, Xs, Ys, Ys).
sides([X = Y|Unifier], Xs0, Xs, Ys0, Ys) :- sides(Unifier, [X|Xs0], Xs, [Y|Ys0], Ys).

% Until one of these variables is bound, the terms can become neither identical nor ununifiable.
'$unifier_variables'([], []).
'$unifier_variables'([X = Y|Unifier], [X|Variables]) :-
    (   var(Y)
    ->  Variables = [Y|Others]
    ;   Variables = Others
    ),
    '$unifier_variables'(Unifier, Others).
