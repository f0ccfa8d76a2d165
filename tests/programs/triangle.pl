:- use_module('../../programs/triangle/triangle').
:- use_module('../../programs/triangle/board').
:- use_module('../../programs/triangle/patterns').
:- use_module('../../programs/triangle/tables').
:- use_module('support/typing').

pegs(Board, Count) :-
    Board =.. [board|Cells],
    aggregate_all(count, member(peg, Cells), Count).

same_jumps(Board) :-
    Board =.. [board|Cells],
    findall(After, ( jump(Board, Next), Next =.. [board|After] ), Afters),
    findall(After, table_jump(Cells, After), Afters).

answers(Count, ( between(0, 3, Length), jump_chains(Length, Count) ), [1, 36, 882, 14712]).
answers(Count, games(2, Count), [14880]).
answers(Count, ( hole(Hole), games(vector, Hole, Count) ),
        [29760, 14880, 14880, 85258, 1550, 85258, 14880, 1550, 1550, 14880,
         29760, 14880, 85258, 14880, 29760]).
succeeds(forall(representation(Representation), games(Representation, 5, 1550))).

succeeds(( once(solution(4, Boards)),
           maplist(pegs, Boards, [14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]),
           forall(member(Board, Boards), same_jumps(Board)) )).
answers(Count, ( first_board(1, Board), aggregate_all(count, jump(Board, _), Count) ), [2]).

prints(( first_board(1, A), first_board(5, B), print_boards([A, B]) ),
       '    ·           ●\n   ● ●         ● ●\n  ● ● ●       ● · ●\n\
 ● ● ● ●     ● ● ● ●\n● ● ● ● ●   ● ● ● ● ●\n').
succeeds(( transcript([], main, Text), says(Text, ['● ● ● ● ●', '29,760']) )).

raises(games(16, _), domain_error(_, 16)).
raises(games(_, _), instantiation_error).
raises(games(abacus, 1, _), domain_error(representation, abacus)).
