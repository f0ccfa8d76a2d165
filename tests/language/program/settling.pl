% A dynamic predicate that is called often and does not change is compiled whole. It must still see
% every later change, and a call that is under way must keep the clauses that it began with.

often(Goal) :- forall(between(1, 7000, _), ignore(Goal)).

:- dynamic(colour/1).
colour(red).
colour(green).

answers(X, (often(colour(_)), assertz(colour(blue)), colour(X)), [red, green, blue]).
answers(X, (often(colour(_)), retract(colour(blue)), colour(X)), [red, green]).
answers(X, (often(colour(_)), colour(X), retractall(colour(_))), [red, green]).
answers(X, (often(colour(_)), asserta(colour(black)), colour(X)), [black]).
answers(X, (often(colour(_)), clause(colour(X), true)), [black]).
succeeds((often(colour(_)), predicate_property(colour(_), dynamic))).
raises((often(colour(_)), abolish(colour/1), colour(_)), existence_error(procedure, colour/1)).

% A recursive call sees what its own clause has just added, or what was added before a failure.
:- dynamic(descend/2).
descend(0, bottom) :- !.
descend(N, Reached) :-
    (   N =:= 5 -> asserta((descend(3, early) :- !)) ; true ),
    Next is N - 1,
    descend(Next, Reached).

answers(Reached, descend(200000, Reached), [early]).

:- dynamic(from/2).
from(N, N).
from(N, M) :- N > 0, Next is N - 1, from(Next, M).

answers(M, ( forall(from(200000, _), true), from(1, M), M == 1, fail
           ; from(1, M), ( M == 1 -> assertz(from(0, added)) ; true ) ),
        [1, 0, added]).

% A caller that is running, and one in another module, follow the change too.
:- dynamic(limit/1).
limit(0).

poll(N, N) :- limit(1), !.
poll(N, Last) :-
    (   N =:= 200000 -> retract(limit(0)), assertz(limit(1)) ; true ),
    Next is N + 1,
    poll(Next, Last).

answers(Last, poll(0, Last), [200001]).
answers(X, (often(elsewhere:limit(_)), assertz(limit(2)), elsewhere:limit(X)), [1, 2]).

% Code sees that the second clause cannot succeed, and the table does not. So this shows that the
% other cases here do test compiled code, except where everything is parallel.
:- dynamic(sign/2).
sign(N, positive) :- N > 0.
sign(N, other) :- N =< 0.

leaves_no_choice(Goal) :- '$choice'(Before), Goal, '$choice'(After), !, Before == After.

fails(leaves_no_choice(sign(1, _))).
succeeds((
    often(sign(1, _)),
    (   current_prolog_flag(parallel, all)
    ->  \+ leaves_no_choice(sign(1, _))
    ;   leaves_no_choice(sign(1, _))
    )
)).

% Whatever tells the clauses apart, a look-up that left no choice point still leaves none.
:- dynamic([triple/3, rate/2, huge/2, edge/1, two/2, word/1, take/3]).
triple(a, b, c).
triple(d, e, f).
rate(0.5, low).
rate(1.5, high).
huge(100000000000000000000, a).
huge(200000000000000000000, b).
edge(e(a, b, c)).
edge(e(d, e, f)).
two(f(a, x), 1).
two(f(b, y), 2).
word([a, b, c]).
word([a, b, d]).
take(X, [X|Xs], Xs).
take(X, [Y|Ys], [Y|Rest]) :- take(X, Ys, Rest).

fails((
    member(Head, [triple(_, _, c), rate(0.5, _), huge(100000000000000000000, _), edge(e(_, _, c)),
                  two(f(_, _), 1), word([_, _, c]), take(_, [a], [])]),
    member(Goal, [Head, clause(Head, _)]),
    often(Goal),
    \+ leaves_no_choice(Goal)
)).

% One variable in two places of a call to a table of constants.
:- dynamic(pair/2).
pair(1, 2).
pair(3, 3).
pair(4, 5).

answers(X, pair(X, X), [3]).
