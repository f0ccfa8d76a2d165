% A search over dynamic facts that it only reads: the round trips through every town of a map.
% Answer: 355031
% Share: 85

:- dynamic(road/2).

:- parallel road/2.

main :-
    forall(( between(0, 17, From), member(Step, [1, 3, 8, 13, 17]) ),
           ( To is (From + Step) mod 18, assertz(road(From, To)) )),
    aggregate_all(count, trip(17, 0, 1), Count),
    write(Count), nl.

% Visited is a set of bits.
trip(0, Town, _) :-
    road(Town, 0).
trip(Legs, Town, Visited0) :-
    Legs > 0,
    road(Town, Next),
    Visited is Visited0 \/ (1 << Next),
    Visited =\= Visited0,
    Left is Legs - 1,
    trip(Left, Next, Visited).
