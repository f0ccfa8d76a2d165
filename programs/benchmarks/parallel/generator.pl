% A generator with one choice point at a time and about 50 microseconds a leaf, above 10 MB of
% older heap.
% Answer: 152-655360
% Share: 80

:- include('../support/odometer.pl').

main :-
    range(1, 655360, Ballast),
    lucky_numbers(15000, 5000, Count),
    length(Ballast, Kept),
    write(Count-Kept), nl.
