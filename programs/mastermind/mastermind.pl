% Master Mind: one game, many ways to search it, and what each makes of a second worker.
%
%   orrery programs/mastermind/mastermind.pl -g main
%   orrery programs/mastermind/mastermind.pl -g 'play(rebalanced, game(5, 8), [5,4,3,5,7])'
%   orrery programs/mastermind/mastermind.pl -g 'you_guess(game(4, 6))'
%   orrery programs/mastermind/mastermind.pl -g 'you_answer(game(4, 6))'
%
% Read rules.pl first, then any file in strategies/. All but Knuth's follow the algorithms in
% Thomas Sjöland's note "Parallelizing Master Mind in Prolog" (SICS, 1987).

:- module(mastermind,
          [ main/0, play/3, strategy/1, solve/4, knuth_totals/3, knuth_totals/4, you_guess/1,
            you_answer/1
          ]).

:- use_module(person).
:- use_module(picture).
:- use_module(strategies).
:- use_module('strategies/knuth').

%! main: Plays the classic game by Knuth's rule, with all workers weighing guesses.
main :-
    play(knuth, game(4, 6), [3, 6, 3, 2]).

%! play(+Strategy, +Game, +Secret): Draws the game in which Strategy finds Secret.
play(Strategy, Game, Secret) :-
    solve(Strategy, Game, Secret, Turns),
    Game = game(Pegs, Colours),
    format('Master Mind with ~d pegs and ~d colours, strategy ~w~n', [Pegs, Colours, Strategy]),
    print_turns(Game, Turns),
    code_text(Secret, Text),
    length(Turns, Count),
    format('Found ~w with guess ~d.~n', [Text, Count]).
