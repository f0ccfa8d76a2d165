% Where a library behaves as SWI-Prolog's only for a program that asks for it, by its dialect or by
% importing a library that depends on the behaviour.
%
%     changeable_trees    rb_new/1 makes a tree that nb_rb_insert/3 can change
%     expansion(Hook)     call(Hook, Goal, Module, Expanded) expands goals too; only by import
%     free_throws         a directive that throws anything but error/2 ends the load
%     lazy_files          phrase_from_file/2 reads even a short file a block at a time
%     more_expansion      goal expansion reaches closures, and the rules that are written with =>
%     named_loads         load_files/2 takes module(Name), which renames the file's module
%     stack_in_errors     catch_with_backtrace/3 puts the stack in an error's context; only by import
%     strict_tests        plunit warns of choice points, runs `fixme` tests and counts assertions

:- module('$behaviours', ['$ask_for'/1, '$asked_for'/1, '$asked_outright'/1, '$first_wins_ties'/0]).

:- dynamic asked/1.

'$ask_for'(Behaviour) :- ( asked(Behaviour) -> true ; assertz(asked(Behaviour)) ).

'$asked_for'(Behaviour) :-
    ( asked(Behaviour) ; '$module_dialect'(user, swi, _) ; '$load_dialect'(swi, _) ),
    !.

'$asked_outright'(Behaviour) :- asked(Behaviour).

% When two heaps are melded. This is asked too often to be one of the above.
'$first_wins_ties'.
