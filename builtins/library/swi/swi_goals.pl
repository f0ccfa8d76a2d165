% How SWI-Prolog shows the goals that wait on variables, and reports an assertion.

:- module('$swi_goals', [copy_term/3, frozen/2, assertion/1]).

:- meta_predicate assertion(0).

copy_term(Term, Copy, Goals) :-
    'standard:copy_term'(Term, Copy, Shown),
    maplist(with_module, Shown, Qualified),
    Goals = Qualified.

frozen(Term, Goal) :-
    'standard:frozen'(Term, Shown),
    with_module(Shown, Qualified),
    Goal = Qualified.

with_module((First0, Rest0), Goal) :-
    !,
    with_module(First0, First),
    with_module(Rest0, Rest),
    Goal = (First, Rest).
with_module(Shown, Goal) :-
    (   ( Shown = freeze(Cause, Delayed) ; Shown = when(Cause, Delayed) ),
        \+ subsumes_term(_:_, Delayed)
    ->  functor(Shown, Name, _),
        Goal =.. [Name, Cause, user:Delayed]
    ;   Goal = Shown
    ).

assertion(Goal) :-
    catch('standard:assertion'(Goal), Ball, assertion_error(Ball, Goal)).

assertion_error(Ball, Qualified) :-
    strip_module(Qualified, View, Goal),
    '$module_dialect'(View, _, Module),
    (   memberchk(Ball, ['$aborted', time_limit_exceeded, inference_limit_exceeded])
    ->  throw(Ball)
    ;   Ball = error(assertion_failed(_), _)
    ->  throw(error(assertion_error(fail, Module:Goal), _))
    ;   throw(error(assertion_error(Ball, Module:Goal), _))
    ).
