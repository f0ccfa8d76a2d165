% A trace binds the arguments of a call that only one row of a table matches. Each case runs hot on
% such a call, and then makes one of another kind.

:- dynamic(row/3).
row(1, a, a).
row(2, b, c).
row(3, d, 7).
row(3, e, 8).

% All results of a goal on the last datum of a loop. The table is changed first, so that it does not
% settle.
late(Name, Usual, Late, Results) :-
    assertz(row(0, 0, 0)),
    retract(row(0, 0, 0)),
    findall(Usual, between(1, 3000, _), Usuals),
    append(Usuals, [Late], Data),
    findall(Each, ( member(Datum, Data), findall(R, call(Name, Datum, R), Each) ), All),
    last(All, Results).

fields(Key, X-Y) :- row(Key, X, Y).

answers(R, late(fields, 1, 2, R), [[b-c]]).
answers(R, late(fields, 1, 9, R), [[]]).
answers(R, late(fields, 9, 2, R), [[b-c]]).
answers(R, late(fields, 1, 3, R), [[d-7, e-8]]).
answers(R, late(fields, 1, _, R), [[a-a, b-c, d-7, e-8]]).
answers(R, late(fields, 1, 1.0, R), [[]]).
answers(R, late(fields, 1, f(1), R), [[]]).

% Two arguments turn out to be one variable, or one has a goal to wake.
given(q(Key, X, Y), X-Y) :- row(Key, X, Y).

answers(R, late(given, q(2, _, _), q(1, V, V), R), [[a-a]]).
answers(R, late(given, q(2, _, _), q(2, V, V), R), [[]]).
answers(R, late(given, q(2, _, _), q(2, _, d), R), [[]]).
answers(R, (freeze(V, fail), late(given, q(2, _, _), q(2, V, _), R)), [[]]).

% The bindings are undone by a failure into a choice point that was never made.
tested(Key, X) :- ( row(Key, X, _), X == a -> true ; X = other ).

answers(R, late(tested, 1, 2, R), [[other]]).
answers(R, late(tested, 2, 1, R), [[a]]).

% A float that was never boxed outlasts the look-up.
beside(Key, X-Half) :- Half is Key * 0.5, row(Key, X, _).

answers(R, late(beside, 1, 2, R), [[b-1.0]]).

% The table gains a clause that is no row.
:- dynamic(growing/2).
growing(1, one).
grown(Key, Value) :-
    ( Key == 2 -> assertz(( growing(2, V) :- V = two )) ; true ),
    growing(Key, Value).

answers(R, (late(grown, 1, 2, R), retractall(growing(2, _))), [[two]]).
