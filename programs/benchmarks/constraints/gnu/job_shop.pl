% ../job_shop.pl for GNU Prolog.

:- include('../support/jobs.pl').

answer(Count, End) :-
    jobs(Count, 6, Jobs),
    fd_domain(End, 0, 1000),
    maplist(in_sequence(0, End), Jobs),
    flatten(Jobs, Tasks),
    orders(Tasks, Choices, [End]),
    fd_minimize(fd_labeling(Choices), End).

in_sequence(Ready, End, []) :- !, Ready #=< End.
in_sequence(Ready, End, [task(_, Duration, Start)|Tasks]) :-
    fd_domain(Start, 0, 1000),
    Ready #=< Start,
    in_sequence(Start + Duration, End, Tasks).

orders([]) --> [].
orders([Task|Tasks]) --> orders_with(Tasks, Task), orders(Tasks).

orders_with([], _) --> [].
orders_with([Other|Others], Task) --> order(Task, Other), orders_with(Others, Task).

order(task(Machine, Duration, Start), task(Machine, OtherDuration, OtherStart)) -->
    !,
    [Swapped],
    {   Swapped #<=> OtherStart + OtherDuration #=< Start,
        #\ Swapped #<=> Start + Duration #=< OtherStart
    }.
order(_, _) --> [].

main :- answer(7, End), write(End), nl.
