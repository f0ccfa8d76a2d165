% What branches that run ahead must not change. These matter in the modes that share everything.

burn(N) :- ( N > 0 -> M is N - 1, burn(M) ; true ).

branch(X) :- between(1, 12, X), burn(150).

% A table's output comes once, where a sequential run fills it.
:- table loud/2.

loud(Key, Key) :- write(Key).

prints(forall(branch(X), ( Key is X mod 3, loud(Key, _), write(.) )), '1.2.0..........').

% What a cycle with `first` keeps depends on where it is entered, and the leftmost branch decides.
:- table entered(_, first).

entered(N, Value) :- member(Step, [1, 2]), Next is (N + Step) mod 4, entered(Next, Value).
entered(N, N) :- N >= 2.

answers(V, ( entered(1, V), abolish_all_tables ), [2]).
answers(V, ( branch(X), ( X =:= 1 -> burn(3000), entered(2, _) ; true ), entered(1, V) ),
        [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]).

% A branch that is cut away leaves no table, and so no stale one.
:- dynamic fact/1.
:- table seen/1, own/2.

fact(old).
seen(X) :- fact(X).
own(N, M) :- between(1, 3, K), M is N * K.

answers(X, ( once(( branch(N), ( N =:= 1 -> burn(3000) ; seen(_) ) )), assertz(fact(new)), seen(X) ), [new, old]).
answers(N, ( once(( branch(X), own(X, _), X >= 3, burn(3000) )), between(1, 12, N), current_table(own(N, _), _) ), [1, 2, 3]).

% A table that reads backtrackable state has that of its first caller.
:- table context/1.

context(Value) :- b_getval(caller, Value).

answers(Values, ( findall(V, ( branch(X), ( X =:= 1 -> burn(3000) ; true ), b_setval(caller, X), context(V) ), All),
                  sort(All, Values) ),
        [[1]]).

% A later branch would loop or throw in a table that an earlier one completes.
:- table touchy/0.

touchy :- b_getval(caller, X), ( X =:= 1 -> true ; X =:= 2 -> repeat, fail ; throw(wrong) ).

answers(Count, aggregate_all(count, ( branch(X), ( X =:= 1 -> burn(3000) ; true ), b_setval(caller, X), touchy ), Count), [12]).

% Changes to incremental facts come in their sequential places.
:- dynamic item/1 as incremental.
:- table size/1 as incremental.

size(N) :- aggregate_all(count, item(_), N).

answers(N, ( branch(X), ( X mod 4 =:= 0 -> assertz(item(X)) ; true ), size(N) ), [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3]).

% The answers of a table can be shared out.
:- table wide/1.
:- parallel wide/1.

wide(X) :- between(1, 200, I), X is 201 - I.

succeeds(( findall(X, ( wide(X), burn(30) ), Found), numlist(1, 200, Found) )).

% The loser of a race may be in the middle of a table.
:- table slow/1.

slow(X) :- burn(20000), member(X, [2, 1]).

answers(X, ( any_solution(( member(Goal, [slow(_), true]), Goal )), slow(X) ), [1, 2]).

% To give up a table discards none that caught the exception of an earlier try.
:- dynamic unwatched/1.
:- table (throwing/1, catching/2) as incremental.

unwatched(old).
throwing(_) :- throw(oops).
catching(Key, Value) :- catch(throwing(Key), oops, true), unwatched(Value).

answers(Values, ( forall(branch(X), ( catching(X, _), catch(throwing(X), oops, true) )),
                  retract(unwatched(old)), assertz(unwatched(new)),
                  setof(Value, X^( between(1, 12, X), catching(X, Value) ), Values) ), [[old]]).
