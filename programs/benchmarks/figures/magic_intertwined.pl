% The magic squares of order 4, with intertwined tests.
% Answer: 7040

:- use_module('../../magic/magic', [magic_squares/3]).

main :-
    magic_squares(intertwined, 4, Count),
    write(Count),
    nl.
