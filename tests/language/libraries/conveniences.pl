% Small predicates that programs written for other Prologs expect.

answers(X-Y, if(member(X, [1, 2]), Y = then, Y = else), [1-then, 2-then]).
answers(Y, if(fail, Y = then, Y = else), [else]).
raises(if(_, true, true), instantiation_error).

answers(Q-R, divmod(-7, 2, Q, R), [-4-1]).
raises(divmod(1, 0, _, _), evaluation_error(zero_divisor)).
raises(divmod(1.0, 1, _, _), type_error(integer, 1.0)).

answers(X, ( bb_put(key, 1), bb_put(key, f(_)), fail ; bb_get(key, X) ), [f(_)]).
fails(bb_update(key, other, 2)).
answers(X, ( bb_update(key, f(_), 2), bb_delete(key, X) ), [2]).
fails(bb_get(key, _)).
raises(bb_put(_, 1), instantiation_error).

answers(X-L, findnsols(2, X, between(1, 5, X), L), [_-[1, 2], _-[3, 4], _-[5]]).
answers(L, findnsols(1, X, ( X = a ; X = b ), L), [[a], [b]]).
answers(L, findnsols(1, X, ( X = a ; fail ), L), [[a], []]).
answers(L, findnsols(2, _, fail, L), [[]]).
answers(L, findnsols(0, x, repeat, L), [[]]).
answers(L, once(findnsols(3, x, repeat, L)), [[x, x, x]]).
answers(L, findnsols(3, M, findnsols(2, X, between(1, 3, X), M), L), [[[1, 2], [3]]]).

answers(T, transpose([[1, 2, 3], [4, 5, 6]], T), [[[1, 4], [2, 5], [3, 6]]]).
answers(T, transpose([], T), [[]]).
fails(transpose([[1], [2, 3]], _)).
fails(transpose([[1, 2], [3]], _)).

succeeds(( findall(K-x, ( between(1, 50, N), K is N * 37 mod 23 ), Pairs),
           list_to_heap(Pairs, Heap), heap_size(Heap, 50),
           heap_to_list(Heap, Sorted), msort(Pairs, Sorted) )).
answers(P-I-Next, ( empty_heap(H0), add_to_heap(H0, 2, b, H1), add_to_heap(H1, 1, a, H2),
                    get_from_heap(H2, P, I, H3), min_of_heap(H3, _, Next) ), [1-a-b]).
fails(( empty_heap(Heap), get_from_heap(Heap, _, _, _) )).
raises(list_to_heap([a], _), type_error(pair, a)).

answers(X, option(size(X), [other, size(1), size(2)]), [1]).
fails(option(size(2), [size(1), size(2)], 2)).
answers(X, option(size(X), [], 7), [7]).
answers(X-Rest, select_option(size(X), [a(1), size = 3], Rest), [3-[a(1)]]).

prints(writef('%w and %q\\n', ['A', 'B']), 'A and \'B\'\n').
prints(writef('%4L|%4R|%10C|%s%n', [a, b, cd, "ef", 0'g]), 'a   |   b|    cd    |efg').
prints(writef('100% %w'), '100% %w').

answers(Old, ( prompt(_, '> '), prompt(Old, Old) ), ['> ']).

letters([X, Y]) --> [X, Y].

answers(L, ( tell('letters.txt'), write(ab), told, phrase_from_file(letters(L), 'letters.txt'),
             delete_file('letters.txt') ), ["ab"]).

raises(predicate_property(1, _), type_error(callable, 1)).

% The rest of writef/2.
prints(writef('%t and %t', [salt, 'Pepper']), 'salt and \'Pepper\'').
prints(writef('%d %d', [12, 1+a]), '12 +(1,a)').
prints(writef('%r|%r|%r', [ab, 3, ab, 0, ab]), 'ababab||%r').
prints(writef('a%fb%w%f', [1]), ab1).
prints(writef('%n%n', [0'a, b]), ab).
prints(writef('\\65 \\0661 \\955 \\x'), 'A B1 \\955 \\x').
prints(writef('%6l|%7r', ["Name", [1, 2]]), 'Name  |  [1,2]').
answers(A, swritef(A, '%w-%w', [a, 1]), ['a-1']).
