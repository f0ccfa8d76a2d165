% Control. The compiler does most of these in place; the clauses that seem to call themselves give
% call/N a predicate to call.

:- meta_predicate
    ','(0, 0), ;(0, 0), ->(0, 0), *->(0, 0), \+(0), not(0), once(0), ignore(0), forall(0, 0),
    findall(?, 0, -), '$reduce'(+, ?, 0, -), catch(0, ?, 0), setup_call_cleanup(0, 0, 0),
    call_cleanup(0, 0), leftmost_solution(0), any_solution(0).

% The linker makes these.
%! call(:Goal): Runs Goal. A cut in it acts only on Goal.
%! call(:Goal, ?A): Runs Goal with one more argument.
%! call(:Goal, ?A, ?B): Runs Goal with two more arguments.
%! call(:Goal, ?A, ?B, ?C): Runs Goal with three more arguments.
%! call(:Goal, ?A, ?B, ?C, ?D): Runs Goal with four more arguments.
%! call(:Goal, ?A, ?B, ?C, ?D, ?E): Runs Goal with five more arguments.
%! call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F): Runs Goal with six more arguments.
%! call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G): Runs Goal with seven more arguments.

%! true: Succeeds.
true.

%! otherwise: Succeeds.
otherwise.

%! fail: Fails.
fail :- fail.

%! false: Fails.
false :- fail.

%! !: Discards the choices made since its clause was entered.
!.

%! ','(:First, :Second): Runs First and then Second.
(First, Second) :- call((First, Second)).

%! ;(:Either, :Or): Runs Either, and Or on backtracking; with ->/2, the else of a conditional.
(Either ; Or) :- call((Either ; Or)).

%! ->(:If, :Then): Runs Then for the first solution of If.
(If -> Then) :- call((If -> Then)).

%! *->(:If, :Then): Runs Then for every solution of If; an else runs only if there is none.
(If *-> Then) :- call((If *-> Then)).

%! \+(:Goal): Goal has no solution.
\+ Goal :- \+ Goal.

%! not(:Goal): The same as \+/1.
not(Goal) :- \+ Goal.

%! \=(?Left, ?Right): The terms do not unify.
Left \= Right :- Left \= Right.

%! once(:Goal): The first solution of Goal.
once(Goal) :- Goal, !.

%! ignore(:Goal): The first solution of Goal if it has one; succeeds anyway.
ignore(Goal) :- ignore(Goal).

%! forall(:Condition, :Action): Action succeeds for every solution of Condition.
forall(Condition, Action) :- forall(Condition, Action).

%! findall(?Template, :Goal, -List): List has a copy of Template for each solution, in order.
findall(Template, Goal, List) :- findall(Template, Goal, List).

'$reduce'(Kind, Expression, Goal, Total) :-
    '$bag_open_total'(Kind),
    (   Goal, '$bag_add'(Expression), fail
    ;   '$bag_close'(Total)
    ).

%! repeat: Succeeds again on every backtrack.
repeat.
repeat :- repeat.

%! halt: Ends the program with exit status 0.
halt :- halt(0).

%! halt(+Status): Runs the goals of at_halt/1, and ends the program with this exit status.
halt(Status) :-
    ( integer(Status), '$halt_goal'(_) -> '$run_halt_goals'(may_cancel) ; true ),
    '$halt'(Status).

%! leftmost_solution(:Goal): The solution of Goal that comes first in sequential order.
leftmost_solution(Goal) :- Goal, !.

%! any_solution(:Goal): The solution of Goal that some worker finds first.
any_solution(Goal) :- '$enter_race', Goal, '$win_race', !.

% '$call'(+Body, +Module, +Level) runs a control construct that was not compiled.
'$call'(Goal, Module, _) :- var(Goal), !, call(Module:Goal).
'$call'((First, Second), Module, Level) :- !,
    '$call'(First, Module, Level),
    '$call'(Second, Module, Level).
'$call'(!, _, Level) :- !, '$cut'(Level).
'$call'((Either ; Or), Module, Level) :- !, '$call_either'(Either, Or, Module, Level).
'$call'('|'(Either, Or), Module, Level) :- !, '$call_either'(Either, Or, Module, Level).
'$call'((If -> Then), Module, Level) :- !, '$call_either'((If -> Then), fail, Module, Level).
'$call'((If *-> Then), Module, Level) :- !, '$call_either'((If *-> Then), fail, Module, Level).
'$call'(Module:Goal, _, Level) :- atom(Module), !, '$call'(Goal, Module, Level).
'$call'(Goal, Module, _) :- call(Module:Goal).

'$call_either'((If -> Then), Else, Module, Level) :- !,
    (   '$choice'(Local), '$call'(If, Module, Local)
    ->  '$call'(Then, Module, Level)
    ;   '$call'(Else, Module, Level)
    ).
'$call_either'((If *-> Then), Else, Module, Level) :- !,
    (   '$choice'(Local), '$call'(If, Module, Local)
    *-> '$call'(Then, Module, Level)
    ;   '$call'(Else, Module, Level)
    ).
'$call_either'(Either, _, Module, Level) :- '$call'(Either, Module, Level).
'$call_either'(_, Or, Module, Level) :- '$call'(Or, Module, Level).

'$cut'(Level) :- '$cut'(Level).

%! :(+Module, +Goal): Calls Goal in Module.
Module:Goal :- call(Module:Goal).

%! catch(:Goal, ?Catcher, :Recovery): Runs Goal, and Recovery if it throws a ball that unifies.
catch(Goal, Catcher, Recovery) :- '$catch'(Goal, Catcher, Recovery, _).

% throw/1 fails into the second clause, unless it finds Exited bound in the choice point.
:- keeps_argument('$catch'/4, 4).
'$catch'(Goal, _, _, Exited) :-
    '$choice'(Before),
    Goal,
    '$choice'(After),
    (   Before == After -> ! ; Exited = true ).
'$catch'(_, Catcher, Recovery, _) :-
    '$ball'(Ball),
    (   Ball = Catcher -> Recovery ; throw(Ball) ).

%! setup_call_cleanup(:Setup, :Goal, :Cleanup): Runs Cleanup once Goal is over, however it ends.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    '$defer_deadline'(Deadline),
    once(Setup),
    strip_module(Cleanup, _, Plain),
    (   callable(Plain) -> '$cleanup'(Deadline-Goal, Cleanup) ; call(Cleanup) ).

%! call_cleanup(:Goal, :Cleanup): The same as setup_call_cleanup/3 with no setup.
call_cleanup(Goal, Cleanup) :- setup_call_cleanup(true, Goal, Cleanup).

% A cut that removes the second clause calls '$run_cleanup'/1 instead. No time limit strikes in
% the setup or the handler, or between them and the goal, unless the setup waits for another process.
:- keeps_argument('$cleanup'/2, 2).
'$cleanup'(Deadline-Goal, Cleanup) :-
    '$guard_cleanup'(Cleanup),
    '$restore_deadline'(Deadline),
    '$choice'(Before),
    Goal,
    '$choice'(After),
    (   Before == After -> ! ; true ).
'$cleanup'(_, Cleanup) :-
    '$hold_deadline'(_),
    '$hold_limit',
    (   '$ball'(Ball)
    ->  \+ \+ catch('$run_cleanup'(Cleanup), _, true),  % which keeps the ball's backtrace
        throw(Ball)
    ;   '$run_cleanup'(Cleanup),
        fail
    ).

'$run_cleanup'(Cleanup) :-
    '$hold_deadline'(Deadline),
    ignore(Cleanup),
    '$restore_deadline'(Deadline).

% '$wake'(+Bindings, +Goal) runs the hooks of attributed variables, and then the interrupted goal.
'$wake'([], Goal) :- call(Goal).
'$wake'([Attributes-Value|Bindings], Goal) :-
    '$unify_hooks'(Attributes, Value),
    '$wake'(Bindings, Goal).

'$unify_hooks'([], _).
'$unify_hooks'(att(Module, Attribute, More), Value) :-
    call(Module:attr_unify_hook, Attribute, Value),
    '$unify_hooks'(More, Value).

'$warn_unknown'(Name) :-
    print_message(warning, error(existence_error(procedure, Name), _)),
    fail.

%! between(+Low, +High, ?Value): Value is each integer from Low to High, which may be inf.
between(Low, High, Value) :-
    (   integer(Low), integer(High), var(Value)
    ->  Low =< High,
        between_(Low, High, Value)
    ;   '$between'(Low, High, Value)
    ).

:- helpers([between/3-between_/3, between/3-between_/2]).

between_(Low, High, Value) :- Low =:= High, !, Value = Low.
between_(Low, _, Low).
between_(Low, High, Value) :- Next is Low + 1, between_(Next, High, Value).

between_(Low, Low).
between_(Low, Value) :- Next is Low + 1, between_(Next, Value).
