:- use_module('../../../programs/constraints/sudoku').
:- use_module('../../../programs/support/grid', [chunks/3]).
:- use_module('../support/checkers').

rows(Atom, Rows) :-
    atom_chars(Atom, Chars),
    maplist(square, Chars, Squares),
    chunks(Squares, 9, Rows).

square(Char, Square) :-
    ( atom_number(Char, Digit) -> Square = Digit ; Square = blank ).

succeeds(forall(puzzle(_, Puzzle),
                ( findall(Solution, sudoku(Puzzle, Solution), [Only]),
                  rows(Puzzle, Givens),
                  rows(Only, Rows),
                  obeys_rules(sudoku, Givens, Rows) ))).
succeeds(( format(atom(Blank), '~`0t~81|', []), findall(S, limit(2, sudoku(Blank, S)), [_, _]) )).
fails(( format(atom(Clash), '11~`0t~81|', []), sudoku(Clash, _) )).
raises(sudoku('123', _), domain_error(_, '123')).
raises(( format(atom(Letter), 'x~`0t~81|', []), sudoku(Letter, _) ), domain_error(_, _)).
