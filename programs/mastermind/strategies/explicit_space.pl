% Keep every untried code in a list, and guess any of them that fits the board.
%
% With the space written out, no code is missed whichever worker wins, so any_solution/1 will do.
% But a branch knows nothing of what the others refuted: only the guess leaves the list, and every
% turn tests the rest again.

:- module(mastermind_explicit_space, [explicit_space/5]).

:- use_module('../rules').

:- parallel select/3.

%! explicit_space(+Game, +Board, -Guess, +Memory0, -Memory): Guess is some consistent code.
explicit_space(Game, Board, Guess, Memory, untried(Rest)) :-
    untried(Memory, Game, Codes),
    any_solution(( select(Guess, Codes, Rest), consistent(Board, Guess) )).

untried(nothing, Game, Codes) :-
    codes(Game, Codes).
untried(untried(Codes), _, Codes).
