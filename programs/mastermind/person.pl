% Master Mind against a person, in either role.

:- module(mastermind_person, [you_guess/1, you_guess/2, you_answer/1]).

:- use_module('../support/text').
:- use_module(rules).
:- use_module(picture).
:- use_module(strategies).

%! you_guess(+Game): You guess a secret that the computer draws at random.
you_guess(Game) :-
    must_be_game(Game),
    Game = game(Pegs, Colours),
    length(Secret, Pegs),
    maplist(random_between(1, Colours), Secret),
    you_guess(Game, Secret).

%! you_guess(+Game, +Secret): You guess Secret.
you_guess(Game, Secret) :-
    Game = game(Pegs, Colours),
    format('I have hidden ~d pegs, with colours from 1 to ~d.~n', [Pegs, Colours]),
    (   your_turns(Game, Secret, [], Turns)
    ->  length(Turns, Count),
        format('You found it with guess ~d.~n', [Count])
    ;   code_text(Secret, Text),
        format('~nThe secret was ~w.~n', [Text])
    ).

your_turns(Game, Secret, Turns0, Turns) :-
    ask_code('Your guess?', Game, Guess),
    score(Secret, Guess, Answer),
    append(Turns0, [Guess-Answer], Turns1),
    print_turns(Game, Turns1),
    (   winning(Game, Answer)
    ->  Turns = Turns1
    ;   your_turns(Game, Secret, Turns1, Turns)
    ).

%! you_answer(+Game): You keep a secret and score the computer's guesses.
you_answer(Game) :-
    must_be_game(Game),
    Game = game(Pegs, Colours),
    format('Think of ~d pegs, with colours from 1 to ~d.~n', [Pegs, Colours]),
    quick_strategy(Game, Strategy),
    (   break_code(Strategy, Game, ask_answer(Game), End)
    ->  conclude(End, Game)
    ;   format('~nGoodbye.~n', [])
    ).

quick_strategy(Game, Strategy) :-
    code_count(Game, Count),
    (   Count =< 2500
    ->  Strategy = knuth
    ;   Strategy = peg_by_peg
    ).

% Knuth's rule may guess a code that it has ruled out, so even a win can contradict the board.
conclude(won(Board), Game) :-
    Board = [Guess-_|_],
    (   consistent(Board, Guess)
    ->  reverse(Board, Turns),
        print_turns(Game, Turns),
        length(Turns, Count),
        format('I found it with guess ~d.~n', [Count])
    ;   conclude(contradiction(Board), Game)
    ).
conclude(contradiction(Board), Game) :-
    reverse(Board, Turns),
    print_turns(Game, Turns),
    format('These answers contradict each other: no code fits them all.~n', []),
    (   ask_code('What was your secret?', Game, Secret)
    ->  forall(nth1(Number, Turns, Turn), correct(Secret, Number, Turn))
    ;   nl
    ).

correct(Secret, Number, Guess-Given) :-
    score(Secret, Guess, answer(Black, White)),
    (   Given == answer(Black, White)
    ->  true
    ;   format('Guess ~d deserved ~d black and ~d white.~n', [Number, Black, White])
    ).

ask_code(Prompt, Game, Code) :-
    Game = game(Pegs, Colours),
    format(atom(Hint), '~d numbers from 1 to ~d', [Pegs, Colours]),
    ask(question(Prompt, Hint), typed_code(Game), Code).

typed_code(Game, Words, Code) :-
    typed_numbers(Words, Code),
    code(Game, Code).

ask_answer(game(Pegs, _), Guess, Answer) :-
    code_text(Guess, Text),
    format(atom(Prompt), 'I guess ~w. How many black, and how many white?', [Text]),
    format(atom(Hint), 'two numbers that add up to ~d or less', [Pegs]),
    ask(question(Prompt, Hint), typed_answer(Pegs), Answer).

typed_answer(Pegs, Words, answer(Black, White)) :-
    typed_numbers(Words, [Black, White]),
    Black + White =< Pegs.

% 1 1 2 2, or just 1122.
typed_numbers(Words, Numbers) :-
    maplist(natural, Words, Numbers).
typed_numbers([Word], Numbers) :-
    atom_chars(Word, Digits),
    maplist(natural, Digits, Numbers).
