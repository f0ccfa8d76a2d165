% A search over 100,000 facts that are asserted just before it: the walks of nine edges that end
% near their start, in a graph of 50,000 nodes.
% Answer: 102300

:- dynamic(edge/2).

:- parallel edge/2.

main :-
    forall(( between(0, 49_999, From), member(Factor, [7919, 104_729]) ),
           ( To is (From * Factor + Factor // 7) mod 50_000, assertz(edge(From, To)) )),
    aggregate_all(count, ( edge(Start, Next), walk(8, Next, End), abs(End - Start) < 100 ),
                  Count),
    write(Count), nl.

walk(0, Node, Node) :- !.
walk(Edges, From, End) :-
    Edges > 0,
    edge(From, To),
    Left is Edges - 1,
    walk(Left, To, End).
