% What the five puzzles share: from a file, through the propagation library, to a picture.
%
% A kind of puzzle is a module that defines:
%
%   parse(+Lines, -Puzzle)                           see reading.pl
%   model(+Puzzle, -Solution, -Cells, -Constraints)  Solution is a term that holds the cells
%   draw(+Puzzle, +Solution)                         also while some cells are unbound
%
% model/4 may fail for a puzzle that plainly has no solution.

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
    (   Kind:model(Puzzle, _, Cells, Constraints)
    ->  propagation_effort(Cells, Kind:Constraints, Options, Effort)
    ;   Effort = effort(0, 0, 0)
    ).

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
    ->  exclude(solved(Kind, Options, Files), Files, Faulty),
        (   Faulty == []
        ->  true
        ;   halt(2)
        )
    ;   findall(Schedule, propagation_schedule(Schedule), Schedules),
        atomic_list_concat(Schedules, ' ', Names),
        Usage = '[--schedule=NAME] [--animate=CHECKS] FILE...',
        format(user_error, 'usage: orrery ~w.pl -g main -- ~w~nschedules: ~w~n',
               [Kind, Usage, Names]),
        halt(2)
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

% Fails, having said why, if File cannot be read as a puzzle.
solved(Kind, Options, Files, File) :-
    (   Files = [_]
    ->  true
    ;   format('~w:~n', [File])
    ),
    catch(solve_file(Kind, File, Options),
          error(Formal, Context),
          ( complain(Formal, Context, File), fail )).

complain(Formal, Context, File) :-
    (   Formal = malformed_puzzle(Line, Message)
    ->  format(user_error, '~w:~d: ~w~n', [File, Line, Message])
    ;   print_message(error, error(Formal, Context))
    ).
