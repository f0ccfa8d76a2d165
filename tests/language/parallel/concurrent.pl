% library(thread): each predicate means what its sequential namesake means.

:- use_module(library(thread)).

spin(0) :- !.
spin(N) :- M is N - 1, spin(M).

% Smaller numbers take longer, so the calls to the right finish first.
dawdle(N) :- Count is max(0, 7 - N) * 1000, spin(Count).

double(X, Y) :- dawdle(X), Y is 2 * X.
shown(X) :- dawdle(X), write(X).
below(Limit, X) :- shown(X), X < Limit.
thrown(X) :- dawdle(X), ( X > 2 -> throw(X) ; true ).
sum(X, Y, Z) :- dawdle(X), Z is X + Y.
wrapped(Extra, X, f(X, Extra)) :- dawdle(X).
running(Total, X, Sum) :- dawdle(X), arg(1, Total, Old), Sum is Old + X, setarg(1, Total, Sum).
passed(X, Old) :- dawdle(X), b_getval(last, Old), b_setval(last, X).
state(Term, _, State) :- ( var(Term) -> State = unbound ; State = bound ).

% concurrent_maplist/2..4

answers(Ys, concurrent_maplist(double, [1, 2, 3, 4, 5, 6], Ys), [[2, 4, 6, 8, 10, 12]]).
answers(Zs, concurrent_maplist(sum, [1, 2, 3], [10, 20, 30], Zs), [[11, 22, 33]]).
answers(Ys, ( member(Xs, [[], [1]]), concurrent_maplist(double, Xs, Ys) ), [[], [2]]).
answers(Xs, concurrent_maplist(succ, Xs, [1, 2, 3]), [[0, 1, 2]]).
answers(Xs-Ys, concurrent_maplist([X, Y, N]>>(X = N, Y = g(N)), Xs, Ys, [1, 2]), [[1, 2]-[g(1), g(2)]]).
answers(Xs, concurrent_maplist(member, Xs, [[a, b], [c, d]]), [[a, c]]).
succeeds(( numlist(1, 5000, Xs), concurrent_maplist(succ, Xs, Ys), numlist(2, 5001, Ys) )).
succeeds(( call_cleanup(concurrent_maplist(double, [1, 2, 3], _), Done = true),
           ( Done == true -> true ; throw(choice_point_left) ) )).
prints(concurrent_maplist(shown, [1, 2, 3, 4, 5, 6]), '123456').
prints(\+ concurrent_maplist(below(3), [1, 2, 3, 4, 5, 6]), '123').
answers(Ball, catch(concurrent_maplist(thrown, [1, 2, 3, 4, 5]), Ball, true), [3]).
fails(concurrent_maplist(double, [1, 2, 3], [2, 5, 6])).
raises(concurrent_maplist(_, [1, 2]), instantiation_error).
raises(concurrent_maplist(no_such_closure, [1, 2]), existence_error(procedure, _)).

% The shapes of the lists

answers(A-T, concurrent_maplist(double, [1, 2, 3], [A|T]), [2-[4, 6]]).
answers(T, concurrent_maplist(double, [1, 2], [2, 4|T]), [[]]).
answers(Xs, limit(3, concurrent_maplist(=(a), Xs)), [[], [a], [a, a]]).
answers(Ys, concurrent_maplist([X, X, X]>>true, [1, 2], Ys, Ys), [[1, 2]]).
prints(\+ concurrent_maplist([X, _]>>shown(X), [1, 2, 3], [_, _]), '12').
prints(\+ concurrent_maplist(shown, [1, 2|end]), '12').
answers(Ys, concurrent_maplist(state(Ys), [1, 2], Ys), [[bound, bound]]).

% Variables keep their identity, and a call sees what the earlier ones bound.

succeeds(( concurrent_maplist(wrapped(V), [1, 2, 3], Ys), Ys == [f(1, V), f(2, V), f(3, V)] )).
succeeds(( concurrent_maplist(=, [A, g(B, B), C], Ys), Ys == [A, g(B, B), C], A \== C )).
succeeds(( concurrent_maplist(=, [A, A], Ys), Ys == [A, A] )).
succeeds(( concurrent_maplist([_, f(_)]>>true, [1, 2], [f(A), f(B)]), A \== B )).
answers(Z, concurrent_maplist(succ, [0, X, Y], [X, Y, Z]), [3]).
answers(X, concurrent_maplist(=(X), [a, a, a, a]), [a]).
fails(concurrent_maplist(=(_), [a, a, b])).
fails(( Shared = f(_), concurrent_maplist(=, [g(Shared), h(Shared)], [g(f(1)), h(f(2))]) )).
succeeds(( Cycle = f(Cycle, _), concurrent_maplist(=, [Cycle, 1], [Y, 1]), Y == Cycle )).
succeeds(( length(Vs, 40), append([0|Front], [Last], [0|Vs]),
           concurrent_maplist(succ, [0|Front], Vs), Last == 40 )).

% Attributed variables

prints(( freeze(A, write(a)), freeze(B, write(b)), concurrent_maplist(=, [1, 2, 3], [A, _, B]) ), ab).
answers(B, ( freeze(A, B = woken), concurrent_maplist(=, [1, 2], [A, _]) ), [woken]).
fails(( freeze(A, B = 1), concurrent_maplist(=, [1, 2], [A, B]) )).
fails(( concurrent_maplist(dif, [1, 2], [_, B]), B = 2 )).
fails(( concurrent_maplist(dif(V), [1, 2, 3]), V = 3 )).
prints(( concurrent_maplist([X, Y]>>freeze(Y, write(X)), [1, 2], Ys), Ys = [a, b] ), '12').

% Assignment

answers(Sums-T, ( T = t(0), concurrent_maplist(running(T), [1, 2, 3, 4, 5, 6], Sums) ),
        [[1, 3, 6, 10, 15, 21]-t(21)]).
answers(Olds-Last, ( b_setval(last, 0), concurrent_maplist(passed, [1, 2, 3], Olds), b_getval(last, Last) ),
        [[0, 1, 2]-3]).
answers(Xs, ( Xs = [t(0), t(0)], concurrent_maplist(setarg(1), Xs, [a, b]) ), [[t(a), t(b)]]).
answers(Xs, ( Xs = [t(0), t(0)], concurrent_maplist(nb_setarg(1), Xs, [f(a), b]) ), [[t(f(a)), t(b)]]).
answers(Y, ( b_setval(box, X), concurrent_maplist(call, [X = 1, b_getval(box, Y)]) ), [1]).

% concurrent/3

answers(A-B, concurrent(2, [double(1, A), member(B, [x, y])], []), [2-x]).
answers(B, concurrent(2, [double(1, A), double(A, B)], []), [4]).
answers(As-Bs, concurrent(2, [findall(X, member(X, [1]), As), findall(X, member(X, [2]), Bs)], []),
        [[1]-[2]]).
succeeds(concurrent(1, [], [])).
prints(\+ concurrent(3, [shown(1), fail, shown(3)], []), '1').
raises(concurrent(0, [true], []), type_error(positive_integer, 0)).
raises(concurrent(2, [1], []), type_error(callable, 1)).
raises(concurrent(2, _, []), instantiation_error).

% concurrent_forall/2,3 and concurrent_and/2,3

row(1). row(2). row(3).

:- dynamic changing/1.

from(N, N).
from(N, M) :- Next is N + 1, from(Next, M).

prints(concurrent_forall(between(1, 5, X), shown(X)), '12345').
prints(concurrent_forall(member(X, [1, 2, 3]), shown(X), [threads(2)]), '123').
prints(concurrent_forall(row(X), shown(X)), '123').
prints(concurrent_forall(( row(X), write(-) ), shown(X)), '-1-2-3').
prints(concurrent_forall(( between(1, 2, X), member(Y, [a, b]) ), ( shown(X), write(Y) )), '1a1b2a2b').
prints(concurrent_forall(( member(X, [1, 2, 3]), ( X > 1, ! ; true ) ), shown(X)), '12').
prints(\+ concurrent_forall(between(1, inf, X), below(3, X)), '123').
prints(\+ concurrent_forall(from(1, X), below(4, X)), '1234').
prints(( assertz(changing(1)), assertz(changing(2)),
         concurrent_forall(changing(X), ( shown(X), assertz(changing(3)) )) ), '12').
prints(( freeze(X, write(w)), concurrent_forall(row(X), write(X)) ), w1w2w3).
succeeds(concurrent_forall(between(2, 1, _), fail)).
succeeds(concurrent_forall(member(_, []), fail)).
answers(Ball, catch(concurrent_forall(between(1, 6, X), thrown(X)), Ball, true), [3]).
raises(concurrent_forall(between(a, 1, _), true), type_error(integer, a)).
raises(concurrent_forall(_, true), instantiation_error).

answers(X-Y, concurrent_and(row(X), ( dawdle(X), member(Y, [a, b]), X < 3 )), [1-a, 1-b, 2-a, 2-b]).
answers(X, limit(2, concurrent_and(from(1, X), ( dawdle(X), X mod 2 =:= 0 ), [threads(4)])), [2, 4]).
answers(L, limit(2, concurrent_and(member(a, L), true)), [[a|_], [_, a|_]]).
answers(X, concurrent_and(row(X), !), [1, 2, 3]).

% first_solution/3

succeeds(( first_solution(X, [double(1, X), double(2, X)], []), memberchk(X, [2, 4]) )).
succeeds(( first_solution(X, [X-Y = 1-2], []), X == 1, var(Y) )).
answers(X, first_solution(X, [fail, double(1, X)], [on_fail(continue)]), [2]).
answers(X, first_solution(X, [throw(a), double(1, X)], [on_error(continue)]), [2]).
answers(Ball, catch(first_solution(_, [throw(a)], []), Ball, true), [a]).
fails(first_solution(_, [fail], [])).
fails(first_solution(_, [], [])).
fails(first_solution(_, [throw(a), fail], [on_error(continue), on_fail(continue)])).
raises(first_solution(_, [true], [on_fail(never)]), domain_error(_, never)).

% A result that is mostly the closure's is not copied, so it is still the same term.
with_whole(Whole, X, X-Whole).

answers(First,
        (   numlist(1, 1000, Whole),
            concurrent_maplist(with_whole(Whole), [a, b, c, d, e, f, g], [_, _, _, _, _, _, _-Last]),
            setarg(1, Last, changed),
            Whole = [First|_]
        ),
        [changed]).
