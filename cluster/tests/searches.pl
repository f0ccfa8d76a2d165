% Searches that are long enough to be spread over ranks. Each prints what it finds, which must be
% the same on any ranks as on one worker:
%
%   orrery cluster/tests/searches.pl -g 'search(Name)' --simulate 2 --ranks 3
%
% `remote(Name)` says that other ranks must do a part of it.

:- use_module(library(branch_and_bound)).

:- parallel between/3, member/2, select/3, item/2, rule/2, nat/2.
:- dynamic search/1, item/2, rule/2, seen/1, portray/1.
:- discontiguous search/1, remote/1.

all :- forall(clause(search(Name), _), ( show(Name), search(Name) )).

show(Term) :- print(Term), nl.

% About 2,000 inferences, and a number below 1,000 that depends on all of them.
churn(Seed, Value) :- churn(2000, Seed, Value).

churn(0, Value, Value) :- !.
churn(Count, Value0, Value) :-
    Value1 is (Value0 * 31 + Count) mod 997,
    Left is Count - 1,
    churn(Left, Value1, Value).

churned(Seed, Value) :- between(1, 2000, Seed), churn(Seed, Value).

nat(Number, Number).
nat(Low, Number) :- Next is Low + 1, nat(Next, Number).

remote(findall).
search(findall) :-
    findall(f(Seed, Name, Float, Big, Text, Same, Same),
            ( churned(Seed, Value), Value < 20, atomic_list_concat([név_, Value], Name),
              Float is Value / 7.0, Big is -(7 ^ 40) * Value, string_concat(Name, "…", Text),
              Same = g(_) ),
            Terms),
    numbervars(Terms, 0, _),
    show(Terms).

remote(bagof).
search(bagof) :-
    forall(bagof(Seed, Value^( churned(Seed, Value), Value < 30, Kind is Value mod 3 ), Seeds),
           show(Kind-Seeds)),
    setof(Value, Seed^( churned(Seed, Value), Seed mod 50 =:= 0 ), Values),
    show(Values).

remote(aggregate_all).
search(aggregate_all) :-
    forall(member(Total, [count, sum(Value), sum(Value / 7.0), max(Value), min(Value - Seed),
                          max(Value, Seed), bag(Value), set(Value)]),
           ( aggregate_all(Total, churned(Seed, Value), Result), term_hash(Result, Hash), show(Hash) )).

remote(forall).
search(forall) :-
    ( forall(churned(_, Value), Value < 997) -> show(all) ; show(not_all) ),
    ( forall(churned(Seed, _), Seed < 1900) -> show(all) ; show(not_all) ).

remote(printing).
search(printing) :-
    op(200, xfy, before),
    assertz((portray(secret(_)) :- write('<hidden>'))),
    (   churned(Seed, Value), Value < 25,
        format('~w ~a ~p~t~40|.~n', [before(Seed, Value), and, secret(Seed)]),
        with_output_to(atom(Text), writeq(['A'-Value])),
        show(Text),
        flush_output,
        fail
    ;   op(0, xfy, before),
        retractall(portray(_))
    ).

remote(captured).
search(captured) :-
    with_output_to(atom(Text), forall(( churned(Seed, Value), Value < 9 ), show(Seed))),
    show(Text).

remote(first).
search(first) :- nat(1, Seed), churn(Seed, Value), Seed > 2500, Value < 5, !, show(Seed-Value).

remote(error).
search(error) :-
    catch(( churned(Seed, _), Seed > 1800, atom_length(Seed-_, _), fail ), error(Error, _), true),
    numbervars(Error, 0, _),
    show(Error).

remote(caught).
search(caught) :-
    catch(throw(earlier), _, true),
    aggregate_all(sum(Ball), catch(( churned(_, Value), Ball = Value ), _, true), Sum),
    aggregate_all(sum(Ball), ( churned(_, Value), catch(throw(Value), Ball, true) ), Sum),
    show(Sum).

remote(maplist).
search(maplist) :-
    numlist(1, 2000, Seeds),
    concurrent_maplist(churn, Seeds, Values),
    sum_list(Values, Sum),
    last(Values, Last),
    show(Sum-Last).

remote(optimum).
search(optimum) :-
    best_solution(( churned(Seed, Value), Cost is abs(Value - 500) * 10 + Seed mod 7,
                    may_improve(Cost) ),
                  min(Cost)),
    show(Seed-Cost).

% Each search must see the changes since the last.
remote(facts).
search(facts) :-
    forall(between(1, 1500, Key), ( atomic_list_concat([k, Key], Name), assertz(item(Name, Key)) )),
    sum_items,
    forall(( between(1, 500, Count), Key is 3 * Count ), retract(item(_, Key))),
    asserta(item(first, 7)),
    assertz(item(f("last", 2.5), 9)),
    sum_items,
    retractall(item(_, _)),
    forall(between(1, 1500, Key), assertz(item(again, Key))),
    sum_items.

sum_items :-
    findall(Name-Value, ( item(Name, Key), churn(Key, Value), once(item(Name, _)) ), Pairs),
    term_hash(Pairs, Hash),
    show(Hash).

remote(rules).
search(rules) :-
    forall(between(1, 1500, Key), assertz((rule(Key, Value) :- churn(Key, Value)))),
    aggregate_all(sum(Key * Value), rule(Key, Value), Sum),
    retract((rule(700, _) :- _)),
    assertz((rule(0, 5) :- true)),
    aggregate_all(sum((Key + 1) * Value), rule(Key, Value), Other),
    show(Sum-Other).

% The call goes on seeing the clauses that it began with.
search(update_view) :-
    retractall(item(_, _)),
    forall(between(1, 600, Key), assertz(item(old, Key))),
    aggregate_all(sum(Value),
                  ( item(_, Key), ( Key =:= 1 -> retractall(item(_, _)) ; true ), churn(Key, Value) ),
                  Sum),
    show(Sum).

remote(globals).
search(globals) :-
    forall(member(Factor, [f(2), f(3)]),
           ( nb_setval(factor, Factor),
             b_setval(one_key, 1), b_setval(another_key, 10), b_setval(third_key, 100),
             aggregate_all(sum(Value * Times + One + Ten + Hundred),
                           ( churned(_, Value), nb_getval(factor, f(Times)), b_getval(one_key, One),
                             b_getval(another_key, Ten), b_getval(third_key, Hundred) ),
                           Sum),
             show(Sum) )).

% A branch that changes what later ones read.
search(effects) :-
    (   churned(Seed, Value), Value < 12, \+ seen(Value),
        assertz(seen(Value)),
        show(Seed),
        fail
    ;   true
    ).

search(random_numbers) :-
    set_random(seed(7)),
    findall(Draw, ( churned(_, Value), Value < 5, Draw is Value + random(1000) ), Draws),
    show(Draws).

remote(attributes).
search(attributes) :-
    freeze(Value, Value mod 2 =:= 0),
    dif(Value, 10),
    aggregate_all(count, ( churned(_, Found), Value = Found ), Count),
    show(Count).

search(continuations) :-
    reset(( shift(1), Tail = after ), _, Continuation),
    aggregate_all(count, ( churned(_, Value), Value < 100, call(Continuation), Tail == after ), Count),
    show(Count).

% One worker would never get past the first branch.
race :-
    any_solution(( member(Other, [stuck, stuck, works]), run(Other) )),
    show(Other).

run(stuck) :- run(stuck).
run(works) :- churn(1, _).

% Each solution is 8 KB, and all are written.
flood(Count) :-
    length(Codes, 8000),
    maplist(=(0'x), Codes),
    atom_codes(Line, Codes),
    forall(( between(1, Count, Seed), ( Seed =:= 1 -> churn(3_000_000, 1, _) ; churn(200, Seed, _) ) ),
           ( write(Line), nl )).
