% Everyday relations on the structure of terms.

:- module('$terms', [
    compound_name_arity/3, compound_name_arguments/3, variant/2, subsumes_chk/2,
    sub_term/2, sub_var/2, nonground/2, numbervars/4
]).

%! compound_name_arity(?Compound, ?Name, ?Arity): As functor/3, for compounds only.
compound_name_arity(Compound, Name, Arity) :-
    not_atomic(Compound),
    functor(Compound, Name, Arity),
    not_atomic(Compound).

%! compound_name_arguments(?Compound, ?Name, ?Arguments): As =../2, for compounds only.
compound_name_arguments(Compound, Name, Arguments) :-
    not_atomic(Compound),
    Compound =.. [Name|Arguments],
    not_atomic(Compound).

not_atomic(Term) :-
    (   atomic(Term)
    ->  type_error(compound, Term)
    ;   true
    ).

%! variant(@Left, @Right): As =@=/2.
variant(Left, Right) :- Left =@= Right.

%! subsumes_chk(@General, @Specific): The old name of subsumes_term/2.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%! sub_term(?Sub, @Term): Sub is Term or a part of it, depth first from the left.
sub_term(Term, Term).
sub_term(Sub, Term) :-
    compound(Term),
    functor(Term, _, Arity),
    between(1, Arity, Position),
    arg(Position, Term, Argument),
    sub_term(Sub, Argument).

%! sub_var(@Sub, @Term): Some part of Term is identical to Sub.
sub_var(Sub, Term) :-
    sub_term(Part, Term),
    Part == Sub,
    !.

%! nonground(@Term, -Variable): Variable is the first variable of Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%! numbervars(?Term, +Start, -End, +Options): As numbervars/3; with singletons(true), a variable that occurs once becomes '$VAR'('_').
numbervars(Term, Start, End, Options) :-
    must_be(list, Options),
    (   memberchk(singletons(true), Options)
    ->  term_singletons(Term, Singletons),
        maplist(=('$VAR'('_')), Singletons)
    ;   true
    ),
    numbervars(Term, Start, End).
