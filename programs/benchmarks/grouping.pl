% All-solutions predicates: findall/3, bagof/3 and setof/3 over a computed graph.
% Answer: [388818,393474,86]

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :- rounds(30, summary).

summary([Reach, Popularity, Triangles]) :-
    findall(Count, ( setof(To, two_steps(_, To), Tos), length(Tos, Count) ), Reaches),
    checksum(Reaches, Reach),
    setof(Count-To, Froms ^ ( bagof(From, edge(From, To), Froms), length(Froms, Count) ), Ranking),
    findall(To, member(_-To, Ranking), Ranked),
    checksum(Ranked, Popularity),
    setof(Corners, triangle(Corners), Distinct),
    length(Distinct, Triangles).

edge(From, To) :-
    ( var(From) -> between(0, 299, From) ; true ),
    member(Factor, [2, 3, 5, 7, 11, 13]),
    To is (From * Factor + From // Factor + 1) mod 300.

two_steps(From, To) :- edge(From, Via), edge(Via, To).

triangle(Corners) :-
    edge(A, B),
    edge(B, C),
    findall(Next, edge(C, Next), Nexts),
    memberchk(A, Nexts),
    sort([A, B, C], Corners).
