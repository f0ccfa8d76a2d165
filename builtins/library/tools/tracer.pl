% A four-port tracer. It is an interpreter that the top level uses in place of call/1 while the flag
% `debug` is on, so compiled code knows nothing of it and pays nothing for it.
% tracer_ports.pl has the dialogue.

:- module('$tracer', [
    trace/0, notrace/0, debug/0, nodebug/0, debugging/0, spy/1, nospy/1, nospyall/0,
    '$traced'/1, '$traced'/2, '$is_tracing'/0, '$spy_point'/3, '$change_spy_point'/4,
    '$cut_to_mark'/1
]).

:- meta_predicate(spy(:)).
:- meta_predicate(nospy(:)).

:- dynamic(tracing/0).
:- dynamic(spy_point/3).

%! trace: Shows each port from here on; as a query of its own, traces the queries that follow.
trace :-
    (   current_prolog_flag(debug, on)
    ->  true
    ;   print_message(informational,
                      format('This code is compiled, so tracing starts with the next query. After \c
                              `debug.` it would start at the call of trace/0.', []))
    ),
    trace_queries.

trace_queries :-
    retractall(tracing),
    assertz(tracing),
    debug.

%! notrace: Stops tracing. Spy points stay active.
notrace :-
    retractall(tracing),
    (   spy_point(_, _, _)
    ->  '$set_tracer_mode'(leap)
    ;   nodebug
    ).

%! debug: Runs the queries that follow under the tracer, which waits for a spy point or trace/0.
debug :- set_prolog_flag(debug, on).

%! nodebug: Runs queries at full speed again. Spy points are kept for the next debug/0.
nodebug :-
    retractall(tracing),
    '$set_tracer_mode'(off),
    set_prolog_flag(debug, off).

%! debugging: Says whether the tracer is on, and lists the spy points.
debugging :-
    current_prolog_flag(debug, State),
    format('The tracer is ~w.~n', [State]),
    forall(spy_point(Name, Arity, Module),
           (   '$as_in_user'(Module:Name/Arity, Shown),
               format('Spy point on ~q.~n', [Shown])
           )).

%! spy(:Predicates): Stops the tracer at each Name/Arity or Name, and turns it on. At a stop, the key h lists the others.
spy(Specification) :-
    forall(named_predicate(Specification, Module, Name, Arity),
           '$change_spy_point'(spy, Name, Arity, Module)),
    debug.

%! nospy(:Predicates): Removes spy points. With the last goes the tracer, unless it is tracing.
nospy(Specification) :-
    forall(named_predicate(Specification, Module, Name, Arity),
           '$change_spy_point'(nospy, Name, Arity, Module)),
    rest_if_idle.

%! nospyall: Removes every spy point.
nospyall :-
    retractall(spy_point(_, _, _)),
    rest_if_idle.

rest_if_idle :-
    (   ( tracing ; spy_point(_, _, _) )
    ->  true
    ;   nodebug
    ).

'$is_tracing' :- tracing.

'$spy_point'(Name, Arity, Module) :- spy_point(Name, Arity, Module).

'$change_spy_point'(Change, Name, Arity, Module) :-
    retractall(spy_point(Name, Arity, Module)),
    (   Change == spy
    ->  assertz(spy_point(Name, Arity, Module))
    ;   true
    ).

named_predicate(Qualified, Home, Name, Arity) :-
    strip_module(user:Qualified, Module, Specification),
    must_be(nonvar, Specification),
    (   is_list(Specification)
    ->  member(Element, Specification),
        named_predicate(Module:Element, Home, Name, Arity)
    ;   name_and_arity(Specification, Name, Arity),
        (   between(0, 255, Arity),
            functor(Head, Name, Arity),
            '$definition'(Module, Head, Home, _)
        *-> true
        ;   existence_error(procedure, Specification)
        )
    ).

name_and_arity(Specification, Name, Arity) :-
    (   atom(Specification)
    ->  Name = Specification
    ;   Specification = Name/Arity
    ->  true
    ;   Specification = Name//Visible, integer(Visible)
    ->  Arity is Visible + 2
    ;   type_error(predicate_indicator, Specification)
    ),
    must_be(atom, Name).

% Entering.

'$traced'(Goal) :- trace_query(Goal, []).

% For a host, which takes an exception apart as it does for '$reporting'/1.
'$traced'(Goal, Names) :- catch(trace_query(Goal, Names), Ball, throw_with_backtrace(Ball)).

trace_query(Module:Goal, Names) :-
    (   Goal == trace, \+ '$program_defines'(Module, trace)
    ->  trace_queries
    ;   (   tracing
        ->  '$set_tracer_mode'(creep)
        ;   '$set_tracer_mode'(leap)
        ),
        '$start_naming'(Names),
        current_prolog_flag(parallel, Sharing),
        setup_call_cleanup(set_prolog_flag(parallel, none),
                           traced(Module:Goal),
                           restore_sharing(Sharing))
    ).

restore_sharing(Sharing) :-
    (   current_prolog_flag(parallel, none)
    ->  set_prolog_flag(parallel, Sharing)
    ;   true
    ).

% What a meta-predicate makes of a goal or a closure that has been wrapped for tracing.
traced(Goal) :- nb_setval('$tracer_thrown', none), solve_opaque(Goal, none).
traced(Closure, A) :- solve_extended(Closure, [A], none).
traced(Closure, A, B) :- solve_extended(Closure, [A, B], none).
traced(Closure, A, B, C) :- solve_extended(Closure, [A, B, C], none).
traced(Closure, A, B, C, D) :- solve_extended(Closure, [A, B, C, D], none).
traced(Closure, A, B, C, D, E) :- solve_extended(Closure, [A, B, C, D, E], none).

solve_extended(Qualified, Extra, Place) :-
    strip_module(Qualified, Module, Closure),
    must_be(callable, Closure),
    Closure =.. Parts0,
    append(Parts0, Extra, Parts),
    Goal =.. Parts,
    solve_opaque(Module:Goal, Place).

% As call/1: cuts are local to the goal, and a goal that is no body raises the usual error.
solve_opaque(Qualified, Place) :-
    strip_module(Qualified, Module, Goal),
    (   nonvar(Goal), as_body(Goal, Body)
    ->  mark(Cut),
        solve(Body, Module, Cut, Place)
    ;   called(Module:Goal)
    ).

as_body(Goal, Body) :-
    (   var(Goal)
    ->  Body = call(Goal)
    ;   connective(Goal, Left, Right, Body, LeftBody, RightBody)
    ->  as_body(Left, LeftBody),
        as_body(Right, RightBody)
    ;   callable(Goal),
        Body = Goal
    ).

connective((A, B), A, B, (C, D), C, D).
connective((A ; B), A, B, (C ; D), C, D).
connective('|'(A, B), A, B, (C ; D), C, D).
connective((A -> B), A, B, (C -> D), C, D).
connective((A *-> B), A, B, (C *-> D), C, D).

% The places of the two arguments of a control construct.
parts(Place, First, Second) :-
    (   Place = clause(Reference, Path)
    ->  First = clause(Reference, [1|Path]),
        Second = clause(Reference, [2|Path])
    ;   First = Place, Second = Place
    ).

% Control constructs have no ports.

solve(true, _, _, _) :- !.
solve(!, _, Cut, _) :- !, '$cut_to_mark'(Cut).
solve((First, Second), Module, Cut, Place) :-
    !,
    parts(Place, AtFirst, AtSecond),
    solve(First, Module, Cut, AtFirst),
    solve(Second, Module, Cut, AtSecond).
solve((Left ; Right), Module, Cut, Place) :- !, solve_choice(Left, Right, Module, Cut, Place).
solve('|'(Left, Right), Module, Cut, Place) :- !, solve_choice(Left, Right, Module, Cut, Place).
solve((If -> Then), Module, Cut, Place) :-
    !,
    parts(Place, AtIf, AtThen),
    (   solve_opaque(Module:If, AtIf)
    ->  solve(Then, Module, Cut, AtThen)
    ).
solve((If *-> Then), Module, Cut, Place) :-
    !,
    parts(Place, AtIf, AtThen),
    solve_opaque(Module:If, AtIf),
    solve(Then, Module, Cut, AtThen).
solve(\+ Goal, Module, _, Place) :-
    !,
    parts(Place, AtGoal, _),
    \+ solve_opaque(Module:Goal, AtGoal).
solve(Inner:Goal, Module, Cut, Place) :-
    !,
    (   atom(Inner), nonvar(Goal), as_body(Goal, Body)
    ->  parts(Place, _, AtGoal),
        solve(Body, Inner, Cut, AtGoal)
    ;   call(Module:Inner:Goal)
    ).
solve(Goal, Module, _, Place) :-
    functor(Goal, call, _),
    Goal =.. [_, Closure|Extra],
    !,
    ( Place = clause(_, _) -> Within = within(Place) ; Within = Place ),
    solve_extended(Module:Closure, Extra, Within).
solve(Goal, Module, _, Place) :-
    (   '$definition'(Module, Goal, Home, Specifiers)
    ->  true
    ;   Home = Module, Specifiers = []
    ),
    (   Home == '$tracer'
    ->  command(Module:Goal)
    ;   '$tracer_mode'(off)
    ->  called(Module:Goal)
    ;   current_box(Parent, Depth),
        Deeper is Depth + 1,
        run_box(box(Module:Goal, Home, Deeper, Parent, Place, _, _), Specifiers)
    ).

solve_choice(Left, Right, Module, Cut, Place) :-
    parts(Place, AtLeft, AtRight),
    parts(AtLeft, AtIf, AtThen),
    (   Left = (If -> Then)
    ->  (   solve_opaque(Module:If, AtIf)
        ->  solve(Then, Module, Cut, AtThen)
        ;   solve(Right, Module, Cut, AtRight)
        )
    ;   Left = (If *-> Then)
    ->  (   solve_opaque(Module:If, AtIf)
        *-> solve(Then, Module, Cut, AtThen)
        ;   solve(Right, Module, Cut, AtRight)
        )
    ;   (   solve(Left, Module, Cut, AtLeft)
        ;   solve(Right, Module, Cut, AtRight)
        )
    ).

% The tracer's own predicates have no ports either.
command(_:trace) :- !, '$set_tracer_mode'(creep).
command(Goal) :-
    call(Goal),
    (   '$tracer_mode'(off), current_prolog_flag(debug, on)
    ->  '$set_tracer_mode'(leap)
    ;   true
    ).

% Boxes. The innermost is in a global variable, since a wrapped goal must not hold it: bagof/3 would
% take the variables of the ancestors for the goal's own.

current_box(Box, Depth) :-
    (   '$global'('$tracer_box', Box), Box = box(_, _, Depth, _, _, _, _)
    ->  true
    ;   Box = query, Depth = 0
    ).

% A goal that leaves no choice point cannot be redone, and its box is gone after its Exit port.
run_box(Box, Specifiers) :-
    Box = box(_, _, _, Parent, _, Retry, Fail),
    mark(Outside),
    attempts,
    mark(Retry),
    (   true
    ;   '$port'(fail, Box),
        fail
    ),
    mark(Fail),
    '$port'(call, Box),
    b_setval('$tracer_box', Box),
    catch(enter(Box, Specifiers), Ball, leave_with(Ball, Box)),
    b_setval('$tracer_box', Parent),
    mark(After),
    (   After == Fail
    ->  '$port'(exit, Box),
        '$cut_to_mark'(Outside)
    ;   (   '$port'(exit, Box)
        ;   '$port'(redo, Box),
            fail
        )
    ).

% The first box that a ball leaves notes its backtrace. traced/1 forgets that, since it runs the
% recovery goal of any catch/3.
leave_with(Ball, Box) :-
    (   noted_frames(Ball, _)
    ->  true
    ;   box_frames(Box, 20, Frames),
        nb_setval('$tracer_thrown', Ball-Frames)
    ),
    '$port'(exception(Ball), Box),
    throw(Ball).

noted_frames(Ball, Frames) :- '$global'('$tracer_thrown', Noted-Frames), Noted =@= Ball.

throw_with_backtrace(Ball) :-
    ( noted_frames(Ball, Frames) -> throw('$backtrace'(Ball, Frames)) ; throw(Ball) ).

% As library(prolog_stack) has them.
box_frames(query, _, []).
box_frames(box(_, _, _, Parent, Place, _, _), Room, Frames) :-
    (   Room =:= 0
    ->  Frames = [omitted(0)]
    ;   Less is Room - 1,
        (   ( Place = clause(Reference, Reversed) ; Place = within(clause(Reference, Reversed)) )
        ->  Parent = box(_:Caller, Home, _, _, _, _, _),
            functor(Caller, Name, Arity),
            reverse(Reversed, Path),
            Frames = [frame(Home:Name/Arity, [Reference-Path], 1)|Others]
        ;   Frames = Others
        ),
        box_frames(Parent, Less, Others)
    ).

attempts.
attempts :-
    '$tracer_mode'(retry),
    '$set_tracer_mode'(creep),
    attempts.

enter(box(Module:Goal, Home, _, _, _, _, _), Specifiers) :-
    '$tracer_mode'(Mode),
    (   ( Mode = off ; Mode = skip(_) )
    ->  called(Module:Goal)
    ;   '$program_defines'(Module, Goal),
        '$predicate_properties'(Module, Goal, Properties),
        \+ memberchk(foreign, Properties)
    ->  map_arguments(qualified(Module), Specifiers, Goal, Head),
        (   memberchk(tabled, Properties)
        ->  '$table_worker'(Home:Head, Declaration, _:Worker),
            called('$tabled'(Declaration, '$tracer':fill_table(Home:Head), Worker))
        ;   solve_clauses(Home:Head)
        )
    ;   map_arguments(wrapped(Module), Specifiers, Goal, Wrapped),
        called(Module:Wrapped)
    ).

solve_clauses(Home:Head) :-
    mark(Cut),
    '$clause'(Home:Head, Body, Reference),
    solve(Body, Home, Cut, clause(Reference, [])).

% Tables. The rest of a clause that has waited for an answer runs later, on other choice points. So
% each run of a table's clauses, or of such a rest, has a number, and a *mark* is a level and the
% run in which it was taken. '$tracer_runs' has the runs that are under way, as Number-FirstLevel.

% The worker's goal may be more general than the call.
fill_table(Home:Call, Worker) :-
    functor(Call, Name, _),
    Worker =.. [_|Arguments],
    Head =.. [Name|Arguments],
    begin_run,
    solve_clauses(Home:Head).

% A goal that has waited comes back in the run that called the oldest incomplete table.
called(Goal) :-
    runs([Before-_|_]),
    call(Goal),
    runs([After-_|_]),
    ( After < Before -> begin_run ; true ).

begin_run :-
    flag('$tracer_runs', Count, Count + 1),
    Number is Count + 1,
    runs(Runs),
    '$choice'(Level),
    b_setval('$tracer_runs', [Number-Level|Runs]).

runs(Runs) :- ( '$global'('$tracer_runs', Known) -> Runs = Known ; Runs = [0-0] ).

mark(Level-Run) :-
    runs([Run-_|_]),
    '$choice'(Level).

% What a mark of a finished run stood for is gone. As in compiled code, the cut then reaches to the
% start of the present run.
'$cut_to_mark'(Level-Run) :-
    runs(Runs),
    (   memberchk(Run-_, Runs)
    ->  '$cut'(Level)
    ;   Runs = [_-First|_],
        '$cut'(First)
    ).

map_arguments(Change, Specifiers, Goal0, Goal) :-
    (   Specifiers == []
    ->  Goal = Goal0
    ;   Goal0 =.. [Name|Arguments0],
        maplist(Change, Specifiers, Arguments0, Arguments),
        Goal =.. [Name|Arguments]
    ).

qualified(Module, Specifier, Argument0, Argument) :-
    (   ( integer(Specifier) ; memberchk(Specifier, [:, ^, //]) ),
        \+ subsumes_term(_:_, Argument0)
    ->  Argument = Module:Argument0
    ;   Argument = Argument0
    ).

% The goals that a builtin calls come back to the interpreter.
wrapped(Module, Specifier, Argument0, Argument) :-
    (   \+ callable(Argument0)
    ->  Argument = Argument0
    ;   Specifier == (^), Argument0 = Free^Goal0
    ->  Argument = Free^Goal,
        wrapped(Module, ^, Goal0, Goal)
    ;   Specifier == (^), Argument0 = Inner:Goal0, atom(Inner)
    ->  wrapped(Inner, ^, Goal0, Argument)
    ;   is_traceable(Specifier, Module, Argument0)
    ->  Argument = '$tracer':traced(Module:Argument0)
    ;   Argument = Argument0
    ).

is_traceable(Extra, _, _) :- integer(Extra), Extra =< 5.
is_traceable(^, _, _).
is_traceable(//, Module, Nonterminal) :-
    functor(Nonterminal, Name, Visible),
    Arity is Visible + 2,
    functor(Head, Name, Arity),
    '$program_defines'(Module, Head).
