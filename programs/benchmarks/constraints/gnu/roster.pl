% ../roster.pl for GNU Prolog.

:- include('common.pl').

roster(Length, Days) :-
    length(Days, Length),
    maplist(staffed, Days),
    Days = [[0, 0, 1, 2, 3]|_],
    range(1, 5, Numbers),
    maplist(shifts_of(Days), Numbers, Nurses),
    maplist(bearable, Nurses),
    flatten(Days, Shifts),
    fd_labeling(Shifts).

shifts_of(Days, Nurse, Shifts) :- maplist(nth1(Nurse), Days, Shifts).

staffed(Day) :-
    length(Day, 5),
    fd_domain(Day, 0, 3),
    fd_exactly(2, Day, 0),
    maplist(fd_exactly(1, Day), [1, 2, 3]).

bearable(Shifts) :-
    successions(Shifts, Pairs),
    maplist(fd_relation([[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [1, 3],
                         [2, 0], [2, 2], [2, 3], [3, 0], [3, 3]]), Pairs),
    occurrences(Shifts, 0, DaysOff),
    fd_domain(DaysOff, 2, 3),
    occurrences(Shifts, 3, Nights),
    fd_domain(Nights, 1, 2).

successions([_], []) :- !.
successions([Shift, Next|Shifts], [[Shift, Next]|Pairs]) :- successions([Next|Shifts], Pairs).

occurrences(Shifts, Kind, Count) :-
    maplist(equality(Kind), Shifts, Truths),
    sum_of(Truths, Sum),
    Sum #= Count.

equality(Kind, Shift, Truth) :- Truth #<=> Shift #= Kind.

answer(Length, Count) :- solution_count(roster(Length, _), Count).

main :- answer(7, Count), write(Count), nl.
