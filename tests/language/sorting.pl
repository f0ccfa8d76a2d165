% sort/2,4, msort/2 and keysort/2.

answers(S, sort([c, 1, f(x), b, 1.0, 1, c, f(x)], S), [[1.0, 1, b, c, f(x)]]).
answers(S, msort([b, a, 2, b, -1], S), [[-1, 2, a, b, b]]).
answers(S, sort([], S), [[]]).
succeeds(( sort([X, 1, X], Sorted), Sorted == [X, 1] )).
fails(sort([1, 1], [1, 1])).
raises(sort(_, _), instantiation_error).
raises(sort([a|_], _), instantiation_error).
raises(sort([a|b], _), type_error(list, [a|b])).
raises(sort([], [a|b]), type_error(list, [a|b])).
raises(msort(a, _), type_error(list, a)).

answers(S, keysort([b-1, a-2, b-0, a-2], S), [[a-2, a-2, b-1, b-0]]).
answers(S, keysort([2-z, 1-y, 2-a], S), [[1-y, 2-z, 2-a]]).
raises(keysort([a-1|_], _), instantiation_error).
raises(keysort([_], _), instantiation_error).
raises(keysort(a, _), type_error(list, a)).
raises(keysort([], a), type_error(list, a)).
raises(keysort([1/a], _), type_error(pair, 1/a)).
raises(keysort([], [1/a]), type_error(pair, 1/a)).

answers(S, ( member(Order, [@<, @=<, @>, @>=]), sort(1, Order, [1-b, 2-c, 1-a], S) ),
        [[1-b, 2-c], [1-b, 1-a, 2-c], [2-c, 1-b], [2-c, 1-b, 1-a]]).
answers(S, sort(0, @>=, [a, c, a], S), [[c, a, a]]).
raises(sort(_, @<, [], _), instantiation_error).
raises(sort(0, up, [], _), domain_error(order, up)).
raises(sort(1, @<, [a], _), type_error(compound, a)).
raises(sort(2, @<, [f(a)], _), existence_error(argument, 2, f(a))).

% Long lists with integer keys take another path. Wrapping the keys gives the ordinary one.
agrees_with_merging(Range) :-
    findall(Key-Place, ( between(1, 300, Place), Key is Place ^ 9 mod Range - Range // 2 ), Pairs),
    findall(key(Key)-Place, member(Key-Place, Pairs), Wrapped),
    keysort(Pairs, Sorted),
    keysort(Wrapped, Merged),
    findall(Key-Place, member(key(Key)-Place, Merged), Sorted).

succeeds(agrees_with_merging(1)).
succeeds(agrees_with_merging(17)).
succeeds(agrees_with_merging(100003)).
succeeds(agrees_with_merging(2305843009213693951)).
