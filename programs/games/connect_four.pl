% Connect Four: a game too big to search to the end, so the computer deepens until time is up.
%
%   orrery programs/games/connect_four.pl -g play
%   orrery programs/games/connect_four.pl -g main
%
% A position is position(Mover, Waiter): the discs of the player to move and of the other one, as
% sets of bits. A column takes seven bits, from the bottom up. The seventh is always clear, so that
% no line runs on into the next column. Shifting a set by 1 then moves every disc along its column,
% by 7 along its row, and by 6 or 8 along a diagonal.

:- module(connect_four, [main/0, play/0, position_after/2]).

:- use_module(match).

%! main: The computer plays against itself.
main :-
    Player = computer([max_depth(6), time_limit(60)]),
    match(connect_four, Player, Player).

%! play: You move first, and the computer thinks for a second a move.
play :-
    match(connect_four, person, computer([time_limit(1)])).

%! position_after(+Columns, -Position): Position arises from dropping discs into Columns in turn.
position_after(Columns, Position) :-
    first_position(First),
    foldl(drop, Columns, First, Position).

drop(Column, Position, Next) :-
    legal_moves(Position, Moves),
    (   memberchk(Column, Moves)
    ->  make_move(Position, Column, Next)
    ;   domain_error(legal_move, Column)
    ).

first_position(position(0, 0)).

% Six bits in every seven.
all_squares(0b0111111011111101111110111111011111101111110111111).

square(Column, Row, Bit) :-
    Bit is 1 << (7 * (Column - 1) + Row - 1).

% Central columns are usually better, and alpha-beta prunes most when the best move is first.
legal_moves(position(Mover, Waiter), Moves) :-
    (   has_four(Waiter)
    ->  Moves = []
    ;   Taken is Mover \/ Waiter,
        open_columns([4, 3, 5, 2, 6, 1, 7], Taken, Moves)
    ).

open_columns([], _, []).
open_columns([Column|Columns], Taken, Open) :-
    square(Column, 6, Top),
    (   Taken /\ Top =:= 0
    ->  Open = [Column|Others]
    ;   Open = Others
    ),
    open_columns(Columns, Taken, Others).

% Adding the bottom square carries up the column, to the first square that is free.
make_move(position(Mover, Waiter), Column, position(Waiter, Moved)) :-
    square(Column, 1, Bottom),
    Taken is Mover \/ Waiter,
    Moved is Mover \/ ((Taken + Bottom) /\ \ Taken).

% An early loss is worse than a late one. Short of that, count the lines each player can still make.
position_value(position(Mover, Waiter), Value) :-
    all_squares(All),
    (   has_four(Waiter)
    ->  game_winning_value(Winning),
        Value is -Winning - popcount(All - Mover - Waiter)
    ;   MoverRoom is All - Waiter,
        WaiterRoom is All - Mover,
        fours(MoverRoom, Mine),
        fours(WaiterRoom, Theirs),
        Value is Mine - Theirs
    ).

has_four(Squares) :-
    fours(Squares, Count),
    Count > 0.

fours(Squares, Count) :-
    fours(Squares, 1, Upright),
    fours(Squares, 7, Level),
    fours(Squares, 6, Falling),
    fours(Squares, 8, Rising),
    Count is Upright + Level + Falling + Rising.

fours(Squares, Step, Count) :-
    Pairs is Squares /\ (Squares >> Step),
    Count is popcount(Pairs /\ (Pairs >> (2 * Step))).

marks('●', '○').

print_position(Position) :-
    format('~n  1 2 3 4 5 6 7~n', []),
    forall(member(Row, [6, 5, 4, 3, 2, 1]),
           ( findall(Disc, ( between(1, 7, Column), disc(Position, Column, Row, Disc) ), Discs),
             format('│ ~w ~w ~w ~w ~w ~w ~w │~n', Discs)
           )),
    format('└───────────────┘~n', []).

disc(Position, Column, Row, Disc) :-
    square(Column, Row, Bit),
    mark_at(connect_four, Position, Bit, '·', Disc).
