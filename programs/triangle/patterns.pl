% A jump as a relation between two boards: 36 facts, and unification does the rest.
%
%   jump(board(peg,  peg,  C, hole, E, F, G, H, I, J, K, L, M, N, O),
%        board(hole, hole, C, peg,  E, F, G, H, I, J, K, L, M, N, O)).
%
% The facts are derived from the geometry as the file loads, so none can be mistyped. Being pure,
% the relation also runs backwards, and on boards that are not yet known.

:- module(triangle_patterns, [jump/2, jumps/3]).

:- use_module(board).

term_expansion(jump_patterns, Facts) :-
    findall(jump(Before, After), pattern(Before, After), Facts).

pattern(Before, After) :-
    in_line(From, Over, To),
    findall(Hole, hole(Hole), Holes),
    maplist(change(From, Over, To), Holes, Old, New),
    Before =.. [board|Old],
    After =.. [board|New].

change(From, Over, To, Hole, Old, New) :-
    (   ( Hole =:= From ; Hole =:= Over )
    ->  Old = peg, New = hole
    ;   Hole =:= To
    ->  Old = hole, New = peg
    ;   Old = New
    ).

:- parallel jump/2.

%! jump(?Before, ?After): One jump turns the board Before into After.
jump_patterns.

%! jumps(+Count, ?Before, ?After): Count jumps turn Before into After; once for each way.
jumps(Count, Before, After) :-
    (   Count =:= 0
    ->  After = Before
    ;   Left is Count - 1,
        jump(Before, Next),
        jumps(Left, Next, After)
    ).
