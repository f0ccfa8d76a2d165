% What use_module(library(clpfd)) does. The library is several modules, so that a program compiles
% only what it calls.

:- export(op(760, yfx, #<==>)).
:- export(op(750, xfy, #==>)).
:- export(op(750, yfx, #<==)).
:- export(op(740, yfx, #\/)).
:- export(op(730, yfx, #\)).
:- export(op(720, yfx, #/\)).
:- export(op(710, fy, #\)).
:- export(op(700, xfx, #=)).
:- export(op(700, xfx, #\=)).
:- export(op(700, xfx, #<)).
:- export(op(700, xfx, #>)).
:- export(op(700, xfx, #=<)).
:- export(op(700, xfx, #>=)).
:- export(op(700, xfx, in)).
:- export(op(700, xfx, ins)).
:- export(op(700, xfx, in_set)).
:- export(op(450, xfx, ..)).
:- export(op(150, fx, #)).

:- reexport([ '$library'(clpfd), '$library'(clpfd_reification), '$library'(clpfd_labeling),
              '$library'(clpfd_globals), '$library'(clpfd_automaton), '$library'(clpfd_sets)
            ]).
:- reexport('$library'(lists), [transpose/2]).

:- create_prolog_flag(clpfd_monotonic, false, [type(boolean), keep(true)]).
:- create_prolog_flag(clpfd_goal_expansion, true, [type(boolean), keep(true)]).

:- multifile(system:goal_expansion/2).

system:goal_expansion(Goal, Expanded) :- '$fd_expansion'(Goal, Expanded).
