% How the top level words an answer.

shown(Query, Parts) :- shown(Query, 200, Parts).

shown(Query, Size, Parts) :-
    atom_to_term(Query, Goal, Names),
    call(Goal),
    '$answer_parts'(Names, Size, Parts).

succeeds(shown('X = f(Y, \'a b\', "c")', ['X' = 'f(Y, \'a b\', [99])'])).
succeeds(shown('X = (a :- b), Z = a + b', ['X' = '(a:-b)', 'Z' = 'a+b'])).
succeeds(shown('X = (:-)', ['X' = '(:-)'])).
succeeds(shown('_Hidden = 1, var(X)', [])).
succeeds(shown('X = Y, Y = Z', ['X' = 'Y', 'Y' = 'Z'])).
succeeds(shown('X = f(_Named, _)', ['X' = 'f(_Named, _)'])).
succeeds(shown('length(L, 2), M = L', ['L' = '[_A, _B]', 'M' = '[_A, _B]'])).
succeeds(shown('_A = 1, length(L, 1), M = L', ['L' = '[_B]', 'M' = '[_B]'])).

succeeds(shown('dif(X, Y)', ['dif(X, Y)'])).
succeeds(shown('var(X), dif(Y, X)', ['dif(Y, X)'])).
succeeds(shown('dif(f(X, a), f(Y, a))', ['dif(X, Y)'])).
succeeds(shown('dif(X, a)', ['dif(X, a)'])).
succeeds(shown('freeze(X, write(X)), Y = f(X)', ['Y' = 'f(X)', 'freeze(X, write(X))'])).

succeeds(shown('X = f(X)', ['X' = 'f(X)'])).
succeeds(shown('L = [a, b|L], M = g(L)', ['L' = '[a, b|L]', 'M' = 'g(L)'])).
succeeds(shown('_C = [a|_C], L = _C', ['L' = '[a|L]'])).
succeeds(shown('_C = s(_C), X = f(_C)', 3, ['X' = 'f(s(s(...)))'])).

succeeds(shown('numlist(1, 4, L)', 4, ['L' = '[1, 2, 3, 4]'])).
succeeds(shown('numlist(1, 5, L)', 4, ['L' = '[1, 2, 3, 4|...]'])).
succeeds(shown('numlist(1, 5, L)', 0, ['L' = '[1, 2, 3, 4, 5]'])).
succeeds(shown('numlist(1, 99, _L), X = f(_L, last)', 5, ['X' = 'f([1, 2, 3|...], last)'])).
succeeds(shown('functor(X, f, 1000)', 3, ['X' = 'f(_, _, _, ...)'])).

doubled(0, leaf) :- !.
doubled(N, fork(Tree, Tree)) :- M is N - 1, doubled(M, Tree).

succeeds(shown('doubled(80, T)', 6, ['T' = 'fork(fork(..., ...), fork(..., ...))'])).

succeeds(( '$completions'(doub, Names), Names == [doubled] )).
succeeds(( '$completions'(atom_c, Names), memberchk(atom_codes, Names) )).
