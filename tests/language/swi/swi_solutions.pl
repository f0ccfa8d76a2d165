% Collecting solutions, and lambda expressions, where SWI-Prolog differs from the standard.

:- expects_dialect(swi).

fails(findall(X, member(X, [a]), foo)).
fails(bagof(X, member(X, [a]), foo)).
raises(aggregate_all(total, true, _), domain_error(aggregate_template, total)).
raises(aggregate_all(1, true, _), type_error(aggregate_template, 1)).
answers(K-Max, aggregate(max(X), member(K-X, [a-1, b-(2 * 3), a-4]), Max), [a-4, b-6]).
answers(Max, aggregate(max(X), K^member(K-X, [a-1, b-2]), Max), [2]).

answers(X, limit(1 + 1, member(X, [a, b, c])), [a, b]).
answers(X, offset(1 + 1, member(X, [a, b, c])), [c]).
raises(call_nth(true, 0), domain_error(not_less_than_one, 0)).
raises(order_by([], true), domain_error(non_empty_list, [])).
answers(X, order_by([asc(X)], member(X, [2.5, 1, 3])), [1, 2.5, 3]).
answers(Batch, ( Size = count(1), findnsols(Size, X, between(1, 5, X), Batch),
                 nb_setarg(1, Size, 2) ),
        [[1], [2, 3], [4, 5]]).

answers(Y, call({Y}/[X]>>(X = Y), a), [a]).
raises(call([Y]/[X]>>(X = Y), a), type_error(lambda_free, _)).
answers(X, call({X}/plus(1), 2, X), [3]).
succeeds(is_lambda([X]>>p(X))).
answers(Goal, lambda_calls([X]>>p(X), [a, b], Goal), [p(a, b)]).
raises(maplist([a], [1]), existence_error(procedure, '[|]'/3)).
