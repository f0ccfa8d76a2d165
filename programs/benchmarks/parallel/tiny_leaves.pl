% The generator of generator.pl with about a microsecond a leaf, which only chunks can share.
% Answer: 5005

:- include('../support/odometer.pl').

main :-
    lucky_numbers(500000, 100, Count),
    write(Count), nl.
