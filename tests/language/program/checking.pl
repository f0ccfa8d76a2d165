% What check/0 reports and what it lets pass, and the names of variables in listing/1.

:- dynamic heard/1.

message_hook(Message, _, _) :- assertz(heard(Message)).

save(File, Lines) :-
    setup_call_cleanup(open(File, write, Stream),
                       forall(member(Line, Lines), format(Stream, '~a~n', [Line])),
                       close(Stream)).

% This file is checked too, and must not look as if it could load anything.
load(File, Lines) :-
    save(File, Lines),
    Goal =.. [consult, File],
    call(Goal).

% Found has a short form of each message that Goal gives on a file of these lines.
found(Lines, Found) :- found(check, Lines, Found).

found(Goal, Lines, Found) :-
    load('checked.pl', Lines),
    retractall(heard(_)),
    call(Goal),
    findall(Brief, ( heard(Message), brief(Message, Brief) ), Unsorted),
    load('checked.pl', []),
    msort(Unsorted, Found).

brief(unknown_call(user:Indicator, _, _), Indicator) :- !.
brief(unknown_call(Predicate, _, _), Predicate).
brief(unconfirmed_call(user:Indicator, _), note(Indicator)).
brief(format_fault(Fault, _), Fault).
brief(parallel_undefined(Indicator, _), idle(Indicator)).
brief(parallel_without_choice(Indicator, _), idle(Indicator)).

in_body(Body, Found) :-
    atomic_list_concat(['p :- ', Body, '.'], Line),
    found([Line], Found).

% Control and meta-predicates.
succeeds(in_body('( a -> b ; \\+ c ), ( d *-> e ; true )', [a/0, b/0, c/0, d/0, e/0])).
succeeds(in_body('findall(X, a(X), _), setof(X, Y^Z^b(X, Y, Z), _)', [a/1, b/3])).
succeeds(in_body('catch(a, _, b), call(c(1), 2, 3), call(call, d, 1)', [a/0, b/0, c/3, d/1])).
succeeds(in_body('maplist(maplist(a(1)), _, _), foldl(b, _, 0, _)', [a/3, b/3])).
succeeds(in_body('maplist([X]>>a(X), _), maplist([_]>>b, _, _), call(_/[]>>c)', [a/1, b/1, c/0])).
succeeds(in_body('phrase((a, "x", [y], {b}, call(c, 1), \\+ d(1), !), _)', [a/2, b/0, c/3, d/3])).
succeeds(in_body('assertz((made :- a)), first_solution(_, [b, true], [])', [a/0, b/0])).
succeeds(in_body('format("~*c~@~w~@", [1, 32, a, b, c]), format(user_error, "~@", d)', [a/0, c/0, d/0])).
succeeds(in_body('X = a, call(X), _:b, Y = c(1), atom(Y)', [])).

% The program's own meta-predicates. An interpreter's goals are its own affair.
succeeds(found([':- meta_predicate m(2).', 'm(_).', 'p :- m(a).'], [a/2])).
succeeds(found(['each(_, []).', 'each(G, [X|Xs]) :- call(G, X), each(G, Xs).',
                'outer(G) :- each(G, [1]).', 'p :- outer(a).'], [a/1])).
succeeds(found(['solve(a) :- !.', 'solve(G) :- call(G).', 'p :- solve(a).'], [])).
succeeds(found(['maplist(_, _).', 'p :- maplist(a, _).'], [])).

% Modules, dialects, other kinds of clause, and tests.
succeeds(( save('inner.pl', [':- module(inner, [shown/0]).', 'shown :- hidden.', 'hidden.']),
           found([':- use_module(inner).', 'p :- shown, hidden, inner:hidden, inner:a.'],
                 [hidden/0, inner:a/0]) )).
succeeds(found([':- expects_dialect(swi).', 'p(D), a => b(D.key), format("~a", "text").'],
               [a/0, b/1])).
succeeds(found([':- begin_tests(unit).', 'test(one, [setup(a)]) :- b.',
                'test(two, [throws(error(existence_error(_, _), _))]) :- c.', ':- end_tests(unit).'],
               [plunit_unit:a/0, plunit_unit:b/0])).
succeeds(found([':- block p(-).', 'p(_) :- a.'], [a/0])).
succeeds(found([':- dynamic changing/0.', 'changing :- a.'], [a/0])).

% Templates.
succeeds(in_body('format("~w ~a~t~20|~*c~n", [_, a, 3, 0\'x]), format("~w", one)', [])).
succeeds(in_body('format("~w ~w", [_|_]), format("~w ~w", _), format(_, [a])', [])).
succeeds(in_body('format("~w")', [count(1, 0)])).
succeeds(in_body('format(atom(_), "~w", [a, b|_])', [count(1, 2)])).
succeeds(in_body('format("~w ~w", one), debug(t, "~~", [a])', [count(0, 1), count(2, 1)])).
succeeds(in_body('format("100~"), format("~y", [a])', [unfinished, unknown(y)])).
succeeds(in_body('format("~d", [1.5]), format("~2f", [a])', [misfit(d, 1.5), misfit(f, a)])).
succeeds(in_body('print_message(error, format("~w", []))', [count(1, 0)])).
succeeds(found(['say(F, As) :- format(user_error, F, As).', 'p :- say("~w", []).'], [count(1, 0)])).
succeeds(found(list_undefined, ['p :- format("~w"), a.'], [a/0])).

% The checker and format/3 know the same directives, and how many arguments each takes.
takes(Template, Count) :-
    length(Arguments, Count),
    maplist([Argument]>>member(Argument, [65, [], true]), Arguments),
    catch(format(atom(_), Template, Arguments), error(_, _), fail).

disagrees(Template, Count) :-
    between(0'!, 0'~, Letter),
    atom_codes(Template, [0'~, 0'8, Letter]),
    between(0, 2, Count),
    length(Unbound, Count),
    ( takes(Template, Count) -> '$format_fault'(user, Template, Unbound, _)
    ; \+ '$format_fault'(user, Template, Unbound, _)
    ).

answers(Template-Count, disagrees(Template, Count), []).

% Predicates that come later.
succeeds(found([':- dynamic later/0.', ':- multifile hook/0.', ':- require([supplied/1]).',
                'p :- later, hook, supplied(_), supplied.'], [supplied/0])).
succeeds(in_body('assertz(a(1)), a(_), a(_, _), retractall(b), b', [a/2])).
succeeds(in_body('current_predicate(a/1), a(_), predicate_property(b, defined), b', [])).
succeeds(in_body('catch(a, error(existence_error(_, _), _), true), catch(b, _, true)', [b/0])).
succeeds(in_body('maplist([F]>>assertz(F), [listed(1)]), listed(_), unlisted', [unlisted/0])).
succeeds(found([':- Ring = [1|Ring], assertz(ring(Ring)), assertz((ring :- consult(Ring))).',
                'p(Fact) :- assertz(Fact), beside_ring.'], [beside_ring/0])).
succeeds(( retractall(ring(_)), retract((ring :- _)) )).
succeeds(( save('rules.pl', ['from_file(1).']),
           in_body('consult(rules), from_file(_), not_in_file', [not_in_file/0]) )).
succeeds(in_body('consult(not_yet_written), road(_), lenght(_, _)', [lenght/2])).
succeeds(found(['fill :- read(T), assertz(T).', 'p :- anything, fil.'],
               [note(anything/0), fil/0])).

% Declarations are reported whenever one asks, and by make/0.
succeeds(found([':- parallel one/0, two/1, none/1.', 'one :- nl.', 'two(1).', 'two(2).'],
               [idle(none/1), idle(one/0)])).
succeeds(found(make, [':- parallel one/0.', 'one :- a.'], [idle(one/0), a/0])).
succeeds(found(make, ['check :- throw(own_check).', 'p :- a.'], [a/0])).

% listing/1.
succeeds(load('named.pl', [
    'named(First, [_Skipped|Rest], _) :- named(Rest, First, 0).',
    'pair(Left-Right) --> [Left], pair(Right).',
    ':- dynamic stored/2.', 'stored(Same, Same).'])).
prints(listing(named/3), 'named(First, [_Skipped|Rest], _) :-\n    named(Rest, First, 0).\n\n').
prints(listing(pair//1), 'pair(Left-Right, [Left|A], B) :-\n    pair(Right, A, B).\n\n').
prints(listing(named/3, [variable_names(generated)]),
       'named(A, [_|B], _) :-\n    named(B, A, 0).\n\n').
prints(listing(stored), ':- dynamic stored/2.\n\nstored(A, A).\n\n').
prints(listing(stored, [variable_names(source)]), ':- dynamic stored/2.\n\nstored(Same, Same).\n\n').
prints(( delete_file('named.pl'), listing(named/3) ),
       'named(A, [_|B], _) :-\n    named(B, A, 0).\n\n').
