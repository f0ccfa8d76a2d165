% Kakuro: each run of white squares holds different digits that add up to its clue.
%
%   orrery programs/puzzles/kakuro.pl -g main -- programs/puzzles/samples/kakuro.txt
%
% A file has one word for each square: `.` is white, `#` is black, and `Down\Across` is a black
% square with the sums of the runs below it and to its right, either of which may be left out.
% An empty cell is white too.

:- module(kakuro, [main/0]).

:- use_module(toolkit).

%! main: Solves the files named on the command line.
main :-
    puzzle_main(kakuro).

% A square is white(Line) or black(Line, Down, Across), where a missing sum is `none`.
parse(AllLines, Squares) :-
    used_lanes(AllLines, Lines),
    rectangle(Lines, _),
    maplist(parse_row, Lines, Squares),
    runs(Squares, _, _).

parse_row(line(Number, Words), Squares) :-
    maplist(parse_square(Number), Words, Squares).

parse_square(Line, Word, Square) :-
    (   ( Word == '.' ; Word == '' )
    ->  Square = white(Line)
    ;   Word == '#'
    ->  Square = black(Line, none, none)
    ;   atomic_list_concat([Left, Right], '\\', Word),
        parse_sum(Left, Down),
        parse_sum(Right, Across)
    ->  Square = black(Line, Down, Across)
    ;   malformed(Line, 'expected ".", "#" or sums such as "16\\7", found "~w"', [Word])
    ).

parse_sum('', none).
parse_sum(Word, Sum) :-
    natural(Word, Sum).

% Rows has a variable for each square, and Runs is a list of Sum-Variables.
runs(Squares, Rows, Runs) :-
    maplist(pairs_keys_values, PairRows, Squares, Rows),
    columns(PairRows, PairColumns),
    phrase(( foldl(line_runs(across), PairRows), foldl(line_runs(down), PairColumns) ), Runs).

line_runs(_, []) --> [].
line_runs(Direction, [white(Line)-_|_]) -->
    { missing_sum(Line, Direction) }.
line_runs(Direction, [black(Line, Down, Across)-_|Pairs]) -->
    { sum_towards(Direction, Down, Across, Sum) },
    (   { Sum == none }
    ->  line_runs(Direction, Pairs)
    ;   { whites(Pairs, Run, Rest),
          check_run(Run, Line, Sum, Direction)
        },
        [Sum-Run],
        line_runs(Direction, Rest)
    ).

sum_towards(down, Sum, _, Sum).
sum_towards(across, _, Sum, Sum).

whites([white(_)-Variable|Pairs], [Variable|Run], Rest) :-
    !,
    whites(Pairs, Run, Rest).
whites(Rest, [], Rest).

missing_sum(Line, Direction) :-
    malformed(Line, 'a white square here has no sum ~w', [Direction]).

check_run(Run, Line, Sum, Direction) :-
    length(Run, Length),
    (   between(1, 9, Length)
    ->  true
    ;   malformed(Line, 'the sum ~d ~w has ~d white squares, not 1 to 9', [Sum, Direction, Length])
    ).

model(Squares, Rows, Cells, Constraints) :-
    runs(Squares, Rows, Runs),
    term_variables(Runs, Variables),
    maplist(maplist(zero_if_black), Squares, Rows),
    maplist(digit_cell, Variables, Cells),
    maplist(run_constraint, Runs, Constraints).

zero_if_black(white(_), _).
zero_if_black(black(_, _, _), 0).

digit_cell(Variable, Variable-Digits) :-
    numlist(1, 9, Digits).

run_constraint(Sum-Run, constraint(uses_one_of(Sets), Run)) :-
    length(Run, Length),
    findall(Set, ( digits(Length, 0, Sum, Digits), values_domain(Digits, Set) ), Sets).

digits(0, _, 0, []).
digits(Count, Previous, Sum, [Digit|Digits]) :-
    Count > 0,
    Lowest is Previous + 1,
    between(Lowest, 9, Digit),
    Left is Count - 1,
    Rest is Sum - Digit,
    digits(Left, Digit, Rest, Digits).

% A value stays if it survives with some set of digits that has the right size and sum.
uses_one_of(Sets, Domains0, Domains) :-
    all_differ(Domains0, Domains1),
    convlist(using(Domains1), Sets, [First|Others]),
    foldl(maplist(either), Others, First, Domains).

using(Domains0, Set, Domains) :-
    maplist(within(Set), Domains0, Domains1),
    all_differ(Domains1, Domains2),
    covering(Set, Domains2, Domains).

within(Set, Domain0, Domain) :-
    Domain is Domain0 /\ Set,
    Domain =\= 0.

either(Domain1, Domain2, Domain) :-
    Domain is Domain1 \/ Domain2.

draw(Squares, Rows) :-
    maplist(draw_row, Squares, Rows).

draw_row(Squares, Cells) :-
    maplist(square_text, Squares, Cells, Texts),
    atomic_list_concat(Texts, '│', Line),
    format('│~w│~n', [Line]).

square_text(white(_), Cell, Text) :-
    (   var(Cell)
    ->  Text = '  .  '
    ;   format(atom(Text), '  ~d  ', [Cell])
    ).
square_text(black(_, Down, Across), _, Text) :-
    (   Down-Across == none-none
    ->  Text = '░░░░░'
    ;   maplist(sum_text, [Down, Across], Sums),
        format(atom(Text), '~`░t~w~2|\\~w~`░t~5|', Sums)
    ).

sum_text(Sum, Text) :-
    (   Sum == none
    ->  Text = ''
    ;   Text = Sum
    ).
