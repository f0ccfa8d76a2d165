% What use_module(library(clpfd)) does besides importing the module clpfd. The library has several
% more, so that a program loads only what it calls.

:- module('$clpfd_import', ['$import_clpfd'/2]).

:- needs(clpfd).

:- cold.

'$import_clpfd'(Into, Imports) :-
    (   '$asked_outright'(expansion('$fd_expansion'))
    ->  true
    ;   create_prolog_flag(clpfd_monotonic, false, [type(boolean), keep(true)]),
        create_prolog_flag(clpfd_goal_expansion, true, [type(boolean), keep(true)]),
        '$ask_for'(expansion('$fd_expansion'))
    ),
    % Where operators are global, a module's are defined whatever is imported from it.
    ( '$module_dialect'(Into, iso, _) -> Wanted = all ; Wanted = Imports ),
    forall(operator(Priority, Specifier, Name),
           '$import_operator'(op(Priority, Specifier, Name), Into, Wanted)),
    (   Into == user, Imports == all
    ->  true
    ;   forall(part(Library, Exports), '$import_library'(Library, Exports, Into, Imports))
    ).

part(lists, [transpose/2]).
part(Library, Exports) :-
    member(Part, [reification, order, labeling, globals, automaton, sets]),
    atom_concat(clpfd_, Part, Name),
    '$library_file'(Name, module(Library, Exports)).

operator(760, yfx, #<==>).
operator(750, xfy, #==>).
operator(750, yfx, #<==).
operator(740, yfx, #\/).
operator(730, yfx, #\).
operator(720, yfx, #/\).
operator(710, fy, #\).
operator(700, xfx, #=).
operator(700, xfx, #\=).
operator(700, xfx, #<).
operator(700, xfx, #>).
operator(700, xfx, #=<).
operator(700, xfx, #>=).
operator(700, xfx, in).
operator(700, xfx, ins).
operator(700, xfx, in_set).
operator(450, xfx, ..).
operator(150, fx, #).
