% The libraries ordsets, assoc, random and error.

random_set(Set) :- random_between(0, 8, Size), randset(Size, 12, Set).

% Each operation on ordered sets agrees with its slow counterpart on lists.
agrees(Fast, Slow) :-
    forall(( between(1, 20, _), random_set(A), random_set(B) ),
           ( findall(C, call(Fast, A, B, C), [Set]), call(Slow, A, B, List), msort(List, Set) )).

slow_symdiff(A, B, C) :- union(A, B, All), intersection(A, B, Both), subtract(All, Both, C).

put_square(Key, Assoc0, Assoc) :-
    Square is Key * Key,
    put_assoc(Key, Assoc0, Square, Assoc),
    is_assoc(Assoc).

del_square(Key, Assoc0, Assoc) :-
    del_assoc(Key, Assoc0, Square, Assoc),
    Square =:= Key * Key,
    is_assoc(Assoc).

fills_and_empties(Keys, Removals) :-
    empty_assoc(Empty),
    foldl(put_square, Keys, Empty, Full),
    msort(Keys, Sorted),
    assoc_to_keys(Full, Sorted),
    foldl(del_square, Removals, Full, Left),
    empty_assoc(Left).

abc(Assoc) :- list_to_assoc([b-2, c-3, a-1], Assoc).

succeeds(set_random(seed(7))).
succeeds(agrees(ord_union, union)).
succeeds(agrees(ord_intersection, intersection)).
succeeds(agrees(ord_subtract, subtract)).
succeeds(agrees(ord_symdiff, slow_symdiff)).
answers(S, ord_union([[b, d], [], [a, d]], S), [[a, b, d]]).
answers(U-N, ord_union([a, b], [b, c], U, N), [[a, b, c]-[c]]).
answers(S, ord_intersection([[a, b, c], [b, c], [a, c]], S), [[c]]).
answers(S, (member(X, [a, b, c]), ord_add_element([b], X, S)), [[a, b], [b], [b, c]]).
answers(S, ord_del_element([a, b, c], b, S), [[a, c]]).
answers(S, ord_selectchk(a, [a, b], S), [[b]]).
answers(X, (member(X, [a, b, c, e]), ord_memberchk(X, [b, c, d])), [b, c]).
succeeds(ord_subset([a, c], [a, b, c])).
fails(ord_subset([a, d], [a, b, c])).
succeeds(ord_disjoint([a, c], [b, d])).
fails(ord_disjoint([a, c], [c])).
succeeds(ord_intersect([a, c], [c])).
fails(is_ordset([b, a])).

succeeds((numlist(1, 20, Up), reverse(Up, Down), fills_and_empties(Up, Up),
          fills_and_empties(Down, Down))).
succeeds((randseq(30, 30, In), randseq(30, 30, Out), fills_and_empties(In, Out))).
succeeds((abc(A), is_assoc(A))).
answers(V, (abc(A), get_assoc(c, A, V)), [3]).
answers(K-V, (abc(A), gen_assoc(K, A, V)), [a-1, b-2, c-3]).
answers(L, (abc(A), put_assoc(b, A, new, B), assoc_to_list(B, L)), [[a-1, b-new, c-3]]).
answers(O-L, (abc(A), get_assoc(a, A, O, B, new), assoc_to_values(B, L)), [1-[new, 2, 3]]).
answers(K-L, (abc(A), min_assoc(A, K, _), max_assoc(A, L, _)), [a-c]).
answers(Ks, (abc(A), del_min_assoc(A, a, 1, B), del_max_assoc(B, c, 3, C), assoc_to_keys(C, Ks)),
        [[b]]).
answers(L, (abc(A), map_assoc(succ, A, B), map_assoc(integer, B), assoc_to_values(B, L)),
        [[2, 3, 4]]).
fails((abc(A), get_assoc(d, A, _))).
fails((abc(A), del_assoc(d, A, _, _))).
raises(get_assoc(a, _, _), instantiation_error).
raises(put_assoc(a, [], 1, _), type_error(assoc, [])).
raises(list_to_assoc([a-1, a-2], _), domain_error(unique_key_pairs, _)).
raises(ord_list_to_assoc([b-1, a-2], _), domain_error(key_ordered_pairs, _)).

answers(S, setof(X, N^(between(1, 60, N), random_between(1, 3, X)), S), [[1, 2, 3]]).
answers(S, setof(X, N^(between(1, 60, N), random(1, 3, X)), S), [[1, 2]]).
answers(S, setof(X, N^(between(1, 60, N), random_member(X, [a, b])), S), [[a, b]]).
answers(S, (random_permutation([c, a, b], P), msort(P, S)), [[a, b, c]]).
answers(S, (random_select(X, [c, a, b], R), msort([X|R], S)), [[a, b, c]]).
succeeds((random(X), X >= 0.0, X < 1.0)).
succeeds((set_random(seed(1)), randseq(5, 99, L), set_random(seed(1)), randseq(5, 99, L))).
fails(random_between(2, 1, _)).
fails(random_member(_, [])).
fails(maybe(0.0)).

succeeds(must_be(list(between(1, 3)), [1, 3])).
succeeds(must_be(list_or_partial_list, [a|_])).
succeeds(must_be(text, "codes")).
fails(is_of_type(nonneg, -1)).
raises(must_be(integer, _), instantiation_error).
raises(must_be(ground, f(_)), instantiation_error).
raises(must_be(list, [a|_]), instantiation_error).
raises(must_be(var, a), uninstantiation_error(a)).
raises(must_be(atom, 1), type_error(atom, 1)).
raises(must_be(positive_integer, a), type_error(integer, a)).
raises(must_be(positive_integer, 0), type_error(positive_integer, 0)).
raises(must_be(list, [a|b]), type_error(list, [a|b])).
raises(must_be(list(integer), [1, a]), type_error(integer, a)).
raises(must_be(between(1, 3), 4), domain_error(between(1, 3), 4)).
raises(must_be(oneof([a, b]), c), domain_error(oneof([a, b]), c)).
raises(must_be(no_such_type, 1), existence_error(type, no_such_type)).
succeeds((assertion(X = 1), var(X))).
raises(assertion(fail), assertion_failed(_)).
