% All five puzzles at once, and what each schedule of the propagation library costs on them.
%
%   orrery programs/puzzles/puzzles.pl -g main

:- module(puzzles, [main/0, puzzle_kind/1, sample/2]).

:- use_module(solver).
:- use_module(sudoku, []).
:- use_module(kakuro, []).
:- use_module(nonogram, []).
:- use_module(battleships, []).
:- use_module(slitherlink, []).

:- dynamic(folder/1).
:- prolog_load_context(directory, Folder), assertz(folder(Folder)).

%! main: Solves the five samples, and prints how many checks each schedule needs for them.
main :-
    forall(puzzle_kind(Kind), ( sample_file(Kind, File), solve_file(Kind, File, []), nl )),
    findall(Kind, puzzle_kind(Kind), Kinds),
    print_row('Checks', Kinds),
    forall(propagation_schedule(Schedule),
           ( maplist(checks(Schedule), Kinds, Counts),
             print_row(Schedule, Counts)
           )).

checks(Schedule, Kind, Checks) :-
    sample(Kind, Puzzle),
    puzzle_effort(Kind, Puzzle, [schedule(Schedule)], effort(Checks, _, _)).

print_row(Title, Entries) :-
    format('~w~t~18|~t~w~13+~t~w~13+~t~w~13+~t~w~13+~t~w~13+~n', [Title|Entries]).

%! puzzle_kind(?Kind): Kind is a kind of puzzle, and the name of its module.
puzzle_kind(sudoku).
puzzle_kind(kakuro).
puzzle_kind(nonogram).
puzzle_kind(battleships).
puzzle_kind(slitherlink).

%! sample(?Kind, -Puzzle): Puzzle is the one of that Kind in samples/.
sample(Kind, Puzzle) :-
    puzzle_kind(Kind),
    sample_file(Kind, File),
    read_puzzle(Kind, File, Puzzle).

sample_file(Kind, File) :-
    folder(Folder),
    atomic_list_concat([Folder, '/samples/', Kind, '.txt'], File).
