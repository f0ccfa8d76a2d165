% The libraries lists, pairs, apply, sort and yall.

det(Goal) :- call_cleanup(Goal, Done = true), ( Done == true -> true ; !, fail ).

double(X, Y) :- Y is 2 * X.
add(X, Sum0, Sum) :- Sum is Sum0 + X.
odd(X) :- X mod 2 =:= 1.
by_size(Order, X, Y) :- atom_length(X, A), atom_length(Y, B), compare(Order, A, B).

answers(X, member(X, [a, b, a]), [a, b, a]).
answers(L, limit(2, member(a, L)), [[a|_], [_, a|_]]).
succeeds(det(member(b, [a, b]))).
answers(X, memberchk(f(X), [g(0), f(1), f(2)]), [1]).
answers(L, (L = [a|_], memberchk(b, L)), [[a, b|_]]).
fails(memberchk(c, [a, b])).
answers(F-B, append(F, B, [1, 2]), [[]-[1, 2], [1]-[2], [1, 2]-[]]).
succeeds(det(append([1], [2], _))).
answers(L, append([[1], [], [2, 3]], L), [[1, 2, 3]]).
raises(append(_, _), instantiation_error).
answers(P, prefix(P, [1, 2]), [[], [1], [1, 2]]).
answers(X-R, select(X, [a, b, c], R), [a-[b, c], b-[a, c], c-[a, b]]).
answers(L, select(x, L, [a]), [[x, a], [a, x]]).
succeeds(det(select(b, [a, b], _))).
answers(L, select(a, [a, b, a], z, L), [[z, b, a], [a, b, z]]).
answers(R, selectchk(a, [b, a, a], R), [[b, a]]).
answers(X-Y, nextto(X, Y, [1, 2, 3]), [1-2, 2-3]).
answers(R, delete([f(1), g, f(2)], f(_), R), [[g]]).

answers(X, det(nth0(1, [a, b, c], X)), [b]).
answers(X, det(nth1(1, [a, b, c], X)), [a]).
answers(I, nth0(I, [a, b, a], a), [0, 2]).
answers(I, nth1(I, [a, b, a], a), [1, 3]).
answers(L, nth1(2, L, x), [[_, x|_]]).
answers(X-R, nth0(1, [a, b, c], X, R), [b-[a, c]]).
answers(I-L, nth1(I, L, x, [a]), [1-[x, a], 2-[a, x]]).
fails(nth1(0, [a], _)).
fails(nth0(1, [a], _)).
raises(nth0(a, [a], _), type_error(integer, a)).
raises(nth1(-1, [a], _), domain_error(not_less_than_zero, -1)).
answers(X, det(last([a, b], X)), [b]).
fails(last([], _)).

answers(L, same_length([a, b], L), [[_, _]]).
fails(proper_length([a|_], _)).
answers(R, reverse([1, 2, 3], R), [[3, 2, 1]]).
answers(L, reverse(L, [1, 2, 3]), [[3, 2, 1]]).
answers(P, permutation([1, 2, 3], P),
        [[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]]).
answers(P, permutation(P, [1, 2]), [[1, 2], [2, 1]]).
answers(F, flatten([a, [[], [b, X]], c|X], F), [[a, b, Y, c, Y]]).
answers(F, flatten(a, F), [[a]]).
answers(C, clumped([a, a, b, a], C), [[a-2, b-1, a-1]]).
answers(S, subseq([1, 2], S, _), [[1, 2], [1], [2], []]).

answers(M, max_member(M, [1, f(x), b]), [f(x)]).
answers(M, min_member(M, [b, 1, f(x)]), [1]).
answers(M, max_member(=<, M, [1, 3, 2]), [3]).
answers(M, min_member(=<, M, [2, 1, 3]), [1]).
answers(S, sum_list([1, 2, 0.5], S), [3.5]).
answers(S, sumlist([], S), [0]).
answers(A-B, (max_list([1, 5, 3], A), min_list([2, 1, 3], B)), [5-1]).
fails(max_list([], _)).
answers(L, numlist(-1, 2, L), [[-1, 0, 1, 2]]).
fails(numlist(2, 1, _)).
raises(numlist(1, _, _), instantiation_error).

succeeds(is_set([a, _, _])).
fails(is_set([a, b, a])).
answers(S, list_to_set([b, X, a, b, X, 1, 1.0, _], S), [[b, _, a, 1, 1.0, _]]).
answers(S, intersection([a, b, c], [c, a], S), [[a, c]]).
answers(S, union([a, b], [c, a], S), [[b, c, a]]).
answers(S, subtract([a, b, c, b], [b], S), [[a, c]]).
succeeds(subset([c, a], [a, b, c])).
fails(subset([d], [a])).

answers(Ks-Vs, pairs_keys_values([a-1, b-2], Ks, Vs), [[a, b]-[1, 2]]).
answers(Ps, pairs_keys_values(Ps, [a], [1]), [[a-1]]).
answers(G, group_pairs_by_key([a-1, a-2, b-3, a-4], G), [[a-[1, 2], b-[3], a-[4]]]).
answers(T, transpose_pairs([a-2, b-1], T), [[1-b, 2-a]]).
answers(P, map_list_to_pairs(atom_length, [ab, c], P), [[2-ab, 1-c]]).

succeeds(det(maplist(odd, [1, 3]))).
fails(maplist(odd, [1, 2])).
answers(L, maplist(double, [1, 2], L), [[2, 4]]).
answers(L, maplist(add, [1, 2], [10, 20], L), [[11, 22]]).
answers(L, maplist(member, L, [[a, b], [c]]), [[a, c], [b, c]]).
answers(L, maplist(foldl, [add], [[1, 2]], [0], L), [[3]]).
answers(S, foldl(add, [1, 2, 3], 0, S), [6]).
answers(S, foldl([X, Y, A, B]>>(B is A + X * Y), [1, 2], [3, 4], 0, S), [11]).
answers(S, foldl([X, Y, Z, A, B]>>(B is A + X * Y * Z), [2], [3], [4], 1, S), [25]).
answers(L, scanl(add, [1, 2], 0, L), [[0, 1, 3]]).
answers(L, include(odd, [1, 2, 3], L), [[1, 3]]).
answers(L, exclude(odd, [1, 2, 3], L), [[2]]).
answers(I-E, partition(odd, [1, 2, 3], I, E), [[1, 3]-[2]]).
answers(L-E-G, partition([X, O]>>compare(O, X, 2), [3, 2, 1], L, E, G), [[1]-[2]-[3]]).
answers(L, convlist([X, Y]>>(odd(X), double(X, Y)), [1, 2, 3], L), [[2, 6]]).
answers(S, apply(add(1), [2, S]), [3]).
raises(maplist(_, [1]), instantiation_error).

answers(L, predsort(by_size, [ccc, a, bb, d], L), [[a, bb, ccc]]).
answers(L, predsort(compare, [], L), [[]]).
answers(L, predsort(compare, [5, 3, 9, 1, 3, 7, 2], L), [[1, 2, 3, 5, 7, 9]]).
raises(predsort(compare, _, _), instantiation_error).

answers(L, maplist([X, Y]>>double(X, Y), [1, 2], L), [[2, 4]]).
answers(L, (N = 5, maplist([X, Y]>>(Y is X + N), [1, 2], L)), [[6, 7]]).
answers(Z, maplist([X]>>(X = Z), [1, 2]), [_]).
answers(Z, maplist(Z/[X]>>(X = Z), [1, 1]), [1]).
answers(Y, call([X]>>double(X), 4, Y), [8]).
answers(L, maplist(\X^Y^double(X, Y), [1, 2], L), [[2, 4]]).
fails(maplist(Z/[X]>>(X = Z), [1, 2])).
raises(call([_, _]>>true, 1), domain_error(lambda_parameters, _)).

% Sets that are long enough to be sorted for the search still go by unification.
long_set([1.0, a, f(1), f(2), "text"|Numbers]) :- numlist(1, 200, Numbers).

answers(R, ( long_set(S), numlist(2, 202, L), subtract([1.0, 2.0, f(3), "text"|L], S, R) ),
        [[2.0, f(3), 201, 202]]).
answers(X-Y-N, ( long_set(S), numlist(101, 300, L), intersection([f(X), Y, g(_)|L], S, C), length(C, N) ),
        [1-1.0-102]).
answers(X, ( long_set(S), numlist(1, 201, L), subset(L, [X|S]) ), []).
answers(X, ( long_set(S), numlist(1, 200, L), subset([201|L], [X|S]) ), [201]).
answers(F, ( long_set(S), numlist(100, 202, L), union(L, S, U), append(F, S, U) ), [[201, 202]]).
