% Global variables and destructive assignment.

:- include('../support/growth.pl').

size(many_nb_variables, 20000).
many_nb_variables(N) :-
    each(N, I, ( numbered_atom(total, I, Key), nb_setval(Key, I) )),
    each(N, I, ( numbered_atom(total, I, Key), nb_getval(Key, I) )).

size(many_b_variables, 20000).
many_b_variables(N) :-
    findall(Key, ( between(1, N, I), numbered_atom(mark, I, Key) ), Keys),
    maplist(set_to_itself, Keys),
    maplist(is_itself, Keys).

set_to_itself(Key) :- b_setval(Key, Key).

is_itself(Key) :- b_getval(Key, Key).

size(nb_getval_of_big_value, 50000).
nb_getval_of_big_value(N) :-
    numlist(1, N, Numbers),
    Array =.. [array|Numbers],
    nb_setval(array, Array),
    each(N, I, ( nb_getval(array, Kept), arg(I, Kept, I) )).

size(nb_setarg_on_global, 50000).
nb_setarg_on_global(N) :-
    copies(N, 0, Zeros),
    Array =.. [array|Zeros],
    nb_setval(counts, Array),
    each(N, I, ( nb_getval(counts, Counts), nb_setarg(I, Counts, I) )),
    each(N, I, ( nb_getval(counts, Counts), arg(I, Counts, I) )).

size(nb_setarg_under_choices, 50000).
nb_setarg_under_choices(N) :-
    Best = best(_),
    once(descend(N, improve(Best))),
    Best == best(score(1)).

improve(Best, Depth) :- nb_setarg(1, Best, score(Depth)).

size(nb_setval_under_choices, 50000).
nb_setval_under_choices(N) :-
    once(descend(N, remember)),
    nb_getval(best, score(1)).

remember(Depth) :-
    nb_setval(best, score(Depth)),
    nb_getval(best, score(Depth)).

% Leaves a choice point at each level.
descend(Depth, Action) :-
    (   Depth =:= 0
    ->  true
    ;   member(_, [left, right]),
        call(Action, Depth),
        Below is Depth - 1,
        descend(Below, Action)
    ).
