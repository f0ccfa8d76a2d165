% What the twins for GNU Prolog share. Each has the model of its namesake in the folder above, and
% tries the same variables and values in the same order.

:- include('../../support/numbers.pl').

%!  solution_count(:Goal, -Count) is det.
solution_count(Goal, Count) :-
    g_assign(solutions, 0),
    (   call(Goal), g_inc(solutions), fail
    ;   g_read(solutions, Count)
    ).

%!  sum_of(+Terms, -Sum) is det.
%   Sum is one expression, which the solver splits as it sees fit.
sum_of([], 0).
sum_of([Term|Terms], Sum + Term) :- sum_of(Terms, Sum).

%!  weighted_sum(+Factors, +Terms, -Sum) is det.
weighted_sum([], [], 0).
weighted_sum([Factor|Factors], [Term|Terms], Sum + Factor * Term) :-
    weighted_sum(Factors, Terms, Sum).
