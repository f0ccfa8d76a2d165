% The rules of the five puzzles, as tests on a finished grid. They share no code with the solvers.

:- module(test_checkers, [obeys_rules/3]).

%! obeys_rules(+Kind, +Puzzle, +Solution): Solution is complete, and solves Puzzle.
obeys_rules(Kind, Puzzle, Solution) :-
    ground(Solution),
    once(rules(Kind, Puzzle, Solution)).

at(Grid, Row-Column, Value) :-
    nth1(Row, Grid, Values),
    nth1(Column, Values, Value).

column(Grid, Column, Values) :-
    findall(Value, at(Grid, _-Column, Value), Values).

rules(sudoku, Givens, Grid) :-
    forall(( at(Givens, Place, Digit), Digit \== blank ), at(Grid, Place, Digit)),
    forall(( member(Unit, [row, column, box]), between(1, 9, Index) ),
           ( findall(Digit, ( at(Grid, Place, Digit), unit(Unit, Place, Index) ), Digits),
             msort(Digits, [1, 2, 3, 4, 5, 6, 7, 8, 9])
           )).
rules(kakuro, Squares, Grid) :-
    forall(( at(Squares, Place, black(_, Down, Across)),
             member(Sum-Step, [Down-(1-0), Across-(0-1)]),
             Sum \== none
           ),
           ( run(Squares, Grid, Place, Step, Digits),
             sum_list(Digits, Sum),
             sort(Digits, Different),
             msort(Digits, Different)
           )).
rules(nonogram, clues(RowClues, ColumnClues), Grid) :-
    maplist(blocks, Grid, RowClues),
    forall(nth1(Index, ColumnClues, Clue), ( column(Grid, Index, Line), blocks(Line, Clue) )).
rules(battleships, sea(Fleet, Marks, RowCounts, ColumnCounts), Grid) :-
    maplist(sum_list, Grid, RowCounts),
    forall(nth1(Index, ColumnCounts, Count), ( column(Grid, Index, Line), sum_list(Line, Count) )),
    findall(Place, at(Grid, Place, 1), Places),
    groups(Places, touching, Ships),
    maplist(straight, Ships),
    maplist(length, Ships, Lengths),
    msort(Lengths, Sorted),
    msort(Fleet, Sorted),
    forall(( at(Marks, Place, Mark), Mark \== '.' ), shows(Ships, Place, Mark)).
rules(slitherlink, Clues, edges(Level, Upright)) :-
    findall([R-C, R-D], ( at(Level, R-C, 1), D is C + 1 ), Across),
    findall([R-C, S-C], ( at(Upright, R-C, 1), S is R + 1 ), Down),
    append(Across, Down, Edges),
    groups(Edges, meeting, [_]),
    append(Edges, Dots),
    forall(member(Dot, Dots), aggregate_all(count, member(Dot, Dots), 2)),
    forall(( at(Clues, Square, Clue), Clue \== none ),
           aggregate_all(count, ( member(Edge, Edges), maplist(corner(Square), Edge) ), Clue)).

unit(row, Row-_, Row).
unit(column, _-Column, Column).
unit(box, Row-Column, Box) :-
    Box =:= (Row - 1) // 3 * 3 + (Column - 1) // 3 + 1.

run(Squares, Grid, Row0-Column0, Down-Right, Digits) :-
    Row is Row0 + Down,
    Column is Column0 + Right,
    (   at(Squares, Row-Column, white(_))
    ->  at(Grid, Row-Column, Digit),
        between(1, 9, Digit),
        Digits = [Digit|Rest],
        run(Squares, Grid, Row-Column, Down-Right, Rest)
    ;   Digits = []
    ).

blocks(Line, Lengths) :-
    clumped(Line, Clumps),
    findall(Length, member(1-Length, Clumps), Lengths).

% Groups are the classes of Items that Related connects, each sorted.
groups([], _, []).
groups([Item|Items], Related, [Group|Groups]) :-
    grow([Item], Items, Related, Group, Rest),
    groups(Rest, Related, Groups).

grow(Group0, Items, Related, Group, Rest) :-
    (   member(Member, Group0),
        select(Item, Items, Others),
        call(Related, Member, Item)
    ->  grow([Item|Group0], Others, Related, Group, Rest)
    ;   msort(Group0, Group),
        Rest = Items
    ).

touching(Row1-Column1, Row2-Column2) :-
    abs(Row1 - Row2) =< 1,
    abs(Column1 - Column2) =< 1.

straight(Ship) :-
    ( level(Ship) ; upright(Ship) ).

level([Row-_|Places]) :-
    forall(member(Other-_, Places), Other =:= Row).

upright([_-Column|Places]) :-
    forall(member(_-Other, Places), Other =:= Column).

shows(Ships, Place, Mark) :-
    (   member(Ship, Ships),
        append(Before, [Place|After], Ship)
    ->  part(Mark, Before, After, Ship)
    ;   Mark == '~'
    ).

part(o, [], [], _).
part('#', [_|_], [_|_], _).
part(<, [], [_|_], Ship) :- level(Ship).
part(>, [_|_], [], Ship) :- level(Ship).
part(^, [], [_|_], Ship) :- upright(Ship).
part(v, [_|_], [], Ship) :- upright(Ship).

meeting(Edge1, Edge2) :-
    member(Dot, Edge1),
    memberchk(Dot, Edge2).

corner(Row-Column, DotRow-DotColumn) :-
    Row =< DotRow, DotRow =< Row + 1,
    Column =< DotColumn, DotColumn =< Column + 1.
