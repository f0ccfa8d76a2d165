% Properties of the searches on random trees. A position is a seed, from which its moves and its
% value follow, so a tree is the same whichever way it is walked.

scramble(Seed, Salt, Next) :-
    Mixed is (Seed * 48271 + Salt * 69621) mod 2147483647,
    Next is (xor(Mixed, Mixed >> 13) * 16807) mod 2147483647.

legal_moves(Seed, Moves) :-
    scramble(Seed, 0, Random),
    Count is Random mod 6,
    findall(Move, between(1, Count, Move), Moves).

make_move(Seed, Move, Next) :-
    scramble(Seed, Move, Next).

% Few values, so that ties, and values on the edge of a window, are common.
position_value(Seed, Value) :-
    Value is Seed mod 21 - 10.

% Minimax with two players who both score for the first, as a check on the library's negamax.
plain_minimax(Seed, Depth, Sign, Value) :-
    legal_moves(Seed, Moves),
    (   ( Depth =:= 0 ; Moves == [] )
    ->  position_value(Seed, Own),
        Value is Sign * Own
    ;   Lower is Depth - 1,
        Other is -Sign,
        maplist(make_move(Seed), Moves, Seeds),
        findall(V, ( member(S, Seeds), plain_minimax(S, Lower, Other, V) ), Vs),
        (   Sign > 0
        ->  max_list(Vs, Value)
        ;   min_list(Vs, Value)
        )
    ).

tree(Seed, Depth, Value) :-
    between(1, 120, Number),
    scramble(Number, 7, Seed),
    Depth is Number mod 8,
    minimax_value(user, Seed, Depth, Value).

window(Value, Alpha, Beta) :-
    member(Offset, [-5, -2, -1, 0, 1]),
    member(Width, [1, 2, 5]),
    Alpha is Value + Offset,
    Beta is Alpha + Width.

keeps_bound(Value, Alpha, Beta, Result) :-
    (   Value =< Alpha
    ->  Result =< Alpha
    ;   Value >= Beta
    ->  Result >= Beta
    ;   Result =:= Value
    ).

succeeds(forall(tree(Seed, Depth, Value),
                ( plain_minimax(Seed, Depth, 1, Value),
                  findall(V, alpha_beta_value(user, Seed, Depth, V), [Value]),
                  findall(V, parallel_alpha_beta_value(user, Seed, Depth, V), [Value])
                ))).
succeeds(forall(( tree(Seed, Depth, Value), window(Value, Alpha, Beta) ),
                ( alpha_beta_value(user, Seed, Depth, Alpha, Beta, Result),
                  keeps_bound(Value, Alpha, Beta, Result),
                  parallel_alpha_beta_value(user, Seed, Depth, Alpha, Beta, Result)
                ))).
succeeds(forall(( tree(Seed, Depth, Value), Depth > 0, legal_moves(Seed, [_, _|_]) ),
                ( rank_game_moves(user, Seed, Depth, Ranking),
                  Ranking = [Value-_|_],
                  best_game_moves(user, Seed, [max_depth(Depth), time_limit(1.0e6)], Depth, Ranking)
                ))).
succeeds(( aggregate_all(count, ( tree(Seed, 7, _), legal_moves(Seed, [_, _|_]) ), Count),
           Count > 5 )).

raises(alpha_beta_value(user, 1, -1, _), type_error(_, -1)).
raises(alpha_beta_value(_, 1, 1, _), instantiation_error).
raises(alpha_beta_value(user, 1, 1, 3, 3, _), domain_error(search_window, 3-3)).
raises(best_game_moves(user, 1, [quickly], _, _), domain_error(game_search_option, quickly)).
