% Finding and counting the parts of a term. The names with `term` unify, and those with `var` compare.

:- module(occurs, [
    sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
    occurrences_of_term/3, occurrences_of_var/3, sub_term_shared_variables/3
]).

:- follows_dialect.

%! sub_term(?Sub, @Term): Sub is Term or a part of it, depth first from the left.
sub_term(Term, Term).
sub_term(Sub, Term) :-
    compound(Term),
    functor(Term, _, Arity),
    between(1, Arity, Position),
    arg(Position, Term, Argument),
    sub_term(Sub, Argument).

%! sub_var(@Sub, @Term): The same as contains_var/2.
sub_var(Sub, Term) :- contains_var(Sub, Term).

%! contains_term(?Sub, ?Term): Unifies Sub with the first part of Term that it can.
contains_term(Sub, Term) :- sub_term(Sub, Term), !.

%! contains_var(@Sub, @Term): Some part of Term is identical to Sub.
contains_var(Sub, Term) :- identical_part(Sub, Term), !.

identical_part(Sub, Term) :-
    sub_term(Part, Term),
    Part == Sub.

%! free_of_term(@Sub, @Term): No part of Term unifies with Sub.
free_of_term(Sub, Term) :- \+ sub_term(Sub, Term).

%! free_of_var(@Sub, @Term): No part of Term is identical to Sub.
free_of_var(Sub, Term) :- \+ identical_part(Sub, Term).

%! occurrences_of_term(@Sub, @Term, ?Count): So many parts of Term unify with Sub.
occurrences_of_term(Sub, Term, Count) :- aggregate_all(count, sub_term(Sub, Term), Count).

%! occurrences_of_var(@Sub, @Term, ?Count): So many parts of Term are identical to Sub.
occurrences_of_var(Sub, Term, Count) :- aggregate_all(count, identical_part(Sub, Term), Count).

%! sub_term_shared_variables(@Sub, @Term, -Variables): The variables of Sub, a part of Term, that also occur outside it.
sub_term_shared_variables(Sub, Term, Variables) :-
    term_variables(Sub, Own),
    include(occurs_outside(Sub, Term), Own, Shared),
    sort(Shared, Variables).

occurs_outside(Sub, Term, Variable) :-
    occurrences_of_var(Variable, Sub, Inside),
    occurrences_of_var(Variable, Term, Everywhere),
    Everywhere > Inside.
