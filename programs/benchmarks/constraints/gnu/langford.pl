% ../langford.pl for GNU Prolog.

:- include('common.pl').

langford(Size, Firsts) :-
    length(Firsts, Size),
    length(Seconds, Size),
    append(Firsts, Seconds, Places),
    Length is 2 * Size,
    fd_domain(Places, 1, Length),
    pairs(Firsts, Seconds, 2),
    fd_all_different(Places),
    Firsts = [FirstOne|_],
    FirstOne #< Size,  % Rules out the mirror image.
    fd_labeling(Firsts).

pairs([], [], _).
pairs([First|Firsts], [Second|Seconds], Distance) :-
    Second #=# First + Distance,
    Further is Distance + 1,
    pairs(Firsts, Seconds, Further).

answer(Size, Count) :- solution_count(langford(Size, _), Count).

main :- answer(11, Count), write(Count), nl.
