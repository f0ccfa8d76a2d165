% Trees, heaps and graphs as SWI-Prolog shows them.

:- expects_dialect(swi).

put_key(Key, Assoc0, Assoc) :- put_assoc(Key, Assoc0, 0, Assoc), is_assoc(Assoc).
del_key(Key, Assoc0, Assoc) :- del_assoc(Key, Assoc0, 0, Assoc), is_assoc(Assoc).
scattered(Step, Keys) :- findall(Key, ( between(1, 100, N), Key is N * Step mod 101 ), Keys).

answers(Assoc, list_to_assoc([a-1, b-2], Assoc), [t(b, 2, <, t(a, 1, -, t, t), t)]).
answers(Assoc, ( foldl(put_key, [2, 1, 3], t, Full), del_key(2, Full, Assoc) ),
        [t(1, 0, >, t, t(3, 0, -, t, t))]).
succeeds(( scattered(37, In), scattered(59, Out),
           foldl(put_key, In, t, Full), foldl(del_key, Out, Full, t) )).
raises(get_assoc(a, foo, _), type_error(btree, foo)).
raises(put_assoc(a, _, 1, _), existence_error(matching_rule, _)).

raises(rb_lookup(a, _, foo), existence_error(matching_rule, rbtrees:rb_lookup(a, _, foo))).
raises(( rb_new(Tree), rb_size(Tree, 1) ), determinism_error(_, det, fail, _)).
answers(Pairs, ( list_to_rbtree([b-1, a-2, b-3], Tree), rb_visit(Tree, Pairs) ), [[a-2, b-1, b-3]]).
answers(Pairs, ( list_to_rbtree([a-1], Full), rb_delete(Full, a, Tree), nb_rb_insert(Tree, b, 2),
                 rb_visit(Tree, Pairs) ),
        [[b-2]]).

answers(Pairs, ( list_to_heap([1-a, 0-z, 1-b, 1-c], Heap), heap_to_list(Heap, Pairs) ),
        [[0-z, 1-a, 1-b, 1-c]]).
answers(Heap, list_to_heap([1-a, 1-b], Heap), [heap(t(b, 1, [t(a, 1, [])]), 2)]).

fails(top_sort(foo, _)).
answers(Graph-Vertices, vertices(Graph, Vertices), [[]-[]]).
answers(Closure, transitive_closure([a-[b], b-[z]], Closure), [[a-[b, z], b-[z]]]).
