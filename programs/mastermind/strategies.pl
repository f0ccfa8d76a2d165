% The strategies, and the loop that plays one against whoever keeps the secret.
%
% A strategy is a predicate Strategy(+Game, +Board, -Guess, +Memory0, -Memory). Memory is what it
% carries from turn to turn, and starts as `nothing`. It fails when no code fits the board.

:- module(mastermind_strategies, [strategy/1, break_code/4, solve/4]).

:- use_module(rules).
:- use_module('strategies/look_ahead').
:- use_module('strategies/windows').
:- use_module('strategies/explicit_space').
:- use_module('strategies/lazy_space').
:- use_module('strategies/partitioned').
:- use_module('strategies/filtering').
:- use_module('strategies/peg_by_peg').
:- use_module('strategies/constructive').
:- use_module('strategies/delays').
:- use_module('strategies/knuth').

:- meta_predicate break_code(+, +, 2, -).

%! strategy(?Name): Name is a strategy.
strategy(look_ahead).
strategy(explicit_space).
strategy(lazy_space).
strategy(partitioned).
strategy(rebalanced).
strategy(in_step).
strategy(resplitting).
strategy(filtering).
strategy(peg_by_peg).
strategy(resuming).
strategy(racing).
strategy(default_guesses).
strategy(constructive).
strategy(delays).
strategy(knuth).

% These have a width, so strategy/1 cannot list them.
window_width(forgetting(Width), Width).
window_width(keeping(Width), Width).

%! solve(+Strategy, +Game, +Secret, -Turns): Turns, a list of Guess-Answer, ends with Secret.
solve(Strategy, Game, Secret, Turns) :-
    must_be_game(Game),
    must_be(list(integer), Secret),
    (   code(Game, Secret)
    ->  break_code(Strategy, Game, score(Secret), won(Board)),
        reverse(Board, Turns)
    ;   domain_error(code_of(Game), Secret)
    ).

%! break_code(+Strategy, +Game, :Keeper, -End): End is won(Board) or contradiction(Board).
break_code(Strategy, Game, Keeper, End) :-
    must_be_strategy(Strategy),
    turns(Strategy, Game, Keeper, [], nothing, End).

must_be_strategy(Strategy) :-
    (   nonvar(Strategy),
        window_width(Strategy, Width)
    ->  must_be(positive_integer, Width)
    ;   must_be(atom, Strategy),
        strategy(Strategy)
    ->  true
    ;   domain_error(strategy, Strategy)
    ).

turns(Strategy, Game, Keeper, Board, Memory0, End) :-
    (   Board = [_-Latest|_],
        winning(Game, Latest)
    ->  End = won(Board)
    ;   call(Strategy, Game, Board, Guess, Memory0, Memory)
    ->  call(Keeper, Guess, Answer),
        turns(Strategy, Game, Keeper, [Guess-Answer|Board], Memory, End)
    ;   End = contradiction(Board)
    ).
