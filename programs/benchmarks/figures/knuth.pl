% Knuth's Master Mind strategy against all 1,296 secrets: the guesses in all, and the most needed.
% Answer: 5801 5

:- use_module('../../mastermind/strategies/knuth').

main :-
    knuth_totals(game(4, 6), Total, Longest),
    format('~d ~d~n', [Total, Longest]).
