% The explicit search space, built only as far as the search reaches.
%
% A space is `empty`, [Code|Space], or from(Code), which stands for Code and all that follow it.
% Laziness saves less than it promises: the codes passed over must be kept, so by the last turn
% the space is written out as far as the secret, and they are still tested again on every turn.

:- module(mastermind_lazy_space, [lazy_space/5]).

:- use_module('../rules').

:- parallel take/5.

%! lazy_space(+Game, +Board, -Guess, +Memory0, -Memory): Guess is some consistent code.
lazy_space(Game, Board, Guess, Memory, untried(Rest)) :-
    untried(Memory, Game, Space),
    any_solution(( take(Game, Space, Guess, Rest), consistent(Board, Guess) )).

untried(nothing, Game, from(First)) :-
    nth_code(Game, 0, First).
untried(untried(Space), _, Space).

take(Game, Space, Code, Rest) :-
    force(Space, Game, First, Others),
    take(First, Others, Game, Code, Rest).

take(Code, Rest, _, Code, Rest).
take(Passed, Space, Game, Code, [Passed|Rest]) :-
    take(Game, Space, Code, Rest).

force([Code|Space], _, Code, Space).
force(from(Code), Game, Code, Space) :-
    (   next_code(Game, Code, Next)
    ->  Space = from(Next)
    ;   Space = empty
    ).
