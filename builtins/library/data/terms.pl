% Everyday relations on the structure of terms.

:- module('$terms', [
    variant/2, subsumes_chk/2, subsumes/2,
    same_functor/2, same_functor/3, same_functor/4, mapargs/3, mapsubterms/3, nonground/2,
    numbervars/4
]).

:- follows_dialect.

:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, +, -).

%! variant(@Left, @Right): As =@=/2.
variant(Left, Right) :- Left =@= Right.

%! subsumes_chk(@General, @Specific): The old name of subsumes_term/2.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%! subsumes(?General, @Specific): As subsumes_term/2, and unifies them.
subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%! same_functor(?Left, ?Right): The terms have one name and arity; either may be unbound.
same_functor(Left, Right) :- same_functor(Left, Right, _, _).

%! same_functor(?Left, ?Right, ?Arity): As same_functor/2, with the arity.
same_functor(Left, Right, Arity) :- same_functor(Left, Right, _, Arity).

%! same_functor(?Left, ?Right, ?Name, ?Arity): As same_functor/2, with the name and arity.
same_functor(Left, Right, Name, Arity) :-
    (   nonvar(Left)
    ->  functor(Left, Name, Arity),
        functor(Right, Name, Arity)
    ;   functor(Right, Name, Arity),
        functor(Left, Name, Arity)
    ).

%! mapargs(:Goal, ?Left, ?Right): call(Goal, X, Y) holds for the arguments at each position.
mapargs(Goal, Left, Right) :-
    same_functor(Left, Right),
    Left =.. [_|Xs],
    Right =.. [_|Ys],
    maplist(Goal, Xs, Ys).

%! mapsubterms(:Goal, +Term, -Result): Replaces each outermost bound part for which call(Goal, Old, New) holds.
mapsubterms(Goal, Term, Result) :-
    (   var(Term)
    ->  Result = Term
    ;   call(Goal, Term, New)
    ->  Result = New
    ;   mapargs(mapsubterms(Goal), Term, Result)
    ).

%! nonground(@Term, -Variable): Variable is the first variable of Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%! numbervars(?Term, +Start, -End, +Options): As numbervars/3; takes functor_name(Name), and singletons(true), which makes a variable that occurs once '$VAR'('_').
numbervars(Term, Start, End, Options) :-
    must_be(list, Options),
    (   memberchk(singletons(true), Options)
    ->  term_singletons(Term, Singletons),
        maplist(=('$VAR'('_')), Singletons)
    ;   true
    ),
    (   memberchk(functor_name(Name), Options)
    ->  term_variables(Term, Variables),
        foldl(number_as(Name), Variables, Start, End)
    ;   numbervars(Term, Start, End)
    ).

number_as(Name, Variable, Number, Next) :-
    Variable =.. [Name, Number],
    Next is Number + 1.
