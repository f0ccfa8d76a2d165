% Declarations, and how tables come and go: exceptions, limits, abolishing, changes and reloading.

tables(Goals) :- findall(Goal, current_table(Goal, _), Goals).

:- table digit/1, letter/1.

digit(X) :- between(0, 9, X).
letter(X) :- member(X, [b, a]).

answers(Table, ( once(digit(_)), current_table(digit(_), Table) ), [table(complete, 10)]).
fails(current_table(digit(3), _)).
fails(current_table(tables(_), _)).
answers(Goals, ( digit(3), once(letter(_)), tables(Goals) ), [[digit(3), digit(_), letter(_)]]).
answers(Goals, ( abolish_table_subgoals(digit(4)), tables(Goals) ), [[digit(3), letter(_)]]).
answers(Goals, ( abolish_all_tables, tables(Goals) ), [[]]).

% Those who are reading a table go on with it.
:- table many/1.

many(f(X)) :- between(1, 100, X).

answers(Sum, aggregate_all(sum(X), ( many(f(X)), abolish_all_tables, once(digit(_)) ), Sum), [5050]).
answers(Sum, aggregate_all(sum(X), ( many(T), T = f(X), abolish_all_tables, once(digit(_)) ), Sum), [5050]).

% A table that is abolished while it is being filled gives its answers, and then goes.
:- table suicidal/1.

suicidal(1).
suicidal(N) :- suicidal(M), abolish_all_tables, M < 3, N is M + 1.

answers(N, suicidal(N), [1, 2, 3]).
fails(current_table(suicidal(_), _)).

% An exception leaves the tables that were complete, and no others.
:- dynamic is_armed/0.
:- table outer/1, inner/1.

outer(X) :- letter(X).
outer(X) :- inner(X).
inner(X) :- outer(Y), Y == b, ( is_armed -> throw(boom) ; X = c ).

answers(Goals, ( abolish_all_tables, assertz(is_armed), catch(outer(_), boom, true), tables(Goals) ), [[letter(_)]]).
answers(X, ( retract(is_armed), outer(X) ), [a, b, c]).

% So does one that a table's own clause catches.
:- table guarded/1, risky/1.

guarded(0).
guarded(X) :- catch(risky(X), oops, X = caught).
risky(X) :- guarded(X).
risky(_) :- throw(oops).

answers(X, guarded(X), [0, caught]).
fails(current_table(risky(_), _)).

:- table endless/1.

endless(0).
endless(N) :- endless(M), N is M + 1.

succeeds(( catch(call_with_time_limit(0.02, endless(_)), time_limit_exceeded, true), \+ current_table(endless(_), _) )).
succeeds(( call_with_inference_limit(endless(_), 5000, inference_limit_exceeded), \+ current_table(endless(_), _) )).

% An engine has the same tables, but cannot wait for one that its caller is filling.
:- table nested/1.

nested(X) :- engine_create(Y, nested(Y), Engine), call_cleanup(engine_next(Engine, X), engine_destroy(Engine)).

raises(nested(_), permission_error(call, incomplete_table, nested(_))).

% Atoms that only a table has outlive collections.
:- table coined/2.

coined(N, name(Atom)) :- atom_concat(coined_, N, Atom).

churn :- forall(between(1, 3000, N), ( format(atom(_), '~d~*c', [N, 2000, 0'x]) )).

succeeds(( \+ \+ coined(a, _), churn, coined(a, name(Atom)), atom_concat(coined_, a, Atom) )).

% Incremental tables.
:- dynamic (road/2, closed/1) as incremental.
:- dynamic plain/1.
:- table (reach/2, is_closed/1, open_reach/2) as incremental, stale/1.

road(a, b).  road(b, c).  road(x, y).
plain(1).

reach(X, Y) :- road(X, Y).
reach(X, Y) :- road(X, Z), reach(Z, Y).
is_closed(X) :- closed(X).
open_reach(X, Y) :- reach(X, Y), tnot(is_closed(Y)).
stale(X) :- plain(X).

answers(Y, ( reach(x, _), reach(a, Y) ), [b, c]).
answers(Y, ( assertz(road(c, d)), reach(a, Y) ), [b, c, d]).
answers(Y, ( assertz(closed(c)), open_reach(a, Y) ), [b, d]).
answers(Y, ( retractall(closed(_)), retract(road(b, c)), open_reach(a, Y) ), [b]).
% Only the tables that could have seen a change are dropped.
succeeds(current_table(reach(x, _), _)).
answers(Y, ( assertz((road(_, z) :- plain(1)), Rule), findall(Z, reach(x, Z), Y), erase(Rule) ), [[y, z]]).
answers(Y, reach(x, Y), [y]).
answers(X, ( stale(_), assertz(plain(2)), stale(X) ), [1]).
% A call that has begun keeps its answers.
answers(Y, ( assertz(road(b, c)), reach(a, Y), retractall(road(c, _)) ), [b, c, d]).
% The predicate is called often enough to be compiled, if it could be.
answers(Y, ( forall(between(1, 9000, _), road(x, _)), reach(x, _), assertz(road(y, w)), reach(x, Y) ), [w, y]).

:- table meddling/0 as incremental.

meddling :- road(_, _), assertz(road(q, r)).

raises(meddling, permission_error(modify, incremental_procedure, road/2)).
fails(road(q, r)).

:- table learned/1 as (dynamic, incremental).

answers(X, ( assertz(learned(1)), assertz((learned(N) :- learned(M), M < 3, N is M + 1)), learned(X) ), [1, 2, 3]).
answers(X, ( retract(learned(1)), assertz(learned(2)), learned(X) ), [2, 3]).
answers(P, ( member(P, [tabled, dynamic, incremental, number_of_clauses(2)]), \+ predicate_property(learned(_), P) ), []).

% Declarations.
raises(assertz(digit(10)), permission_error(modify, static_procedure, digit/1)).
raises(table(_), instantiation_error).
raises(table(3), type_error(predicate_indicator, 3)).
raises(table(p/x), type_error(_, x)).
raises(table(atom_length/2), permission_error(modify, static_procedure, atom_length/2)).
raises(table((fresh/1, p/1 as fast)), domain_error(table_option, fast)).
fails(current_predicate(fresh/1)).
raises(dynamic(p/1 as fast), domain_error(dynamic_option, fast)).
raises(block(digit(-)), permission_error(combine, block_and_table, digit/1)).
fails(( current_predicate(Name/_), sub_atom(Name, _, _, _, untabled) )).
prints(listing(letter/1), ':- table letter/1.\n\nletter(X) :-\n    member(X, [b, a]).\n\n').

% The words are operators only where nothing else could be meant.
answers(T, T = [table, as, tnot, table - as], [[(table), (as), (tnot), -(table, as)]]).
fails(( member(Word, [table, as, tnot]), current_op(_, _, Word) )).

load(Name, Text) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(Name, [stream(Stream)]), close(Stream)).

% A declaration may follow the clauses. Reloading drops the tables, and the declaration with them.
answers(X, ( load(one, 'v(2). v(1). :- table v/1.'), v(X) ), [1, 2]).
answers(X, ( load(one, ':- table v/1. v(4). v(3).'), v(X) ), [3, 4]).
answers(X, ( load(one, 'v(6). v(5).'), v(X) ), [6, 5]).
answers(X, ( load(facts, 'w(1).'), load(rules, ':- table u/1. u(X) :- w(X).'), u(_),
             load(facts, 'w(2).'), u(X) ),
        [2]).

% Each module has its own.
answers(X-Y, ( load(m, ':- module(m, []). :- table digit/1. digit(z). digit(X) :- digit(X).'),
               m:digit(X), once(digit(Y)) ),
        [z-0]).
answers(Goal, current_table(m:Goal, _), [digit(_)]).

% A program may have a table/1 of its own.
answers(X-Y, ( load(furniture, 'table(oak). :- table leg/1. leg(2). leg(1).'), table(X), leg(Y) ), [oak-1, oak-2]).

% The builtins under all this check what they are given.
is_harmless(Goal) :- catch(( Goal -> true ; true ), error(_, _), true).

:- table forging/1.

forging(Goal) :- is_harmless(Goal).

succeeds(forall(( member(Goal, [ '$table_call'(99, a, _), '$table_chunk'(0, 99999, _), '$table_chunk'(a, b, _),
                                 '$table_add'(v(1, 2, 3), _), '$table_replace'(a), '$table_result'(a, _),
                                 table_wait_(7, 0, a), table_resume_ ]) ),
                ( is_harmless(Goal) -> is_harmless(forging(Goal)) ; true ))).
succeeds(( engine_create(x, forging('$cut'(0)), Engine), is_harmless(engine_next(Engine, _)),
           \+ current_table(forging('$cut'(0)), _) )).

% A table that is begun after an abolition may still wait for one that was abolished.
:- dynamic beneath/1 as incremental.
:- table (abolishing/1, begun_later/1) as incremental.

beneath(1).
abolishing(_) :- flag(abolitions, 0, 1), abolish_all_tables, fail.
abolishing(X) :- begun_later(X).
abolishing(X) :- beneath(X).
begun_later(X) :- abolishing(X).

answers(X, ( forall(abolishing(_), true), assertz(beneath(2)), begun_later(X) ), [1, 2]).

% Abolishing, above the place of a read that has finished. Other choice points have been made since,
% and at one of these depths a choice point of the tabling library lies across that place.
:- table numbered/1, clearing/0.

numbered(N) :- between(1, 5000, N).

clearing :- abolish_all_tables.

under_small_choices(0) :- !.
under_small_choices(N) :- small_choice, M is N - 1, under_small_choices(M).

small_choice.
small_choice.

under_large_choices(0) :- !.
under_large_choices(N) :- large_choice(a, b, c), M is N - 1, under_large_choices(M).

large_choice(_, _, _).
large_choice(_, _, _).

succeeds(forall(( between(0, 6, Before), between(0, 6, After) ),
                (   once(( under_small_choices(Before), numbered(_) )),
                    under_large_choices(After),
                    clearing
                ))).
