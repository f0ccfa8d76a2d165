% Term rewriting with functor/3 and arg/3: innermost reduction of Peano arithmetic and lists.
% Answer: 175

:- include('support/rounds.pl').

main :- rounds(130, reduced).

reduced(Number) :-
    Four = s(s(s(s(z)))),
    normal_form(total(flip(countdown(plus(Four, factorial(s(s(s(z)))))))), Sum),
    normal_form(plus(Sum, factorial(s(Four))), Numeral),
    numeral(Numeral, 0, Number).

normal_form(Term, Term) :- atomic(Term), !.
normal_form(Term, Normal) :-
    functor(Term, Name, Arity),
    functor(Inner, Name, Arity),
    normal_arguments(Arity, Term, Inner),
    (   rule(Inner, Next)
    ->  normal_form(Next, Normal)
    ;   Normal = Inner
    ).

normal_arguments(0, _, _) :- !.
normal_arguments(N, Term, Normal) :-
    arg(N, Term, Argument),
    arg(N, Normal, NormalArgument),
    normal_form(Argument, NormalArgument),
    M is N - 1,
    normal_arguments(M, Term, Normal).

rule(plus(z, Y), Y).
rule(plus(s(X), Y), s(plus(X, Y))).
rule(times(z, _), z).
rule(times(s(X), Y), plus(Y, times(X, Y))).
rule(factorial(z), s(z)).
rule(factorial(s(X)), times(s(X), factorial(X))).
rule(countdown(z), nil).
rule(countdown(s(X)), cons(s(X), countdown(X))).
rule(join(nil, Ys), Ys).
rule(join(cons(X, Xs), Ys), cons(X, join(Xs, Ys))).
rule(flip(nil), nil).
rule(flip(cons(X, Xs)), join(flip(Xs), cons(X, nil))).
rule(total(nil), z).
rule(total(cons(X, Xs)), plus(X, total(Xs))).

numeral(z, Number, Number).
numeral(s(Numeral), Number0, Number) :-
    Number1 is Number0 + 1,
    numeral(Numeral, Number1, Number).
