% The sieve of Eratosthenes in the database, with assertz/1 and retract/1.
% Answer: 3245

:- include('support/rounds.pl').

:- dynamic(candidate/1).
:- dynamic(prime/1).

main :- rounds(8, prime_count(30000)).

prime_count(Limit, Count) :-
    retractall(prime(_)),
    forall(between(2, Limit, N), assertz(candidate(N))),
    sift(2, Limit),
    findall(Prime, prime(Prime), Primes),
    length(Primes, Count).

sift(N, Limit) :- N > Limit, !.
sift(N, Limit) :-
    (   retract(candidate(N))
    ->  assertz(prime(N)),
        Square is N * N,
        strike(Square, N, Limit)
    ;   true
    ),
    Next is N + 1,
    sift(Next, Limit).

strike(Multiple, _, Limit) :- Multiple > Limit, !.
strike(Multiple, Step, Limit) :-
    (   retract(candidate(Multiple))
    ->  true
    ;   true
    ),
    Next is Multiple + Step,
    strike(Next, Step, Limit).
