% Native code leaves frames, choice points, bindings and floats unmade for as long as it can. Each
% case runs hot on one path and then takes another, which needs all of them to be made good.

% The results of a goal on ordinary data, and then on late data.
late(Name, Usual, Late, [First, Last]) :-
    forall(between(1, 3000, _), call(Name, Usual, _)),
    call(Name, Usual, First),
    call(Name, Late, Last).

% A binding under a choice point that was never made is undone.
classed(X, Class) :- Class = small(X), X < 10, !.
classed(X, large(X)).
unpacked(X, Y-Class) :- classed(X, Class), arg(1, Class, Y).

answers(R, late(unpacked, 1, 20, R), [[1-small(1), 20-large(20)]]).
answers(R, late(unpacked, 20, 1.5, R), [[20-large(20), 1.5-small(1.5)]]).

% So are those that a walk over two terms has made before it fails.
paired(X, A-B) :- ( f(A, g(B, X)) = f(1, g(2, 0)) -> true ; A = 3, B = 4 ).

answers(R, late(paired, 0, 1, R), [[1-2, 3-4]]).
answers(R, late(paired, 1, 0, R), [[3-4, 1-2]]).

% Two arguments turn out to be one variable.
both(X-Y, Result) :- ( X = 1, Y = 2 -> Result = apart ; Result = same ).
fresh(apart, Result) :- both(_-_, Result).
fresh(same, Result) :- both(V-V, Result).

answers(R, late(fresh, apart, same, R), [[apart, same]]).

% A float that was never boxed outlasts a failure, and an exit.
scaled(X, Y-Z) :- Y is X * 1.5, ( Z is Y + 1.0, Z < 10 -> true ; Z is Y - 1.0 ).

answers(R, late(scaled, 2, 8, R), [[3.0-4.0, 12.0-11.0]]).
raises(late(scaled, 2.0, 1.7e308, _), evaluation_error(float_overflow)).

% Division by a constant is a multiplication, for numbers that are not negative.
divided(X, [Q, R, M, H, L]) :- Q is X // 7, R is X rem 7, M is X mod 7, H is X // 8, L is X mod 8.

answers(R, late(divided, 100, -100, R), [[[14, 2, 2, 12, 4], [-14, -2, 5, -12, 4]]]).
answers(R, late(divided, 6, 1152921504606846975, [_, R]),
        [[164703072086692425, 0, 0, 144115188075855871, 7]]).

% Registers beyond those that a trace keeps track of.
wide(X, Y) :- same(X, Z), wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, Z, Y).
same(X, X).
wide(_, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, A, [B|_], A-B).
wide(_, _, _, _, _, _, _, _, _, _, _, _, _, _, _, P, _, f(B), P-B).

answers(R, late(wide, [a], f(b), R), [[17-a, 16-b]]).

% =../2, in both directions.
swapped(Term, Swapped) :-
    Term =.. [Name|Arguments],
    reverse(Arguments, Reversed),
    Swapped =.. [Name|Reversed].
built(List, Term) :- List = [Name|Arguments], Term =.. [Name|Arguments].

answers(R, late(swapped, f(1, 2), g(1, 2, 3), R), [[f(2, 1), g(3, 2, 1)]]).
answers(R, late(swapped, f(1, 2), [a|b], R), [[f(2, 1), [b|a]]]).
answers(R, late(swapped, f(1), 7, R), [[f(1), 7]]).
answers(R, late(swapped, a, f(1, 2, 3, 4, 5, 6, 7, 8, 9), R), [[a, f(9, 8, 7, 6, 5, 4, 3, 2, 1)]]).
raises(late(swapped, f(1), _, _), instantiation_error).
raises(late(built, [f, 1], [f|b], _), type_error(list, [f|b])).
raises(late(built, [f, 1], [1, 2], _), type_error(atom, 1)).

% The order of atoms that agree in their first eight bytes, and of terms of different kinds.
ordered(X-Y, Order) :- compare(Order, X, Y).

answers(R, late(ordered, a-b, abcdefghz-abcdefgha, R), [[<, >]]).
answers(R, late(ordered, f(a)-f(b), f(é)-f(z), R), [[<, >]]).
answers(R, late(ordered, f(a)-g(a), g(a)-f(a, b), R), [[<, <]]).
answers(R, late(ordered, f(1)-f(a), f([x])-f(a), R), [[<, >]]).
answers(R, late(ordered, f(2)-f(1), f(2.0)-f(1), R), [[>, <]]).

% By negative numbers, and by -1, which can overflow.
by(X-D, [Q, R, M]) :- Q is X // D, R is X rem D, M is X mod D.

answers(R, late(by, 7-2, 7-(-2), R), [[[3, 1, 1], [-3, 1, -1]]]).
answers(R, late(by, -7-(-2), -8-(-2), R), [[[3, -1, -1], [4, 0, 0]]]).
answers(R, late(by, 7-(-2), -1152921504606846976-(-1), [_, R]), [[1152921504606846976, 0, 0]]).

% Big integers inside terms, which differ in one word or in none.
alike(X-Y, Result) :- A is 1 << 130 + X, B is 1 << 130 + Y, compare(Result, f(A, 1), f(B, 2)).

answers(R, late(alike, 1-1, 2-1, R), [[<, >]]).
answers(R, late(alike, 0-(1 << 129), (1 << 70)-5, R), [[<, >]]).

% An attributed variable is tested as a plain one is, until it is bound.
kind(How, Kind) :-
    ( How == plain -> true ; freeze(V, true) ),
    ( How == bound -> V = [1] ; true ),
    ( var(V) -> Kind = variable ; V == [1] -> Kind = list ; Kind = other ).

answers(R, late(kind, frozen, bound, R), [[variable, list]]).
answers(R, late(kind, bound, plain, R), [[list, variable]]).

% A term of more references than a trace has values for, built under a choice point.
references(Arity, Term) :-
    functor(Old, t, Arity), functor(Term, t, Arity), Term = Old,
    Old =.. [_|Arguments], maplist(=(1), Arguments).
gathered(t(A, B, C, D, E, F, G, H, I, J, K, L, M)-Second, Sum) :-
    same(_, _),
    Second = t(N, O, P, Q, R, S, T, U, V, W, X, Y),
    (   Sum = Total,
        sum_list([A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y], Total)
    ->  true
    ;   Sum = no(N, O, P, Q, R, S, T, U, V, W, X, Y)
    ).

answers(R, (references(13, A), references(12, B), late(gathered, A-B, A-B, R)), [[25, 25]]).

% More arguments that are already qualified than there are registers.
:- meta_predicate(nine(0, 0, 0, 0, 0, 0, 0, 0, 0, -)).
nine(_, _, _, _, _, _, _, _, Last, Last).
passed(G, Last) :- elsewhere:nine(a:1, a:2, a:3, a:4, a:5, a:6, a:7, a:8, G, Last).

answers(R, late(passed, a:b, c, R), [[a:b, elsewhere:c]]).
