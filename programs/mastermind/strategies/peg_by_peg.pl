% Choose a guess one peg at a time, and give up a prefix as soon as some answer rules it out.
%
% One failure then discards a whole subtree of codes, which saves more than any number of workers
% could. Each turn on the board becomes a debt that the pegs still to be chosen must pay exactly:
%
%   debt(Ahead, Unmatched, Blacks, Matches)
%
% Ahead is what is left of that turn's guess, and Unmatched its pegs whose colour the prefix has
% not yet claimed. Blacks more pegs must agree with Ahead, and Matches more be found in Unmatched.

:- module(mastermind_peg_by_peg,
          [peg_by_peg/5, resuming/5, racing/5, default_guesses/5, consistent_code/3]).

:- use_module('../rules').

:- parallel member/2.

%! peg_by_peg(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the lowest consistent code.
peg_by_peg(Game, Board, Guess, Memory, Memory) :-
    leftmost_solution(consistent_code(Game, Board, Guess)).

%! resuming(+Game, +Board, -Guess, +Memory0, -Memory): The same, searching on from the last guess.
resuming(Game, Board, Guess, Memory0, Memory) :-
    (   Board = [Latest-_|_]
    ->  Memory = Memory0,
        colours(Game, Colours),
        maplist(debt, Board, Debts),
        leftmost_solution(choose_later(Latest, Colours, Debts, Guess))
    ;   peg_by_peg(Game, Board, Guess, Memory0, Memory)
    ).

%! racing(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the consistent code found soonest.
racing(Game, Board, Guess, Memory, Memory) :-
    any_solution(consistent_code(Game, Board, Guess)).

%! default_guesses(+Game, +Board, -Guess, +Memory0, -Memory): Opens with two spreads of colours.
default_guesses(Game, Board, Guess, Memory0, Memory) :-
    (   opening(Board, Game, Opening)
    ->  Guess = Opening,
        Memory = Memory0
    ;   peg_by_peg(Game, Board, Guess, Memory0, Memory)
    ).

% The lower half of the colours, then the upper half: 1 2 3 4 4 and 5 5 6 7 8.
opening([], game(Pegs, Colours), Guess) :-
    findall(Peg, ( between(1, Pegs, Place), Peg is min(Place, (Colours + 1) // 2) ), Guess).
opening([_], game(Pegs, Colours), Guess) :-
    Lowest is min(Colours, (Colours + 1) // 2 + 1),
    findall(Peg, ( between(1, Pegs, Place), Peg is max(Lowest, Colours - Pegs + Place) ), Guess).

%! consistent_code(+Game, +Board, -Code): Code fits Board; such codes come in order.
consistent_code(Game, Board, Code) :-
    Game = game(Pegs, _),
    colours(Game, Colours),
    maplist(debt, Board, Debts),
    choose_pegs(Pegs, Colours, Debts, Code).

debt(Guess-answer(Black, White), debt(Guess, Guess, Black, Matches)) :-
    Matches is Black + White.

choose_pegs(Count, Colours, Debts0, Code) :-
    (   Count =:= 0
    ->  Code = []
    ;   Code = [Peg|Pegs],
        Left is Count - 1,
        member(Peg, Colours),
        pay(Debts0, Peg, Left, Debts),
        choose_pegs(Left, Colours, Debts, Pegs)
    ).

% The code follows Latest for some pegs, and then has a higher one.
choose_later([Lowest|Latest], Colours, Debts0, [Peg|Pegs]) :-
    length(Latest, Left),
    member(Peg, Colours),
    Peg >= Lowest,
    pay(Debts0, Peg, Left, Debts),
    (   Peg =:= Lowest
    ->  choose_later(Latest, Colours, Debts, Pegs)
    ;   choose_pegs(Left, Colours, Debts, Pegs)
    ).

pay([], _, _, []).
pay([debt([Tried|Ahead], Unmatched0, Blacks0, Matches0)|Debts0], Peg, Left,
    [debt(Ahead, Unmatched, Blacks, Matches)|Debts]) :-
    (   Peg =:= Tried
    ->  Blacks is Blacks0 - 1
    ;   Blacks = Blacks0
    ),
    0 =< Blacks, Blacks =< Left,
    (   remove_peg(Unmatched0, Peg, Unmatched)
    ->  Matches is Matches0 - 1
    ;   Unmatched = Unmatched0,
        Matches = Matches0
    ),
    0 =< Matches, Matches =< Left,
    pay(Debts0, Peg, Left, Debts).
