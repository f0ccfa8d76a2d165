% Factorials of thousands of digits. The benchmark also runs a copy in plain arithmetic.
% Answer: 864722

:- include('../support/factorial.pl').

main :-
    forall(between(1, 3000, _), factorial(1000, _)),
    factorial(1000, Factorial),
    Remainder #= Factorial mod 1000003,
    write(Remainder), nl.
