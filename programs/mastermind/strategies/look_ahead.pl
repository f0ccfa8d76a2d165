% Count through the codes, and guess the first one that fits the board.
%
% Other workers test the codes further on. Only the leftmost success will do, since the next turn
% resumes from it, so whatever they did beyond it is lost. One code is also very little work to
% hand over: this is the strategy that parallelism helps least.

:- module(mastermind_look_ahead, [look_ahead/5]).

:- use_module('../rules').

:- parallel onwards/3.

%! look_ahead(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the lowest consistent code.
look_ahead(Game, Board, Guess, Memory, Memory) :-
    first_untried(Board, Game, First),
    leftmost_solution(( onwards(Game, First, Guess), consistent(Board, Guess) )).

first_untried([], Game, First) :-
    nth_code(Game, 0, First).
first_untried([Latest-_|_], Game, First) :-
    next_code(Game, Latest, First).

onwards(_, Code, Code).
onwards(Game, Code, Later) :-
    next_code(Game, Code, Next),
    onwards(Game, Next, Later).
