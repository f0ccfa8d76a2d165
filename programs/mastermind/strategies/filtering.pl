% Keep the set of codes that are still possible, and shrink it with each answer.
%
% No code meets the same answer twice, and the filter is a findall/3, whose branches are all
% needed. The price is room for the whole search space.

:- module(mastermind_filtering, [filtering/5, possible_codes/4]).

:- use_module('../rules').

:- parallel member/2.

%! filtering(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the lowest consistent code.
filtering(Game, Board, Guess, Memory, possible(Codes)) :-
    possible_codes(Memory, Game, Board, Codes),
    Codes = [Guess|_].

%! possible_codes(+Memory, +Game, +Board, -Codes): Codes are those in Memory that fit the last turn.
possible_codes(nothing, Game, [], Codes) :-
    codes(Game, Codes).
possible_codes(possible(Before), _, [Guess-Answer|_], Codes) :-
    findall(Code, ( member(Code, Before), score(Code, Guess, Answer) ), Codes).
