% The constraints of the prelude, and a search that prunes by a bound.

:- parallel rung/3.

% The bound is tested both inside a branch and between two, where tasks must count the same steps.
climb(0, _, Cost, Cost, []) :- !.
climb(Levels, Seed, Cost0, Cost, [Rung|Rungs]) :-
    rung(0, Cost0, Rung),
    mix(Seed, Rung, Next),
    Cost1 is Cost0 + Rung // 2 + Next mod 5,
    may_improve(Cost1),
    dawdle,
    Left is Levels - 1,
    climb(Left, Next, Cost1, Cost, Rungs).

rung(Rung, _, Rung).
rung(Below, Cost, Rung) :-
    Below < 5,
    (   may_improve(Cost + Below // 2 + 1)
    ->  Next is Below + 1
    ;   Below mod 2 =:= 0,
        Next is Below + 1
    ),
    rung(Next, Cost, Rung).

:- if(exists_source(library(clpfd))).

:- use_module(library(clpfd)).

model(Seed, [X, Y, Z]) :-
    X in 0..2,
    Y in 0..2 \/ 5000,
    Z in 0..3,
    Kind is Seed mod 6,
    relate(Kind, X, Y, Z).

relate(0, X, Y, Z) :- all_distinct([X, Y, Z]), X #< Z.
relate(1, X, Y, Z) :- X + Y #= Z.
relate(2, X, Y, Z) :- X #= Y #<==> Z #> 0, Y mod 2 #= Z // 2.
relate(3, X, Y, Z) :- element(X, [Z, 2], Y).
relate(4, X, Y, Z) :- tuples_in([[X, Z]], [[0, 1], [1, 3], [2, 0], [2, 2]]), X * Y #=< Z + 1, Y #\= 1.
relate(5, X, Y, Z) :- serialized([X, Y, Z], [1, 2, 1]), Y * 100000000000000000000 #> X + Z.

restrict(Variable, Seed) :-
    Excluded is Seed mod 3,
    Variable #\= Excluded.

weight([X, Y, Z], Weight) :- Weight #= abs(X - Z) + Y mod 3.

:- else.

% Calls of the rest raise existence errors, which must be the same on every schedule.
restrict(_, _).

:- endif.

strategy(Number, Options) :-
    nth1(Number, [[], [ff], [ffc, down], [min, enum], [max, bisect], [down, enum], [bisect, down],
                  [random_variable(1), random_value(2)]],
         Options).
