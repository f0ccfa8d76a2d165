% Floats in structures: four bodies move under gravity. Prints where the last ends, in thousandths.
% Answer: [31978,23730]

:- include('support/rounds.pl').

main :- rounds(30, final_position).

final_position([X1, Y1]) :-
    steps(3000,
          [ body(1000.0, v(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0)),
            body(1.0, v(10.0, 0.0, 0.5), v(0.0, 10.0, 0.0)),
            body(2.0, v(0.0, 25.0, -1.0), v(-6.3, 0.0, 0.1)),
            body(0.5, v(-40.0, 0.0, 0.0), v(0.0, -5.0, 0.2)) ],
          [_, _, _, body(_, v(X, Y, _), _)]),
    X1 is round(X * 1000),
    Y1 is round(Y * 1000).

steps(0, Bodies, Bodies) :- !.
steps(N, Bodies0, Bodies) :-
    move_all(Bodies0, Bodies0, 0.01, Bodies1),
    M is N - 1,
    steps(M, Bodies1, Bodies).

move_all([], _, _, []).
move_all([body(Mass, Position0, Velocity0)|Bodies], All, Time,
         [body(Mass, Position, Velocity)|Moved]) :-
    pull(All, Position0, v(0.0, 0.0, 0.0), Acceleration),
    add_scaled(Velocity0, Time, Acceleration, Velocity),
    add_scaled(Position0, Time, Velocity, Position),
    move_all(Bodies, All, Time, Moved).

pull([], _, Acceleration, Acceleration).
pull([body(Mass, v(X1, Y1, Z1), _)|Bodies], v(X, Y, Z), Acceleration0, Acceleration) :-
    DX is X1 - X,
    DY is Y1 - Y,
    DZ is Z1 - Z,
    Square is DX * DX + DY * DY + DZ * DZ + 0.0001,
    Strength is Mass / (Square * sqrt(Square)),
    add_scaled(Acceleration0, Strength, v(DX, DY, DZ), Acceleration1),
    pull(Bodies, v(X, Y, Z), Acceleration1, Acceleration).

add_scaled(v(X0, Y0, Z0), Scale, v(DX, DY, DZ), v(X, Y, Z)) :-
    X is X0 + Scale * DX,
    Y is Y0 + Scale * DY,
    Z is Z0 + Scale * DZ.
