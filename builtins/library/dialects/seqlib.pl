% The support file that the 1987 Master Mind listings load with `:- compile(seqlib)`.
%
% A code is a list of five colours from 1 to 8, an answer is [Black, White, Empty], and a board
% is a list of [Guess, Answer]. The listing supplies the secret as code/1.
%
% This is not a module: it shares `user` with the listing, so every helper has a prefix.

:- require([code/1]).

%! next_solution(+Code, -Next, +Limit): Next follows Code, first peg fastest, last peg up to Limit.
next_solution([Peg|Pegs], [Next|Rest], Limit) :-
    (   Pegs == []
    ->  Peg < Limit,
        Next is Peg + 1,
        Rest = []
    ;   Peg < 8
    ->  Next is Peg + 1,
        Rest = Pegs
    ;   Next = 1,
        next_solution(Pegs, Rest, Limit)
    ).

%! answer(+Guess, -Answer): Scores Guess against the program's code/1 and prints both.
answer(Guess, Answer) :-
    (   ground(Guess)
    ->  true
    ;   throw(error(instantiation_error, answer/2))
    ),
    code(Code),
    seqlib_blacks(Code, Guess, 0, Black),
    seqlib_shared(Code, Guess, 0, Shared),
    length(Code, Pegs),
    White is Shared - Black,
    Empty is Pegs - Shared,
    Answer = [Black, White, Empty],
    write([Guess, Answer]),
    nl.

%! compatible(+Code, +Board): Were Code the secret, every guess on Board would have had its answer.
compatible(Code, Board) :-
    seqlib_explains(Board, Code).

% The black pegs are cheap to count and refute most codes, so they go first.
seqlib_explains([], _).
seqlib_explains([[Guess, [Black, White, _]]|Board], Code) :-
    seqlib_blacks(Code, Guess, 0, Black),
    Shared is Black + White,
    seqlib_shared(Code, Guess, 0, Shared),
    seqlib_explains(Board, Code).

seqlib_blacks([], [], Count, Count).
seqlib_blacks([Peg|Pegs], [Tried|Guess], Count0, Count) :-
    (   Peg == Tried
    ->  Count1 is Count0 + 1,
        seqlib_blacks(Pegs, Guess, Count1, Count)
    ;   seqlib_blacks(Pegs, Guess, Count0, Count)
    ).

seqlib_shared([], _, Count, Count).
seqlib_shared([Peg|Pegs], Guess, Count0, Count) :-
    (   seqlib_remove(Guess, Peg, Rest)
    ->  Count1 is Count0 + 1,
        seqlib_shared(Pegs, Rest, Count1, Count)
    ;   seqlib_shared(Pegs, Guess, Count0, Count)
    ).

seqlib_remove([Tried|Guess], Peg, Rest) :-
    (   Tried == Peg
    ->  Rest = Guess
    ;   Rest = [Tried|Rest1],
        seqlib_remove(Guess, Peg, Rest1)
    ).

%! pick(?Element, ?List, ?Rest): Rest is List less one occurrence of Element.
pick(Element, [Element|Rest], Rest).
pick(Element, [Other|List], [Other|Rest]) :-
    pick(Element, List, Rest).

%! len(?List, ?Length): List has Length elements.
len(List, Length) :-
    length(List, Length).
