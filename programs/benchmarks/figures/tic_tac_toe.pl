% The complete games of tic-tac-toe.
% Answer: 255168

:- use_module('../../games/tic_tac_toe', [complete_games/1]).

main :-
    complete_games(Count),
    write(Count),
    nl.
