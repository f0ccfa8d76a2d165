% freeze/2, dif/2, when/2, block declarations, and attributes of a program's own.

:- block sum(-, ?, ?), sum(?, -, ?).
sum(X, Y, Z) :- Z is X + Y.

:- block either(-, -).
either(X, _) :- nonvar(X), !, write(left).
either(_, _) :- write(right).

total([], 0).
total([X|Xs], Total) :- total(Xs, Rest), sum(X, Rest, Total).
:- wait total/2.

bind_in_head(1, 2).
bind_then_cut(1) :- !.
bind_then_cut(2).
bind_then_test(1, Y) :- Y == woken.
bind_in_condition(X, R) :- ( X = 1 -> R = then ; R = else ).

parity:attr_unify_hook(Parity, Value) :-
    (   var(Value)
    ->  get_attr(Value, parity, Parity)
    ;   Value mod 2 =:= Parity
    ).

residuals(Term, Copy-Goals) :- copy_term(Term, Copy, Goals).

% freeze/2.
prints(freeze(a, write(now)), now).
prints(freeze(_, write(never)), '').
prints((freeze(X, write(X)), write(before), X = 1, write(after)), before1after).
prints((freeze(X, write(a)), freeze(X, write(b)), X = 1), ab).
prints((freeze(X, write(a)), freeze(Y, write(b)), bind_in_head(X, Y)), ab).
prints((freeze(X, write(a)), freeze(Y, write(a)), X = Y, write(-), Y = 1), '-aa').
prints((freeze(X, write(X)), X = Y, member(Y, [1, 2]), fail ; true), '12').
prints((freeze(X, Y = 1), freeze(Y, write(chained)), X = 1), chained).
prints(((freeze(X, write(undone)), fail ; true), X = 1), '').
answers(X, (freeze(X, X > 1), member(X, [1, 2, 3])), [2, 3]).
answers(X, (freeze(X, X > 1), between(1, 3, X)), [2, 3]).
answers(Y, (freeze(X, member(Y, [a, b])), X = 1), [a, b]).
answers(B, catch((freeze(X, throw(ball)), X = 1), B, true), [ball]).
answers(Y, (freeze(X, Y = X), atom_length(abc, X)), [3]).
answers(Y, (freeze(X, Y = X), X is 1 + 1), [2]).
answers(G, (freeze(X, write(a)), frozen(X, G0), copy_term_nat(G0, G)), [freeze(_, write(a))]).
answers(G, frozen(_, G), [true]).

% A woken goal runs before a cut, a test or a commitment.
answers(X, (freeze(X, X > 1), bind_then_cut(X)), [2]).
answers(R, (freeze(X, fail), bind_in_condition(X, R)), [else]).
succeeds((freeze(X, Y = woken), bind_then_test(X, Y))).
succeeds((freeze(X, fail), X \= 1)).
succeeds((freeze(X, fail), \+ X = 1)).
answers(X, (dif(X, a), memberchk(X, [a, b])), [b]).

% dif/2.
succeeds(dif(a, b)).
succeeds(dif(1, 1.0)).
succeeds(dif(f(_), g(_))).
fails(dif(a, a)).
fails(dif(f(X), f(X))).
fails((dif(X, Y), X = Y)).
fails((dif(X, Y), X = Z, Y = Z)).
fails((dif(X, Y), freeze(Z, true), Z = X, Y = Z)).
fails((dif(X, Y), X = f(A), Y = f(B), A = B)).
fails((dif(f(X, Y), f(1, 2)), Y = 2, X = 1)).
fails((dif(f(X, Y), f(Y, X)), X = Y)).
fails((dif(f(X, Y), f(A, B)), f(X, Y) = f(A, B))).
answers(X-Y, (dif(X, Y), member(X, [1, 2]), member(Y, [1, 2])), [1-2, 2-1]).
answers(L, (L = [A, B, C], dif(A, B), dif(A, C), dif(B, C), maplist(between(1, 3), L), A > B),
        [[2, 1, 3], [3, 1, 2], [3, 2, 1]]).
answers(R, (dif(X, a), residuals(X, R)), [Y-[dif(Y, a)]]).
answers(N, (dif(X, Y), copy_term(X-Y, _, Goals), length(Goals, N)), [1]).
answers(R, (dif(f(X, Y), f(1, 2)), X = 1, residuals(Y, R)), [Z-[dif(Z, 2)]]).
succeeds((dif(f(X, Y), f(1, 2)), X = 3, \+ attvar(Y))).
fails((dif(X, a), copy_term(X, Y, Goals), maplist(call, Goals), Y = a)).
fails((findall(X, dif(X, a), [Y]), Y = a)).

% when/2.
prints(when(nonvar(a), write(now)), now).
prints((when(ground(X-Y), write(X-Y)), X = f(Z), Y = 1, write(.), Z = 2), '.f(2)-1').
prints((when((nonvar(X), nonvar(Y)), write(both)), Y = 1, write(.), X = 1), '.both').
prints((when((nonvar(X) ; nonvar(Y)), write(once)), Y = 1, write(.), X = 1), 'once.').
prints((when((nonvar(X) ; nonvar(Y)), write(once)), X-Y = 1-2), once).
prints((when(?=(X, Y), write(known)), X = Y), known).
prints((when(?=(X, Y), write(known)), X = f(_), write(.), Y = g), '.known').
answers(R, (when(ground(X), write(a)), residuals(X, R)), [Y-[when(ground(Y), write(a))]]).
raises(when(_, true), instantiation_error).
raises(when((nonvar(_), _), true), instantiation_error).
raises(when(atom(_), true), domain_error(when_condition, _)).

% block and wait.
answers(Z, sum(1, 2, Z), [3]).
answers(Z, (sum(X, Y, Z), X = 1, var(Z), Y = 2), [3]).
answers(T, (total(L, T), L = [1|M], M = [X], var(T), X = 2), [3]).
prints((either(X, Y), write(.), Y = 1, X = 1), '.right').
prints((either(X, Y), X = Y, write(.), Y = 1), '.left').
answers(R, (sum(X, 1, Z), residuals(X-Z, R)), [A-B-[sum(A, 1, B)]]).
raises(block(p(?)), domain_error(block_pattern, p(?))).
raises(block(p(x)), domain_error(_, x)).
raises(block(atom(-)), permission_error(modify, static_procedure, atom/1)).

% Attributes.
answers(X, (put_attr(X, parity, 0), between(1, 4, X)), [2, 4]).
fails((put_attr(X, parity, 0), put_attr(Y, parity, 1), X = Y)).
answers(R, (put_attr(X, parity, 0), residuals(X, R)), [Y-[put_attr(Y, parity, 0)]]).
answers(R, residuals(f(_), R), [f(_)-[]]).

% Long terms, whose equations wait one by one.
unknowns(Count, Unknowns, Numbers) :- length(Unknowns, Count), numlist(1, Count, Numbers).

fails((unknowns(20, Xs, Ns), dif(Xs, Ns), maplist(=, Xs, Ns))).
fails((unknowns(20, Xs, Ns), dif(Xs, Ns), Xs = Ns)).
fails((unknowns(20, Xs, Ns), dif(Xs, Ns), findall(Xs, true, [Copy]), maplist(=, Copy, Ns))).
answers(Vs, (unknowns(20, Xs, Ns), dif(Xs, Ns), nth1(7, Xs, 0), term_attvars(Xs, Vs)), [[]]).
answers(Vs, (unknowns(20, Xs, Ns), dif(Xs, Ns), Xs = [X|_], last(Xs, X), term_attvars(Xs, Vs)), [[]]).
answers(R, (unknowns(10, Xs, Ns), dif(Xs, Ns), Xs = [1, 2, 3, 4, A, 6, 7, 8, 9, B], residuals(A-B, R)),
        [C-D-[dif([C, D], [5, 10])]]).
succeeds((unknowns(10, Xs, Ns), when(?=(Xs, Ns), true), copy_term(Xs, Ys, Goals),
          Goals == [when(?=(Ys, Ns), true)])).

% Steps that bind variables to each other and to small terms, cyclic ones too. After each, the goals
% must have woken exactly if unifying or comparing the whole terms says so.
small_term(Variables, Term) :-
    random_member(X, Variables),
    random_member(Y, Variables),
    random_member(Term, [X, X, X, X, X, X, X, X, X, X, X, X, f(X, Y)]).

agrees_with_whole_terms(Seed) :-
    set_random(seed(Seed)),
    length(Variables, 30),
    length(Lefts, 16),
    length(Rights, 16),
    maplist(small_term(Variables), Lefts),
    maplist(small_term(Variables), Rights),
    copy_term(Variables-Lefts-Rights, Twins-TwinLefts-TwinRights),
    when(?=(Lefts, Rights), Woken = true),
    dif(TwinLefts, TwinRights),
    steps_agree(Variables-Twins, Lefts, Rights, Woken).

steps_agree(Variables-Twins, Lefts, Rights, Woken) :-
    (   ?=(Lefts, Rights)
    ->  Woken == true
    ;   var(Woken),
        random_step(Variables, Lefts, Rights, Step),
        copy_term_nat(Variables-Step, Twins-TwinStep),
        (   call(Step)
        ->  ( call(TwinStep) -> Lefts \== Rights ; Lefts == Rights )
        ;   true
        ),
        steps_agree(Variables-Twins, Lefts, Rights, Woken)
    ).

% Most steps bring the terms closer, so that some runs end with identical ones.
random_step(Variables, Lefts, Rights, X = Value) :-
    (   maybe(0.7)
    ->  unifiable(Lefts, Rights, Unifier),
        random_member(X = Value, Unifier)
    ;   random_member(X, Variables),
        small_term([a, b|Variables], Value)
    ).

succeeds(forall(between(1, 25, Seed), agrees_with_whole_terms(Seed))).

% A variable with many goals is joined to one with few.
many_difs(X) :- numlist(1, 20, Numbers), maplist(dif(X), Numbers).

fails((dif(Y, 0), many_difs(X), X = Y, member(Y, [0, 1, 20]))).
fails((dif(Y, 0), many_difs(X), dif(X, Y), X = Y)).
answers(N, (dif(Y, 0), many_difs(X), X = Y, copy_term(Y, _, Goals), length(Goals, N)), [21]).
prints((dif(Y, 0), many_difs(X), when(?=(f(X, Y), f(1, 2)), write(known)), X = Y), known).

% A goal that the catcher wakes may throw in turn, past the catch/3 that was trying it.
answers(Ball, ( freeze(Catcher, throw(second)),
                catch(catch(throw(first), Catcher, true), Ball, true) ), [second]).
