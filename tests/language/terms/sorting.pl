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

% The builtins rank keys by number, and seldom compare them. This does nothing but compare.
merged(Order, Pairs, Merged) :- predsort(placed(Order), Pairs, Merged).

placed(Order, Relation, Key1-Place1, Key2-Place2) :-
    (   Key1 == Key2, memberchk(Order, [@=<, @>=]) -> compare(Relation, Place1, Place2)
    ;   memberchk(Order, [@<, @=<]) -> compare(Relation, Key1, Key2)
    ;   compare(Relation, Key2, Key1)
    ).

agrees_with_merging(Kind) :-
    findall(Key-Place, ( between(1, 520, Place), Mixed is Place ^ 9, key(Kind, Mixed, Key) ), Pairs),
    keysort(Pairs, Sorted),
    merged(@=<, Pairs, Merged),
    Sorted == Merged.

key(integers(Range), Mixed, Key) :- Key is Mixed mod Range - Range // 2.
key(floats, Mixed, Key) :- Key is (Mixed mod 101 - 50) * (Mixed mod 3 - 1) * 0.25.
key(atoms, Mixed, Key) :-
    Length is Mixed mod 11,
    Start is Mixed mod 7,
    sub_atom('aaaaaaaaé\0\zébaaaab', Start, Length, _, Key).
key(compounds, Mixed, f([First], Second)) :- First is Mixed mod 7, Second is Mixed mod 11.
key(records, Mixed, r(Atom, Float, g(Integer, Atom))) :-
    key(atoms, Mixed // 3, Atom), key(floats, Mixed mod 5, Float), key(integers(3), Mixed, Integer).
key(lists, Mixed, Digits) :- Number is Mixed mod 1009, number_codes(Number, Digits).
key(long_lists, Mixed, Codes) :- format(codes(Codes), "~`-t~d~20|", [Mixed]).
key(unlike_inside, Mixed, f(First, Second)) :-
    First is Mixed mod 3,
    Choice is Mixed mod 5,
    nth0(Choice, [a, 1, 1.0, g(x), 100000000000000000000], Second).
key(unlike, Mixed, Key) :-
    Choice is Mixed mod 1013 mod 16,
    Small is Mixed mod 7,
    (   Mixed > 20 -> key(unlike, Mixed // 37, Inner) ; Inner = Small ),
    nth0(Choice, [_, 2.5, Small, -100000000000000000000, 100000000000000000000, a, [], [Inner],
                  [Small|Inner], f(Inner), g(Inner), f(Small, Inner), Inner-Small,
                  long_name_one(Small), long_name_two(Small), f(f(f(f(f(f(f(f(f(Inner)))))))))],
         Key).
key(wide, Mixed, Key) :-
    Arity is 253 + Mixed mod 5,
    Choice is Mixed mod 3,
    nth0(Choice, [c, a, b], Name),
    functor(Key, Name, Arity).
key(long_atoms, Mixed, Key) :-
    Width is Mixed mod 5 * 27,
    Number is Mixed mod 13,
    format(atom(Key), "~`-t~d~*|", [Number, Width]).
key(skewed, Mixed, Key) :- Key is 1 << (Mixed mod 59) + Mixed mod 4.

% The same for the other orders, and for lists of each short length.
orders_agree(Kind) :-
    findall(Key-Place, ( between(1, 140, Place), Mixed is Place ^ 9, key(Kind, Mixed, Key) ), All),
    forall(( member(Length, [2, 3, 12, 13, 64, 65, 140]), member(Order, [@<, @=<, @>, @>=]) ),
           ( length(Pairs, Length),
             append(Pairs, _, All),
             sort(1, Order, Pairs, Sorted),
             merged(Order, Pairs, Merged),
             Sorted == Merged )).

succeeds(forall(member(Kind, [integers(17), floats, atoms, compounds, records, lists, long_lists,
                              unlike_inside, unlike, wide, long_atoms, skewed]),
                ( agrees_with_merging(Kind), orders_agree(Kind) ))).
answers(Sorted, sort([0.0, -0.0, 1.0, -0.0, -1.0, 0.0], Sorted), [[-1.0, -0.0, 0.0, 1.0]]).
succeeds(agrees_with_merging(integers(1))).
succeeds(agrees_with_merging(integers(17))).
succeeds(agrees_with_merging(integers(100003))).
succeeds(agrees_with_merging(integers(2305843009213693951))).
succeeds(agrees_with_merging(floats)).
succeeds(agrees_with_merging(atoms)).
succeeds(agrees_with_merging(compounds)).

% A few small integers have a way of their own.
answers(S, msort([3, -67108864, 3, 67108863, -1, 0], S), [[-67108864, -1, 0, 3, 3, 67108863]]).
answers(S, sort([67108864, 2, -67108865, 2], S), [[-67108865, 2, 67108864]]).
succeeds(forall(between(15, 17, N), ( numlist(1, N, Up), reverse(Up, Down), msort(Down, S), S == Up ))).
