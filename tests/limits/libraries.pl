% The loader and the libraries on large input, which must need no deep C++ stack or square time.

left_nested(0, Body, Body) :- !.
left_nested(Depth, Inner, Body) :-
    Less is Depth - 1,
    left_nested(Less, (Inner, [x]), Body).

write_facts(File, Count) :-
    setup_call_cleanup(
        open(File, write, Stream),
        forall(between(1, Count, N), format(Stream, 'left(~d, k~d).~nright(~d).~n', [N, N, N])),
        close(Stream)).

put_self(Key, Assoc0, Assoc) :- put_assoc(Key, Assoc0, Key, Assoc).

:- multifile((left/2, right/1)).

succeeds((left_nested(1000000, [], Body), dcg_translate_rule((deep --> Body), (deep(_, _) :- _)))).
answers(N, (write_facts('many.pl', 100000), consult(many), consult(many), left(N, k77777)),
        [77777]).
answers(N, aggregate_all(count, right(_), N), [100000]).
answers(N, aggregate_all(count, bagof(x, K^left(_Group, K), _), N), [100000]).
answers(N, aggregate_all(count, distinct(K, left(_, K)), N), [100000]).
succeeds((numlist(1, 100000, Keys), empty_assoc(Empty), foldl(put_self, Keys, Empty, Assoc),
          assoc_to_values(Assoc, Keys))).
succeeds((numlist(1, 300000, List), append(List, List, Twice), list_to_set(Twice, List))).
succeeds((length(Xs, 100000), maplist(dif(Y), Xs), Y = a, maplist(=(b), Xs))).
succeeds((length(Xs, 100000), when(ground(Xs), Done = true), maplist(=(b), Xs), Done == true)).
