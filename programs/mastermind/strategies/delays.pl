% Test first, generate afterwards.
%
% The tests are stated on a code whose pegs are still unknown, and sleep until a peg is chosen.
% They prune as early as peg_by_peg.pl does, yet the generator knows nothing of them. That leaves
% it free to do one thing more: start after the previous guess, as all lower codes are refuted.

:- module(mastermind_delays, [delays/5]).

:- use_module('../rules').

:- parallel member/2.

%! delays(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the lowest consistent code.
delays(Game, Board, Guess, Memory, Memory) :-
    Game = game(Pegs, _),
    length(Guess, Pegs),
    colours(Game, Colours),
    maplist(test(Pegs, Guess), Board),
    leftmost_solution(generate(Board, Colours, Guess)).

test(Pegs, Code, Tried-answer(Black, White)) :-
    Matches is Black + White,
    hits(Code, Pegs, Black, same_place, Tried),
    hits(Code, Pegs, Matches, same_colour, Tried).

% Exactly Wanted of the Left pegs of Code hit the earlier guess, in the sense that Kind gives.
hits(Code, Left, Wanted, Kind, Tried) :-
    0 =< Wanted, Wanted =< Left,
    (   Code = [Peg|Pegs]
    ->  freeze(Peg, count_peg(Peg, Pegs, Left, Wanted, Kind, Tried))
    ;   true
    ).

count_peg(Peg, Pegs, Left0, Wanted0, Kind, Tried0) :-
    hit(Kind, Peg, Tried0, Tried, Hit),
    Left is Left0 - 1,
    Wanted is Wanted0 - Hit,
    hits(Pegs, Left, Wanted, Kind, Tried).

hit(same_place, Peg, [Opposite|Tried], Tried, Hit) :-
    (   Peg =:= Opposite
    ->  Hit = 1
    ;   Hit = 0
    ).
hit(same_colour, Peg, Tried0, Tried, Hit) :-
    (   remove_peg(Tried0, Peg, Tried)
    ->  Hit = 1
    ;   Hit = 0,
        Tried = Tried0
    ).

generate([], Colours, Code) :-
    any_code(Code, Colours).
generate([Latest-_|_], Colours, Code) :-
    later_code(Latest, Colours, Code).

any_code([], _).
any_code([Peg|Pegs], Colours) :-
    member(Peg, Colours),
    any_code(Pegs, Colours).

later_code([Peg|Earlier], Colours, [Peg|Pegs]) :-
    later_code(Earlier, Colours, Pegs).
later_code([Lower|_], Colours, [Peg|Pegs]) :-
    member(Colour, Colours),
    Colour > Lower,
    Peg = Colour,
    any_code(Pegs, Colours).
