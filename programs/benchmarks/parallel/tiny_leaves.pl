% The same generator with about a microsecond a leaf: too little to share, and no loss if tried.
% Answer: 5005

:- include('../support/numbers.pl').
:- include('../support/odometer.pl').

main :-
    lucky_numbers(500000, 100, Count),
    write(Count), nl.
