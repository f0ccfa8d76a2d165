% ../magic_series.pl for GNU Prolog.

:- include('common.pl').

series(Length, Series) :-
    fd_set_vector_max(Length),
    length(Series, Length),
    Last is Length - 1,
    fd_domain(Series, 0, Last),
    range(0, Last, Numbers),
    maplist(occurrences(Series), Numbers, Series),
    sum_of(Series, Sum),
    Sum #= Length,
    fd_labeling(Series).

occurrences(Series, Number, Count) :-
    maplist(equality(Number), Series, Truths),
    sum_of(Truths, Sum),
    Sum #= Count.

equality(Number, Element, Truth) :- Truth #<=> Element #= Number.

answer(Length, Sums) :- findall(Sum, ( series(Length, Series), checksum(Series, Sum) ), Sums).

main :- answer(150, Sums), write(Sums), nl.
