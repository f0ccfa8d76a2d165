% Tabling in the dialect of SWI-Prolog, and its kinds of term.

:- expects_dialect(swi).

:- table kinds/1, greeting//0, parity/2.

kinds(X) :- member(X, [b, "s", 2, 1r3, 1.5, [], point{x: 1}, "s", f()]).

answers(X, kinds(X), [1r3, 1.5, 2, "s", [], b, f(), point{x: 1}]).

greeting --> greeting, "!".
greeting --> "hi".

succeeds(phrase(greeting, `hi!!`)).

parity(0, Parity) => Parity = even.
parity(N, Parity), N > 0 => M is N - 1, parity(M, Other), ( Other == even -> Parity = odd ; Parity = even ).

answers(P, parity(7, P), [odd]).
raises(parity(-1, _), existence_error(matching_rule, parity(-1, _))).
answers(Body, clause(kinds(_), Body), [member(_, [b, "s", 2, 1r3, 1.5, [], point{x: 1}, "s", f()])]).

:- dynamic([seen/1], [incremental(true)]).
:- table count/1 as incremental.

count(N) :- aggregate_all(count, seen(_), N).

answers(Before-After, ( count(Before), assertz(seen(a)), count(After) ), [0-1]).
