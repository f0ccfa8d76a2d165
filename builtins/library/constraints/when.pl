% Goals that wait for a condition.

:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%! when(+Condition, :Goal): Calls Goal once nonvar/1, ground/1 or ?=/2 tests, joined by , or ; hold.
when(Condition, Goal) :-
    initial_tests(Condition, Tests),
    try(Tests, Condition, Goal).

% Tests is what is left to check of Condition, which is kept to be shown.
try(Tests0, Condition, Goal) :-
    (   blockers(Tests0, Tests, Variables, [])
    ->  '$suspend'(Variables, when:try(Tests, Condition, Goal))
    ;   call(Goal)
    ).

initial_tests(Condition, Tests) :-
    (   var(Condition)
    ->  throw(error(instantiation_error, when/2))
    ;   tests(Condition, Tests)
    ->  true
    ;   throw(error(domain_error(when_condition, Condition), when/2))
    ).

tests(nonvar(Term), nonvar(Term)).
tests(ground(Term), each_ground([Term])).
tests(?=(X, Y), ?=(X, Y)).
tests((A, B), (TestsA, TestsB)) :- initial_tests(A, TestsA), initial_tests(B, TestsB).
tests((A ; B), (TestsA ; TestsB)) :- initial_tests(A, TestsA), initial_tests(B, TestsB).

% blockers(+Tests0, -Tests)// lists variables of which one must be bound before the tests can hold,
% and fails if they hold now. Dropping what has held keeps a long wait for a large term linear.
blockers(nonvar(Term), nonvar(Term)) --> { var(Term) }, [Term].
blockers(each_ground([Term|Terms]), Tests) -->
    (   { ground(Term) }
    ->  blockers(each_ground(Terms), Tests)
    ;   { term_variables(Term, Pending, Terms), Pending = [First|_], Tests = each_ground(Pending) },
        [First]
    ).
blockers(?=(X, Y), Test) -->
    {   unifiable(X, Y, Unifier),
        Unifier \== [],
        '$unifier_blockers'(Unifier, Variables, Decision),
        ( Decision == none -> Test = ?=(X, Y) ; Test = nonvar(Decision) )
    },
    [Variables].
blockers(((First, Second), Third), Tests) --> !, blockers((First, (Second, Third)), Tests).
blockers((Left0, Right), Tests) -->
    (   blockers(Left0, Left)
    ->  { Tests = (Left, Right) }
    ;   blockers(Right, Tests)
    ).
blockers((Left0 ; Right0), (Left ; Right)) --> blockers(Left0, Left), blockers(Right0, Right).
