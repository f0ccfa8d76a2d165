:- use_module('../../programs/games/tic_tac_toe', [complete_games/1, game_value/1]).
:- use_module('../../programs/games/connect_four', [position_after/2]).
:- use_module('../../programs/games/match').
:- use_module('support/typing').

over(Columns) :-
    position_after(Columns, Position),
    connect_four:legal_moves(Position, []).

choice(Columns, Options, Depth, Value-Move) :-
    position_after(Columns, Position),
    best_game_moves(connect_four, Position, Options, Depth, [Value-Move|_]).

positions(Depth, Position0, Position) :-
    (   Depth =:= 0
    ->  Position = Position0
    ;   connect_four:legal_moves(Position0, Moves),
        member(Move, Moves),
        connect_four:make_move(Position0, Move, Position1),
        Lower is Depth - 1,
        positions(Lower, Position1, Position)
    ).

% Tic-tac-toe

answers(Value, game_value(Value), [0]).
answers(Count, complete_games(Count), [255168]).
succeeds(( transcript(['5', '5', 'x', '9', '2', '4', '7'], tic_tac_toe:play, Text),
           says(Text, ['I play 1', 'Please type one of 2 3 4 6 7 8 9', 'Please', 'A draw.']) )).
succeeds(( transcript(['1', '4', '2', '5', '3'], match(tic_tac_toe, person, person), Text),
           says(Text, [' X │ X │ X', ' O │ O │ 6', 'X wins.']) )).

% Connect Four

succeeds(over([1,2,1,2,1,2,1])).
succeeds(over([1,1,2,2,3,3,4])).
succeeds(over([1,2,2,3,3,4,3,4,4,7,4])).
succeeds(over([7,6,6,5,5,4,5,4,4,1,4])).
% Three at the top of one column and one at the foot of the next are not a line.
fails(over([2,1,1,1,7,7,1,6,1,6,1])).
raises(position_after([1,1,1,1,1,1,1], _), domain_error(_, 1)).
answers(Count,
        ( position_after([], First),
          between(1, 5, Depth),
          setof(Position, positions(Depth, First, Position), Positions),
          length(Positions, Count)
        ),
        [7, 49, 238, 1120, 4263]).

succeeds(( position_after([4, 4, 3], Position),
           minimax_value(connect_four, Position, 5, Value),
           alpha_beta_value(connect_four, Position, 5, Value),
           parallel_alpha_beta_value(connect_four, Position, 5, Value) )).

% Deepening stops at a win, at a forced move, and when time is up.
succeeds(( choice([1,2,1,2,1,3], [time_limit(1.0e6)], 1, Value-1), Value >= 1000000 )).
succeeds(( choice([4,4,3,3], [time_limit(1.0e6)], 3, Value-5), Value >= 1000000 )).
succeeds(choice([1,2,1,2,1], [time_limit(1.0e6)], 2, _-1)).
succeeds(choice([], [time_limit(0)], 1, _-4)).
succeeds(( choice([], [time_limit(0.1)], Depth, _), Depth < 42 )).
succeeds(catch(( call_with_time_limit(0.05, choice([], [time_limit(1.0e6)], _, _)), fail ),
               time_limit_exceeded, true)).

succeeds(( transcript(['8', '1', '1', '1'], match(connect_four, person, computer([max_depth(4)])),
                      Text),
           says(Text, ['Please type one of 1 2 3 4 5 6 7', 'I play', 'Goodbye.']) )).
