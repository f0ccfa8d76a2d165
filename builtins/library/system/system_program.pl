% The executable calls '$run_main' on every run, so it must cost no library when there is no
% initialization(Goal, main). The same goes for '$end_run' and at_halt/1.

:- dynamic(['$main_goal'/1, '$halt_goal'/1]).

'$run_main' :-
    (   '$main_goal'(Goal)
    ->  '$run_main'(Goal)
    ;   true
    ).

'$end_run' :-
    ( '$halt_goal'(_) -> '$run_halt_goals'(final) ; true ),
    '$delete_temporary_files'.
