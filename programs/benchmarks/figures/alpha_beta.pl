% Parallel alpha-beta: the value of the empty board in Connect Four, searched eleven moves deep.
% Answer: 4

:- use_module('../../games/connect_four', [position_after/2]).

main :-
    position_after([], Position),
    parallel_alpha_beta_value(connect_four, Position, 11, Value),
    write(Value),
    nl.
