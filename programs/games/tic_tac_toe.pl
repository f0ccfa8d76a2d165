% Tic-tac-toe: the smallest client of the game_search library, and a tree small enough to count.
%
%   orrery programs/games/tic_tac_toe.pl -g main
%   orrery programs/games/tic_tac_toe.pl -g play
%
% A position is position(Mover, Waiter): the squares of the player to move and of the other one, as
% sets of bits. Squares are numbered from 1 in reading order, and square N is bit N - 1.

:- module(tic_tac_toe, [main/0, play/0, game_value/1, complete_games/1]).

:- use_module(match).

:- parallel member/2.

%! main: Shows perfect play, and counts all the games there are.
main :-
    perfect(Player),
    match(tic_tac_toe, Player, Player),
    complete_games(Count),
    format('That was one of ~D possible games.~n', [Count]).

%! play: You move first, against a player who cannot lose.
play :-
    perfect(Player),
    match(tic_tac_toe, person, Player).

perfect(computer([max_depth(9), time_limit(60)])).

%! game_value(-Value): The game is worth Value to the first player.
game_value(Value) :-
    first_position(Position),
    parallel_alpha_beta_value(tic_tac_toe, Position, 9, Value).

%! complete_games(-Count): Count sequences of moves end in a win or a full board.
complete_games(Count) :-
    first_position(Position),
    aggregate_all(count, played_out(Position), Count).

played_out(Position) :-
    legal_moves(Position, Moves),
    (   Moves == []
    ->  true
    ;   member(Move, Moves),
        make_move(Position, Move, Next),
        played_out(Next)
    ).

first_position(position(0, 0)).

legal_moves(position(Mover, Waiter), Moves) :-
    (   has_line(Waiter)
    ->  Moves = []
    ;   Free is 0o777 - Mover - Waiter,
        squares(Free, Moves)
    ).

squares(Set, Squares) :-
    (   Set =:= 0
    ->  Squares = []
    ;   Square is lsb(Set) + 1,
        Rest is Set /\ (Set - 1),
        Squares = [Square|Others],
        squares(Rest, Others)
    ).

make_move(position(Mover, Waiter), Square, position(Waiter, Moved)) :-
    Moved is Mover \/ (1 << (Square - 1)).

position_value(position(_, Waiter), Value) :-
    (   has_line(Waiter)
    ->  game_winning_value(Winning),
        Value is -Winning
    ;   Value = 0
    ).

has_line(Squares) :-
    line(Line),
    Squares /\ Line =:= Line,
    !.

% One octal digit is one row.
line(0o700).
line(0o070).
line(0o007).
line(0o444).
line(0o222).
line(0o111).
line(0o421).
line(0o124).

marks('X', 'O').

print_position(Position) :-
    findall(Mark, ( between(1, 9, Square), mark(Position, Square, Mark) ), Marks),
    format('~n ~w │ ~w │ ~w~n───┼───┼───~n ~w │ ~w │ ~w~n───┼───┼───~n ~w │ ~w │ ~w~n~n', Marks).

mark(Position, Square, Mark) :-
    Bit is 1 << (Square - 1),
    mark_at(tic_tac_toe, Position, Bit, Square, Mark).
