% Slitherlink: join dots into a single loop, so that each clue counts the sides of its square that
% the loop uses. The cells are the edges. That the loop is single is not a local matter, and takes
% one costly constraint, in which Prolog's own variables keep track of what is connected.
%
%   orrery programs/puzzles/slitherlink.pl -g main -- programs/puzzles/samples/slitherlink.txt
%
% A file has one character for each square: a clue from 0 to 4, or `.` or an empty cell for none.

:- module(slitherlink, [main/0]).

:- use_module(toolkit).

%! main: Solves the files named on the command line.
main :-
    puzzle_main(slitherlink).

parse(Lines, Clues) :-
    maplist(line_characters, Lines, AllSpelled),
    grid_of_any_size(AllSpelled, Spelled),
    maplist(parse_row, Spelled, Clues),
    rectangle(Spelled, _).

parse_row(line(Number, Chars), Clues) :-
    maplist(parse_clue(Number), Chars, Clues).

parse_clue(Line, Char, Clue) :-
    (   ( Char == '.' ; Char == '' )
    ->  Clue = none
    ;   natural(Char, Clue),
        Clue =< 4
    ->  true
    ;   malformed(Line, 'expected a clue from 0 to 4 or ".", found "~w"', [Char])
    ).

% Level and Upright are grids of edges, each 1 if the loop uses it. In both, the edge at Row and
% Column starts from the dot at Row and Column, and leads right or down.
model(Clues, edges(Level, Upright), Cells, Constraints) :-
    grid_size(Clues, Height, Width),
    DotRows is Height + 1,
    DotColumns is Width + 1,
    grid(DotRows, Width, Level),
    grid(Height, DotColumns, Upright),
    Edges = edges(Level, Upright),
    findall(Row-Column, ( between(1, DotRows, Row), between(1, DotColumns, Column) ), Dots),
    findall(Row-Column-Clue, ( cell_at(Clues, Row, Column, Clue), Clue \== none ), Squares),
    phrase(foldl(links(Edges, DotColumns), Dots), Links),
    pairs_keys_values(Links, Ends, Variables),
    binary_cells(Variables, Cells),
    DotCount is DotRows * DotColumns,
    phrase(( foldl(square(Edges), Squares),
             foldl(dot(Edges), Dots),
             [costly(constraint(single_loop(DotCount, Ends), Variables))]
           ),
           Constraints).

% The edges that start from a dot, each with the numbers of the dots at its ends.
links(edges(Level, Upright), DotColumns, Row-Column) -->
    { From is (Row - 1) * DotColumns + Column },
    link(Level, Row, Column, From, 1),
    link(Upright, Row, Column, From, DotColumns).

link(Grid, Row, Column, From, Step) -->
    (   { cell_at(Grid, Row, Column, Edge) }
    ->  { To is From + Step },
        [(From-To)-Edge]
    ;   []
    ).

edge(Grid, Row0, Column0, Edge) :-
    Row is Row0,
    Column is Column0,
    (   cell_at(Grid, Row, Column, Found)
    ->  Edge = Found
    ;   Edge = 0
    ).

square(edges(Level, Upright), Row-Column-Clue) -->
    { edge(Level, Row, Column, Top),
      edge(Level, Row + 1, Column, Bottom),
      edge(Upright, Row, Column, Left),
      edge(Upright, Row, Column + 1, Right)
    },
    [constraint(exactly(Clue), [Top, Bottom, Left, Right])].

dot(Edges, Row-Column) -->
    { at_dot(Edges, Row, Column, Around),
      findall(Shape, junction(Shape, _), Shapes)
    },
    [constraint(one_of(Shapes), Around)].

at_dot(edges(Level, Upright), Row, Column, [Left, Right, Up, Down]) :-
    edge(Level, Row, Column - 1, Left),
    edge(Level, Row, Column, Right),
    edge(Upright, Row - 1, Column, Up),
    edge(Upright, Row, Column, Down).

junction([0, 0, 0, 0], '·').
junction([1, 1, 0, 0], '─').
junction([0, 0, 1, 1], '│').
junction([0, 1, 0, 1], '┌').
junction([1, 0, 0, 1], '┐').
junction([0, 1, 1, 0], '└').
junction([1, 0, 1, 0], '┘').

% Each dot is a variable, and an edge in use unifies its two ends. An edge whose ends are the same
% already closes a loop, which is allowed only if nothing lies outside that loop.
single_loop(DotCount, Ends, Domains0, Domains) :-
    functor(Dots, dots, DotCount),
    join(Ends, Domains0, Dots, Used, open, State),
    term_variables(Used, Paths),
    (   State == closed
    ->  Paths = [_],
        maplist(no_more, Domains0, Domains)
    ;   memberchk(0b11, Domains0),
        (   Paths = [_, _|_]
        ->  maplist(not_closing(Dots), Ends, Domains0, Domains)
        ;   Domains = Domains0
        )
    ).

join([], [], _, [], State, State).
join([From-To|Ends], [Domain|Domains], Dots, Used, State0, State) :-
    (   Domain =:= 0b10
    ->  arg(From, Dots, Start),
        arg(To, Dots, End),
        (   Start == End
        ->  State1 = closed
        ;   Start = End,
            State1 = State0
        ),
        Used = [Start|Others],
        join(Ends, Domains, Dots, Others, State1, State)
    ;   join(Ends, Domains, Dots, Used, State0, State)
    ).

no_more(Domain0, Domain) :-
    (   Domain0 =:= 0b11
    ->  Domain = 0b01
    ;   Domain = Domain0
    ).

not_closing(Dots, From-To, Domain0, Domain) :-
    arg(From, Dots, Start),
    arg(To, Dots, End),
    (   Start == End
    ->  no_more(Domain0, Domain)
    ;   Domain = Domain0
    ).

draw(Clues, Edges) :-
    Edges = edges(Level, Upright),
    forall(nth1(Row, Level, Across),
           ( draw_dots(Edges, Row, Across),
             forall(( nth1(Row, Clues, RowClues), nth1(Row, Upright, Sides) ),
                    draw_squares(Sides, RowClues))
           )).

draw_dots(Edges, Row, Across) :-
    draw_dot(Edges, Row, 0),
    forall(nth1(Column, Across, Edge),
           ( draw_edge(Edge, '───', '   '),
             draw_dot(Edges, Row, Column)
           )),
    nl.

draw_dot(Edges, Row, Passed) :-
    at_dot(Edges, Row, Passed + 1, Around),
    (   junction(Shape, Mark),
        Shape == Around
    ->  write(Mark)
    ;   write('·')
    ).

draw_squares([First|Sides], Clues) :-
    draw_edge(First, '│', ' '),
    maplist(draw_square, Clues, Sides),
    nl.

draw_square(Clue, Side) :-
    (   Clue == none
    ->  write('   ')
    ;   format(' ~d ', [Clue])
    ),
    draw_edge(Side, '│', ' ').

draw_edge(Edge, Used, Unused) :-
    (   Edge == 1
    ->  write(Used)
    ;   write(Unused)
    ).
