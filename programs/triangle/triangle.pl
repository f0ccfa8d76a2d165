% The triangle puzzle, and how much the choice of representation matters.
%
% Fourteen pegs stand in fifteen holes. A peg jumps over a neighbour into a hole, and the neighbour
% is taken away. Thirteen jumps leave one peg, and win.
%
%   orrery programs/triangle/triangle.pl -g main
%   orrery programs/triangle/triangle.pl -g 'games(1, Count), print(Count), nl'
%
% The representations are those of Richard O'Keefe's post "Triangle Puzzle" (1988).

:- module(triangle,
          [ main/0, solution/2, print_solution/1, jump_chains/2, games/2, games/3,
            representation/1
          ]).

:- use_module(board).
:- use_module(patterns).
:- use_module(products).
:- use_module(tables).

%! main: Draws a game that is won from the top hole, and counts the others.
main :-
    once(solution(1, Boards)),
    print_solution(Boards),
    games(1, Count),
    format('This is one of ~D ways to win with the top hole empty.~n', [Count]).

%! solution(+Hole, -Boards): Boards is a won game that starts with Hole empty.
solution(Hole, [First|Later]) :-
    first_board(Hole, First),
    length(Later, 13),
    played(Later, First).

played([], _).
played([Next|Later], Board) :-
    jump(Board, Next),
    played(Later, Next).

%! print_solution(+Boards): Draws the fourteen boards of a game, in two rows.
print_solution(Boards) :-
    length(Early, 7),
    append(Early, Late, Boards),
    forall(member(Row, [Early, Late]), ( print_boards(Row), nl )).

%! jump_chains(+Length, -Count): Count sequences of Length jumps are possible on some board.
jump_chains(Length, Count) :-
    must_be(nonneg, Length),
    aggregate_all(count, jumps(Length, _, _), Count).

%! games(+Hole, -Count): Count games that start with Hole empty end with one peg.
games(Hole, Count) :-
    games(patterns, Hole, Count).

%! representation(?Name): Name is a way to count games.
representation(tables).
representation(patterns).
representation(products(2)).
representation(products(3)).
representation(vector).

%! games(+Representation, +Hole, -Count): As games/2, by way of Representation.
games(Representation, Hole, Count) :-
    must_be(ground, Representation),
    (   representation(Representation)
    ->  first_board(Hole, Board),
        ways(Representation, 13, Board, Count)
    ;   domain_error(representation, Representation)
    ).

ways(tables, Jumps, Board, Ways) :-
    Board =.. [board|Cells],
    aggregate_all(count, table_jumps(Jumps, Cells), Ways).
ways(patterns, Jumps, Board, Ways) :-
    aggregate_all(count, jumps(Jumps, Board, _), Ways).
ways(products(Stride), Jumps, Board, Ways) :-
    product_ways(Stride, Jumps, Board, Ways).
ways(vector, Jumps, Board, Ways) :-
    vector_ways(Jumps, Board, Ways).

table_jumps(Count, Cells) :-
    (   Count =:= 0
    ->  true
    ;   Left is Count - 1,
        table_jump(Cells, Next),
        table_jumps(Left, Next)
    ).
