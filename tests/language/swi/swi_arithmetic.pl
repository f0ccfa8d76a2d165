% Arithmetic, in compiled clauses and in goals that are built.

:- expects_dialect(swi).

quotient(A, B, Q) :- Q is A / B.
power(A, B, P) :- P is A ** B.
product(A, B, P) :- P is A * B.

harmonic(0, 0) :- !.
harmonic(N, Sum) :- M is N - 1, harmonic(M, Less), Sum is Less + 1 rdiv N.

with_flag(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

answers(Q, ( member(A/B, [4/2, 7/2, -6/3, 4.0/2, 1r2/2]), quotient(A, B, Q) ),
        [2, 3.5, -2, 2.0, 1r4]).
answers(Q, ( member(E, [4/2, 7/2, 10**30/10**28]), Q is E ), [2, 3.5, 100]).
answers(P, ( member(A-B, [2-3, 2-(-1), 2.0-2, 2r3-2, 0-0]), power(A, B, P) ),
        [8, 0.5, 4.0, 4r9, 1]).
raises(quotient(1, 0, _), evaluation_error(zero_divisor)).
raises(product(inf, 2, _), evaluation_error(float_overflow)).
succeeds(harmonic(10, 7381r2520)).
succeeds(( X is 1r3 + 2r3, X == 1 )).
succeeds(( X is rationalize(0.1), X == 1r10 )).
succeeds(rational(3r4, 3, 4)).
succeeds(( X is "a" + [0'b], X == 195 )).
succeeds(msort([b, "a", 2.0, 1, 3r2, 1.0, [], f(x), f()], [1.0, 1, 3r2, 2.0, "a", [], b, f(), f(x)])).
succeeds(nth_integer_root_and_remainder(3, -28, -3, -1)).
succeeds(current_arithmetic_function(sin(_))).

% The loop makes the clause hot before the flag changes.
succeeds(( forall(between(1, 5000, N), quotient(N, 3, _)),
           with_flag(prefer_rationals, true, ( quotient(1, 3, 1r3), power(2, -2, 1r4) )),
           quotient(1, 4, 0.25) )).
succeeds(with_flag(float_overflow, infinity, ( product(1.0e308, 10, P), P =:= inf ))).
succeeds(with_flag(float_zero_div, infinity, ( quotient(-1, 0.0, Q), Q =:= -inf ))).
succeeds(with_flag(float_undefined, nan, ( X is sqrt(-1), float(X) ))).

% Each comparison as a test, as a negation, and as a goal that is built.
holds(X, Y, Relation) :-
    (   X < Y, Relation = (<)
    ;   X > 1, Relation = (>)
    ;   ( 1 =< X -> Relation = (=<) )
    ;   X >= Y, Relation = (>=)
    ;   \+ \+ X =:= Y, Relation = (=:=)
    ;   X =\= Y, Relation = (=\=)
    ;   \+ X < Y, Relation = not(<)
    ;   member(Name, [<, =:=, =\=]), call(Name, X, Y), Relation = called(Name)
    ).

answers(R, ( X is nan, holds(X, X, R) ), [=\=, not(<), called(=\=)]).

% The flag changes in the middle of a hot loop.
fifths(Fifths) :-
    findall(Q, ( between(1, 5003, N),
                 ( N =:= 5001 -> set_prolog_flag(prefer_rationals, true) ; true ),
                 Q is N / 5,
                 N > 5000 ),
            Fifths).

succeeds(with_flag(prefer_rationals, false, fifths([5001r5, 5002r5, 5003r5]))).
succeeds(aggregate_all(sum(N ** 2), between(1, 3, N), 14)).
succeeds(aggregate_all(max(E), member(E, [4 / 2, 1]), 2)).
answers(M, aggregate_all(max(E, W), member(E-W, [1-a, 4 / 2-b]), M), [max(2, b)]).
answers(M, aggregate_all(min(E, W), member(E-W, [1-a, 4 / 2-b]), M), [min(1, a)]).
