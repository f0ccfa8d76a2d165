% Which positions of a game are won, drawn and lost, where moves may lead round in circles.
% Answer: [22316,24034,13650]
% Peer: SWI-Prolog 9.0.4 calls 365 more positions drawn than a retrograde analysis does.

:- include('../support/graphs.pl').

:- dynamic(move/2).

:- table wins/1.

wins(Position) :- move(Position, Next), tnot(wins(Next)).

positions(60000).

% Most moves go a little way forward, some go back, and one position in eight has none.
add_moves(Position) :-
    positions(Count),
    scattered(Position, 8, Kind),
    Moves is min(Kind - 1, 3),
    forall(( between(1, Moves, Which),
             Key is 4 * Position + Which,
             scattered(Key, 24, Step),
             Next is Position + Step - 8,
             between(1, Count, Next)
           ),
           assertz(move(Position, Next))).

outcome(Position, Outcome) :-
    (   call_delays(wins(Position), Condition)
    ->  ( Condition == true -> Outcome = won ; Outcome = drawn )
    ;   Outcome = lost
    ).

count(Outcome, Total) :-
    positions(Count),
    aggregate_all(count, ( between(1, Count, Position), outcome(Position, Outcome) ), Total).

main :-
    positions(Count),
    forall(between(1, Count, Position), add_moves(Position)),
    maplist(count, [won, drawn, lost], Totals),
    write(Totals), nl.
