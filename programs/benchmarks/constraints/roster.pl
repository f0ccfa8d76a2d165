% All the rosters of five nurses for a week: a table of the shifts that may follow each other,
% and counts for each day and each nurse. A shift is 0 (off), 1 (early), 2 (late) or 3 (night).
% Answer: 519012
% Share: 90

:- use_module(library(clpfd)).

roster(Length, Days) :-
    length(Days, Length),
    maplist(staffed, Days),
    Days = [[0, 0, 1, 2, 3]|_],
    transpose(Days, Nurses),
    maplist(bearable, Nurses),
    append(Days, Shifts),
    label(Shifts).

staffed(Day) :-
    length(Day, 5),
    Day ins 0..3,
    global_cardinality(Day, [0-2, 1-1, 2-1, 3-1], [consistency(value)]).

bearable(Shifts) :-
    successions(Shifts, Pairs),
    tuples_in(Pairs, [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [1, 3],
                      [2, 0], [2, 2], [2, 3], [3, 0], [3, 3]]),
    occurrences(Shifts, 0, DaysOff),
    DaysOff in 2..3,
    occurrences(Shifts, 3, Nights),
    Nights in 1..2.

successions([_], []) :- !.
successions([Shift, Next|Shifts], [[Shift, Next]|Pairs]) :- successions([Next|Shifts], Pairs).

occurrences(Shifts, Kind, Count) :-
    maplist(equality(Kind), Shifts, Truths),
    sum(Truths, #=, Count).

equality(Kind, Shift, Truth) :- Truth #<==> Shift #= Kind.

answer(Length, Count) :- aggregate_all(count, roster(Length, _), Count).

main :- answer(7, Count), write(Count), nl.
