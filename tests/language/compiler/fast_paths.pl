% Compiled code has its own ways to unify, compare, build a skeleton and call a closure. Each must
% agree with the builtin, which call/N reaches.

compiled_unify(X, Y) :- X = Y.
compiled_identical(X, Y) :- X == Y.
compiled_order(Order, X, Y) :- compare(Result, X, Y), Order = Result.

leaf(Variables, Leaf) :-
    Big is 2 ^ 70,
    Bigger is Big + 1,
    Half is 1 / 2.0,
    append(Variables, [a, b, [], 1, -1, 2, Half, 0.0, -0.0, Big, Bigger], Leaves),
    random_member(Leaf, Leaves).

random_term(Depth, Variables, Term) :-
    (   ( Depth =:= 0 ; maybe(0.2) )
    ->  leaf(Variables, Term)
    ;   random_member(Term, [[_|_], f(_), f(_, _), g(_, _), h(_, _, _)]),
        Term =.. [_|Arguments],
        Lower is Depth - 1,
        maplist(random_term(Lower, Variables), Arguments)
    ).

% A copy that shares no compound with the original, and differs from it here and there.
altered(Variables, Term, Altered) :-
    (   maybe(0.08)
    ->  random_term(1, Variables, Altered)
    ;   compound(Term)
    ->  Term =.. [Name|Arguments],
        maplist(altered(Variables), Arguments, Others),
        Altered =.. [Name|Others]
    ;   number(Term)
    ->  Altered is Term * 1
    ;   Altered = Term
    ).

outcome(Goal, Variables, Outcome) :-
    findall(Copy, ( Goal, copy_term_nat(Variables, Copy) ), Outcome).

agree(Left, Right, Variables) :-
    call(compare, Order, Left, Right),
    compiled_order(Order, Left, Right),
    ( compiled_identical(Left, Right) -> Order == (=) ; Order \== (=) ),
    outcome(call(=, Left, Right), Variables, Expected),
    outcome(compiled_unify(Left, Right), Variables, Found),
    Found =@= Expected.

random_pair_agrees :-
    Variables = [A, B, C, D],
    ( maybe(0.2) -> freeze(A, atomic(A)) ; true ),
    ( maybe(0.3) -> B = C ; true ),
    random_term(3, Variables, Left),
    altered(Variables, Left, Right),
    ( maybe(0.3) -> D = f(a) ; true ),
    agree(Left, Right, Variables).

nested(0, Leaf, Leaf) :- !.
nested(Depth, Leaf, f(Term, Depth)) :- Lower is Depth - 1, nested(Lower, Leaf, Term).

succeeds(( set_random(seed(1)), forall(between(1, 400, _), random_pair_agrees) )).
succeeds(forall(( member(Depth, [511, 512, 513]), member(Leaf, [a, b, X]) ),
                ( nested(Depth, a, Left), nested(Depth, Leaf, Right), agree(Left, Right, [X]) ))).
succeeds(( X = [a|X], Y = [a, a|Y], compiled_identical(X, Y), compiled_unify(X, Y) )).
fails(( X = f(X, a), Y = f(Y, b), compiled_unify(X, Y) )).
prints(( freeze(X, write(woken)), compiled_unify(f(1, X), f(1, 2)), write(after) ), wokenafter).

% The older of two variables stays, so their place in the standard order is kept.
succeeds(( T = t(A, B, C), compiled_unify(f(A), f(C)), arg(3, T, Third), Third @< B )).
succeeds(( T = t(A, B, C), compiled_unify(f(C), f(A)), arg(3, T, Third), Third @< B )).

new_term(Name, Arity, Result) :- functor(Term, Name, Arity), Result = Term.
given_term(Term, Name, Arity) :- functor(Term, Name, Arity).

made(Goal, Term, Outcome) :- catch(( Goal, Outcome = Term ), error(Outcome, _), true).

succeeds(forall(( member(Name, [f, '.', [], 1, 1.5, g(x), _]),
                  member(Arity, [0, 1, 2, 64, 65, -1, a, 1.0, _]) ),
                ( made(call(functor, A, Name, Arity), A, Expected),
                  made(new_term(Name, Arity, B), B, New),
                  made(given_term(C, Name, Arity), C, Given),
                  New =@= Expected,
                  Given =@= Expected ))).
prints(( freeze(T, write(woken)), given_term(T, f, 1), write(after) ), wokenafter).

% Every split of some arguments between a closure and its call, twice: the second finds it cached.
:- forall(between(0, 16, Count),
          ( length(Arguments, Count),
            Head =.. [gathered|Arguments],
            assertz((Head :- b_setval(gathered, Arguments))) )).

gathers(Own, Extra, Qualifiers) :-
    Count is Own + Extra,
    findall(N, between(1, Count, N), Arguments),
    length(First, Own),
    append(First, Rest, Arguments),
    Plain =.. [gathered|First],
    foldl([Module, Inner, Module:Inner]>>true, Qualifiers, Plain, Closure),
    Call =.. [call, Closure|Rest],
    forall(between(1, 2, _), ( Call, b_getval(gathered, Found), Found == Arguments )).

succeeds(forall(( between(0, 9, Own), between(0, 7, Extra),
                  member(Qualifiers, [[], [user], [user, lists]]) ),
                gathers(Own, Extra, Qualifiers))).

first:which(first).
second:which(second).

called(Closure, X) :- call(Closure, X).

answers(X, ( member(M, [first, second, first, second]), called(M:which, X) ),
        [first, second, first, second]).
answers(X, ( member(M, [first, second]), called(first:(M:which), X) ), [first, second]).
raises(( called(first:which, _), called(_:which, _) ), instantiation_error).
raises(( freeze(G, true), called(G, _) ), instantiation_error).
answers(X, ( between(1, 2, _), called(;(X = 1), X = 2) ), [1, 2, 1, 2]).

% Each arithmetic instruction, once it has run hot on integers or on floats, against is/2.
:- dynamic(computed/3).

operand(Value) :-
    member(Expression, [0, 1, -1, 3, -7, 64, 2 ^ 60 - 1, -(2 ^ 60), 2 ^ 64, 0.0, -2.5, 1.0e308]),
    Value is Expression.

computes_alike(Pattern, X, Y, Usual) :-
    retractall(computed(_, _, _)),
    assertz((computed(X, Y, Z) :- Z is Pattern)),
    catch(warm_up(1600, Usual), error(type_error(integer, _), _), true),
    forall(( operand(X), operand(Y), \+ ( Pattern = _ << _, Y > 64 ) ),
           ( made(call(is, A, Pattern), A, Expected),
             made(computed(X, Y, B), B, Found),
             Found == Expected )).

warm_up(0, _) :- !.
warm_up(N, Usual) :- computed(Usual, Usual, _), M is N - 1, warm_up(M, Usual).

succeeds(forall(( member(Pattern, [X + 1, X - 1, X + Y, X - Y, X * Y, X / Y, X // Y, X rem Y,
                                   X mod Y, X div Y, X /\ Y, X \/ Y, xor(X, Y), \ X, X << Y,
                                   min(X, Y), max(X, Y), abs(X), -X, sqrt(X), sign(X)]),
                  member(Usual, [2, 2.0]) ),
                computes_alike(Pattern, X, Y, Usual))).
