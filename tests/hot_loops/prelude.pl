% What every drawn program starts with. The program adds loop/6, start/3, change/1 and its rounds.
%
% loop(Laps, Y, Env, Late, Sum0, Sum) counts down. Two laps from its end it takes new data from
% Late, which is late(X, Y, Env). Most callees get Env, which is env(Value, Closure, Action, Store):
%
%     Value     `none`, or a value that some goals give in place of their own
%     Closure   for call/4, maplist/4 and foldl/4
%     Action    `true`, or what act/1 is to do in the middle of a lap
%     Store     store(Cell, End, Chain), which is as old as the loop: a cell for setarg/3, and an
%               open list with its end

:- dynamic([source/1, changed/1]).

% These are dynamic only to save compiling them. A program's rounds are all of one kind.
:- dynamic([start/3, round/1, shared_round/1, change/1]).

% A failure or an error ends one round only. What the rounds print is the program's result.
run(Laps) :-
    ( round(Round) ; shared_round(Round) ),
    catch(( play(Round, Laps) -> true ; show(failed) ), Ball, show(Ball)),
    finish(Round),
    fail.
run(_).

play(loop(Length, Data, Closure, Action), HotLaps) :-
    laps(Length, HotLaps, Laps),
    values(Data, X, Y, Value),
    calm(Y0, Env, Sum0, Store),
    loop(Laps, Y0, Env, late(X, Y, env(Value, Closure, Action, Store)), Sum0, Sum),
    show_lap(Sum-X-Y-Value, Env).
play(probe(Goal, X, Y, Env, Z, Data), _) :-
    values(Data, X, Y, Z),
    calm(_, Env, _, _),
    forall(Goal, show(X-Y-Z)).

% A change is made even if its round never came to act/1.
finish(loop(_, _, _, change(Number))) :- !, perform(change(Number)).
finish(_).

laps(hot, Laps, Laps).
laps(short, _, 4).

calm(Y, env(none, Closure, true, Store), Sum, Store) :-
    start(Y, Closure, Sum),
    Store = store(0, end(Chain), Chain).

values(data(A, B, C), X, Y, Z) :- value(A, X), value(B, Y), value(C, Z).

value(Name, Value) :- var(Name), !, Value = Name.
value(thawed, Value) :- !, freeze(Value, true), freeze(Other, true), Value = Other, Other = 3.
value(frozen, Value) :- !, freeze(Value, show(woken(Value))).
value(fussy, Value) :- !, freeze(Value, Value == 1).
value(throwing, Value) :- !, freeze(Value, throw(bound(Value))).
value(attributed, Value) :- !, put_attr(Value, noisy, 7).
value(fraction, Value) :- !, Value is rdiv(7, 3).
value(dict, Value) :- !, dict_pairs(Value, t, [k-1]).
value(empty, Value) :- !, compound_name_arity(Value, p, 0).
value(Value, Value).

noisy:attr_unify_hook(Attribute, Other) :- show(hook(Attribute, Other)).

act(env(_, _, Action, _)) :- perform(Action).

perform(true).
perform(collect) :- garbage_collect.
perform(litter) :- functor(Term, litter, 40000), arg(1, Term, _).
perform(throw) :- throw(thrown).
perform(change(Number)) :-
    (   changed(Number)
    ->  true
    ;   assertz(changed(Number)),
        catch(( change(Number) -> true ; show(unchanged) ), Ball, show(Ball))
    ).

load(Source, Text) :-
    (   source(Source)
    ->  true
    ;   assertz(source(Source))
    ),
    load_text(Source, Text).

load_text(Source, Text) :-
    open_string(Text, Stream),
    load_files(Source, [stream(Stream)]),
    close(Stream).

% Closures.

add(X, Y, Z) :- Z is X + Y.
scale(Factor, X, Y, Z) :- Z is Factor * X - Y.
second(_, Y, Y).

% Output, in which variables are named by their order.

show(Term) :-
    term_attvars(Term, Attributed),
    copy_term_nat(Term-Attributed, Copy),
    numbervars(Copy, 0, _),
    writeq(Copy),
    nl.

show_lap(Term, env(_, _, _, store(Cell, _, Chain))) :-
    copy_term_nat(Chain, Copy),
    numbervars(Copy, 0, _),
    term_hash(Copy, Hash),
    show(Term-Cell-Hash).

% For the tester, which runs many programs on one engine.

% So many laps make about so many calls.
pace(Calls, Laps) :-
    calm(Y, Env, Sum, _),
    statistics(inferences, Before),
    ignore(catch(loop(10, Y, Env, stop, Sum, _), _, true)),
    statistics(inferences, After),
    Laps is max(10, Calls * 8 // max(16, After - Before)).

% Calls the loop's dynamic predicates often enough for them to settle.
warm_up :- forall(between(1, 700, _), pace(0, _)).

forget :-
    retractall(changed(_)),
    forall(retract(source(Source)), load_text(Source, '')).

% So that pace/2 does not count their loading. After this, no predicate settles.
load_libraries :-
    freeze(X, true), X = 1, maplist([_]>>true, [a]), select(_, [a], _),
    aggregate_all(max(1), true, _).
