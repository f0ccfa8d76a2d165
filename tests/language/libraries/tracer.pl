% Under the tracer a program does what it does compiled. No port is shown here, as there are no spy
% points; tests/cli has the ports.

same(Goal) :-
    outcome(Goal, Goal, Compiled),
    outcome(Goal, '$traced'(user:Goal), Traced),
    Compiled =@= Traced.

outcome(Template, Goal, Outcome) :-
    catch(findall(Template, Goal, Outcome), error(Formal, _), Outcome = Formal).

digit(1). digit(2). digit(3).

first(X) :- digit(X), !.
first(4).

cut_in_branch(X) :- digit(X), ( X > 1, ! ; true ).
cut_in_branch(4).

cut_in_then(X) :- digit(X), ( X > 1 -> ! ; true ).
cut_in_condition(X, Y) :- digit(X), ( digit(Y), !, Y > 1 -> true ; Y = none ).
cut_in_call(X) :- digit(X), call(!), G = !, G.

soft(X) :- ( digit(X) *-> true ; X = none ).

:- meta_predicate(module_of(:, -)).
module_of(Term, Module) :- strip_module(Term, Module, _).

greeting --> [hello], name.
name --> [world].
name --> [moon].

:- dynamic(counter/1).
counter(0).
bump :- counter(N), M is N + 1, assertz(counter(M)), fail.
bump :- findall(N, counter(N), [0, 1]), retract(counter(1)).

succeeds(same(first(_))).
succeeds(same(cut_in_branch(_))).
succeeds(same(cut_in_then(_))).
succeeds(same(cut_in_condition(_, _))).
succeeds(same(cut_in_call(_))).
succeeds(same(( digit(X), X > 1, ! ; X = 9 ))).
succeeds(same(( G = !, digit(_), G ))).
succeeds(same(soft(_))).
succeeds(same(soft(7))).
succeeds(same(( digit(X), \+ first(X) ))).
succeeds(same(elsewhere:module_of(x, _))).
succeeds(same(bump)).
succeeds(same(phrase(greeting, _))).
succeeds(same(phrase(([hello], name), _))).
succeeds(same(maplist(digit, [_, _]))).
succeeds(same(foldl([X, A, B]>>(B is A + X), [1, 2], 0, _))).
succeeds(same(bagof(X, ( digit(X), digit(Y), X < Y ), _))).
succeeds(same(setof(X, Y^( digit(X), digit(Y), X < Y ), _))).
succeeds(same(aggregate_all(count, digit(_), _))).
succeeds(same(catch(( digit(X), X > 1, throw(found(X)) ), found(_), true))).
succeeds(same(( freeze(X, Y = woken), digit(X), nonvar(Y) ))).
succeeds(same(setup_call_cleanup(true, first(_), _ = done))).
succeeds(same(no_such_predicate)).
succeeds(same(call(_))).
succeeds(same(call(( fail, 1 )))).
succeeds(same(call(1, a))).
succeeds(same(_ is foo + 1)).

raises(spy(no_such_predicate/3), existence_error(procedure, no_such_predicate/3)).
raises(spy(_), instantiation_error).
raises(spy(1), type_error(predicate_indicator, 1)).
prints(( spy([first, name//0]), nospy(first/1), debugging, nospyall, debugging ),
       'The tracer is on.\nSpy point on name/2.\nThe tracer is off.\n').
