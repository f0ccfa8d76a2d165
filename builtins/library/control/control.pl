% Control predicates that most programs never call, and so need not load.
:- module('$control', [
    '$between'/3, if/3, call_with_time_limit/2, call_residue_vars/2, nb_current/2, abort/0,
    '$no_matching_rule'/1
]).

:- meta_predicate if(0, 0, 0), call_with_time_limit(+, 0), call_residue_vars(0, -).

% The modes and errors of between/3 other than counting between two integers.
'$between'(Low, High, Value) :-
    integer_argument(Low),
    (   ( High == inf ; High == infinite )
    ->  (   var(Value)
        ->  system:between_(Low, Value)
        ;   integer_argument(Value),
            Low =< Value
        )
    ;   integer_argument(High),
        integer_argument(Value),
        Low =< Value,
        Value =< High
    ).

integer_argument(Term) :- integer(Term), !.
integer_argument(Term) :- var(Term), !, throw(error(instantiation_error, between/3)).
integer_argument(Term) :- throw(error(type_error(integer, Term), between/3)).

%! if(:If, :Then, :Else): Runs Then for every solution of If, or Else if there is none.
if(If, Then, Else) :-
    (   call(If)
    *-> call(Then)
    ;   call(Else)
    ).

%! call_with_time_limit(+Seconds, :Goal): Runs Goal once; throws time_limit_exceeded if it is late.
call_with_time_limit(Seconds, Goal) :-
    Microseconds is max(0, integer(Seconds * 1000000)),
    '$set_deadline'(Microseconds, Outer),
    Goal,
    !,
    '$restore_deadline'(Outer).

%! call_residue_vars(:Goal, -Variables): Lists the variables that Goal gave attributes and left unbound.
call_residue_vars(Goal, Variables) :-
    Watch =.. [watch, []],
    '$watch_attributes'(Watch, Outer),
    call(Goal),
    '$watch_attributes'(Outer, _),
    arg(1, Watch, Latest),
    (   Outer = watch(Earlier)
    ->  append(Latest, Earlier, All),
        setarg(1, Outer, All)
    ;   true
    ),
    include(attvar, Latest, Waiting),
    term_variables(Waiting, Distinct),
    '$note_waiting'(Distinct),
    Variables = Distinct.

% The last clause of a predicate whose rules are written with =>.
'$no_matching_rule'(Goal) :-
    strip_module(Goal, _, Head),
    functor(Head, Name, Arity),
    throw(error(existence_error(matching_rule, Goal), context(Name/Arity, _))).

%! nb_current(?Key, ?Value): Key is a global variable with this value.
nb_current(Key, Value) :-
    (   var(Key)
    ->  '$global_keys'(Found),
        sort(Found, Keys),
        member(Key, Keys)
    ;   atom(Key)
    ),
    '$global'(Key, Value).

%! abort: Abandons the query, and any load in progress, by throwing '$aborted'.
abort :- throw('$aborted').
