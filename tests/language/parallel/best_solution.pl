% Branch and bound in plain Prolog. The answer, and any effects, are the same on every schedule.

:- parallel member/2, between/3.

% One number from each list, and their sum.
pick([], Sum, Sum, []).
pick([Choices|Lists], Sum0, Sum, [Number|Numbers]) :-
    member(Number, Choices),
    Sum1 is Sum0 + Number,
    may_improve(Sum1),
    pick(Lists, Sum1, Sum, Numbers).

answers(S-L, best_solution(pick([[3, 1, 1], [2, 0]], 0, S, L), min(S)), [1-[1, 0]]).
answers(X, best_solution(member(X, [a-1, b-2.5, c-2.5]), max(0)), [a-1]).
answers(K, best_solution(member(K-V, [a-1, b-2.5, c-2.5]), max(V)), [b]).
fails(best_solution(fail, min(0))).
succeeds(may_improve(1 + 1)).

% Without pruning there would be 2^40 cases.
answers(S, ( length(Lists, 40), maplist(=([0, 1]), Lists),
             best_solution(pick(Lists, 0, S, _), min(S)) ),
        [0]).

% Each search has a bound of its own.
answers(X-Y, best_solution(( between(1, 4, X), may_improve(X),
                             best_solution(between(1, X, Y), max(Y)), Y > 1 ),
                           min(X)),
        [2-2]).
answers(L, findall(Y, ( between(1, 5, X), best_solution(between(0, X, Y), max(Y)) ), L),
        [[1, 2, 3, 4, 5]]).

% A worker that runs ahead may find a cost that a cut rules out.
slowly(N) :- N > 0, !, M is N - 1, slowly(M).
slowly(_).

committed(X) :- member(X, [5, 1, 0]), ( X =:= 5 -> slowly(300) ; true ), !.

answers(X, best_solution(committed(X), min(X)), [5]).

% Effects come as in a sequential search, and then once more for the answer.
prints(best_solution(( member(X, [3, 4, 1, 2]), may_improve(X), write(X) ), min(X)), '311').

counted(Count) :-
    functor(Counter, count, 1),
    nb_setarg(1, Counter, 0),
    best_solution(( between(1, 9, X), may_improve(X mod 4), arg(1, Counter, Before),
                    After is Before + 1, nb_setarg(1, Counter, After) ),
                  min(X mod 4)),
    arg(1, Counter, Count).

answers(N, counted(N), [3]).
answers(B, catch(best_solution(( member(X, [2, 1]), X < 2, throw(X) ), min(X)), B, true), [1]).

% A goal that uses up its solutions cannot be run again.
:- dynamic item/1.

answers(X, ( assertz(item(2)), assertz(item(1)), assertz(item(3)),
             best_solution(retract(item(X)), min(X)) ),
        [1]).

% A time limit gives the best so far, or is raised if there is none.
given_time(Seconds, Status) :-
    (   catch(best_solution(( member(X, [3, 2]) ; repeat, fail ), min(X),
                            [time_limit(Seconds), status(Status)]),
              time_limit_exceeded, fail),
        X == 2
    ->  true
    ;   Seconds < 60,
        Longer is 2 * Seconds,
        given_time(Longer, Status)
    ).

answers(S, given_time(0.01, S), [time_limit]).
answers(B, catch(best_solution(( repeat, fail ), min(0), [time_limit(0.01)]), B, true),
        [time_limit_exceeded]).
answers(B, catch(call_with_time_limit(0.05, best_solution(( true ; repeat, fail ), min(0),
                                                          [time_limit(1000)])),
                 B, true),
        [time_limit_exceeded]).

answers(B, catch(best_solution(( true ; call_with_time_limit(0.01, ( repeat, fail )) ), min(0),
                               [time_limit(1000)]),
                 B, true),
        [time_limit_exceeded]).

raises(best_solution(true, min(_)), instantiation_error).
raises(best_solution(true, least(1)), domain_error(objective, least(1))).
raises(best_solution(true, min(a)), type_error(evaluable, a/0)).
raises(best_solution(true, min(1), [fast]), domain_error(optimisation_option, fast)).
