% Master Mind by constraints. The codebreaker keeps one code of unknown pegs, constrains it by each
% answer, and guesses the first code that is left. It never lists the codes, so a game may be large.
%
%   orrery programs/constraints/mastermind.pl -g main
%   orrery programs/constraints/mastermind.pl -g 'play(game(4, 6), [3,6,3,2])'
%
%   Game     game(Pegs, Colours)
%   Code     a list of Pegs integers from 1 to Colours
%   Answer   answer(Black, White): pegs right in place and colour, and in colour only

:- module(fd_mastermind, [main/0, play/2, solve/3, score/4]).

:- use_module(library(clpfd)).

%! main: Finds one code among a hundred million.
main :-
    play(game(8, 10), [7, 3, 10, 3, 1, 9, 6, 7]).

%! play(+Game, +Secret): Prints the game in which the codebreaker finds Secret.
play(Game, Secret) :-
    solve(Game, Secret, Turns),
    forall(nth1(Number, Turns, Turn), print_turn(Number, Turn)).

%! solve(+Game, +Secret, -Turns): Turns has each Guess-Answer, and the last guess is Secret.
solve(Game, Secret, Turns) :-
    must_be(list(integer), Secret),
    code(Game, Secret, Kept),
    code(Game, _, Unknown),
    turns(Game, Kept, Unknown, Turns).

% Only the first answer/3 sees the secret. The second is the same relation, used backwards.
turns(Game, Kept, Unknown, [Pegs-Answer|Turns]) :-
    first_left(Unknown, Pegs),
    code(Game, Pegs, Guess),
    answer(Kept, Guess, Answer),
    (   Game = game(Length, _), Answer = answer(Length, 0)
    ->  Turns = []
    ;   answer(Unknown, Guess, Answer),
        turns(Game, Kept, Unknown, Turns)
    ).

% findall/3 undoes the labeling, so the unknown code stays unknown. Choosing the colours before
% their places saves trying every order of a wrong set of colours.
first_left(code(Pegs, Counts), First) :-
    findall(Pegs, once(( labeling([down], Counts), labeling([ff], Pegs) )), [First]).

%! score(+Game, ?Secret, ?Guess, ?Answer): Answer is what the keeper of Secret says to Guess.
score(Game, Secret, Guess, Answer) :-
    code(Game, Secret, Kept),
    code(Game, Guess, Tried),
    answer(Kept, Tried, Answer).

% Counts says how many of Pegs have each colour.
code(game(Length, Colours), Pegs, code(Pegs, Counts)) :-
    length(Pegs, Length),
    numlist(1, Colours, Palette),
    pairs_keys_values(Tally, Palette, Counts),
    global_cardinality(Pegs, Tally).

answer(code(Pegs, Counts), code(Tried, TriedCounts), answer(Black, White)) :-
    maplist(in_place, Pegs, Tried, Hits),
    sum(Hits, #=, Black),
    maplist(in_common, Counts, TriedCounts, Shared),
    sum(Shared, #=, Black + White).

in_place(Peg, Tried, Hit) :-
    Hit #<==> Peg #= Tried.

in_common(Count, TriedCount, Shared) :-
    Shared #= min(Count, TriedCount).

print_turn(Number, Pegs-answer(Black, White)) :-
    format('~t~d.~3|', [Number]),
    forall(member(Peg, Pegs), format('~|~t~d~3+', [Peg])),
    format('   ~d black, ~d white~n', [Black, White]).
