% Global constraints, FD sets, and a program's own propagator. tests/models compares the first with
% brute force, so the cases here are of their strength and their errors.

:- use_module(library(clpfd)).

answers(Z, ( [X, Y] ins 1..2, Z in 1..3, all_distinct([X, Y, Z]) ), [3]).
answers(Z, ( [X, Y] ins 1\/1000, Z in 1\/7\/1000, all_distinct([X, Y, Z]) ), [7]).
succeeds(( length(L, 3), L ins 1..2, all_different(L) )).
fails(( length(L, 3), L ins 1..2, all_distinct(L) )).
answers(D, ( element(_, [1, 5, 7], V), fd_dom(V, D) ), [1\/5\/7]).
succeeds(( element(I, [A, _], V), I = 1, A == V )).
answers(X, tuples_in([[X, X]], [[1, 2], [2, 2]]), [2]).
answers(D, ( B #<==> tuples_in([[3, X]], [[3, 1], [3, 4]]), B = 1, fd_dom(X, D) ), [1\/4]).
answers(Z, ( [X, Y] ins 1..2, global_cardinality([X, Y, Z], [1-1, 2-1, 3-_]) ), [3]).
answers(C, global_cardinality([2, 1], [1-_, 2-_], [cost(C, [[1, 2], [30, 40]])]), [32]).
answers(L, ( L = [2, _, _], circuit(L) ), [[2, 3, 1]]).
answers(D, ( X in 0..9, serialized([X, 4], [2, 3]), fd_dom(X, D) ), [0..2\/7..9]).
answers(S, ( S in 0..3, cumulative([task(0, 3, _, 2, _), task(S, 2, _, 1, _)], [limit(2)]) ), [3]).
answers(D, ( S in 0..1, D in 1\/3, cumulative([task(S, D, _, 1, _), task(2, 3, _, 1, _)]) ), [1]).
fails(( [A, B, C] ins 0..3, cumulative([task(A, 2, _, 1, _), task(B, 2, _, 1, _), task(C, 2, _, 1, _)]) )).
answers(X, ( X in 0..2, disjoint2([r(X, 1, 0, 1), r(0, 2, 0, 2)]) ), [2]).
fails(disjoint2([r(0, 3, 0, 3), r(0, 2, 0, _)])).
fails(disjoint2([r(0, 0, 1, 1), r(0, 2, 0, 2)])).
answers(A, ( A in 1..2, lex_chain([[A, 5], [2, 4]]) ), [1]).
answers(O, ( zcompare(O, X, Y), X in 1..2, Y #> 5 ), [<]).
answers(X, ( zcompare(O, X, 3), X in 3..4, O = (>) ), [4]).
answers(T, transpose([[1, 2], [3, 4]], T), [[[1, 3], [2, 4]]]).

ones(Bits, Count) :-
    automaton(Bits, _, Bits, [source(s), sink(s)], [arc(s, 0, s), arc(s, 1, s, [C + 1])],
              [C], [0], [Count]).

answers(N, ones([1, 0, 1, 1], N), [3]).
answers(L, ( L = [_, _], ones(L, 2) ), [[1, 1]]).

raises(all_different([a]), type_error(integer, a)).
raises(tuples_in([[_]], [[_]]), instantiation_error).
raises(global_cardinality([_], [1-_, 1-_]), domain_error(gcc_unique_key_pairs, _)).
raises(global_cardinality([_], [a]), domain_error(gcc_pair, a)).
raises(cumulative([a]), type_error(task, a)).
raises(cumulative([], [foo]), domain_error(cumulative_options_empty_or_limit, [foo])).
raises(lex_chain([[_], [_, _]]), domain_error(lists_of_one_length, _)).
raises(automaton([_], [start(a)], []), type_error(source_or_sink, start(a))).

% Applies a predicate to the sets of two domains, and gives the result as a domain.
of_sets(Name, Domain1, Domain2, Domain) :-
    range_to_fdset(Domain1, Set1),
    range_to_fdset(Domain2, Set2),
    call(Name, Set1, Set2, Set),
    fdset_to_range(Set, Domain).

answers(D, of_sets(fdset_union, 1..3, 4\/9..sup, D), [1..4\/9..sup]).
answers(D, of_sets(fdset_intersection, inf..3, 2..5, D), [2..3]).
answers(D, of_sets(fdset_subtract, 1..9, 3..4, D), [1..2\/5..9]).
answers(D, of_sets(fdset_subtract, 1..2, 1..2, D), [1..0]).
answers(L-N, ( list_to_fdset([7, 1, 2, 1], S), fdset_to_list(S, L), fdset_size(S, N) ), [[1, 2, 7]-3]).
answers(A-B-D, ( range_to_fdset(1..3\/7, S), fdset_parts(S, A, B, R), fdset_to_range(R, D) ), [1-3-7]).
answers(A-B, ( X #\= 0, fd_set(X, S), fdset_min(S, A), fdset_max(S, B) ), [inf-sup]).
answers(X, ( fdset_singleton(S, 0), fdset_complement(S, C), X in 0..1, X in_set C ), [1]).
answers(X, ( empty_fdset(E), fdset_add_element(E, 4, S), fdset_member(X, S) ), [4]).
succeeds(( fdset_interval(S, 1, 2), fdset_del_element(S, 1, T), fdset_subset(T, S),
           fdset_intersect(S, T), \+ fdset_eq(S, T), is_fdset(T) )).
succeeds(empty_interval(3, 1)).
fails(( fdset_singleton(R, 4), fdset_parts(_, 1, 3, R) )).
fails(is_fdset(fdset([3-1]))).
raises(_ in_set foo, type_error(fdset, foo)).

:- multifile clpfd:run_propagator/2.

% Z is 1 once X or Y is known.
one_known(X, Y, Z) :-
    clpfd:make_propagator(one_known(X, Y, Z), Propagator),
    clpfd:init_propagator(X, Propagator),
    clpfd:init_propagator(Y, Propagator),
    clpfd:trigger_once(Propagator).

clpfd:run_propagator(one_known(X, Y, Z), State) :-
    (   ( integer(X) ; integer(Y) )
    ->  clpfd:kill(State),
        write(killed),
        Z = 1
    ;   true
    ).

prints(( one_known(X, Y, Z), Y in 1..2, Y #> 1, X = 3, write(Z) ), killed1).
answers(G, ( one_known(X, Y, Z), copy_term(X-Y-Z, _, G) ), [[one_known(_, _, _)]]).
