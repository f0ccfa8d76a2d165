% Split the codes into eight parts, and let each part search on its own.
%
% A part is a range From-To of code indices. On each turn every part moves up to its first
% consistent code and remembers the place, so no refuted code is looked at twice. A part that runs
% out leaves a worker without a job; rebalanced/5 makes up for it by halving the largest parts.
%
% Those two wait for every part in every turn. in_step/5 and resplitting/5 do not: the parts advance
% a short stride at a time, and all stop as soon as one has found a code.

:- module(mastermind_partitioned, [partitioned/5, rebalanced/5, in_step/5, resplitting/5]).

:- use_module('../rules').

:- parallel member/2.

part_count(8).
stride_length(32).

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

%! in_step(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the consistent code found soonest.
in_step(Game, Board, Guess, Memory, parts(Parts)) :-
    parts(Memory, Game, Parts0),
    strides(=, Game, Board, Parts0, Parts, Guess).

%! resplitting(+Game, +Board, -Guess, +Memory0, -Memory): As in_step/5, with eight parts always.
resplitting(Game, Board, Guess, Memory, parts(Parts)) :-
    parts(Memory, Game, Parts0),
    strides(replenish, Game, Board, Parts0, Parts, Guess).

strides(Mend, Game, Board, [First|Others], Parts, Guess) :-
    call(Mend, [First|Others], Mended),
    findall(Step, ( member(Part, Mended), stride(Game, Board, Part, Step) ), Steps),
    pairs_values(Steps, Advanced),
    (   memberchk(fits-(Index-_), Steps)
    ->  Parts = Advanced,
        nth_code(Game, Index, Guess)
    ;   strides(Mend, Game, Board, Advanced, Parts, Guess)
    ).

% Fails if the part runs out.
stride(Game, Board, From-To, Step) :-
    stride_length(Length),
    Last is min(To, From + Length - 1),
    (   advance(Game, Board, From-Last, Index-_)
    ->  Step = fits-(Index-To)
    ;   Last < To,
        Next is Last + 1,
        Step = open-(Next-To)
    ).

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
