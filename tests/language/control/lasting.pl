% Terms that backtracking leaves: the values of global variables, and what nb_setarg/3 assigns.

bump(Key) :- nb_getval(Key, Counter), arg(1, Counter, N), M is N + 1, nb_setarg(1, Counter, M).

answers(V, (nb_setval(k, c(0)), forall(between(1, 5, _), bump(k)), nb_getval(k, V)), [c(5)]).
answers(V, (catch((bump(k), throw(ball)), ball, true), garbage_collect, nb_getval(k, V)), [c(6)]).
answers(V, (\+ \+ ( b_getval(k, C), nb_setarg(1, C, f([x], 2.5)) ), length(_, 50), nb_current(k, V)),
        [c(f([x], 2.5))]).
answers(V, (\+ \+ ( nb_getval(k, c(F)), nb_setarg(2, F, inner) ), nb_getval(k, V)),
        [c(f([x], inner))]).
answers(V, (functor(Row, row, 3), nb_setval(k, Row),
            forall(member(I-X, [1-a, 3-c]), ( nb_getval(k, R), nb_setarg(I, R, X) )),
            nb_getval(k, V)), [row(a, _, c)]).

% Bindings and setarg/3 are undone, and a term that was read stays apart from a new value.
answers(V, (nb_setval(k, f(_, 1)), \+ \+ ( nb_getval(k, T), T = f(a, _), setarg(2, T, 2) ),
            nb_getval(k, V)), [f(_, 1)]).
answers(Old-New, (nb_setval(k, c(0)), nb_getval(k, Old), nb_setval(k, c(10)), nb_setarg(1, Old, 1),
                  nb_getval(k, New)), [c(1)-c(10)]).
answers(V, (T = c(0), nb_setval(k, T), nb_setarg(1, T, 1), nb_getval(k, V)), [c(0)]).

% A value is copied to the heap once, however often it is read after backtracking.
heap(Bytes) :- statistics(global_stack, [Bytes|_]).
succeeds((numlist(1, 300, List), nb_setval(k, List), \+ \+ nb_getval(k, _),
          heap(Before), nb_getval(k, _), heap(After), After - Before < 1000)).

% Calls that read a global variable, and calls that change one.
scaled(X, Y) :- nb_getval(k, c(Factor)), Y is X * Factor.
counted(_, N) :- bump(k), nb_getval(k, c(N)).
shared(X) :- nb_getval(k, c(Shared)), ( var(Shared) -> Shared = X ; true ).
undone(X, Old) :- nb_getval(k, C), arg(1, C, Old), setarg(1, C, X).
answers(Ys, (nb_setval(k, c(3)), concurrent_maplist(scaled, [1, 2, 3, 4], Ys)), [[3, 6, 9, 12]]).
answers(Ns, (nb_setval(k, c(0)), concurrent_maplist(counted, [a, b, c, d], Ns)), [[1, 2, 3, 4]]).
answers(V, (nb_setval(k, c(_)), concurrent_maplist(shared, [a, b, c]), nb_getval(k, V)), [c(a)]).
answers(Os, (nb_setval(k, c(0)), concurrent_maplist(undone, [1, 2, 3], Os)), [[0, 1, 2]]).

% Under many choice points, the value outlives every way back: failure, a cut and an exception.
piled(0, Goal) :- !, call(Goal).
piled(N, Goal) :- ( true ; length(_, 5), fail ), M is N - 1, piled(M, Goal).
overwrite(T) :- numlist(1, 4, List), nb_setarg(1, T, List).
litter :- length(List, 200), maplist(=(junk), List).

answers(T, (T = t(0), ( piled(40, overwrite(T)), fail ; litter )), [t([1, 2, 3, 4])]).
answers(T, (T = t(0), ( piled(20, once(piled(20, overwrite(T)))), fail ; litter )), [t([1, 2, 3, 4])]).
answers(T, (T = t(0), catch(piled(40, ( overwrite(T), throw(ball) )), ball, litter)),
        [t([1, 2, 3, 4])]).
answers(T, (T = t(0), ( piled(20, ( U = u(0), piled(20, ( overwrite(T), overwrite(U) )) )), fail
                      ; litter )), [t([1, 2, 3, 4])]).
% A variable in the value is old to every choice point, so binding it is undone.
answers(T, (T = t(0), ( piled(20, ( piled(20, nb_setarg(1, T, f(_))), fail ; T = t(f(bound)) )), fail
                      ; true )), [t(f(_))]).
answers(V, (nb_setval(k, [a, b]), ( piled(40, nb_getval(k, _)), fail ; litter ), nb_getval(k, V)),
        [[a, b]]).

% Many variables that backtracking restores.
key(N, Key) :- atomic_list_concat([key, N], Key).
set_key(N) :- key(N, Key), b_setval(Key, N).
succeeds((numlist(1, 100, Ns), maplist(set_key, Ns),
          forall(member(N, Ns), ( key(N, Key), b_getval(Key, N) )),
          aggregate_all(count, ( nb_current(Name, _), sub_atom(Name, 0, _, _, key) ), 100))).
fails(nb_current(key7, _)).
