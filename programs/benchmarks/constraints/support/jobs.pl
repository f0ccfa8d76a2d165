:- include('../../support/numbers.pl').

%!  jobs(+Count, +Machines, -Jobs) is det.
%   Each job is a list of task(Machine, Duration, Start) that visits every machine once.
jobs(Count, Machines, Jobs) :-
    range(1, Count, Numbers),
    maplist(job(Machines), Numbers, Jobs).

job(Machines, Number, Tasks) :-
    Seed is Number * Number * 7879,
    random_numbers(Machines, 1009, Seed, Keys),
    range(1, Machines, Names),
    maplist(keyed_task, Keys, Names, Keyed),
    keysort(Keyed, Sorted),
    findall(Task, member(_-Task, Sorted), Tasks).

keyed_task(Key, Machine, Key-task(Machine, Duration, _)) :- Duration is Key mod 20 + 1.
