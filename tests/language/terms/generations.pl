% What has survived a collection is left where it is by the next ones. It must still be able to
% point to newer terms, and to be given back by a failure.

litter(0) :- !.
litter(N) :- length(_, 50), M is N - 1, litter(M).

% Tenures a list of variables, unless there is a collection at every call anyway.
old_variables(Variables) :-
    ( getenv('ORRERY_COLLECT', always) -> Count = 200 ; Count = 30000 ),
    length(Variables, Count),
    garbage_collect.

fill([], _, _).
fill([V|Vs], How, N) :- call(How, V, item(N, [N])), litter(1), M is N + 1, fill(Vs, How, M).
overwrite(box(Term), Item) :- Term = held(none), setarg(1, Term, Item).
keep(box(Term), Item) :- Term = held(none), nb_setarg(1, Term, Item).
box(box(held(none))).

counts([], _).
counts([item(N, [N])|Items], N) :- M is N + 1, counts(Items, M).
held(box(held(Item)), Item).

succeeds((old_variables(Vs), fill(Vs, =, 0), counts(Vs, 0))).
succeeds((old_variables(Vs), \+ \+ fill(Vs, =, 0), litter(300), maplist(var, Vs))).
succeeds((
    old_variables(Vs), maplist(box, Vs), garbage_collect,
    fill(Vs, overwrite, 0), maplist(held, Vs, Items), counts(Items, 0)
)).
succeeds((
    old_variables(Vs), maplist(box, Vs), garbage_collect,
    \+ \+ fill(Vs, keep, 0), litter(300), maplist(held, Vs, Items), counts(Items, 0)
)).
