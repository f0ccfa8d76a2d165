% Integer functions as textbooks define them: Fibonacci, Ackermann and Collatz.
% Answer: [17711,509,178]

:- include('support/rounds.pl').

main :- rounds(45, values).

values([Fibonacci, Ackermann, Longest]) :-
    fibonacci(22, Fibonacci),
    ackermann(3, 6, Ackermann),
    longest_collatz(1000, 0, Longest).

fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :-
    N > 1,
    N1 is N - 1,
    N2 is N - 2,
    fibonacci(N1, F1),
    fibonacci(N2, F2),
    F is F1 + F2.

ackermann(0, N, A) :- !, A is N + 1.
ackermann(M, 0, A) :- !, M1 is M - 1, ackermann(M1, 1, A).
ackermann(M, N, A) :-
    M1 is M - 1,
    N1 is N - 1,
    ackermann(M, N1, Inner),
    ackermann(M1, Inner, A).

longest_collatz(0, Longest, Longest) :- !.
longest_collatz(N, Longest0, Longest) :-
    collatz_steps(N, 0, Steps),
    Longest1 is max(Longest0, Steps),
    N1 is N - 1,
    longest_collatz(N1, Longest1, Longest).

collatz_steps(N, Steps0, Steps) :-
    (   N =:= 1
    ->  Steps = Steps0
    ;   (   N mod 2 =:= 0
        ->  Next is N // 2
        ;   Next is 3 * N + 1
        ),
        Steps1 is Steps0 + 1,
        collatz_steps(Next, Steps1, Steps)
    ).
