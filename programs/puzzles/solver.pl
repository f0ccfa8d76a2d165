% What the five puzzles share: from a file, through the propagation library, to a picture.
%
% A kind of puzzle is a module that defines:
%
%   parse(+Lines, -Puzzle)                           see reading.pl
%   model(+Puzzle, -Solution, -Cells, -Constraints)  Solution is a term that holds the cells
%   draw(+Puzzle, +Solution)                         also while some cells are unbound

:- module(puzzle_solver,
          [read_puzzle/3, puzzle_solution/4, puzzle_effort/4, solve_file/3, puzzle_main/1]).

:- use_module('../support/text').
:- use_module(reading).

%! read_puzzle(+Kind, +File, -Puzzle): File holds Puzzle, or malformed_puzzle/2 is raised.
read_puzzle(Kind, File, Puzzle) :-
    file_lines(File, Lines),
    once(Kind:parse(Lines, Puzzle)).

%! puzzle_solution(+Kind, +Puzzle, +Options, -Solution): Solution solves Puzzle; gives each in turn.
puzzle_solution(Kind, Puzzle, Options, Solution) :-
    once(Kind:model(Puzzle, Solution, Cells, Constraints)),
    maplist(library_option(Kind:draw(Puzzle, Solution)), Options, LibraryOptions),
    propagation_solve(Cells, Kind:Constraints, LibraryOptions).

library_option(Draw, Option, LibraryOption) :-
    (   Option = animate(Interval)
    ->  LibraryOption = every(Interval, frame(Draw))
    ;   LibraryOption = Option
    ).

frame(Draw, Checks) :-
    format('At check ~D:~n', [Checks]),
    call(Draw),
    nl.

%! puzzle_effort(+Kind, +Puzzle, +Options, -Effort): Effort is effort(Checks, DeadEnds, Solutions).
puzzle_effort(Kind, Puzzle, Options, Effort) :-
    once(Kind:model(Puzzle, _, Cells, Constraints)),
    propagation_effort(Cells, Kind:Constraints, Options, Effort).

%! solve_file(+Kind, +File, +Options): Draws the solution, or says that there are none or several.
solve_file(Kind, File, Options) :-
    read_puzzle(Kind, File, Puzzle),
    findall(Solution, limit(2, puzzle_solution(Kind, Puzzle, Options, Solution)), Solutions),
    report(Solutions, Kind, Puzzle).

report([], _, _) :-
    format('The puzzle has no solution.~n', []).
report([Solution], Kind, Puzzle) :-
    Kind:draw(Puzzle, Solution),
    format('This is the only solution.~n', []).
report([First, Second], Kind, Puzzle) :-
    format('The puzzle has several solutions. Here are two.~n', []),
    Kind:draw(Puzzle, First),
    nl,
    Kind:draw(Puzzle, Second).

%! puzzle_main(+Kind): Solves the files that the command line names; exits with 2 on bad input.
puzzle_main(Kind) :-
    current_prolog_flag(argv, [_|Arguments]),
    partition(is_flag, Arguments, Flags, Files),
    (   Files \== [],
        maplist(flag_option, Flags, Options)
    ->  forall(member(File, Files), solve_or_complain(Kind, File, Options))
    ;   findall(Schedule, propagation_schedule(Schedule), Schedules),
        atomic_list_concat(Schedules, ' ', Names),
        Usage = '[--schedule=NAME] [--animate=CHECKS] FILE...',
        complain('usage: orrery ~w.pl -g main -- ~w~nschedules: ~w', [Kind, Usage, Names])
    ).

is_flag(Argument) :-
    sub_atom(Argument, 0, _, _, '--').

flag_option(Flag, schedule(Name)) :-
    atom_concat('--schedule=', Name, Flag),
    propagation_schedule(Name).
flag_option(Flag, animate(Interval)) :-
    atom_concat('--animate=', Digits, Flag),
    natural(Digits, Interval),
    Interval > 0.

solve_or_complain(Kind, File, Options) :-
    catch(solve_file(Kind, File, Options),
          error(malformed_puzzle(Line, Message), _),
          complain('~w:~d: ~w', [File, Line, Message])).

complain(Format, Arguments) :-
    format(user_error, Format, Arguments),
    nl(user_error),
    halt(2).
