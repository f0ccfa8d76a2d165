% A theorem prover: analytic tableaux refute the claim that five pigeons fit in four holes.
% Answer: 3323

:- include('support/rounds.pl').

main :- rounds(60, closed_branches).

closed_branches(Count) :-
    pigeonhole(4, Formula),
    refute([Formula], [], 0, Count).

% refute(+Formulas, +Literals, +Count0, -Count): every branch closes. Count adds them up.
refute([Formula|Rest], Literals, Count0, Count) :-
    (   conjunctive(Formula, A, B)
    ->  refute([A, B|Rest], Literals, Count0, Count)
    ;   disjunctive(Formula, A, B)
    ->  refute([A|Rest], Literals, Count0, Count1),
        refute([B|Rest], Literals, Count1, Count)
    ;   Formula = not(not(A))
    ->  refute([A|Rest], Literals, Count0, Count)
    ;   opposite(Formula, Opposite),
        on_branch(Opposite, Literals)
    ->  Count is Count0 + 1
    ;   refute(Rest, [Formula|Literals], Count0, Count)
    ).

conjunctive(and(A, B), A, B).
conjunctive(not(or(A, B)), not(A), not(B)).
conjunctive(not(implies(A, B)), A, not(B)).

disjunctive(or(A, B), A, and(not(A), B)).
disjunctive(implies(A, B), not(A), and(A, B)).
disjunctive(not(and(A, B)), not(A), and(A, not(B))).

opposite(not(Atom), Atom) :- !.
opposite(Atom, not(Atom)).

on_branch(Literal, [First|_]) :- Literal == First, !.
on_branch(Literal, [_|Rest]) :- on_branch(Literal, Rest).

pigeonhole(Holes, Formula) :-
    Pigeons is Holes + 1,
    findall(Demand, ( between(1, Pigeons, Pigeon), demand(Pigeon, Holes, Demand) ), Demands),
    joined(Demands, and, Formula).

demand(Pigeon, Holes, Somewhere) :-
    findall(in(Pigeon, Hole), between(1, Holes, Hole), Places),
    joined(Places, or, Somewhere).
demand(Pigeon, Holes, implies(in(Pigeon, Hole), not(in(Earlier, Hole)))) :-
    Previous is Pigeon - 1,
    between(1, Holes, Hole),
    between(1, Previous, Earlier).

joined([Formula], _, Formula) :- !.
joined([First|Rest], Connective, Formula) :-
    Formula =.. [Connective, First, Others],
    joined(Rest, Connective, Others).
