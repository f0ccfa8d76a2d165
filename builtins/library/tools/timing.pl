% What a goal costs.

:- module('$timing', [time/1, call_time/2, call_time/3]).

:- meta_predicate time(0), call_time(0, -), call_time(0, -, -).

%! time(:Goal): Calls Goal, and reports inferences and time at each solution, failure or exception.
time(Goal) :-
    reading(Start),
    Since = '$counter'(Start),
    (   call_cleanup(catch(Goal, Ball, ( report(Since), throw(Ball) )), Last = true)
    *-> report(Since),
        ( Last == true -> true ; restart_on_redo(Since) )
    ;   report(Since),
        fail
    ).

%! call_time(:Goal, -Time): Time is a dict of what each solution took: cpu, inferences and wall.
call_time(Goal, Time) :-
    call_time(Goal, Time, Result),
    Result == true.

%! call_time(:Goal, -Time, -Result): As call_time/2, but succeeds with `false` if Goal fails.
call_time(Goal, Time, Result) :-
    reading(Start),
    Since = '$counter'(Start),
    (   call_cleanup(Goal, Last = true)
    *-> Outcome = true
    ;   Outcome = false,
        Last = true
    ),
    spent(Since, Inferences, Processor, Elapsed),
    ( Last == true -> true ; restart_on_redo(Since) ),
    dict_pairs(Time, time, [cpu-Processor, inferences-Inferences, wall-Elapsed]),
    Result = Outcome.

restart_on_redo(_).
restart_on_redo(Since) :-
    reading(Now),
    nb_setarg(1, Since, Now),
    fail.

reading(reading(Inferences, Processor, Clock)) :-
    statistics(inferences, Inferences),
    statistics(cputime, Processor),
    get_time(Clock).

spent('$counter'(reading(Inferences0, Processor0, Clock0)), Inferences, Processor, Elapsed) :-
    reading(reading(Inferences1, Processor1, Clock1)),
    Inferences is Inferences1 - Inferences0,
    Processor is Processor1 - Processor0,
    Elapsed is Clock1 - Clock0.

report(Since) :-
    spent(Since, Inferences, Processor, Elapsed),
    Rate is round(Inferences / max(Elapsed, 1.0e-6)),
    format(user_error, '% ~D inferences in ~3f seconds (~3f CPU), ~D a second~n',
           [Inferences, Elapsed, Processor, Rate]).
