:- use_module('../../../programs/constraints/job_shop').

% The rules, as tests on a finished schedule.
is_schedule(Jobs, Tasks, Makespan) :-
    ground(Tasks),
    forall(nth1(Job, Jobs, Steps),
           ( findall(Machine-Time, member(task(Job, Machine, _, Time), Tasks), Steps),
             findall(Start-Time, member(task(Job, _, Start, Time), Tasks), Spans),
             in_turn(Spans, Makespan) )),
    forall(bagof(Start-Time, Job^member(task(Job, _Machine, Start, Time), Tasks), Spans),
           ( msort(Spans, Sorted), in_turn(Sorted, Makespan) )).

in_turn(Spans, Makespan) :-
    foldl(follows, Spans, 0, End),
    End =< Makespan.

follows(Start-Time, Ready, End) :-
    Ready =< Start,
    End is Start + Time.

least_makespan(Jobs, Makespan) :-
    schedule(Jobs, Tasks, Makespan),
    is_schedule(Jobs, Tasks, Makespan).

% Every order in which the tasks can be handed out. Busy has what ends when: a job or a machine.
dispatched(Jobs, Busy, Makespan) :-
    (   member(_-[_|_], Jobs)
    ->  select(Job-[Machine-Time|Steps], Jobs, Job-Steps, Left),
        aggregate_all(max(T), ( T = 0 ; member(Job-T, Busy) ; member(Machine-T, Busy) ), Start),
        End is Start + Time,
        dispatched(Left, [Job-End, Machine-End|Busy], Makespan)
    ;   aggregate_all(max(T), member(_-T, Busy), Makespan)
    ).

succeeds(( A = [1-3, 2-2, 3-2], B = [1-2, 3-1, 2-4], C = [2-4, 3-3],
           aggregate_all(min(Makespan), dispatched([a-A, b-B, c-C], [], Makespan), Least),
           least_makespan([A, B, C], Least) )).

% The published optima.
answers(Name-Makespan, ( shop(Name, Jobs), least_makespan(Jobs, Makespan) ), [ft06-55, la01-666]).

prints(( schedule([[1-2, 2-3], [2-1, 1-4]], Tasks, Makespan), print_schedule(Tasks, Makespan) ),
       'Machine 1  AABBBB\nMachine 2  B.AAA.\nNo schedule is shorter than 6.\n').
