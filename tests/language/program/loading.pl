% Consulting: finding files, directives, reloading, warnings and expansion.

:- include(support/sources).

:- dynamic(note/1).

notes(Notes) :- findall(Note, retract(note(Note)), Notes).

text_of(Message, Text) :- '$message_text'(unhandled(Message), Text).

% Finding files.
answers(X, (load('one.pl', ['one(1).']), one(X)), [1]).
answers(X, (save('two.pl', ['two(2).']), consult(two), two(X)), [2]).
answers(X, (save('with space', ['three(3).']), ['with space'], three(X)), [3]).
answers(X, (save('four.pl', ['four(4).']), consult("four.pl"), four(X)), [4]).
answers(X, (make_directory(inner), save('inner/near.pl', ['near(inner).']),
            save('near.pl', ['near(outer).']), save('inner/top.pl', [':- [near].']),
            consult(inner/top), near(X)), [inner]).
answers(X, (save('inner/aliased.pl', ['aliased(1).']), assertz(file_search_path(mine, inner)),
            consult(mine(aliased)), aliased(X)), [1]).
answers(L, (compile(seqlib), len([a, b], L)), [2]).
answers(X, (load('script.pl', ['#!/usr/bin/env orrery', 'script(1).']), script(X)), [1]).
succeeds(use_module(library(lists))).
succeeds(ensure_loaded(library(between))).
succeeds(exists_source(library(assoc))).
fails(exists_source(nowhere)).
raises(consult(nowhere), existence_error(source_sink, nowhere)).
raises(consult(library(nowhere)), existence_error(source_sink, library(nowhere))).
raises(consult(_), instantiation_error).
raises(consult(3), domain_error(source_sink, 3)).

% Directives run in order, and initialization goals afterwards.
answers(L, (load('order.pl',
                 [':- initialization(assertz(note(last))).', ':- assertz(note(first)).',
                  '?- assertz(note(second)).', 'end_of_file.', ':- assertz(note(never)).']),
            notes(L)), [[first, second, last]]).
answers(L, (save('once.pl', [':- assertz(note(loaded)).']), ensure_loaded(once),
            ensure_loaded('once.pl'), notes(L)), [[loaded]]).
answers(L, (load('where.pl',
                 ['', ':- source_location(F, L), file_base_name(F, B), assertz(note(B:L)).']),
            notes(L)), [['where.pl':2]]).
answers(X, (load('ops.pl', [':- op(700, xfx, likes).', 'ann likes bob.']), likes(ann, X)), [bob]).
answers(X, (save('part.pl', ['whole(2).']),
            load('whole.pl', ['whole(1).', ':- include(part).', 'whole(3).']), whole(X)),
        [1, 2, 3]).
succeeds(load('old.pl', [':- mode old(+).', ':- public old/1.', 'old(_).'])).
succeeds((load('names.pl', ['parallel(mine).', 'block(a).', ':- parallel block/1.']),
          parallel(mine), predicate_property(block(_), parallel))).
fails(prolog_load_context(module, _)).

% A program's definition wins over the library's, which keeps its own.
answers(X-L, (load('own.pl', ['subtract(_, _, mine).', 'same_length(_, _) :- fail.']),
              subtract([], [], X), once(permutation([1], L))), [mine-[1]]).

% Loading again replaces.
answers(X, (load('again.pl', ['again(1).', 'dropped.']), again(_), load('again.pl', ['again(2).']),
            again(X)), [2]).
raises(dropped, existence_error(procedure, dropped/0)).
answers(X, (consult(whole), whole(X)), [1, 2, 3]).
answers(X, (load('state.pl', [':- dynamic state/1.', 'state(0).']), consult(state), state(X)), [0]).
answers(X, (load('m1.pl', [':- multifile many/1.', 'many(1).']),
            load('m2.pl', [':- multifile many/1.', 'many(2).']), consult(m1), many(X)), [2, 1]).
answers(X, (load('waits.pl', [':- block waits(-).', 'waits(1).']), consult(waits), waits(X), X = 1),
        [1]).
answers(X, (load('waits.pl', ['waits(2).']), waits(X)), [2]).
answers(X, ('$load_text'(typed, 'typed(1).', 0), '$load_text'(typed, 'typed(2).', 0), typed(X)),
        [2]).
answers(X, (open_string('streamed(1).', S), load_files(streamed, [stream(S)]), close(S),
            streamed(X)), [1]).
answers(X, (load('rival.pl', ['one(other).'], [warning-redefined(one/1, _)]), one(X)), [other]).
prints((load('self.pl', ['self :- consult(self), write(survived).']), self), survived).

% Every fault is reported, and the rest of the file loads.
answers(X, (load('faults.pl',
                 ['good(1).', 'bad(.', 'atom(x).', 'bad :- 1.', ':- missing.', ':- fail.', '7.',
                  'X --> X.', 'good(2).'],
                 [ error-error(syntax_error(_), position(_, 2, _, _)),
                  error-error(permission_error(modify, static_procedure, atom/1), _),
                  error-error(type_error(callable, _), _),
                  error-error(existence_error(procedure, missing/0), _), warning-goal_failed(_),
                  error-error(type_error(callable, 7), _), error-error(instantiation_error, _) ]),
            good(X)), [1, 2]).
answers(N, messages('$load_file'(faults, N), _), [6]).
answers(M, load('single.pl', ['single(X, Y, _Z, _) :- Y.'], M), [[warning-singletons(['X'])]]).
answers(M, load('apart.pl', ['p1.', 'p2.', 'p1.', 'p2.', 'p1.'], M),
        [[warning-discontiguous(p1/0), warning-discontiguous(p2/0)]]).
succeeds(load('apart.pl', [':- discontiguous p1/0.', 'p1.', 'p2.', 'p1.'])).
succeeds(load('quiet.pl',
              [':- style_check(-singleton).', 'quiet(X).', ':- style_check(+singleton).'])).
succeeds(load('loop.pl', [':- include(loop).'], [error-error(permission_error(include, _, _), _)])).
succeeds(load('loop.pl', [':- consult(loop).'], [error-error(permission_error(load, _, _), _)])).

answers(M, load('slow.pl', [':- call_with_time_limit(0.01, (repeat, fail)).'], M),
        [[error-unhandled(time_limit_exceeded)]]).
answers(B, (save('slow.pl', [':- repeat, fail.', ':- repeat, fail.']),
            catch(call_with_time_limit(0.05, consult(slow)), B, true)), [time_limit_exceeded]).
fails(prolog_load_context(source, _)).

% Conditional compilation.
answers(X, (load('if.pl',
                 [':- if(fail).', 'branch(1). not our ) syntax.', ':- if(true).', 'branch(2).',
                  ':- endif.', ':- elif(true).', 'branch(3).', ':- if(fail).', ':- else.',
                  'branch(4).', ':- endif.', ':- elif(true).', 'branch(5).', ':- else.',
                  'branch(6).', ':- endif.', 'branch(7).']), branch(X)), [3, 4, 7]).
answers(M, load('open.pl', [':- if(fail).'], M), [[error-unclosed_conditional]]).
answers(M, load('open.pl', [':- endif.'], M), [[error-unopened_conditional(endif)]]).

% Expansion.
answers(X, (load('terms.pl', ['term_expansion(twice(F), [F, F]).', 'twice(doubled(a)).']),
            doubled(X)), [a, a]).
succeeds((load('rules.pl', ['term_expansion(word(W), (word --> [W])).', 'word(hi).']),
          phrase(word, [hi]))).
answers(B, (load('goals.pl',
                 ['goal_expansion(old, new).', 'goal_expansion(wrap(X), (in, wrap(X))).',
                  ':- dynamic body/0.', 'body :- old, \\+ old, findall(x, old, _), wrap(1).']),
            clause(body, B)), [(new, \+ new, findall(x, new, _), in, wrap(1))]).
answers(G, expand_goal((old ; bagof(X, Y^old, X-Y)), G), [(new ; bagof(A, B^new, A-B))]).
answers(T, expand_term(plain, T), [plain]).

% Messages.
answers(T, text_of(error(type_error(integer, a), context(succ/2, main/0)), T),
        ['type error: expected integer, found a, in succ/2, called from main/0']).
answers(T, text_of(error(existence_error(procedure, text_off/2), _), T),
        ['unknown predicate text_off/2\n    Did you mean text_of/2?']).
answers(T, text_of(error(existence_error(procedure, notes/3), _), T),
        ['unknown predicate notes/3\n    Did you mean notes/1?']).
answers(T, text_of(error(existence_error(procedure, atom_lenght/2), _), T),
        ['unknown predicate atom_lenght/2\n    Did you mean atom_length/2?']).
answers(T, text_of(error(existence_error(source_sink, library(clpr)), _), T),
        ['there is no library(clpr)']).
answers(T, text_of(error(existence_error(procedure, qqqq/0), _), T), ['unknown predicate qqqq/0']).
answers(T, text_of(ball(X, X, _), T), ['uncaught exception: ball(A, A, _)']).
answers(T, text_of(error(mine, _), T), [mine]).
answers(T, (assertz(prolog:message(own(N), ['~d of mine'-[N]|R], R)), '$message_text'(own(2), T)),
        ['2 of mine']).

% The loader is compiled once it has run often, here in the middle of a text.
succeeds((findall(':- flag(directives, N, N + 1). ', between(1, 300, _), Lines),
          atomic_list_concat(Lines, Text), open_string(Text, Stream),
          call_cleanup(load_files(many_directives, [stream(Stream)]), Done = true), Done == true,
          close(Stream), flag(directives, 300, 300))).
