% Rules with =>, continuations, engines, limits and the occurs check.

:- expects_dialect(swi).

size([], Size) => Size = 0.
size([_|Rest], Size) => size(Rest, Less), Size is Less + 1.

sign(N, Sign), N < 0 => Sign = negative.
sign(0, Sign) => Sign = zero.

twins(X, X) => true.
twins(_, _) => fail.

succeeds(size([a, b], 2)).
raises(size(_, _), existence_error(matching_rule, size(_, _))).
raises(size([a|_], _), existence_error(matching_rule, _)).
succeeds(sign(-1, negative)).
fails(sign(0, negative)).
raises(sign(1, _), existence_error(matching_rule, sign(1, _))).
fails(twins(_, _)).
succeeds(( twins(X, X), var(X) )).
succeeds(( assertz((made(f(_)) => true)), made(f(1)) )).

walk([]).
walk([Item|Items]) :- walk(Items), shift(item(Item)).

items(Goal, Items) :-
    reset(Goal, item(Item), Continuation),
    (   Continuation == 0
    ->  Items = []
    ;   Items = [Item|Others],
        items(Continuation, Others)
    ).

answers(Items, items(walk([a, b, c]), Items), [[c, b, a]]).
answers(Items, items(( member(X, [1, 2]), shift(item(X)) ), Items), [[1], [2]]).
answers(X, ( reset(( shift(ask(Y)), X is Y + 1 ), ask(N), K), member(N, [1, 5]), call(K) ), [2, 6]).
succeeds(( reset(catch(( shift(a), throw(up) ), up, X = caught), a, K), call(K), X == caught )).
succeeds(( reset(( reset(( shift(outer), shift(inner) ), inner, _), X = 1 ), outer, K), var(X),
           call(K), X == 1 )).
succeeds(( numlist(1, 300, List), items(walk(List), Items), length(Items, 300) )).
raises(reset(with_output_to(string(_), shift(a)), _, _), existence_error(reset, a)).
raises(shift(lost), existence_error(reset, lost)).
raises(call_continuation([nonsense]), type_error(continuation, nonsense)).

summing(Sum0) :- engine_fetch(N), Sum is Sum0 + N, engine_yield(Sum), summing(Sum).

nested(0, bottom) :- !.
nested(Depth, Answer) :-
    Less is Depth - 1,
    setup_call_cleanup(engine_create(X, nested(Less, X), Engine), engine_next(Engine, Answer),
                       engine_destroy(Engine)).

answers(A-B, ( engine_create(X, member(X, ["a", 1r2]), E), engine_next(E, A), engine_next(E, B),
               \+ engine_next(E, _), engine_destroy(E) ),
        ["a"-1r2]).
answers(Sums, ( engine_create(_, summing(0), E), maplist(engine_post(E), [1, 2, 3], Sums),
                engine_destroy(E) ),
        [[1, 3, 6]]).
succeeds(( engine_create(_, throw(up), E), engine_next_reified(E, exception(up)) )).
prints(( engine_create(X, setup_call_cleanup(true, member(X, [1, 2]), write(done)), E),
         engine_next(E, _), engine_destroy(E) ),
       done).
raises(( engine_create(_, true, E), engine_destroy(E), engine_next(E, _) ),
       existence_error(engine, _)).
succeeds(nested(20, bottom)).
raises(nested(100000, _), resource_error(_)).

natural(0).
natural(s(N)) :- natural(N).

forever :- forever.

left --> left, [a].
left --> [].

answers(N-Depth, call_with_depth_limit(natural(N), 3, Depth),
        [0-1, s(0)-2, s(s(0))-3, _-depth_limit_exceeded]).
succeeds(call_with_depth_limit(findall(x, forever, []), 9, _)).
succeeds(call_with_depth_limit(call_with_depth_limit(forever, 3, depth_limit_exceeded), 9, _)).
succeeds(call_with_depth_limit(phrase(left, [b]), 20, depth_limit_exceeded)).
succeeds(call_with_depth_limit(setof(X, Y^( forever, X = Y ), _), 20, depth_limit_exceeded)).
succeeds(call_with_depth_limit(call([_]>>forever, 1), 20, depth_limit_exceeded)).
succeeds(call_with_depth_limit(( member(a, L), L = [] ), 20, depth_limit_exceeded)).
answers(Y, call_with_depth_limit(maplist([X, Z]>>(Z is X / 2), [4], Y), 20, _), [[2]]).
fails(call_with_depth_limit(natural(a), 9, _)).
succeeds(call_with_inference_limit(forever, 5000, inference_limit_exceeded)).
answers(R, call_with_inference_limit(( true ; numlist(1, 200, L), maplist(succ, L, _) ), 100, R),
        [true, inference_limit_exceeded]).
answers(R, call_with_inference_limit(member(_, [a, b]), 100, R), [true, !]).
succeeds(call_with_inference_limit(( call_with_inference_limit(forever, 100000, _), forever ), 500,
                                   inference_limit_exceeded)).
% Wherever the limit falls, no inner limit or cleanup handler swallows it.
succeeds(forall(( between(0, 40, Limit),
                  member(First, [ call_with_inference_limit(forever, 5, _),
                                  once(call_with_inference_limit(member(_, [1, 2]), 99, _)),
                                  catch(call_with_inference_limit(throw(up), 99, _), up, true),
                                  catch(call_cleanup(throw(up), true), up, true) ]) ),
                call_with_inference_limit(( First, forever ), Limit, inference_limit_exceeded))).
succeeds(( call_residue_vars(( freeze(X, true), freeze(Y, true), Y = 1 ), Waiting), Waiting == [X] )).

same(X, X).

with_occurs_check(Value, Goal) :-
    setup_call_cleanup(set_prolog_flag(occurs_check, Value), Goal,
                       set_prolog_flag(occurs_check, false)).

fails(with_occurs_check(true, same(X, f(X)))).
fails(with_occurs_check(true, X = [X])).
raises(with_occurs_check(error, same(X, f(X))), occurs_check(_, _)).
succeeds(( same(X, f(X)), cyclic_term(X) )).

:- thread_local seen/1.

succeeds(( with_mutex(lock, assertz(seen(1))), seen(1) )).
answers(X, with_mutex(lock, member(X, [1, 2])), [1]).
raises(thread_create(true, _, []), permission_error(create, thread, _)).
succeeds(( T = f(a), V = g(_), ( nb_linkarg(1, T, V), fail ; arg(1, T, W), same_term(V, W) ) )).

linked(Count, List) :-
    Holder = holder([]),
    forall(between(1, Count, N),
           ( arg(1, Holder, Old), duplicate_term(N-N, Pair), nb_linkarg(1, Holder, [Pair|Old]) )),
    arg(1, Holder, List).

succeeds(( linked(300, List), ground(List) )).
