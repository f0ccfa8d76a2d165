% A board as the players see it: a guess on each row, then its black and white pegs.

:- module(mastermind_picture, [print_turns/2, code_text/2]).

%! print_turns(+Game, +Turns): Draws Turns, a list of Guess-Answer with the earliest first.
print_turns(game(Pegs, Colours), Turns) :-
    digit_count(Colours, Digits),
    GuessWidth is Pegs * (Digits + 1) + 1,
    AnswerWidth is Pegs * 2 + 1,
    format('    ┌~*c┬~*c┐~n', [GuessWidth, 0'─, AnswerWidth, 0'─]),
    forall(nth1(Number, Turns, Turn), print_turn(Number, Digits, Turn)),
    format('    └~*c┴~*c┘~n', [GuessWidth, 0'─, AnswerWidth, 0'─]).

print_turn(Number, Digits, Guess-answer(Black, White)) :-
    format(atom(Label), '~t~d~3|', [Number]),
    format('~w │', [Label]),
    forall(member(Peg, Guess), print_peg(Digits, Peg)),
    write(' │'),
    length(Guess, Pegs),
    Empty is Pegs - Black - White,
    forall(( member(Count-Mark, [Black-'●', White-'○', Empty-'·']), between(1, Count, _) ),
           format(' ~w', [Mark])),
    write(' │'),
    nl.

print_peg(Digits, Peg) :-
    digit_count(Peg, Length),
    Padding is Digits + 1 - Length,
    tab(Padding),
    write(Peg).

digit_count(Number, Count) :-
    number_codes(Number, Digits),
    length(Digits, Count).

%! code_text(+Code, -Text): Text is the pegs of Code with spaces between them.
code_text(Code, Text) :-
    atomic_list_concat(Code, ' ', Text).
