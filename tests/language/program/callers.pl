% Whatever takes a goal, a closure or a predicate's name finds the private ones of its caller.

:- include(support/sources).

inside:ok.
inside:one(1).
inside:same(X, X).
inside:add(X, Sum0, Sum) :- Sum is Sum0 + X.
inside:order(Order, X, Y) :- compare(Order, X, Y).
inside:letter([0'a|Rest], Rest).
inside:item(X, [X|Rest], Rest).
inside:banner :- write(totals).
inside:total(_-X, Sum0, Sum) :- Sum is Sum0 + X.

:- dynamic(inside:fact/1).

:- meta_predicate(say(+, :)).

say(Format, Arguments) :- format(Format, Arguments).

% The goal of ~@.
prints(inside:format('[~@]', [banner]), '[totals]').
prints(inside:format('~@', banner), totals).
prints(inside:(current_output(S), format(S, '~@~p~@', [banner, x, (ok, banner)])), totalsxtotals).
answers(A, inside:format(atom(A), '~@', [format('<~@>', [banner])]), ['<totals>']).
answers(C, inside:format_to_codes('~@', [banner], C), ["totals"]).
answers(C, inside:format_to_chars('~@', [banner], C), ["totals"]).
prints(inside:ansi_format([bold], '~@', [banner]), totals).
prints(inside:maplist(format('~@'), [[banner]]), totals).
prints(format('~@', [inside:banner]), totals).
prints(inside:say('~@ ~w', [banner, 1]), 'totals 1').
prints(say('~w ~w', [1, 2]), '1 2').
answers(T, (debug(topic), messages(inside:debug(topic, '~@', [banner]), [_-M]), '$message_text'(M, T)),
        [totals]).
answers(M, messages(debug(topic, plain, []), [_-M]), [format(plain, [])]).
answers(T, '$message_text'(format('~@', [say(said, [])]), T), [said]).
raises(inside:format('~@', [missing]), existence_error(procedure, inside:missing/0)).

% A lone argument that only looks qualified is written whole.
prints(format('~w', inside:one/1), 'inside:one/1').
prints(inside:format('~w', key:[1, 2]), 'key:[1,2]').

% A list as a goal.
answers(X, (save('mine.pl', ['mine(1).']), inside:[mine], inside:mine(X), \+ current_predicate(mine/1)),
        [1]).

% The others.
succeeds(forall(member(Goal, [
    aggregate_all(count, one(_), 1), aggregate_all(max(X), X, one(X), 1), aggregate(count, X^one(X), 1),
    foreach(one(X), one(X)), bagof(X, Y^(one(X), one(Y)), [1]), setof(X, one(X), [1]), _^ok,
    findall(X, one(X), [1], []), findnsols(1, X, one(X), [1]), limit(1, ok), offset(0, ok),
    call_nth(ok, 1), distinct(ok), distinct(X, one(X)), order_by([asc(X)], one(X)),
    maplist(one, [1]), foldl(add, [1], 0, 1), scanl(add, [1], 0, [0, 1]), include(one, [1], [1]),
    exclude(one, [1], []), partition(one, [1], [1], []), convlist(same, [1], [1]), apply(one, [1]),
    checklist(one, [1]), max_member(same, 1, [1, 1]), min_member(same, 1, [1, 1]),
    predsort(order, [2, 1], [1, 2]), map_list_to_pairs(same, [1], [1-1]),
    mapargs(same, f(1), f(1)), mapsubterms(same, 1, 1),
    ( list_to_assoc([a-1], A), map_assoc(one, A), map_assoc(same, A, _) ),
    ( list_to_rbtree([a-1], T), rb_map(T, same, _), rb_apply(T, a, same, _), rb_fold(total, T, 0, 1) ),
    call([X]>>one(X), 1), call(_/[X]>>same(X), 1, 1), call(\X^one(X), 1), []>>ok,
    phrase(letter, "a"), phrase(({ok}, call(item, 1), \+ letter), [1]), phrase(sequence(item, [1]), [1]),
    phrase(sequence(item, letter, [1, 2]), [1, 0'a, 2]), phrase(optional(letter, {ok}), []),
    phrase(foreach(one(X), item(X)), [1]), ( user:save('a.txt', [a]), phrase_from_file((letter, [_]), 'a.txt') ),
    if(ok, ok, ok), on_exception(_, throw(ball), ok), call_with_time_limit(100, ok), assertion(ok),
    setup_call_cleanup(ok, ok, ok), call_cleanup(ok, ok), leftmost_solution(ok), any_solution(ok),
    with_output_to(atom(totals), banner), with_output_to_codes(banner, _), with_output_to_chars(banner, _),
    ( freeze(X, one(X)), X = 1 ), ( when(nonvar(X), one(X)), X = 1 ),
    ( freeze(X, one(X)), copy_term(X, 1, Goals), user:maplist(call, Goals) ),
    ( when(nonvar(X), one(X)), copy_term(X, 1, Goals), user:maplist(call, Goals) ),
    concurrent_maplist(one, [1, 1]), concurrent(2, [ok, ok], []), concurrent_forall(one(X), one(X)),
    concurrent_and(one(X), one(X)), first_solution(X, [one(X)], []), initialization(ok, now),
    current_predicate(one/_), current_predicate(one, one(_)), predicate_property(ok, static),
    source_file(ok, _), ( with_output_to(atom(A), listing(ok/0)), A \== '' ),
    ( assertz(fact(1)), clause(fact(1), true), retract(fact(1)), abolish(fact, 1) )
]), ( \+ \+ inside:Goal -> true ; throw(failed(Goal)) ))).
