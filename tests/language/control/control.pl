% Control constructs, call/N, exceptions and halt's errors.

colour(red).
colour(green).
colour(blue).

first_colour(C) :- colour(C), !.

cut_in_disjunction(X) :- ( colour(X), ! ; X = none ).
cut_in_disjunction(unreached).

cut_in_condition(X) :- ( colour(Y), !, Y == green -> X = then ; X = else ).
cut_in_condition(second).

cut_in_then(X) :- colour(X), ( true -> ! ; true ).
cut_in_then(unreached).

cut_in_else(X) :- colour(X), ( fail -> true ; ! ).
cut_in_else(unreached).

cut_in_negation(X) :- \+ ( !, fail ), X = first.
cut_in_negation(second).

cut_in_call(X) :- colour(X), call(!).

cut_in_variable(G, X) :- colour(X), G.

cut_in_soft_condition(X) :- ( colour(X), ! *-> true ; X = none ).
cut_in_soft_condition(second).

cut_in_soft_then(X) :- ( colour(X) *-> ! ; X = none ).
cut_in_soft_then(unreached).

branch_variable(Flag, R) :- ( Flag == yes -> Y = bound ; true ), R = f(Y).

wide(A, B, C, D, E, F, G, [A, B, C, D, E, F, G]).

throw_at(0) :- throw(bottom).
throw_at(N) :- N > 0, M is N - 1, throw_at(M), true.

throws_on_redo(1).
throws_on_redo(_) :- throw(redo).

succeeds(true).
fails(fail).
fails(false).

% Conjunction and disjunction.
answers(X-Y, (member(X, [1, 2]), member(Y, [a, b])), [1-a, 1-b, 2-a, 2-b]).
answers(X, (X = 1 ; X = 2 ; X = 3), [1, 2, 3]).
answers(X, (X = 1, var(X)), []).
answers(X, (X = true, X), [true]).
answers(X, (fail ; X = 1), [1]).
answers(X, '|'(X = 1, X = 2), [1, 2]).

% Cut.
answers(C, first_colour(C), [red]).
answers(X, cut_in_disjunction(X), [red]).
answers(X, cut_in_condition(X), [else, second]).
answers(X, cut_in_then(X), [red]).
answers(X, cut_in_else(X), [red]).
answers(X, cut_in_negation(X), [first, second]).
answers(X, cut_in_call(X), [red, green, blue]).
answers(X, cut_in_variable(!, X), [red, green, blue]).
answers(X, cut_in_soft_condition(X), [red, second]).
answers(X, cut_in_soft_then(X), [red]).
answers(X, (colour(X), !), [red]).
answers(X, ((X = 1 ; X = 2), (true ; !)), [1, 1]).
answers(X-Y, (colour(X), !, colour(Y)), [red-red, red-green, red-blue]).
answers(X, (Z = !, call((colour(X), Z))), [red]).
answers(X, call((Z = !, colour(X), Z)), [red, green, blue]).
fails((!, fail ; true)).
succeeds((call(!), fail ; true)).
succeeds((catch(!, _, true), fail ; true)).
succeeds((once(!), fail ; true)).
succeeds((findall(_, !, _), fail ; true)).

% Conditions.
answers(X, (colour(X) -> true), [red]).
answers(X, (true -> colour(X) ; X = none), [red, green, blue]).
answers(X, (fail -> X = none ; colour(X)), [red, green, blue]).
answers(X, ((X = 1, fail) -> true ; true), [_]).
answers(X, ((true -> X = 1), true ; X = 2), [1, 2]).
answers(X, (call((true -> X = 1)) ; X = 2), [1, 2]).
answers(X, (colour(X) *-> true ; X = none), [red, green, blue]).
answers(X, (fail *-> true ; X = none), [none]).
answers(X, (colour(X) *-> true), [red, green, blue]).
answers(R, (member(F, [yes, no]), branch_variable(F, R)), [f(bound), f(_)]).
fails((fail -> true)).
fails((true -> fail ; true)).
fails((colour(_) *-> fail ; true)).

% Negation, once/1, ignore/1, forall/2 and repeat/0.
succeeds(\+ fail).
fails(\+ true).
fails(\+ !).
succeeds((\+ \+ X = 1, var(X))).
succeeds(not(colour(black))).
raises(\+ _, instantiation_error).
raises(\+ 3, type_error(callable, 3)).
answers(X, once(colour(X)), [red]).
fails(once(fail)).
raises(once(_), instantiation_error).
raises(once(3), type_error(callable, 3)).
answers(X, ignore(colour(X)), [red]).
answers(x, ignore(fail), [x]).
succeeds(forall(colour(C), atom(C))).
succeeds(forall(fail, fail)).
fails(forall(colour(C), C == red)).
raises(forall(_, true), instantiation_error).
raises(forall(true, 1), type_error(callable, 1)).
answers(x, (repeat, !), [x]).
answers(x, limit(3, repeat), [x, x, x]).
succeeds(a \= b).
succeeds((f(X, b) \= f(a, c), var(X))).
fails(_ \= a).

% call/N checks the whole body before it runs any of it.
raises(call(_), instantiation_error).
raises(call(1), type_error(callable, 1)).
raises(call((fail, 1)), type_error(callable, (fail, 1))).
raises(call((1 ; true)), type_error(callable, (1 ; true))).
raises(call((true -> 1.5)), type_error(callable, (true -> 1.5))).
raises(call((true, _)), instantiation_error).
fails(call((fail, _))).
fails(call((fail, call(1)))).
prints(catch(call((write(early), 1)), _, true), '').
prints(catch(call((write(early), call(1))), _, true), early).
answers(X, call(colour, X), [red, green, blue]).
answers(L, call(wide, 1, 2, 3, 4, 5, 6, 7, L), [[1, 2, 3, 4, 5, 6, 7]]).
answers(L, call(wide(1, 2, 3), 4, 5, 6, 7, L), [[1, 2, 3, 4, 5, 6, 7]]).
answers(X, call(call, call, colour, X), [red, green, blue]).
answers(X, call(;, X = 1, X = 2), [1, 2]).
answers(X, call(;(true -> X = 1), X = 2), [1]).
answers(X, call(',', colour(X), !), [red]).
answers(X, call(is, X, 1 + 2), [3]).
answers(X, call(user:colour, X), [red, green, blue]).
raises(call(_, a), instantiation_error).
raises(call(3, a), type_error(callable, 3)).
raises(call(',', fail, 1), type_error(callable, (fail, 1))).
raises(call(colour, a, b), existence_error(procedure, colour/2)).
raises(no_such_predicate, existence_error(procedure, no_such_predicate/0)).

% catch/3 and throw/1.
answers(X, catch(colour(X), _, true), [red, green, blue]).
answers(X, catch(throw(ball), _, colour(X)), [red, green, blue]).
answers(B, catch(throw_at(100), B, true), [bottom]).
answers(X, catch(throws_on_redo(X), redo, X = caught), [1, caught]).
answers(X, catch((X = bound, throw(ball)), ball, true), [_]).
answers(Y, catch((X = 1, throw(f(X))), f(Y), true), [1]).
answers(X-Y, catch(throw(f(X)), f(Y), true), [_-_]).
answers(B, catch(throw(f(X, X, _)), B, true), [f(A, A, _)]).
answers(W, catch(catch(throw(b), a, W = inner), b, W = outer), [outer]).
answers(W, catch(catch(throw(a), a, throw(b)), b, W = outer), [outer]).
answers(W, catch((catch(colour(_), a, W = inner), throw(a)), a, W = outer), [outer]).
answers(X, catch(catch(throw(f(1, 2)), f(X, 3), true), _, true), [_]).
answers(B, catch(findall(_, throw(out), _), B, true), [out]).
answers(B, catch(\+ throw(out), B, true), [out]).
answers(F, catch(_, error(F, _), true), [instantiation_error]).
answers(F, catch(1, error(F, _), true), [type_error(callable, 1)]).
fails(catch(fail, _, true)).
fails(catch(throw(ball), _, fail)).
raises(throw(_), instantiation_error).
raises(catch(throw(ball), _, _), instantiation_error).
raises(catch(throw(ball), _, 1), type_error(callable, 1)).

raises(halt(_), instantiation_error).
raises(halt(a), type_error(integer, a)).
raises(halt(1.0), type_error(integer, 1.0)).

% between/3.
answers(X, between(1, 3, X), [1, 2, 3]).
answers(X, between(3, 1, X), []).
answers(X, limit(2, between(7, inf, X)), [7, 8]).
answers(X, between(1152921504606846975, 1152921504606846976, X),
        [1152921504606846975, 1152921504606846976]).
succeeds(between(1, 3, 3)).
succeeds(between(1, infinite, 1000)).
fails(between(1, 3, 4)).
raises(between(_, 3, _), instantiation_error).
raises(between(1, _, _), instantiation_error).
raises(between(a, 3, _), type_error(integer, a)).
raises(between(1, a, _), type_error(integer, a)).
raises(between(1, 3, a), type_error(integer, a)).

% Committed choice.
answers(X, leftmost_solution(colour(X)), [red]).
answers(X, any_solution((colour(X), X == green)), [green]).
fails(any_solution(fail)).
answers(X, call_with_time_limit(1000, colour(X)), [red]).
answers(B, catch(call_with_time_limit(0.01, (repeat, fail)), B, true), [time_limit_exceeded]).
