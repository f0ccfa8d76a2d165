% The magic squares of order 4, with delayed tests.
% Answer: 7040

:- use_module('../../magic/magic', [magic_squares/3]).

main :-
    magic_squares(delayed, 4, Count),
    write(Count),
    nl.
