% All of Langford's sequences for 11: two of each number K, with K others between them.
% Answer: 17792
% Share: 90

:- use_module(library(clpfd)).

langford(Size, Firsts) :-
    length(Firsts, Size),
    pairs(Firsts, Seconds, 2),
    append(Firsts, Seconds, Places),
    Length is 2 * Size,
    Places ins 1..Length,
    all_different(Places),
    Firsts = [FirstOne|_],
    FirstOne #< Size,  % Rules out the mirror image.
    label(Firsts).

pairs([], [], _).
pairs([First|Firsts], [Second|Seconds], Distance) :-
    Second #= First + Distance,
    Further is Distance + 1,
    pairs(Firsts, Seconds, Further).

answer(Size, Count) :- aggregate_all(count, langford(Size, _), Count).

main :- answer(11, Count), write(Count), nl.
