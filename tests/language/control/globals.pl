% Global variables, and assignment that survives backtracking.

answers(V, (nb_setval(v, 1), nb_getval(v, V)), [1]).
answers(V, ((nb_setval(v, f(2)), fail) ; nb_getval(v, V)), [f(2)]).
answers(V, (nb_setval(v, f(X, X)), X = 1, nb_getval(v, V)), [f(A, A)]).
answers(V, (nb_setval(v, 0),
            forall(between(1, 50, N), (nb_getval(v, S0), S is S0 + N, nb_setval(v, S))),
            nb_getval(v, V)), [1275]).
answers(V, (catch((nb_setval(v, kept), throw(ball)), ball, true), nb_getval(v, V)), [kept]).
answers(V, nb_current(v, V), [kept]).
succeeds((nb_current(K, kept), K == v)).
fails(nb_current(unset, _)).
raises(nb_getval(unset, _), existence_error(variable, unset)).
raises(nb_setval(_, 1), instantiation_error).
raises(nb_setval(f(x), 1), type_error(_, f(x))).

answers(V, (b_setval(b, 1), b_getval(b, V)), [1]).
answers(V, (b_setval(b, 1), (b_setval(b, 2) ; true), b_getval(b, V)), [2, 1]).
answers(V, (b_setval(b, f(X)), X = 1, b_getval(b, V)), [f(1)]).
answers(V, (b_setval(b, 1), catch((b_setval(b, 2), throw(ball)), ball, true), b_getval(b, V)), [1]).
answers(V, (nb_setval(mixed, 1), (b_setval(mixed, 2) ; true), nb_getval(mixed, V)), [2, 1]).
answers(V, (b_setval(b, [1.5, "text"]), garbage_collect, b_getval(b, V)), [[1.5, "text"]]).
raises(b_getval(unset, _), existence_error(variable, unset)).

answers(T, (T = f(0), (nb_setarg(1, T, 1), fail ; true)), [f(1)]).
answers(T, (T = f(0), (X = g([a, 2.5]), nb_setarg(1, T, X), fail ; length(_, 9))),
        [f(g([a, 2.5]))]).
answers(T, (T = seen([]), forall(member(X, [a, b, c]), (arg(1, T, L), nb_setarg(1, T, [X|L]))),
            garbage_collect), [seen([c, b, a])]).
fails(nb_setarg(2, f(0), 1)).
raises(nb_setarg(_, f(0), 1), instantiation_error).
raises(nb_setarg(1, atom, 1), type_error(compound, atom)).

% One constant replaces another in place.
answers(V, ( member(X, [1, two, f(3), 4.0, 5, 6]), b_setval(tally, hidden), nb_setval(tally, X), nb_getval(tally, V) ),
        [1, two, f(3), 4.0, 5, 6]).
