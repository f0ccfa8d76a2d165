% Goals to measure. scripts/experiments compares them to test claims about search.
%
%   orrery lab programs/experiments.pl -g 'mastermind(partitioned)' --workers 1,2 --simulate 8
%
% Every goal checks its own result, and prints only what is the same on any number of workers.

:- module(experiments,
          [ mastermind/1, long_games/1, mean_guesses/1, game_lengths/3, knuth/0, magic/2, triangle/1,
            schedule/1, connect_four/1
          ]).

:- use_module('games/connect_four', [position_after/2]).
:- use_module('magic/magic', [magic_squares/3]).
:- use_module('mastermind/rules', [code/2, code_count/2, nth_code/3]).
:- use_module('mastermind/strategies', [solve/4]).
:- use_module('mastermind/strategies/knuth', [knuth_totals/3]).
:- use_module('puzzles/puzzles', [sample/2]).
:- use_module('puzzles/solver', [puzzle_effort/4]).
:- use_module('triangle/triangle', [games/3]).

%! mastermind(+Strategy): Plays one game with 6 pegs and 8 colours, which is 262,144 codes.
mastermind(Strategy) :-
    solve(Strategy, game(6, 8), [5, 4, 3, 5, 7, 2], _).

%! long_games(+Strategy): Plays 20 games with 7 pegs and 8 colours, which is two million codes.
long_games(Strategy) :-
    Game = game(7, 8),
    forall(spread_secret(Game, 20, Secret), solve(Strategy, Game, Secret, _)).

%! mean_guesses(+Strategy): Prints the mean length of 200 games with 6 pegs and 8 colours.
mean_guesses(Strategy) :-
    Game = game(6, 8),
    aggregate_all(sum(Length),
                  ( spread_secret(Game, 200, Secret),
                    solve(Strategy, Game, Secret, Turns),
                    length(Turns, Length)
                  ),
                  Total),
    Mean is Total / 200,
    format('~2f guesses a game~n', [Mean]).

% Steps of the golden ratio spread over the codes without falling into a pattern.
spread_secret(Game, Count, Secret) :-
    code_count(Game, Codes),
    between(1, Count, Step),
    Index is floor(Codes * float_fractional_part(Step * (sqrt(5) - 1) / 2)),
    nth_code(Game, Index, Secret).

%! game_lengths(+Strategy, +Game, -Lengths): The guesses that each code takes, in the codes' order.
game_lengths(Strategy, Game, Lengths) :-
    findall(Length,
            ( code(Game, Secret), solve(Strategy, Game, Secret, Turns), length(Turns, Length) ),
            Lengths).

%! knuth: Plays all 1,296 games with 4 pegs and 6 colours by Knuth's rule.
knuth :-
    knuth_totals(game(4, 6), 5801, 5).

%! magic(+Method, +Order): Counts the magic squares of order 3 or 4.
magic(Method, Order) :-
    memberchk(Order-Count, [3-8, 4-7040]),
    magic_squares(Method, Order, Count).

%! triangle(+Representation): Counts the games that are won from the top hole.
triangle(Representation) :-
    games(Representation, 1, 29760).

%! schedule(+Name): Proves that each sample puzzle has one solution, and prints the checks made.
schedule(Name) :-
    forall(sample(Kind, Puzzle),
           ( puzzle_effort(Kind, Puzzle, [schedule(Name)], effort(Checks, _, 1)),
             format('~w: ~d checks~n', [Kind, Checks])
           )).

%! connect_four(+Search): Prints the value of the empty board, searched eleven moves deep.
connect_four(Search) :-
    position_after([], Position),
    call(Search, connect_four, Position, 11, Value),
    format('value ~d~n', [Value]).
