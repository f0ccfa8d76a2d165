% Many answers, many tables, large components and many changes.

:- include('../../support/growth.pl').

:- table
    counting/2, named/2, chain/1, ring/2, parity/2, paradox/2, alternating/3, stairs(_, _, min),
    doubled/2 as incremental, square/2, wrapped/2.

size(one_table, 200000).
one_table(N) :- aggregate_all(count, counting(N, _), N).

counting(_, 1).
counting(N, Next) :- counting(N, Count), Count < N, Next is Count + 1.

size(compound_answers, 30000).
compound_answers(N) :- aggregate_all(count, named(N, _), N).

named(N, item(Atom, [Place])) :- between(1, N, I), scattered(I, N, Place), numbered_atom(a, I, Atom).

size(chain_of_calls, 100000).
chain_of_calls(N) :- chain(N).

chain(N) :- ( N =:= 0 -> true ; Before is N - 1, chain(Before) ).

size(one_component, 50000).
one_component(N) :- ring(N, 0).

ring(N, Place) :- Next is (Place + 1) mod N, ring(N, Next).
ring(_, 0).

size(negations_in_a_ring, 50000).
negations_in_a_ring(N) :- call_delays(paradox(N, 0), paradox(N, 0)), call_delays(parity(N, 0), true).

paradox(N, Place) :- Next is (Place + 1) mod N, tnot(paradox(N, Next)).

% Each is decided by the next, but only once the whole ring has been delayed.
parity(N, Place) :- Place < N, Next is Place + 1, tnot(parity(N, Next)).
parity(N, N) :- tnot(parity(N, 0)), N < 0.
parity(_, 0) :- true.

size(unfounded_in_turn, 20000).
unfounded_in_turn(N) :- call_delays(alternating(N, sure, 0), true).

% Each loop has no support once the next is known to have none.
alternating(N, sure, Place) :- tnot(alternating(N, loop, Place)).
alternating(N, loop, Place) :- alternating(N, loop, Place).
alternating(N, loop, Place) :- Place < N, Next is Place + 1, tnot(alternating(N, sure, Next)).
alternating(N, loop, N) :- tnot(alternating(N, sure, 0)), N < 0.

size(improving_answers, 100000).
improving_answers(N) :- aggregate_all(count, stairs(N, _, _), N).

stairs(_, 1, 0).
stairs(N, Next, Cost) :-
    stairs(N, Step, Before),
    member(Stride-Effort, [2-5, 1-2]),
    Next is Step + Stride,
    Next =< N,
    Cost is Before + Effort.

:- dynamic value/2 as incremental.

size(changes_under_tables, 30000).
changes_under_tables(N) :-
    each(N, I, ( assertz(value(I, I)), doubled(I, _) )),
    each(N, I, ( retract(value(I, _)), assertz(value(I, 1)), doubled(I, 2) )).

doubled(Key, Double) :- value(Key, Value), Double is 2 * Value.

size(abolishing_one_by_one, 30000).
abolishing_one_by_one(N) :-
    each(N, I, square(I, _)),
    each(N, I, ( abolish_table_subgoals(square(I, _)), \+ current_table(square(I, _), _) )).

square(N, Square) :- Square is N * N.

size(abolishing_often, 30000).
abolishing_often(N) :- each(N, I, ( wrapped(f(I), _), abolish_all_tables )).

wrapped(Term, [Term]).
