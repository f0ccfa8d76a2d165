% Look ahead by a fixed distance: test a window of codes at once, and guess the first that fits.
%
% This is what Width processors do in step. forgetting/6 drops what they learned of the codes
% beyond the guess, as leftmost_solution/1 does. keeping/6 remembers which of those fit, so a refuted
% code is never tested again. Memory is ahead(Fitting, Next): the indices of the codes that fit all
% but the latest answer, and the index of the first code that has not been tested.

:- module(mastermind_windows, [forgetting/6, keeping/6]).

:- use_module('../rules').

:- parallel between/3, member/2.

%! forgetting(+Width, +Game, +Board, -Guess, +Memory0, -Memory): Guess is the lowest consistent code.
forgetting(Width, Game, Board, Guess, Memory0, ahead([], Next)) :-
    look(Width, Game, Board, Memory0, ahead([Index|_], _)),
    nth_code(Game, Index, Guess),
    Next is Index + 1.

%! keeping(+Width, +Game, +Board, -Guess, +Memory0, -Memory): Guess is the lowest consistent code.
keeping(Width, Game, Board, Guess, Memory0, ahead(Later, Next)) :-
    look(Width, Game, Board, Memory0, ahead([Index|Later], Next)),
    nth_code(Game, Index, Guess).

look(Width, Game, [], nothing, Ahead) :-
    windows([], 0, Width, Game, [], Ahead).
look(Width, Game, [Latest|Earlier], ahead(Kept, Next), Ahead) :-
    findall(Index, ( member(Index, Kept), fits(Game, [Latest], Index) ), Fitting),
    windows(Fitting, Next, Width, Game, [Latest|Earlier], Ahead).

% Tests one window after another, until some code fits.
windows([Index|Later], Next, _, _, _, ahead([Index|Later], Next)).
windows([], From, Width, Game, Board, Ahead) :-
    code_count(Game, Count),
    From < Count,
    Next is min(From + Width, Count),
    Last is Next - 1,
    findall(Index, ( between(From, Last, Index), fits(Game, Board, Index) ), Fitting),
    windows(Fitting, Next, Width, Game, Board, Ahead).

fits(Game, Board, Index) :-
    nth_code(Game, Index, Code),
    consistent(Board, Code).
