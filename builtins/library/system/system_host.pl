% How a host's queries and the command line's goals enter the machine.

% The second argument holds the variables that the host wants to read.
'$host_query'(Goal, _) :- '$reporting'(user:Goal).

% An exception leaves as '$backtrace'(Ball, Frames), which the host takes apart.
'$reporting'(Goal) :- catch(Goal, Ball, '$report'(Ball, Goal)).

'$report'(Ball, Goal) :-
    (   \+ subsumes_term('$backtrace'(_, _), Ball),
        '$note_backtrace'(Goal),
        '$kept_backtrace'(Ball, Frames)
    ->  throw('$backtrace'(Ball, Frames))
    ;   throw(Ball)
    ).

% For the ball that has just been caught from Goal, so that its message shows the backtrace.
'$note_backtrace'(Goal) :-
    '$outline'(Goal, Outline),
    '$keep_backtrace'(Outline).

% Runs a goal that a person gave, under the tracer if that is wanted. Names is for its variables.
'$command'(Goal) :- '$command'(Goal, []).

'$command'(Goal, Names) :-
    (   '$has_dots'(Goal)
    ->  user:'$undotted_body'(Goal, user, Plain),
        '$command'(Plain, Names)
    ;   ( current_prolog_flag(debug, on) ; '$starts_tracer'(Goal) )
    ->  '$traced'(user:Goal, Names)
    ;   '$reporting'(user:Goal)
    ).

'$starts_tracer'(Goal) :- var(Goal), !, fail.
'$starts_tracer'((First, Rest)) :- ( '$starts_tracer'(First) ; '$starts_tracer'(Rest) ).
'$starts_tracer'(trace).
'$starts_tracer'(debug).
'$starts_tracer'(spy(_)).
