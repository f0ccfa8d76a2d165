% Read an answer as a recipe for a code.
%
% "Two black, one white" says: keep two pegs of that guess, move one of the others, and fill the
% remaining places with colours that would have scored nothing. The latest answer builds a code in
% every such way, and the earlier ones test it.

:- module(mastermind_constructive, [constructive/5, built_from/3]).

:- use_module('../rules').

:- parallel keep/5, move/5.

%! constructive(+Game, +Board, -Guess, +Memory0, -Memory): Guess is some consistent code.
constructive(Game, Board, Guess, Memory, Memory) :-
    (   Board = [Latest|Earlier]
    ->  any_solution(( built_from(Game, Latest, Guess), consistent(Earlier, Guess) ))
    ;   nth_code(Game, 0, Guess)
    ).

%! built_from(+Game, +Turn, -Code): Code fits Turn, a Guess-Answer; it may come more than once.
built_from(Game, Guess-answer(Black, White), Code) :-
    keep(Guess, Black, Code, Places, Loose),
    move(Places, White, Loose, Unused, Vacant),
    colours(Game, Colours),
    subtract(Colours, Unused, Harmless),
    fill(Vacant, Harmless).

% Count pegs stay. Every other place is Peg-Tried: the peg to choose, and the colour it cannot have.
keep([], 0, [], [], []).
keep([Tried|Guess], Count, [Tried|Code], Places, Loose) :-
    Count > 0,
    Left is Count - 1,
    keep(Guess, Left, Code, Places, Loose).
keep([Tried|Guess], Count, [Peg|Code], [Peg-Tried|Places], [Tried|Loose]) :-
    keep(Guess, Count, Code, Places, Loose).

% Count of the places take a loose peg.
move([], 0, Unused, Unused, []).
move([Peg-Tried|Places], Count, Loose, Unused, Vacant) :-
    Count > 0,
    Left is Count - 1,
    sort(Loose, Colours),
    other_colour(Colours, Tried, Peg),
    remove_peg(Loose, Peg, Rest),
    move(Places, Left, Rest, Unused, Vacant).
move([Place|Places], Count, Loose, Unused, [Place|Vacant]) :-
    move(Places, Count, Loose, Unused, Vacant).

fill([], _).
fill([Peg-Tried|Places], Colours) :-
    other_colour(Colours, Tried, Peg),
    fill(Places, Colours).

other_colour(Colours, Tried, Peg) :-
    member(Peg, Colours),
    Peg =\= Tried.
