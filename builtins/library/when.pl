% Goals that wait for a condition.

:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%! when(+Condition, :Goal): Calls Goal once nonvar/1, ground/1 or ?=/2 tests, joined by , or ; hold.
when(Condition, Goal) :-
    check_condition(Condition),
    (   blockers(Condition, Variables, [])
    ->  '$suspend'(Variables, when:when(Condition, Goal))
    ;   call(Goal)
    ).

check_condition(Condition) :- var(Condition), !, throw(error(instantiation_error, when/2)).
check_condition(nonvar(_)) :- !.
check_condition(ground(_)) :- !.
check_condition(?=(_, _)) :- !.
check_condition((Left, Right)) :- !, check_condition(Left), check_condition(Right).
check_condition((Left ; Right)) :- !, check_condition(Left), check_condition(Right).
check_condition(Condition) :- throw(error(domain_error(when_condition, Condition), when/2)).

% Variables of which one must be bound before the condition can hold. Fails if it holds now.
blockers(nonvar(Term)) --> { var(Term) }, [Term].
blockers(ground(Term)) --> { term_variables(Term, [First|_]) }, [First].
blockers(?=(X, Y)) -->
    { unifiable(X, Y, Unifier), Unifier \== [], '$unifier_variables'(Unifier, Variables) },
    [Variables].
blockers((Left, Right)) -->
    (   blockers(Left)
    ->  []
    ;   blockers(Right)
    ).
blockers((Left ; Right)) --> blockers(Left), blockers(Right).
