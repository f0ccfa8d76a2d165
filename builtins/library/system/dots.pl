% Dict.Function, which is read as '$dot'(Dict, Function), becomes a goal that runs just before the
% goal in which it stands.

:- module('$dots', ['$undotted_clause'/3, '$undotted_body'/3, '$call_with_dots'/1, '$dot_step'/4]).

:- follows_dialect.

:- meta_predicate '$call_with_dots'(0).

'$call_with_dots'(Qualified) :-
    strip_module(Qualified, Module, Dotted),
    '$undotted_body'(Dotted, Module, Goal),
    call(Module:Goal).

% The bodies have been seen to. Dots in a head are evaluated first, and the value of a function last.
'$undotted_clause'(Clause, Module, Plain) :-
    (   Clause = (Head0 :- Body0)
    ->  true
    ;   Clause = '=>'(Left, Body0)
    ->  Head0 = Left
    ;   Head0 = Clause, Body0 = true
    ),
    (   subsumes_term(':='('$dot'(_, _), _), Head0)
    ->  Head0 = ':='('$dot'(Dict, Function), Expression),
        function_head(Function, Dict, Value, Head),
        (   '$has_dots'(Expression)
        ->  '$undotted_body'(Value = Expression, Module, Last),
            both(Body0, Last, Body)
        ;   Value = Expression, Body = Body0
        )
    ;   extracted(Head0, Head, Steps, []),
        steps_before(Steps, Body0, Body)
    ),
    (   Clause = '=>'(_, _)
    ->  Plain = '=>'(Head, Body)
    ;   Plain = (Head :- Body)
    ).

function_head(Function, Dict, Value, Head) :-
    compound_name_arguments(Function, Name, Arguments),
    append(Arguments, [Dict, Value], All),
    Head =.. [Name|All].

'$undotted_body'(Goal, _, Goal) :- \+ '$has_dots'(Goal), !.
'$undotted_body'(Module:Goal0, _, Module:Goal) :-
    atom(Module),
    !,
    '$undotted_body'(Goal0, Module, Goal).
'$undotted_body'(Goal0, Module, Body) :-
    (   '$goal_arguments'(Goal0, Module, Specifiers)
    ->  Goal0 =.. [Name|Arguments0],
        maplist(undotted_argument(Module), Specifiers, Arguments0, Arguments),
        Goal1 =.. [Name|Arguments]
    ;   Goal1 = Goal0
    ),
    extracted(Goal1, Goal, Steps, []),
    steps_before(Steps, Goal, Body).

undotted_argument(Module, Specifier, Argument0, Argument) :-
    (   Specifier == 0
    ->  '$undotted_body'(Argument0, Module, Argument)
    ;   Specifier == (^)
    ->  quantified(Argument0, Module, Argument)
    ;   Argument = Argument0
    ).

% The variables that the steps bring must not count as free in bagof/3.
quantified(Goal0, Module, Goal) :-
    (   nonvar(Goal0), Goal0 = Variables^Inner0
    ->  Goal = Variables^Inner,
        quantified(Inner0, Module, Inner)
    ;   '$undotted_body'(Goal0, Module, Inner),
        term_variables(Goal0, Old),
        term_variables(Old-Inner, All),
        append(Old, New, All),
        Goal = New^Inner
    ).

extracted(Term, Term) --> { \+ '$has_dots'(Term) }, !.
extracted('$dot'(Dict0, Function0), Value) -->
    !,
    extracted(Dict0, Dict),
    extracted(Function0, Function),
    { '$dot_step'(Function, Dict, Value, Step) },
    [Step].
extracted(Term0, Term) -->
    { compound_name_arguments(Term0, Name, Arguments0) },
    foldl(extracted, Arguments0, Arguments),
    { compound_name_arguments(Term, Name, Arguments) }.

% The usual cases go straight to a builtin.
'$dot_step'(Key, Dict, Value, '$dict_value'(Dict, Key, Value)) :- atomic(Key), !.
'$dot_step'(Function, Dict, Value, Step) :-
    (   nonvar(Function), Function = get(Key), atomic(Key)
    ->  Step = '$get_dict'(Key, Dict, Value)
    ;   nonvar(Function), Function = put(Key, New), atomic(Key)
    ->  Step = put_dict(Key, Dict, New, Value)
    ;   Step = '.'(Dict, Function, Value)
    ).

steps_before([], Goal, Goal).
steps_before([Step|Steps], Goal, Body) :-
    steps_before(Steps, Goal, Rest),
    both(Step, Rest, Body).

both(First, Second, Body) :-
    (   First == true
    ->  Body = Second
    ;   Second == true
    ->  Body = First
    ;   Body = (First, Second)
    ).
