% Modules: exports, imports, qualified goals and meta-predicates.

:- include(support/sources).

helper(user).
only_in_user(seen).

succeeds(load('shapes.pl', [
    ':- module(shapes, [area/2, twice/1, whose/2, corner//0, count/1, op(700, xfx, fits)]).',
    ':- meta_predicate twice(0), whose(:, -).',
    ':- dynamic count/1, secret/1.',
    'area(square(S), A) :- A is S * S.',
    'helper(shapes).',
    'own_helpers([A, Y, C]) :-',
    '    findall(X, helper(X), A), maplist(helper, [Y]), setof(Z, helper(Z), C).',
    'twice(G) :- G, G.',
    'whose(M:_, M).',
    'corner --> [corner].',
    'keep(X) :- assertz(secret(X)).',
    'asks_user(X) :- only_in_user(X).',
    'delayed(X, Y) :- freeze(X, helper(Y)).'
])).

answers(A, area(square(3), A), [9]).
answers(X, helper(X), [user]).
answers(X, shapes:helper(X), [shapes]).
answers(X, (M = shapes, M:helper(X)), [shapes]).
answers(X, user:shapes:helper(X), [shapes]).
answers(X-Y, shapes:(helper(X), user:helper(Y)), [shapes-user]).
answers(X, call(shapes:helper, X), [shapes]).
answers(L, shapes:own_helpers(L), [[[shapes], shapes, [shapes]]]).
answers(X, shapes:asks_user(X), [seen]).
answers(X, twice(helper(X)), [user]).
answers(Y, (shapes:delayed(X, Y), X = 1), [shapes]).
answers(M, whose(x, M), [user]).
answers(M, whose(other:x, M), [other]).
answers(M-T, strip_module(a:b:c, M, T), [b-c]).
answers(L, phrase(corner, L), [[corner]]).
answers(P, current_op(P, xfx, fits), [700]).
answers(X, lists:append([1], [2], X), [[1, 2]]).
raises(own_helpers(_), existence_error(procedure, own_helpers/1)).
raises(shapes:missing, existence_error(procedure, _)).
raises(_:helper(_), instantiation_error).
raises(1:helper(_), type_error(_, _)).

% The database follows imports.
answers(X, (shapes:keep(1), shapes:secret(X)), [1]).
answers(X, (assertz(count(1)), shapes:count(X)), [1]).
answers(X, (assertz(fresh:fact(1)), fresh:fact(X)), [1]).
answers(X, retract(shapes:secret(X)), [1]).
raises(secret(_), existence_error(procedure, secret/1)).
raises(fact(_), existence_error(procedure, fact/1)).

succeeds(current_module(shapes)).
succeeds(current_predicate(area/2)).
answers(A, current_predicate(area/A), [2]).
answers(M, setof(M0, current_predicate(M0:helper/1), M), [[shapes, user]]).
answers(M, predicate_property(area(_, _), imported_from(M)), [shapes]).
succeeds(predicate_property(shapes:area(_, _), exported)).
succeeds((module_property(shapes, exports(L)), memberchk(corner/2, L))).
fails(current_predicate(own_helpers/_)).
fails(current_module(nowhere)).

% Choosing imports, and passing them on.
succeeds((save('abc.pl', [':- module(abc, [a/0, b/0, c/0]).', 'a. b. c.']), use_module(abc, [a/0]),
          a)).
raises(b, existence_error(procedure, b/0)).
succeeds((use_module(abc, except([c/0])), b)).
raises(c, existence_error(procedure, c/0)).
succeeds((load('front.pl', [':- module(front, []).', ':- reexport(abc, [c/0]).']), c)).
succeeds((save('ping.pl',
               [':- module(ping, [ping/1]).', ':- use_module(pong).', 'ping(0).',
                'ping(s(N)) :- pong(N).']),
          save('pong.pl', [':- module(pong, [pong/1]).', ':- use_module(ping).',
                           'pong(s(N)) :- ping(N).']), messages(use_module(ping), []),
          ping(s(s(0))))).

answers(M, load('clash.pl', [':- module(clash, [a/0]).', 'a.'], M),
        [[warning-import_clash(clash:a/0, abc)]]).

% Importers see a module that is loaded again.
answers(V, (load('version.pl', [':- module(version, [edition/1]).', 'edition(1).']), edition(1),
            load('version.pl', [':- module(version, [edition/1]).', 'edition(2).']), edition(V)),
        [2]).

% A module that asks for the library gets it, whatever `user` defines.
answers(X-Y, (load('mine.pl', ['last(_, mine).']),
              load('asks.pl', [':- module(asks, []).', ':- use_module(library(lists)).',
                               'p(X) :- last([a], X).']), last([a], X), asks:p(Y)), [mine-a]).

answers(X, (load('wraps.pl', ['sumlist(L, s(S)) :- lists:sumlist(L, S).']), sumlist([1], X)),
        [s(1)]).
raises(assertz(gensym:added), permission_error(modify, static_procedure, added/0)).

% Flags and expansion stay inside.
answers(T-F, (load('quotes.pl',
                   [':- module(quotes, [text/1]).', ':- set_prolog_flag(double_quotes, atom).',
                    'text("t").']), text(T), current_prolog_flag(double_quotes, F)), [t-codes]).
answers(X-T, (load('macro.pl',
                   [':- module(macro, [made/1]).', 'term_expansion(make, [made(1)]).', 'make.']),
              made(X), expand_term(make, T)), [1-make]).

answers(M, load('hollow.pl', [':- module(hollow, [nothing/0]).'], M),
        [[error-undefined_export(hollow:nothing/0)]]).
succeeds((load('my_pairs.pl', [':- module(pairs, [paired/0]).', 'paired.'],
               [warning-module_renamed(pairs, _)]), paired, pairs_keys([a-1], [a]))).
succeeds(load('header.pl', [':- module(header, [oops]).'],
              [error-error(type_error(predicate_indicator, oops), _)])).
raises(meta_predicate(p(x)), domain_error(meta_argument_specifier, x)).
