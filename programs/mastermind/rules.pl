% The rules of Master Mind, for any number of pegs and colours.
%
%   Game     game(Pegs, Colours)
%   Code     a list of Pegs integers from 1 to Colours
%   Answer   answer(Black, White): pegs right in place and colour, and in colour only
%   Board    a list of Guess-Answer, the latest first
%
% Codes are ordered as in a dictionary.

:- module(mastermind_rules,
          [ must_be_game/1, code/2, codes/2, code_count/2, colours/2, nth_code/3, next_code/3,
            score/3, consistent/2, winning/2, remove_peg/3
          ]).

%! must_be_game(@Game): Raises an error unless Game has at least one peg and one colour.
must_be_game(Game) :-
    (   Game = game(Pegs, Colours)
    ->  must_be(positive_integer, Pegs),
        must_be(positive_integer, Colours)
    ;   type_error(game, Game)
    ).

%! code(+Game, ?Code): Code is a code of Game; codes come in order.
code(game(Pegs, Colours), Code) :-
    length(Code, Pegs),
    maplist(between(1, Colours), Code).

%! codes(+Game, -Codes): Codes is the whole search space, in order.
codes(Game, Codes) :-
    findall(Code, code(Game, Code), Codes).

%! code_count(+Game, -Count): Game has Count codes.
code_count(game(Pegs, Colours), Count) :-
    Count is Colours ^ Pegs.

%! colours(+Game, -Colours): Colours lists the colours of Game.
colours(game(_, Count), Colours) :-
    numlist(1, Count, Colours).

%! nth_code(+Game, +Index, -Code): Code has Index codes before it.
nth_code(game(Pegs, Colours), Index, Code) :-
    digits(Pegs, Colours, Index, [], Code).

digits(Pegs, Colours, Index, Code0, Code) :-
    (   Pegs =:= 0
    ->  Code = Code0
    ;   Peg is Index mod Colours + 1,
        Higher is Index // Colours,
        Left is Pegs - 1,
        digits(Left, Colours, Higher, [Peg|Code0], Code)
    ).

%! next_code(+Game, +Code, -Next): Next follows Code; fails for the last code.
next_code(game(_, Colours), Code, Next) :-
    add_one(Code, Colours, Next, 0).

add_one([], _, [], 1).
add_one([Peg|Pegs], Colours, [Next|Rest], Carry) :-
    add_one(Pegs, Colours, Rest, Incoming),
    Sum is Peg + Incoming,
    (   Sum > Colours
    ->  Next = 1, Carry = 1
    ;   Next = Sum, Carry = 0
    ).

%! score(+Secret, +Guess, ?Answer): Answer is what the keeper of Secret says to Guess.
score(Secret, Guess, answer(Black, White)) :-
    in_place(Secret, Guess, 0, Black),
    in_common(Secret, Guess, 0, Common),
    White is Common - Black.

in_place([], [], Count, Count).
in_place([Peg|Pegs], [Tried|Guess], Count0, Count) :-
    (   Peg =:= Tried
    ->  Count1 is Count0 + 1
    ;   Count1 = Count0
    ),
    in_place(Pegs, Guess, Count1, Count).

in_common([], _, Count, Count).
in_common([Peg|Pegs], Guess, Count0, Count) :-
    (   remove_peg(Guess, Peg, Rest)
    ->  Count1 is Count0 + 1,
        in_common(Pegs, Rest, Count1, Count)
    ;   in_common(Pegs, Guess, Count0, Count)
    ).

%! remove_peg(+Pegs, +Colour, -Rest): Rest is Pegs less its first peg of Colour.
remove_peg([Peg|Pegs], Colour, Rest) :-
    (   Peg =:= Colour
    ->  Rest = Pegs
    ;   Rest = [Peg|Others],
        remove_peg(Pegs, Colour, Others)
    ).

%! consistent(+Board, +Code): Code could be the secret, for all that Board says.
consistent([], _).
consistent([Guess-Answer|Board], Code) :-
    score(Code, Guess, Answer),
    consistent(Board, Code).

%! winning(+Game, ?Answer): Answer ends the game.
winning(game(Pegs, _), answer(Pegs, 0)).
