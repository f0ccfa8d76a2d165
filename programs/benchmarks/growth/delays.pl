% Goals that wait on long terms, and many goals that wait on one variable.

:- include('../support/growth.pl').

size(dif_of_lists, 20000).
dif_of_lists(N) :-
    unknowns_and_numbers(N, Unknowns, Numbers),
    dif(Unknowns, Numbers),
    \+ maplist(=, Unknowns, Numbers).

size(dif_bound_backwards, 20000).
dif_bound_backwards(N) :-
    unknowns_and_numbers(N, Unknowns, Numbers),
    dif(Unknowns, Numbers),
    reverse(Unknowns, LastFirst),
    reverse(Numbers, Descending),
    \+ maplist(=, LastFirst, Descending).

size(dif_of_two_unknowns, 20000).
dif_of_two_unknowns(N) :-
    unknowns_and_numbers(N, Left, Numbers),
    length(Right, N),
    dif(Left, Right),
    \+ ( maplist(=, Left, Numbers), maplist(=, Right, Numbers) ).

size(dif_of_growing_list, 20000).
dif_of_growing_list(N) :-
    numlist(1, N, Numbers),
    dif(List, Numbers),
    \+ append(Numbers, [], List).

size(when_ground, 50000).
when_ground(N) :-
    unknowns_and_numbers(N, Unknowns, Numbers),
    when(ground(Unknowns), Woken = true),
    maplist(=, Unknowns, Numbers),
    Woken == true.

size(when_decided, 20000).
when_decided(N) :-
    unknowns_and_numbers(N, Unknowns, Numbers),
    when(?=(Unknowns, Numbers), Woken = true),
    maplist(=, Unknowns, Numbers),
    Woken == true.

unknowns_and_numbers(Count, Unknowns, Numbers) :-
    length(Unknowns, Count),
    numlist(1, Count, Numbers).

size(many_difs_on_one, 30000).
many_difs_on_one(N) :-
    numlist(1, N, Numbers),
    maplist(dif(Value), Numbers),
    \+ Value = N,
    Value = 0.

size(many_freezes_on_one, 50000).
many_freezes_on_one(N) :-
    length(Copies, N),
    maplist(copy_when_bound(Value), Copies),
    Value = bound,
    ground(Copies).

copy_when_bound(Value, Copy) :- freeze(Value, Copy = Value).

% Variables that each have a waiting goal become one.
size(joining_constrained, 20000).
joining_constrained(N) :-
    unknowns_and_numbers(N, Unknowns, Numbers),
    maplist(dif, Unknowns, Numbers),
    maplist(=(Value), Unknowns),
    \+ Value = N,
    Value = 0.

size(residual_goals, 10000).
residual_goals(N) :-
    unknowns_and_numbers(N, Unknowns, Numbers),
    maplist(dif, Unknowns, Numbers),
    maplist(dif(Value), Numbers),
    copy_term([Value|Unknowns], _, Goals),
    length(Goals, Count),
    Count =:= 2 * N.
