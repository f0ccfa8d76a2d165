% A failure-driven loop that prints: the numbers whose Collatz sequences take over 600 steps.
% Answer: done

:- parallel between/3.

main :-
    between(1, 17_000_000, Start),
    steps(Start, 0, Steps),
    Steps > 600,
    write(Start-Steps), nl,
    fail.
main :-
    write(done), nl.

steps(1, Steps, Steps) :- !.
steps(Number, Steps0, Steps) :-
    (   Number /\ 1 =:= 0
    ->  Next is Number >> 1
    ;   Next is 3 * Number + 1
    ),
    Steps1 is Steps0 + 1,
    steps(Next, Steps1, Steps).
