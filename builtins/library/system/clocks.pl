% Waiting, and the summary of what a run has used.

:- module('$clocks', [sleep/1, statistics/0]).

%! sleep(+Seconds): Waits; an interrupt or a time limit ends the wait.
sleep(Seconds) :-
    must_be(number, Seconds),
    '$steady_time'(Now),
    Until is Now + Seconds,
    nap_until(Until).

nap_until(Until) :-
    (   '$nap'(Until)
    ->  nap_until(Until)
    ;   true
    ).

%! statistics: Prints the time, memory and work used so far to standard error.
statistics :-
    statistics(cputime, Seconds),
    statistics(inferences, Inferences),
    statistics(memory, [Used, Free]),
    statistics(atom_space, AtomBytes),
    statistics(garbage_collection, [Collections, Freed, Milliseconds]),
    statistics(hand_overs, HandOvers),
    statistics(wasted_inferences, Wasted),
    report('~3f seconds of CPU time in all; ~D inferences in this query', [Seconds, Inferences]),
    report('~D bytes of stacks in use and ~D free; ~D bytes of atoms', [Used, Free, AtomBytes]),
    report('~D collections freed ~D bytes in ~D ms', [Collections, Freed, Milliseconds]),
    report('~D hand-overs between workers; ~D inferences wasted', [HandOvers, Wasted]).

report(Format, Figures) :-
    format(atom(Line), Format, Figures),
    format(user_error, '% ~a~n', [Line]).
