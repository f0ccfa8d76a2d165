% Type inference with copy_term/2 and the occurs check. Ill-typed terms throw an exception.
% Answer: 21426-7593

:- include('support/rounds.pl').

main :- rounds(7, typable(10)).

% Of the closed lambda terms of a size, how many have a type and how many have none.
typable(Size, Typed-Untyped) :-
    findall(Verdict, ( lambda_term([], Term, Size, 0), verdict(Term, Verdict) ), Verdicts),
    findall(x, member(typed, Verdicts), Marks),
    length(Marks, Typed),
    length(Verdicts, All),
    Untyped is All - Typed.

lambda_term(Scope, var(Name), Size0, Size) :-
    spend(Size0, Size),
    member(Name, [pair|Scope]).
lambda_term(Scope, lambda(Size0, Body), Size0, Size) :-
    spend(Size0, Size1),
    lambda_term([Size0|Scope], Body, Size1, Size).
lambda_term(Scope, apply(Function, Argument), Size0, Size) :-
    spend(Size0, Size1),
    lambda_term(Scope, Function, Size1, Size2),
    lambda_term(Scope, Argument, Size2, Size).

spend(Size0, Size) :- Size0 > 0, Size is Size0 - 1.

verdict(Term, Verdict) :-
    catch(( type(Term, [pair-scheme(fn(A, fn(B, both(A, B))))], _), Verdict = typed ),
          mismatch(_, _),
          Verdict = untyped).

type(var(Name), Context, Type) :-
    memberchk(Name-Entry, Context),
    instance_of(Entry, Type).
type(lambda(Name, Body), Context, fn(From, To)) :-
    type(Body, [Name-fixed(From)|Context], To).
type(apply(Function, Argument), Context, Result) :-
    type(Function, Context, FunctionType),
    type(Argument, Context, ArgumentType),
    (   unify_with_occurs_check(FunctionType, fn(ArgumentType, Result))
    ->  true
    ;   throw(mismatch(FunctionType, ArgumentType))
    ).

instance_of(fixed(Type), Type).
instance_of(scheme(Scheme), Type) :- copy_term(Scheme, Type).
