% A job shop: each job visits the machines in an order of its own, and a machine does one task at a
% time. The *makespan* is the time at which the last job ends. Find the least.
%
%   orrery programs/constraints/job_shop.pl -g main
%   orrery programs/constraints/job_shop.pl -g 'shop(la01, J), schedule(J, _, M), print(M), nl'
%
% The search does not try start times, of which there are many that differ in nothing that matters.
% It decides, for each two tasks on one machine, which goes first. Each then starts when it can.

:- module(job_shop, [main/0, schedule/3, shop/2, print_schedule/2]).

:- use_module(library(clpfd)).

%! main: Draws a shortest schedule for six jobs on six machines.
main :-
    shop(ft06, Jobs),
    schedule(Jobs, Tasks, Makespan),
    print_schedule(Tasks, Makespan).

%! schedule(+Jobs, -Tasks, -Makespan): Tasks, each task(Job, Machine, Start, Time), end soonest.
%  A job is a list of Machine-Time. Jobs are numbered from 1.
schedule(Jobs, Tasks, Makespan) :-
    findall(task(Job, Machine, _, Time),
            ( nth1(Job, Jobs, Steps), member(Machine-Time, Steps) ),
            Tasks),
    total_time(Tasks, Horizon),
    Makespan in 0..Horizon,
    grouped(1, Tasks, Routes),
    maplist(in_sequence(0, Makespan), Routes),
    grouped(2, Tasks, Queues),
    busiest_first(Queues, Sorted),
    foldl(one_at_a_time(Makespan), Sorted, Orders, []),
    minimize(( label(Orders), indomain(Makespan) ), Makespan),
    maplist(start, Tasks, Starts),
    maplist(earliest, Starts).

% Each of Groups has the tasks that agree in one argument, in their order.
grouped(Argument, Tasks, Groups) :-
    map_list_to_pairs(arg(Argument), Tasks, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Keyed),
    pairs_values(Keyed, Groups).

busiest_first(Queues, Sorted) :-
    map_list_to_pairs(total_time, Queues, Pairs),
    sort(1, @>=, Pairs, Keyed),
    pairs_values(Keyed, Sorted).

total_time(Tasks, Total) :-
    aggregate_all(sum(Time), member(task(_, _, _, Time), Tasks), Total).

start(task(_, _, Start, _), Start).

earliest(Time) :-
    fd_inf(Time, Least),
    Time = Least.

in_sequence(Ready, Makespan, Tasks) :-
    foldl(starts_after, Tasks, Ready, End),
    End #=< Makespan.

starts_after(task(_, _, Start, Time), Ready, Start + Time) :-
    Ready #=< Start.

% That a machine needs time for all its tasks follows from the rest, but the solver, which sees
% them two at a time, would have to search to find that out.
one_at_a_time(Makespan, Tasks) -->
    { total_time(Tasks, Load), Load #=< Makespan },
    orders(Tasks).

orders([]) --> [].
orders([Task|Tasks]) --> foldl(order(Task), Tasks), orders(Tasks).

order(task(_, _, Start1, Time1), task(_, _, Start2, Time2)) -->
    [Swapped],
    {   #\ Swapped #<==> Start1 + Time1 #=< Start2,
        Swapped #<==> Start2 + Time2 #=< Start1
    }.

%! print_schedule(+Tasks, +Makespan): Draws a line for each machine, with a letter for each job.
print_schedule(Tasks, Makespan) :-
    setof(Machine, Job^Start^Time^member(task(Job, Machine, Start, Time), Tasks), Machines),
    forall(member(Machine, Machines),
           ( findall(Mark, ( between(1, Makespan, Now), mark(Tasks, Machine, Now, Mark) ), Marks),
             format('Machine ~w  ~s~n', [Machine, Marks])
           )),
    format('No schedule is shorter than ~d.~n', [Makespan]).

mark(Tasks, Machine, Now, Mark) :-
    (   member(task(Job, Machine, Start, Time), Tasks), Start < Now, Now =< Start + Time
    ->  Mark is 0'A + Job - 1
    ;   Mark = 0'.
    ).

%! shop(?Name, ?Jobs): Two problems of the OR-Library, by Fisher and Thompson, and by Lawrence.
shop(ft06, [[2-1, 0-3, 1-6,  3-7,  5-3,  4-6],
            [1-8, 2-5, 4-10, 5-10, 0-10, 3-4],
            [2-5, 3-4, 5-8,  0-9,  1-1,  4-7],
            [1-5, 0-5, 2-5,  3-3,  4-8,  5-9],
            [2-9, 1-3, 4-5,  5-4,  0-3,  3-1],
            [1-3, 3-3, 5-9,  0-10, 4-4,  2-1]]).
shop(la01, [[1-21, 0-53, 4-95, 3-55, 2-34],
            [0-21, 3-52, 4-16, 2-26, 1-71],
            [3-39, 4-98, 1-42, 2-31, 0-12],
            [1-77, 0-55, 4-79, 2-66, 3-77],
            [0-83, 3-34, 2-64, 1-19, 4-37],
            [1-54, 2-43, 4-79, 0-92, 3-62],
            [3-69, 4-77, 1-87, 2-87, 0-93],
            [2-38, 0-60, 1-41, 3-24, 4-83],
            [3-17, 1-49, 4-25, 0-44, 2-98],
            [4-77, 3-79, 2-43, 1-75, 0-96]]).
