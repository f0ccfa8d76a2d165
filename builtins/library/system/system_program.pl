% The executable calls '$run_main' on every run, so it must cost no library when there is no
% initialization(Goal, main).

:- dynamic('$main_goal'/1).

'$run_main' :-
    (   '$main_goal'(Goal)
    ->  '$run_main'(Goal)
    ;   true
    ).
