% ../boxes.pl for GNU Prolog.

:- include('common.pl').

box(Longest, [Height, Width, Length, Diagonal]) :-
    fd_domain([Height, Width, Length, Diagonal], 1, Longest),
    Height #=< Width,
    Width #=< Length,
    Height ** 2 + Width ** 2 + Length ** 2 #= Diagonal ** 2,
    fd_labeling([Height, Width, Length, Diagonal]).

answer(Longest, Count) :- solution_count(box(Longest, _), Count).

main :- answer(400, Count), write(Count), nl.
