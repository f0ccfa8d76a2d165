% All solutions, aggregation and sequences of solutions.

age(ann, 11).
age(bob, 8).
age(cy, 11).
age(di, 5).

shape(1, X, X).
shape(2, _, _).
shape(3, X, X).

% findall/3,4.
answers(L, findall(X, (X = 1 ; X = 2 ; X = 1), L), [[1, 2, 1]]).
answers(L, findall(_, fail, L), [[]]).
answers(L, findall(X-Y-Y, member(X, [1, 2]), L), [[1-A-A, 2-B-B]]).
answers(X, findall(X, member(X, [1, 2]), _), [_]).
answers(L, findall(Ys, (member(X, [1, 2]), findall(Y, between(1, X, Y), Ys)), L), [[[1], [1, 2]]]).
answers(L, findall(X, (member(X, [1, 2]), catch(findall(_, throw(b), _), b, true)), L), [[1, 2]]).
answers(T, findall(X, member(X, [1, 2]), [1|T]), [[2]]).
answers(L-T, findall(X, member(X, [1, 2]), L, T), [[1, 2|T]-T]).
fails(findall(X, member(X, [1, 2]), [2, 1])).
raises(findall(_, _, _), instantiation_error).
raises(findall(_, 4, _), type_error(callable, 4)).
raises(findall(_, (true, 4), _), type_error(callable, _)).
raises(findall(_, true, foo), type_error(list, foo)).
raises(findall(_, true, [_|foo]), type_error(list, [_|foo])).

% bagof/3 and setof/3.
answers(L, bagof(X, member(X, [c, a, c]), L), [[c, a, c]]).
answers(L, setof(X, member(X, [c, a, c]), L), [[a, c]]).
answers(A-L, bagof(N, age(N, A), L), [5-[di], 8-[bob], 11-[ann, cy]]).
answers(L, bagof(N, A^age(N, A), L), [[ann, bob, cy, di]]).
answers(L, setof(A, N^age(N, A), L), [[5, 8, 11]]).
answers(L, setof(X, A^B^member(X-A-B, [2-a-b, 1-c-d]), L), [[1, 2]]).
answers(L, setof(X, f(A, B)^member(X-A-B, [2-a-b, 1-c-d]), L), [[1, 2]]).
answers(L, setof(A, user:(N^age(N, A)), L), [[5, 8, 11]]).
answers(L, (G = N^age(N, A), setof(A, G, L)), [[5, 8, 11]]).
answers(L, setof(A-Ns, setof(N, age(N, A), Ns), L), [[5-[di], 8-[bob], 11-[ann, cy]]]).
answers(Y-Z-L, bagof(X, (X = Y ; X = Z), L), [A-B-[A, B]]).
answers(Y-Z-L, bagof(X, (X = Y ; X = Z ; Y = 1), L), [A-B-[A, B], 1-_-[_]]).
answers(Ns, setof(L, X^Y^bagof(N, shape(N, X, Y), L), Ns), [[[1, 3], [2]]]).
answers(Y-L, bagof(X, member(X-Y, [1-1.0, 2-1, 3-1.0]), L), [1.0-[1, 3], 1-[2]]).
answers(L, bagof(X, (member(X, [1, 2]), !), L), [[1]]).
answers(A, bagof(N, age(N, A), [_, _]), [11]).
answers(X, _^member(X, [1, 2]), [1, 2]).
succeeds(setof(X, member(X, [b, a]), [a, b])).
fails(setof(X, member(X, [b, a]), [b, a])).
fails(bagof(_, fail, _)).
fails(setof(X, age(X, 99), _)).
fails(bagof(X, (age(X, A), A > 99), _)).
raises(bagof(_, _, _), instantiation_error).
raises(setof(_, _^_, _), instantiation_error).
raises(bagof(_, 1, _), type_error(callable, 1)).
raises(setof(_, _^1, _), type_error(callable, 1)).
raises(bagof(X, X = 1, foo), type_error(list, foo)).
raises(setof(X, X = 1, [_|foo]), type_error(list, [_|foo])).

% Aggregation.
answers(N, aggregate_all(count, age(_, _), N), [4]).
answers(N, aggregate_all(count, fail, N), [0]).
answers(S, aggregate_all(sum(A * 2), age(_, A), S), [70]).
answers(S, aggregate_all(sum(A), member(A, [1, 0.5]), S), [1.5]).
answers(S, aggregate_all(sum(_), fail, S), [0]).
answers(M, aggregate_all(max(A), age(_, A), M), [11]).
answers(M, aggregate_all(min(A + 1), age(_, A), M), [6]).
answers(M, aggregate_all(max(A, N), age(N, A), M), [max(11, ann)]).
answers(M, aggregate_all(min(A, N), age(N, A), M), [min(5, di)]).
answers(L, aggregate_all(bag(A), age(_, A), L), [[11, 8, 11, 5]]).
answers(L, aggregate_all(set(A), age(_, A), L), [[5, 8, 11]]).
answers(R, aggregate_all(r(count, sum(A), max(A)), age(_, A), R), [r(4, 35, 11)]).
answers(N, aggregate_all(count, A, age(_, A), N), [3]).
answers(A-C, aggregate(count, N^age(N, A), C), [5-1, 8-1, 11-2]).
answers(S, aggregate(sum(A), A, N^age(N, A), S), [24]).
fails(aggregate_all(max(_), fail, _)).
fails(aggregate_all(min(_, _), fail, _)).
% Of equal values the first stays, with its type.
answers(M, aggregate_all(min(X, W), member(X-W, [3-a, 1.0-b, 2-c, 1-d]), M), [min(1.0, b)]).
answers(M, aggregate_all(max(X mod 7, w(X)), between(1, 500, X), M), [max(6, w(6))]).
answers(M, aggregate_all(max(X << 70, X), member(X, [1, 3, 2]), max(_, M)), [3]).
raises(aggregate_all(max(X, w), member(X, [1, a]), _), type_error(evaluable, a/0)).
fails(aggregate_all(min(_, _), fail, _)).
fails(aggregate(count, fail, _)).
raises(aggregate_all(_, true, _), instantiation_error).
raises(aggregate_all(total, true, _), domain_error(aggregate_specification, total)).
raises(aggregate_all(sum(N), age(N, _), _), type_error(evaluable, ann/0)).
answers(L, (length(L, 2), foreach(member(I, [1, 2]), nth1(I, L, I))), [[1, 2]]).
fails(foreach(member(X, [1, 2]), X = _Shared)).

% Sequences.
answers(X, limit(2, age(X, _)), [ann, bob]).
answers(X, limit(9, age(X, 11)), [ann, cy]).
answers(X, limit(0, age(X, _)), []).
answers(X-Y, limit(3, (member(X, [a, b]), limit(2, between(1, inf, Y)))), [a-1, a-2, b-1]).
answers(X, offset(3, age(X, _)), [di]).
answers(X-N, call_nth(age(X, 11), N), [ann-1, cy-2]).
answers(X, call_nth(between(10, inf, X), 3), [12]).
answers(A, distinct(A, age(_, A)), [11, 8, 5]).
answers(X, distinct(X, member(X, [f(_), a, f(_), '$VAR'(0), _, a])), [f(_), a, '$VAR'(0), _]).
answers(N, order_by([desc(A), desc(N)], age(N, A)), [cy, ann, bob, di]).
answers(N, order_by([asc(A)], age(N, A)), [di, bob, ann, cy]).
fails(call_nth(true, 0)).
raises(limit(_, true), instantiation_error).
raises(call_nth(true, -1), domain_error(not_less_than_zero, -1)).
raises(call_nth(true, a), type_error(integer, a)).
raises(order_by([up(_)], true), domain_error(order_specifier, _)).
