% An answer of the top level, with more waiting goals than the machine keeps a record of.

abandoned(0) :- !.
abandoned(N) :- freeze(_, late(N)), M is N - 1, abandoned(M).

answers(Count-Last,
        ( '$answer'('abandoned(20000)', Parts, _), length(Parts, Count), last(Parts, Last) ),
        [201-'... (and at least 15,800 more)']).
