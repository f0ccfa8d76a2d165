% An answer of the top level shows the goals that wait on variables outside the query.

answered(Query, Parts) :- '$answer'(Query, Brief, _), Parts = Brief.

hidden :- freeze(_, fail), dif(f(A, B), f(B, A)).
linked(X) :- dif(X, _).
woken :- freeze(X, true), dif(X, Y), X = 1, Y = 2.
undone :- \+ \+ freeze(_, fail).
either(N) :- between(1, 40, N), ( N mod 20 =:= 0 -> freeze(_, late(N)) ; woken ), N > 38.

short_lived(0) :- !.
short_lived(N) :- freeze(X, true), X = 1, M is N - 1, short_lived(M).

abandoned(0) :- !.
abandoned(N) :- freeze(_, late(N)), M is N - 1, abandoned(M).

all_but(Count, Spared) :-
    numlist(1, Count, Numbers),
    maplist(delayed, Numbers, Variables),
    maplist(bound_unless(Spared), Numbers, Variables).

delayed(N, Variable) :- freeze(Variable, integer(N)).
bound_unless(Spared, N, Variable) :- ( N =:= Spared -> true ; Variable = N ).

answers(P, answered(hidden, P), [['freeze(_, fail)', 'dif(_, _)']]).
answers(P, answered('linked(X)', P), [['dif(X, _)']]).
answers(P, answered('freeze(_, a), freeze(X, b)', P), [['freeze(X, b)', 'freeze(_, a)']]).
answers(P, answered('woken, undone', P), [[]]).
answers(P, answered('either(N)', P), [['N' = '39'], ['N' = '40', 'freeze(_, late(40))']]).
answers(P, answered('call_residue_vars(hidden, _)', P), [['freeze(_, fail)', 'dif(_, _)']]).
answers(P, answered('debug, freeze(_, hidden), nodebug', P), [['freeze(_, hidden)']]).
answers(P, answered('lazy_findall(_X, between(1, 9, _X), [First|_])', P), [['First' = '1']]).
answers(P, answered('concurrent_maplist(linked, [1, 2]), linked(3)', P), [['dif(_, 3)']]).

% Collections keep them, and variables that were bound make room for others.
answers(P, answered('abandoned(1), short_lived(40000), garbage_collect, linked(2)', P),
        [['freeze(_, late(1))', 'dif(_, 2)']]).
answers(P, answered('all_but(10000, 0), all_but(10000, 9999)', P), [['freeze(_, integer(9999))']]).
% A binding that backtracking undoes does not hide a variable.
answers(P, answered('freeze(_, a), \\+ \\+ ( all_but(9, 0), garbage_collect )', P),
        [['freeze(_, a)']]).
comes_back :- freeze(X, true), ( X = 1, short_lived(9), garbage_collect, fail ; true ).
answers(P, answered(comes_back, P), [['freeze(_, true)']]).

% Each step of a generator that workers share leaves a variable, or binds the one before.
:- parallel(steps/2).
steps(N, N).
steps(N, Last) :-
    N < 90,
    freeze(Variable, integer(N)),
    ( N mod 40 =:= 0 -> true ; Variable = N ),
    M is N + 1,
    steps(M, Last).

answers(P, answered('steps(1, N), short_lived(20), N mod 42 =:= 0', P),
        [['N' = '42', 'freeze(_, integer(40))'],
         ['N' = '84', 'freeze(_, integer(40))', 'freeze(_, integer(80))']]).

ending(Query, Count-Last) :- once(answered(Query, Parts)), length(Parts, Count), last(Parts, Last).

answers(E, ending('abandoned(200)', E), [200-'freeze(_, late(1))']).
answers(E, ending('abandoned(1200)', E), [201-'... (and 1,000 more)']).

answers(P,
        setup_call_cleanup(set_prolog_flag(toplevel_residue_vars, false),
                           answered('hidden, linked(X)', P),
                           set_prolog_flag(toplevel_residue_vars, true)),
        [['dif(X, _)']]).
