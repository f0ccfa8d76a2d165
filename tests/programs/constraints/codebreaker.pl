:- use_module('../../../programs/constraints/mastermind').
:- use_module('../../../programs/mastermind/rules', [code/2, consistent/2, score/3]).
:- use_module(library(clpfd), [label/1]).

% Judged by the rules of the other Master Mind, which uses no constraints.
well_played(Game, Secret) :-
    solve(Game, Secret, Turns),
    last(Turns, Secret-_),
    consistent(Turns, Secret),
    forall(append(Earlier, [Guess-_|_], Turns), consistent(Earlier, Guess)).

succeeds(forall(code(game(3, 3), Secret), well_played(game(3, 3), Secret))).
succeeds(well_played(game(4, 6), [3,6,3,2])).
succeeds(well_played(game(8, 10), [7,3,10,3,1,9,6,7])).
answers(Turns, solve(game(1, 1), [1], Turns), [[[1]-answer(1, 0)]]).
fails(solve(game(4, 6), [1,2,3,7], _)).
fails(solve(game(4, 6), [1,2,3], _)).
raises(solve(game(2, 2), [1,_], _), instantiation_error).

% score/4 works both ways.
answers(Answer, score(game(4, 6), [3,6,3,2], [1,2,3,3], Answer), [answer(1, 2)]).
succeeds(( findall(Code, ( code(game(4, 4), Code), score(Code, [1,1,2,3], answer(1, 2)) ), Codes),
           findall(Code, ( score(game(4, 4), Code, [1,1,2,3], answer(1, 2)), label(Code) ),
                   Codes) )).

prints(play(game(2, 2), [2,2]), ' 1.  1  1   0 black, 0 white\n 2.  2  2   2 black, 0 white\n').
