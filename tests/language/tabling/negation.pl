% Well-founded negation, and the constructs that cannot wait for an incomplete table.

truth(Goal, Truth) :-
    (   call_delays(Goal, Condition)
    ->  ( Condition == true -> Truth = true ; Truth = undefined )
    ;   Truth = false
    ).

:- table wins/1.

move(1, 2).  move(2, 1).  move(2, 3).  move(3, 4).  move(5, 6).  move(6, 5).  move(6, 7).

wins(X) :- move(X, Y), tnot wins(Y).

answers(T, ( between(1, 7, X), truth(wins(X), T) ), [undefined, undefined, true, false, false, true, false]).
answers(X-C, call_delays(wins(X), C), [1-wins(1), 2-wins(2), 3-true, 6-true]).
answers(C, call_delays(( wins(1), wins(3), tnot(wins(2)) ), C), [(wins(1), tnot(wins(2)))]).
answers(C, call_delays(call_delays(wins(1), _), C), [wins(1)]).
answers(C, call_delays(undefined, C), [undefined]).
answers(T, truth(tnot(undefined), T), [undefined]).
answers(C, call_delays(( wins(1), fail ; true ), C), [true]).

% p and q hold each other up, with nothing beneath them once r is known.
:- table p/0, q/0, r/0, s/0.

p :- q.
p :- tnot(r).
q :- p.
r :- tnot(s).
s :- tnot(p), s.

answers(T, ( member(G, [p, q, r, s]), truth(G, T) ), [false, false, true, false]).
answers(T, ( abolish_all_tables, member(G, [s, r, q, p]), truth(G, T) ), [false, true, false, false]).

% One proof that is true is enough, whenever it comes.
:- table late/1, passed/1.

late(1) :- undefined.
late(2) :- undefined.
late(1) :- late(2), fail ; true.
passed(X) :- late(X).

answers(X-C, call_delays(passed(X), C), [1-true, 2-passed(2)]).

% A table is true or not by itself, whatever its caller has delayed.
:- table plain/1.

plain(1).

answers(C, ( undefined, call_delays(plain(_), C) ), [true]).
answers(C, ( abolish_all_tables, call_delays(( undefined, plain(1) ), C) ), [undefined]).

% With variables, tnot/1 says that there is no answer.
:- table none/1.

none(_) :- fail.

answers(X, tnot(none(X)), [_]).
fails(tnot(plain(_))).

raises(tnot(move(1, 2)), permission_error(tnot, non_tabled_procedure, move/2)).
raises(tnot(_), instantiation_error).
raises(tnot(3), type_error(callable, 3)).

% Over a table that does not depend on the caller, all of Prolog works.
:- table counted/1, reach/1.

reach(1).
reach(Y) :- reach(X), move(X, Y).
counted(N) :- findall(X, reach(X), Xs), \+ reach(5), ( reach(4) -> length(Xs, N) ; N = 0 ).

answers(N, counted(N), [4]).

:- table within/2.

within(_, 0).
within(Construct, 1) :- construct(Construct, within(Construct, _)).

construct(findall, Goal) :- findall(x, Goal, _).
construct(count, Goal) :- aggregate_all(count, Goal, _).
construct(setof, Goal) :- setof(x, Goal, _).
construct(negation, Goal) :- \+ Goal.
construct(forall, Goal) :- forall(Goal, false).
construct(condition, Goal) :- ( Goal -> fail ; true ).
construct(soft, Goal) :- ( Goal *-> fail ; true ).
construct(called, Goal) :- Negation = ( true, \+ Goal ), call(Negation).
construct(caught, Goal) :- \+ catch(Goal, none, true).
construct(cleanup, Goal) :- call_cleanup(Goal, true).
construct(woken, Goal) :- freeze(X, Goal), X = 1, atom(a), X > 0.

is_refused(Construct) :-
    catch(( within(Construct, _), fail ), error(permission_error(call, incomplete_table, _), _), true),
    \+ current_table(within(Construct, _), _).

answers(C, ( member(C, [findall, count, setof, negation, forall, condition, soft, called, caught, cleanup]),
             \+ is_refused(C) ),
        []).
succeeds(( is_refused(woken) -> true ; findall(X, within(woken, X), [0, 1]) )).

:- table shifting/0.

shifting :- shift(out).

raises(reset(shifting, out, _), existence_error(reset, out)).
