% A match between people and the computer, in a game of placing marks on squares.
%
% The game's module defines the three predicates that the game_search library needs, and also
% first_position/1, print_position/1 and marks/2. A move is an integer, and a position is
% position(Mover, Waiter): the squares of the player to move and of the other one, as sets of bits.

:- module(game_match, [match/3, mark_at/5]).

:- use_module('../support/text').

%! match(+Game, +First, +Second): Plays a game; a player is `person` or computer(SearchOptions).
match(Game, First, Second) :-
    Game:first_position(Position),
    turns(Game, Position, First, Second).

turns(Game, Position, Player, Opponent) :-
    Game:print_position(Position),
    Game:legal_moves(Position, Moves),
    (   Moves == []
    ->  announce(Game, Position)
    ;   choose(Player, Game, Position, Moves, Move)
    ->  Game:make_move(Position, Move, Next),
        turns(Game, Next, Opponent, Player)
    ;   format('~nGoodbye.~n', [])
    ).

choose(person, _, _, Moves, Move) :-
    msort(Moves, Sorted),
    atomic_list_concat([one, of|Sorted], ' ', Hint),
    ask(question('Your move?', Hint), typed_move(Moves), Move).
choose(computer(Options), Game, Position, _, Move) :-
    best_game_moves(Game, Position, Options, Depth, [_-Move|_]),
    format('I play ~d, after a search to depth ~d.~n', [Move, Depth]).

typed_move(Moves, [Word], Move) :-
    natural(Word, Move),
    memberchk(Move, Moves).

announce(Game, Position) :-
    Game:position_value(Position, Value),
    (   Value < 0
    ->  marks_in_turn(Game, Position, _, Winner),
        format('~w wins.~n', [Winner])
    ;   format('A draw.~n', [])
    ).

%! mark_at(+Game, +Position, +Bit, +Blank, -Mark): Mark is drawn on the square Bit, Blank if free.
mark_at(Game, Position, Bit, Blank, Mark) :-
    Position = position(Mover, Waiter),
    marks_in_turn(Game, Position, MoverMark, WaiterMark),
    (   Mover /\ Bit =\= 0
    ->  Mark = MoverMark
    ;   Waiter /\ Bit =\= 0
    ->  Mark = WaiterMark
    ;   Mark = Blank
    ).

marks_in_turn(Game, position(Mover, Waiter), MoverMark, WaiterMark) :-
    (   popcount(Mover) =:= popcount(Waiter)
    ->  Game:marks(MoverMark, WaiterMark)
    ;   Game:marks(WaiterMark, MoverMark)
    ).
