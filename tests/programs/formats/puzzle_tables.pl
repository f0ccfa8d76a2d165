% Puzzles that were typed into a spreadsheet.

:- use_module('../../../programs/puzzles/puzzles', [sample/2]).
:- use_module('../../../programs/puzzles/solver').

typed(Kind, Lines, Puzzle) :-
    atomic_list_concat(Lines, '\n', Text),
    setup_call_cleanup(open('puzzle.csv', write, Stream), write(Stream, Text), close(Stream)),
    read_puzzle(Kind, 'puzzle.csv', Puzzle).

sudoku_rows([',7,,,6,,,,', ',1,,,,9,5,8,', ',,5,,,,6,,', '5,4,,,,8,1,,', ',,,,,,,9,', '7,9,,,,3,,,',
             ',5,,,,,,,', '9,,,7,3,,2,,', ',,4,8,,,,6,']).

is_the_sample(Lines) :- typed(sudoku, Lines, Puzzle), sample(sudoku, Sample), Puzzle =@= Sample.

replaced(Old, New, Text, Changed) :-
    atomic_list_concat(Parts, Old, Text),
    atomic_list_concat(Parts, New, Changed).

succeeds(( sudoku_rows(Rows),
           forall(member(Separator, [',', ;, '\t']),
                  ( maplist(replaced(',', Separator), Rows, Lines), is_the_sample(Lines) )) )).
succeeds(( sudoku_rows(Rows), atomic_list_concat(Rows, ',', Line), is_the_sample([Line]) )).
succeeds(( sudoku_rows([A, B, C|Rows]),
           is_the_sample(['"% Hard, too",,,', ',,,,,,,,', A, B, C, '---,,,,,,,,'|Rows]) )).
% A row with no clue is a row, and one after the ninth is not.
succeeds(( sudoku_rows([A, _|Rows]), append([A, ',,,,,,,,'|Rows], [',,,,,,,,'], Lines),
           typed(sudoku, Lines, [_, Second|_]), length(Second, 9), \+ include(integer, Second, [_|_]) )).
raises(( sudoku_rows([A, _|Rows]), typed(sudoku, [A, ',,,,,,,,', ',,,,,,,,'|Rows], _) ),
       malformed_puzzle(10, 'expected 9 rows, found 10')).
raises(typed(sudoku, [',,', ',,'], _), malformed_puzzle(1, 'the file holds no puzzle')).
raises(typed(sudoku, ['1,2', '1,"2'], _), malformed_puzzle(2, _)).

answers(P, typed(slitherlink, ['1,,2', ',3,1'], P), [[[1, none, 2], [none, 3, 1]]]).
answers(P, typed(slitherlink, ['3;;3', ';;', '2;;'], P),
        [[[3, none, 3], [none, none, none], [2, none, none]]]).
answers(P, typed(slitherlink, [',,,', ',1,.,', ',,,', ',2,3,'], P), [[[1, none], [2, 3]]]).
answers(P, typed(slitherlink, ['\xFEFF\% title\r', '\r', '1\t.\r', '2,3 % note\r'], P),
        [[[1, none], [2, 3]]]).
answers(P, typed(slitherlink, ['"1","."'], P), [[[1, none]]]).
answers(P, typed(slitherlink, ['1\t\t2', '3\t0'], P), [[[1, 2], [3, 0]]]).
answers(P, typed(slitherlink, ['3E+00,,0.0'], P), [[[3, none, 0]]]).
answers(P, typed(slitherlink, ['3.0,1.'], P), [[[3, none, 0, 1, none]]]).
raises(typed(slitherlink, ['1,,2', ',3,1', ',,'], _), malformed_puzzle(3, _)).
raises(typed(slitherlink, ['1,,', ',3,'], _), malformed_puzzle(1, _)).

succeeds(( typed(kakuro, ['#,1\\,2\\,', '\\3,,,', ',,,'], Puzzle),
           typed(kakuro, ['# 1\\ 2\\', '\\3 . .'], Puzzle) )).
answers(P, typed(nonogram, ['rows,', '1,1', ',', 'columns,', '1,', '0,', ',1'], P),
        [clues([[1, 1]], [[1], [], [1]])]).
succeeds(( typed(battleships, ['fleet,1,1,1,1', ',,o,2,', ',,,0,', '1,0,1,,'], Puzzle),
           typed(battleships, ['fleet 1 1 1 1', '..o 2', '... 0', '1 0 1'], Puzzle) )).
raises(typed(battleships, ['fleet,1,,', 'o,,~,1', '1,0,,0'], _),
       malformed_puzzle(3, 'expected a number, found an empty cell')).
