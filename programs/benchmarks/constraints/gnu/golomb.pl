% ../golomb.pl for GNU Prolog.

:- include('common.pl').

answer(Count, Marks) :-
    length(Marks, Count),
    Longest is Count * Count,
    fd_set_vector_max(Longest),
    fd_domain(Marks, 0, Longest),
    Marks = [0|_],
    distances(Marks, Distances, []),
    fd_domain(Distances, 1, Longest),
    fd_all_different(Distances),
    Distances = [First|_],
    last(Distances, Last),
    First #< Last,  % Rules out the mirror image.
    last(Marks, Length),
    fd_minimize(fd_labeling(Marks), Length).

distances([]) --> [].
distances([Mark|Marks]) --> distances_from(Marks, Mark), distances(Marks).

distances_from([], _) --> [].
distances_from([Later|Marks], Mark) -->
    [Distance],
    { Later #= Mark + Distance },
    distances_from(Marks, Mark).

main :- answer(10, Marks), write(Marks), nl.
