% The shortest Golomb ruler with 10 marks: no two pairs of marks are the same distance apart.
% Answer: [0,1,6,10,23,26,34,41,53,55]
% Share: 80

:- use_module(library(clpfd)).

answer(Count, Marks) :-
    length(Marks, Count),
    Longest is Count * Count,
    Marks ins 0..Longest,
    Marks = [0|_],
    distances(Marks, Distances, []),
    Distances ins 1..Longest,
    all_different(Distances),
    Distances = [First|_],
    last(Distances, Last),
    First #< Last,  % Rules out the mirror image.
    last(Marks, Length),
    once(labeling([min(Length)], Marks)).

distances([]) --> [].
distances([Mark|Marks]) --> distances_from(Marks, Mark), distances(Marks).

distances_from([], _) --> [].
distances_from([Later|Marks], Mark) -->
    [Distance],
    { Later #= Mark + Distance },
    distances_from(Marks, Mark).

main :- answer(10, Marks), write(Marks), nl.
