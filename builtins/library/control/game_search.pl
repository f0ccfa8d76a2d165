% Search in games for two players who move in turn and hide nothing.
%
% A game is the name of a module (`user` will do) that defines three deterministic predicates:
%
%   legal_moves(+Position, -Moves)       a list, empty when the game is over; likely best first
%   make_move(+Position, +Move, -Next)
%   position_value(+Position, -Value)    an integer: the higher, the better for the player to move
%
% Values lie strictly between -10^15 and 10^15. A draw is 0, and a win 1,000,000 or more. Since a
% value is always seen from the player to move, one step up the tree just negates it (negamax).
%
% A search in the window Alpha..Beta gives the minimax value if that is strictly inside. If it is
% at most Alpha, so is the result, and if it is at least Beta, so is the result.
%
%   ?- best_game_moves(connect_four, Position, [time_limit(0.5)], Depth, [Value-Move|_]).

:- module('$game_search',
          [ minimax_value/4, alpha_beta_value/4, alpha_beta_value/6,
            parallel_alpha_beta_value/4, parallel_alpha_beta_value/6,
            rank_game_moves/4, best_game_moves/5, game_winning_value/1
          ]).

:- parallel sibling/3.

infinity(1000000000000000).

% Subtrees lower than this are too small to be worth sharing.
least_shared_depth(3).

%! game_winning_value(-Value): A position worth Value or more is won, and one worth -Value lost.
game_winning_value(1000000).

%! minimax_value(+Game, +Position, +Depth, -Value): Value comes from all lines of Depth moves.
minimax_value(Game, Position, Depth, Value) :-
    must_be_search(Game, Depth),
    minimax(Game, Position, Depth, Value).

minimax(Game, Position, Depth, Value) :-
    (   branches(Game, Position, Depth, Moves)
    ->  Lower is Depth - 1,
        maplist(minimax_after(Game, Position, Lower), Moves, Replies),
        min_list(Replies, Worst),
        Value is -Worst
    ;   Game:position_value(Position, Value)
    ).

minimax_after(Game, Position, Depth, Move, Value) :-
    Game:make_move(Position, Move, Next),
    minimax(Game, Next, Depth, Value).

branches(Game, Position, Depth, Moves) :-
    Depth > 0,
    Game:legal_moves(Position, Moves),
    Moves \== [].

must_be_search(Game, Depth) :-
    must_be(atom, Game),
    must_be(nonneg, Depth).

%! alpha_beta_value(+Game, +Position, +Depth, -Value): Value is the minimax value, found by pruning.
alpha_beta_value(Game, Position, Depth, Value) :-
    full_window(Alpha, Beta),
    alpha_beta_value(Game, Position, Depth, Alpha, Beta, Value).

%! alpha_beta_value(+Game, +Position, +Depth, +Alpha, +Beta, -Value): Exact only inside the window.
alpha_beta_value(Game, Position, Depth, Alpha, Beta, Value) :-
    search_window(alone, Game, Position, Depth, Alpha, Beta, Value).

%! parallel_alpha_beta_value(+Game, +Position, +Depth, -Value): As alpha_beta_value/4, in parallel.
parallel_alpha_beta_value(Game, Position, Depth, Value) :-
    full_window(Alpha, Beta),
    parallel_alpha_beta_value(Game, Position, Depth, Alpha, Beta, Value).

%! parallel_alpha_beta_value(+Game, +Position, +Depth, +Alpha, +Beta, -Value): The same in a window.
parallel_alpha_beta_value(Game, Position, Depth, Alpha, Beta, Value) :-
    search_window(together, Game, Position, Depth, Alpha, Beta, Value).

full_window(Alpha, Beta) :-
    infinity(Beta),
    Alpha is -Beta.

search_window(Manner, Game, Position, Depth, Alpha, Beta, Value) :-
    must_be_search(Game, Depth),
    must_be(integer, Alpha),
    must_be(integer, Beta),
    (   Alpha < Beta
    ->  search(Manner, Game, Position, Depth, Alpha, Beta, Found),
        Value = Found
    ;   domain_error(search_window, Alpha-Beta)
    ).

search(Manner, Game, Position, Depth, Alpha, Beta, Value) :-
    (   branches(Game, Position, Depth, Moves)
    ->  (   Manner == together,
            least_shared_depth(Least),
            Depth >= Least
        ->  eldest_first(Moves, node(together, Game, Position, Depth, Beta), Alpha, Value)
        ;   one_by_one(Moves, node(alone, Game, Position, Depth, Beta), Alpha, Value)
        )
    ;   Game:position_value(Position, Value)
    ).

move_value(node(Manner, Game, Position, Depth, Beta), Alpha, Move, Value) :-
    Game:make_move(Position, Move, Next),
    Lower is Depth - 1,
    Floor is -Beta,
    Ceiling is -Alpha,
    search(Manner, Game, Next, Lower, Floor, Ceiling, Reply),
    Value is -Reply.

refutes(node(_, _, _, _, Beta), Value) :-
    Value >= Beta.

one_by_one([], _, Alpha, Alpha).
one_by_one([Move|Moves], Node, Alpha, Value) :-
    move_value(Node, Alpha, Move, Found),
    (   refutes(Node, Found)
    ->  Value = Found
    ;   Best is max(Alpha, Found),
        one_by_one(Moves, Node, Best, Value)
    ).

% The eldest move is usually the best, and sets the bound that makes its siblings cheap to dismiss.
eldest_first([Eldest|Siblings], Node, Alpha, Value) :-
    move_value(Node, Alpha, Eldest, Found),
    Best is max(Alpha, Found),
    improve(Siblings, Node, Best, Value).

% The siblings are tried together, on the bet that none is better. If one is, the condition commits
% to it, which stops the work to its right, and that starts again with the narrower window. One
% worker therefore visits exactly the positions that one_by_one/4 would.
improve(Siblings, Node, Best, Value) :-
    (   \+ refutes(Node, Best),
        sibling(Siblings, Move, Younger),
        move_value(Node, Best, Move, Found),
        Found > Best
    ->  improve(Younger, Node, Found, Value)
    ;   Value = Best
    ).

sibling([Move|Younger], Move, Younger).
sibling([_|Moves], Move, Younger) :-
    sibling(Moves, Move, Younger).

%! rank_game_moves(+Game, +Position, +Depth, -Ranking): Ranking lists Value-Move, the best first.
rank_game_moves(Game, Position, Depth, Ranking) :-
    must_be(atom, Game),
    must_be(positive_integer, Depth),
    full_window(Alpha, Beta),
    Game:legal_moves(Position, Moves),
    findall(Value-Move,
            ( sibling(Moves, Move, _),
              move_value(node(together, Game, Position, Depth, Beta), Alpha, Move, Value)
            ),
            Pairs),
    sort(1, @>=, Pairs, Ranking).

%! best_game_moves(+Game, +Position, +Options, -Depth, -Ranking): Ranks the moves ever deeper.
best_game_moves(Game, Position, Options, Depth, Ranking) :-
    must_be(list, Options),
    foldl(limit_option, Options, limits(1, 1000), limits(Seconds, Deepest)),
    get_time(Now),
    Deadline is Now + Seconds,
    rank_game_moves(Game, Position, 1, First),
    deepen(Game, Position, Deadline, Deepest, 1-First, Depth-Ranking).

limit_option(Option, limits(Seconds0, Deepest0), Limits) :-
    must_be(nonvar, Option),
    (   Option = time_limit(Seconds)
    ->  must_be(number, Seconds),
        Limits = limits(Seconds, Deepest0)
    ;   Option = max_depth(Deepest)
    ->  must_be(positive_integer, Deepest),
        Limits = limits(Seconds0, Deepest)
    ;   domain_error(game_search_option, Option)
    ).

% A round that the clock interrupts is thrown away. The first is not timed, so there is always one.
deepen(Game, Position, Deadline, Deepest, Depth0-Ranking0, Result) :-
    (   Depth0 < Deepest,
        undecided(Ranking0),
        Depth is Depth0 + 1,
        before(Deadline, rank_game_moves(Game, Position, Depth, Ranking))
    ->  deepen(Game, Position, Deadline, Deepest, Depth-Ranking, Result)
    ;   Result = Depth0-Ranking0
    ).

% Looking further is pointless once a move wins, or all moves but one lose.
undecided([Best-_, Second-_|_]) :-
    game_winning_value(Winning),
    Best < Winning,
    Second > -Winning.

before(Deadline, Goal) :-
    get_time(Now),
    Seconds is Deadline - Now,
    Seconds > 0,
    catch(call_with_time_limit(Seconds, Goal), time_limit_exceeded, expired(Deadline)).

% A limit that strikes well before the deadline belongs to a caller.
expired(Deadline) :-
    get_time(Now),
    Now < Deadline - 0.01,
    throw(time_limit_exceeded).
