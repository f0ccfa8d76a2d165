% How a host's queries and the command line's goals enter the machine.

% The second argument holds the variables that the host wants to read.
'$host_query'(Goal, _) :- call(user:Goal).

% Runs a goal that a person gave, under the tracer if that is wanted. Names is for its variables.
'$command'(Goal) :- '$command'(Goal, []).

'$command'(Goal, Names) :-
    (   '$has_dots'(Goal)
    ->  user:'$undotted_body'(Goal, user, Plain),
        '$command'(Plain, Names)
    ;   ( current_prolog_flag(debug, on) ; '$starts_tracer'(Goal) )
    ->  '$traced'(user:Goal, Names)
    ;   call(user:Goal)
    ).

'$starts_tracer'(Goal) :- var(Goal), !, fail.
'$starts_tracer'((First, Rest)) :- ( '$starts_tracer'(First) ; '$starts_tracer'(Rest) ).
'$starts_tracer'(trace).
'$starts_tracer'(debug).
'$starts_tracer'(spy(_)).
