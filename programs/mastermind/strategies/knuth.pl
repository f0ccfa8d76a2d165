% Knuth's rule: guess the code whose worst answer leaves the fewest codes possible.
%
% Any code may be the guess, even one known to be wrong. Ties go to a code that could be the
% secret, and then to the lowest. Every guess must be weighed and no weighing needs another, so
% this is the strategy that parallelism helps most.
%
%   ?- knuth_totals(game(4, 6), Total, Longest).
%   Total = 5801, Longest = 5.

:- module(mastermind_knuth, [knuth/5, knuth_totals/3, knuth_totals/4]).

:- use_module('../rules').
:- use_module(filtering).

:- parallel member/2.

%! knuth(+Game, +Board, -Guess, +Memory0, -Memory): Guess is the minimax choice.
knuth(Game, Board, Guess, Memory, possible(Codes)) :-
    possible_codes(Memory, Game, Board, Codes),
    maplist(packed(Game), Codes, Possible),
    packed_codes(Game, All),
    choice(any, All, Possible, packed(Guess, _, _)).

%! knuth_totals(+Game, -Total, -Longest): The guesses over all secrets, and in the longest game.
knuth_totals(Game, Total, Longest) :-
    knuth_totals(any, Game, Total, Longest).

%! knuth_totals(+Which, +Game, -Total, -Longest): The same, guessing `any` code or a `possible` one.
knuth_totals(Which, Game, Total, Longest) :-
    must_be(oneof([any, possible]), Which),
    must_be_game(Game),
    packed_codes(Game, All),
    findall(Turns, game_length(Which, All, All, 1, Turns), Lengths),
    sum_list(Lengths, Total),
    max_list(Lengths, Longest).

% One solution for each possible secret. Games that have had the same answers share their choices.
game_length(Which, All, Possible, Turn, Turns) :-
    choice(Which, All, Possible, Guess),
    map_list_to_pairs(answer_key(Guess), Possible, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Classes),
    member(_-Class, Classes),
    (   Class == [Guess]
    ->  Turns = Turn
    ;   Next is Turn + 1,
        game_length(Which, All, Class, Next, Turns)
    ).

choice(Which, All, Possible, Guess) :-
    worth_weighing(Which, All, Possible, Guesses),
    findall(Rank-Code, ( member(Code, Guesses), rank(Code, Possible, Rank) ), Ranked),
    keysort(Ranked, [_-Guess|_]).

% Of two possible codes, either tells them apart. At the start, colours and places are all alike.
worth_weighing(Which, All, Possible, Guesses) :-
    (   Possible \= [_, _, _|_]
    ->  Guesses = Possible
    ;   Possible == All
    ->  include(rises_by_steps, All, Guesses)
    ;   Which == possible
    ->  Guesses = Possible
    ;   Guesses = All
    ).

rises_by_steps(packed([1|Pegs], _, _)) :-
    foldl(step, Pegs, 1, _).

step(Peg, Previous, Peg) :-
    Peg >= Previous,
    Peg =< Previous + 1.

rank(Guess, Possible, rank(Largest, Tie)) :-
    answer_keys(Possible, Guess, Keys),
    msort(Keys, [Key|Sorted]),
    longest_run(Sorted, Key, 1, 1, Largest),
    (   memberchk(Guess, Possible)
    ->  Tie = 0
    ;   Tie = 1
    ).

answer_keys([], _, []).
answer_keys([Code|Codes], Guess, [Key|Keys]) :-
    answer_key(Guess, Code, Key),
    answer_keys(Codes, Guess, Keys).

longest_run([], _, Run, Longest0, Longest) :-
    Longest is max(Run, Longest0).
longest_run([Key|Keys], Previous, Run0, Longest0, Longest) :-
    (   Key =:= Previous
    ->  Run is Run0 + 1,
        longest_run(Keys, Key, Run, Longest0, Longest)
    ;   Longest1 is max(Run0, Longest0),
        longest_run(Keys, Key, 1, Longest1, Longest)
    ).

% Millions of pairs are scored, so a code carries two sets of bits, with a row for each colour.
% In Places the row marks where the colour stands, and in Counts it has one bit for each use.
% What two codes share of Places is the black pegs, and of Counts the black and white together.
answer_key(packed(_, Places1, Counts1), packed(_, Places2, Counts2), Key) :-
    Key is popcount(Places1 /\ Places2) << 16 + popcount(Counts1 /\ Counts2).

packed_codes(Game, All) :-
    codes(Game, Codes),
    maplist(packed(Game), Codes, All).

packed(game(Pegs, _), Code, packed(Code, Places, Counts)) :-
    foldl(pack_peg(Pegs), Code, bits(0, 0, 0), bits(_, Places, Counts)).

pack_peg(Pegs, Colour, bits(Place, Places0, Counts0), bits(Next, Places, Counts)) :-
    Row is 1 << ((Colour - 1) * Pegs),
    Next is Place + 1,
    Places is Places0 \/ (Row << Place),
    Counts is Counts0 \/ (Counts0 + Row).   % the carry stops at the row's first clear bit
