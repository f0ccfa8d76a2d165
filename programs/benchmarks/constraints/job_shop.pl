% The shortest schedule of 7 jobs on 6 machines. The search orders each two tasks of a machine.
% Answer: 104
% Share: 80

:- use_module(library(clpfd)).

:- include('support/jobs.pl').

answer(Count, End) :-
    jobs(Count, 6, Jobs),
    End in 0..1000,
    maplist(in_sequence(0, End), Jobs),
    append(Jobs, Tasks),
    orders(Tasks, Choices, [End]),
    once(labeling([min(End)], Choices)).

in_sequence(Ready, End, []) :- !, Ready #=< End.
in_sequence(Ready, End, [task(_, Duration, Start)|Tasks]) :-
    Start in 0..1000,
    Ready #=< Start,
    in_sequence(Start + Duration, End, Tasks).

orders([]) --> [].
orders([Task|Tasks]) --> orders_with(Tasks, Task), orders(Tasks).

orders_with([], _) --> [].
orders_with([Other|Others], Task) --> order(Task, Other), orders_with(Others, Task).

order(task(Machine, Duration, Start), task(Machine, OtherDuration, OtherStart)) -->
    !,
    [Swapped],
    {   Swapped #<==> OtherStart + OtherDuration #=< Start,
        #\ Swapped #<==> Start + Duration #=< OtherStart
    }.
order(_, _) --> [].

main :- answer(7, End), write(End), nl.
