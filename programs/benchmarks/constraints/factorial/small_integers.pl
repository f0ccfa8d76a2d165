% Many factorials that fit a word. The benchmark also runs a copy in plain arithmetic.
% Answer: 6402373705728000

:- include('../support/factorial.pl').

main :-
    forall(between(1, 6000000, _), factorial(18, _)),
    factorial(18, Factorial),
    write(Factorial), nl.
