:- use_module('../../programs/puzzles/puzzles', [sample/2]).
:- use_module('../../programs/puzzles/solver').
:- use_module('../../programs/puzzles/sudoku', [sudoku/2]).
:- use_module('support/checkers').
:- use_module('support/typing').

saved(Lines, 'puzzle.txt') :-
    atomic_list_concat(Lines, '\n', Text),
    setup_call_cleanup(open('puzzle.txt', write, Stream), write(Stream, Text), close(Stream)).

typed(Kind, Lines, Puzzle) :-
    saved(Lines, File),
    read_puzzle(Kind, File, Puzzle).

reports(Kind, Lines, Options, Phrases) :-
    saved(Lines, File),
    transcript([], solve_file(Kind, File, Options), Text),
    says(Text, Phrases).

% All six schedules give the same Count solutions, and the checker accepts each.
agreed(Kind, Puzzle, Count) :-
    findall(Solution, puzzle_solution(Kind, Puzzle, [], Solution), Solutions),
    length(Solutions, Count),
    maplist(obeys_rules(Kind, Puzzle), Solutions),
    forall(propagation_schedule(Schedule),
           ( findall(Solution, puzzle_solution(Kind, Puzzle, [schedule(Schedule)], Solution), Same),
             Same =@= Solutions
           )).

solutions(Kind, Lines, Count) :-
    typed(Kind, Lines, Puzzle),
    agreed(Kind, Puzzle, Count).

% The solver finds just those grids that the checker accepts, of all the grids there are.
complete(Kind, Lines, Height, Width) :-
    typed(Kind, Lines, Puzzle),
    length(Grid, Height),
    aggregate_all(count, ( maplist(bits(Width), Grid), obeys_rules(Kind, Puzzle, Grid) ), Count),
    Count > 0,
    agreed(Kind, Puzzle, Count).

bits(Width, Row) :-
    length(Row, Width),
    maplist(between(0, 1), Row).

sparse('.7..6.....1...958...5...6..54...81.........9.79...3....5.......9..73.2....48...6.').

succeeds(( sample(sudoku, Puzzle), agreed(sudoku, Puzzle, 1) )).
succeeds(( sample(kakuro, Puzzle), agreed(kakuro, Puzzle, 1) )).
succeeds(( sample(nonogram, Puzzle), agreed(nonogram, Puzzle, 1) )).
succeeds(( sample(battleships, Puzzle), agreed(battleships, Puzzle, 1) )).
succeeds(( sample(slitherlink, Puzzle), agreed(slitherlink, Puzzle, 1) )).

% Every solution is found, once. A grid of 3 by 3 squares has 213 loops.
succeeds(solutions(slitherlink, ['...', '...', '...'], 213)).
succeeds(solutions(slitherlink, ['4'], 1)).
succeeds(solutions(slitherlink, ['0'], 0)).
succeeds(solutions(slitherlink, ['4.4'], 0)).
succeeds(solutions(nonogram, [rows, 1, 1, 1, 1, columns, 1, 1, 1, 1], 24)).
succeeds(solutions(nonogram, [rows, 0, columns, 0], 1)).
succeeds(solutions(nonogram, [rows, 2, 0, columns, 1, 0], 0)).
succeeds(solutions(kakuro, ['# 5\\ 5\\', '\\5 . .', '\\5 . .'], 4)).
succeeds(solutions(kakuro, ['# 2\\ 2\\', '\\4 . .'], 0)).
succeeds(complete(nonogram, [rows, '1 1', 1, 1, columns, 1, 1, 1, 1], 3, 4)).
succeeds(complete(battleships, ['fleet 2 1 1', '.... 2', '.... 0', '.... 2', '1 1 1 1'], 3, 4)).
succeeds(complete(battleships, ['fleet 3 1', '.#.. 3', '~... 0', '...o 1', '1 1 1 1'], 3, 4)).
succeeds(solutions(battleships, ['fleet 1 1', '.. 2', '1 1'], 0)).
succeeds(solutions(battleships, ['fleet 2 1', '... 2', '1 1 0'], 0)).

% Totals that disagree are noticed before any search.
succeeds(( typed(battleships, ['fleet 1', '... 1', '... 0', '... 1', '1 0 1'], Puzzle),
           puzzle_effort(battleships, Puzzle, [], effort(0, 0, 0)) )).
succeeds(( typed(nonogram, [rows, 1, 1, 1, columns, 1, 1], Puzzle),
           puzzle_effort(nonogram, Puzzle, [], effort(0, 0, 0)) )).

% The checkers do refuse.
fails(( sample(sudoku, Puzzle),
        puzzle_solution(sudoku, Puzzle, [], [[A, B, C|Row]|Rows]),
        obeys_rules(sudoku, Puzzle, [[C, B, A|Row]|Rows]) )).
fails(obeys_rules(kakuro, [[black(1, none, 4), white(1), white(1)]], [[0, 2, 2]])).
fails(obeys_rules(slitherlink, [[4, none, 4]], edges([[1,0,1], [1,0,1]], [[1,1,1,1]]))).

answers(Solution, ( sparse(Puzzle), sudoku(Puzzle, Solution) ),
        ['879561432612349587435287619543928176281476395796153824357612948968734251124895763']).
succeeds(( format(atom(Blank), '~`0t~81|', []), findall(S, limit(2, sudoku(Blank, S)), [_, _]) )).
fails(( format(atom(Clash), '11~`0t~81|', []), sudoku(Clash, _) )).
% In the lowest middle box, 1, 5 and 6 have two cells between them. That needs no search.
succeeds(( typed(sudoku, ['.....5...', '...6.1...', '.........', '...5.....', '...1.6...',
                          '.........', '5......61', '.........', '.........'], Puzzle),
           \+ puzzle_solution(sudoku, Puzzle, [search(false)], _) )).
raises(sudoku('123', _), domain_error(_, '123')).
raises(sudoku(_, _), instantiation_error).

% Reports and pictures

succeeds(reports(slitherlink, ['33'], [], ['┌───────┐\n│ 3   3 │\n└───────┘\n', 'only solution'])).
succeeds(reports(slitherlink, ['0'], [], ['no solution'])).
succeeds(reports(slitherlink, ['..'], [], ['several solutions'])).
succeeds(reports(battleships, ['fleet 3 1', '..... 4', '1 1 1 0 1'], [], ['< # > ~ o  4'])).
succeeds(reports(kakuro, ['# 1\\ 2\\', '\\3 . .'], [], ['│░░\\3░│  1  │  2  │'])).
succeeds(reports(nonogram, [rows, 2, 1, columns, 2, 1], [animate(1)],
                 ['At check 1:\n? ? ', 'At check 2:\n████', '██·  1\nThis is the only'])).
succeeds(( sparse(Line), reports(sudoku, [Line], [], ['│ 8 7 9 │ 5 6 1 │ 4 3 2 │']) )).

% Files as people save them

answers(P, typed(slitherlink, ['\xFEFF\% title\r', '\r', '1 .\r', '23 % a, b\r'], P),
        [[[1, none], [2, 3]]]).
answers(P, typed(nonogram, ['Rows:\r1\rCOLUMNS\r1'], P), [clues([[1]], [[1]])]).

raises(typed(sudoku, ['% nothing'], _), malformed_puzzle(1, _)).
raises(typed(sudoku, ['123456789', '', '12345678'], _), malformed_puzzle(3, _)).
raises(typed(sudoku, ['123456789', '1234x6789'], _), malformed_puzzle(2, _)).
raises(typed(sudoku, ['123456789', '123456789'], _),
       malformed_puzzle(2, 'expected 9 rows, found 2')).
raises(typed(sudoku, ['123'], _), malformed_puzzle(1, _)).
raises(( sparse(Line), typed(sudoku, [Line, Line], _) ), malformed_puzzle(2, _)).
raises(typed(sudoku, ['\e[1m'], _), malformed_puzzle(1, 'expected a digit or ".", found "\\x1b\\"')).
raises(typed(sudoku, ['---'], _), malformed_puzzle(1, _)).
raises(typed(kakuro, ['# 3\\', '\\3 x'], _), malformed_puzzle(2, _)).
raises(typed(kakuro, ['# 3\\', '# .'], _),
       malformed_puzzle(2, 'a white square here has no sum across')).
raises(typed(kakuro, ['# 3\\', '\\3 #'], _), malformed_puzzle(2, _)).
raises(typed(nonogram, ['1'], _), malformed_puzzle(1, _)).
raises(typed(nonogram, [rows, 1, 1], _), malformed_puzzle(3, _)).
raises(typed(nonogram, [rows, '1 1', columns, 1, 1], _), malformed_puzzle(2, _)).
raises(typed(nonogram, [rows, 1, columns, one], _), malformed_puzzle(4, _)).
raises(typed(battleships, ['.. 1', '1 0'], _), malformed_puzzle(1, _)).
raises(typed(battleships, ['fleet 1', '.x 1', '1 0'], _), malformed_puzzle(2, _)).
raises(typed(battleships, ['fleet 1', '. .', '1 0'], _), malformed_puzzle(2, _)).
raises(typed(battleships, ['fleet 1', '.. 1', '1 0 0'], _), malformed_puzzle(3, _)).
raises(typed(slitherlink, ['1', '5'], _), malformed_puzzle(2, _)).
raises(typed(slitherlink, ['1', '12', '12'], _), malformed_puzzle(1, _)).
