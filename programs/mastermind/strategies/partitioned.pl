% Split the codes into eight parts, and let each part search on its own.
%
% A part is a range From-To of code indices. On each turn every part moves up to its first
% consistent code and remembers the place, so no refuted code is looked at twice. A part that runs
% out leaves a worker without a job; rebalanced/5 makes up for it by halving the largest parts.

:- module(mastermind_partitioned, [partitioned/5, rebalanced/5]).

:- use_module('../rules').

:- parallel member/2.

part_count(8).

%! partitioned(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the lowest consistent code.
partitioned(Game, Board, Guess, Memory, parts(Advanced)) :-
    parts(Memory, Game, Parts),
    findall(Found, ( member(Part, Parts), advance(Game, Board, Part, Found) ), Advanced),
    Advanced = [Index-_|_],
    nth_code(Game, Index, Guess).

%! rebalanced(+Game, +Board, -Guess, +Memory0, -Memory): As partitioned/5, with eight parts always.
rebalanced(Game, Board, Guess, Memory0, parts(Parts)) :-
    partitioned(Game, Board, Guess, Memory0, parts(Survivors)),
    replenish(Survivors, Parts).

parts(nothing, Game, Parts) :-
    code_count(Game, Count),
    Last is Count - 1,
    replenish([0-Last], Parts).
parts(parts(Parts), _, Parts).

advance(Game, Board, From-To, Index-To) :-
    between(From, To, Index),
    nth_code(Game, Index, Code),
    consistent(Board, Code),
    !.

replenish(Parts0, Parts) :-
    part_count(Wanted),
    length(Parts0, Count),
    (   Count < Wanted,
        halve_largest(Parts0, Parts1)
    ->  replenish(Parts1, Parts)
    ;   Parts = Parts0
    ).

halve_largest(Parts0, Parts) :-
    map_list_to_pairs(width, Parts0, Pairs),
    max_member(_-(From-To), Pairs),
    From < To,
    Middle is (From + To) // 2,
    Next is Middle + 1,
    selectchk(From-To, Parts0, Others),
    msort([From-Middle, Next-To|Others], Parts).

width(From-To, Width) :-
    Width is To - From.
