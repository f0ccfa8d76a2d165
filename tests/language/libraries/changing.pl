% Collections that are changed in place, and events.

:- use_module(library(nb_rbtrees)).

scattered(Key) :- between(1, 20, N), Key is N * 7 mod 23.

answers(L, ( empty_nb_set(S), forall(member(X, [b, f(_), a, b, f(_)]), add_nb_set(X, S)),
             nb_set_to_list(S, L) ), [[a, b, f(_)]]).
answers(N, ( empty_nb_set(S), forall(( scattered(K) ; scattered(K) ), add_nb_set(K, S)),
             size_nb_set(S, N) ), [20]).
answers(New, ( empty_nb_set(S), member(X, [a, a]), add_nb_set(X, S, New) ), [true, false]).
answers(N, ( empty_nb_set(S), \+ add_nb_set(a, S, false), size_nb_set(S, N) ), [0]).

answers(P, ( ht_pairs(H, [b-1, a-2, c-3]), ht_put(H, b, 4), ht_del(H, c, 3), ht_pairs(H, P) ),
        [[a-2, b-4]]).
answers(N, ( ht_new(H), ( ht_put(H, a, 1), fail ; ht_size(H, N) ) ), [0]).
answers(V, ( ht_new(H), ht_put(H, a, [1|T], [], T), ht_put(H, a, [2|U], [], U), ht_get(H, a, V) ),
        [[2, 1]]).
answers(V, ( ht_new(H), ht_put(H, a, V), ht_put(H, a, 1) ), [_]).
succeeds(( findall(K-K, scattered(K), Pairs), ht_pairs(H, Pairs),
           forall(scattered(K), ht_get(H, K, K)) )).
fails(( ht_pairs(H, [a-1]), ( ht_put_new(H, a, 2) ; ht_update(H, b, _, 2) ) )).
raises(( ht_new(H), ht_put(H, _, 1) ), instantiation_error).

succeeds(( rb_new(T), forall(scattered(K), nb_rb_insert(T, K, K)), is_rbtree(T),
           rb_keys(T, Keys), setof(K, scattered(K), Keys) )).
answers(P, ( rb_new(T), nb_rb_insert(T, a, 1), nb_rb_get_node(T, a, Node),
             nb_rb_insert(T, b, 2), nb_rb_insert(T, c, 3), \+ \+ nb_rb_set_node_value(Node, 9),
             rb_visit(T, P) ), [[a-9, b-2, c-3]]).
succeeds(( rb_new(T), rb_empty(T), rb_size(T, 0), \+ rb_in(_, _, T), rb_insert(T, a, 1, _) )).

prints(( listen(rang(X), write(X)), listen(me, rang(_), write(first)), listen(rang(_), fail),
         broadcast(rang(1)), unlisten(me), broadcast(rang(2)) ), first12).
answers(X, ( listen(ask(Y), member(Y, [1, 2])), broadcast_request(ask(X)) ), [1, 2]).
