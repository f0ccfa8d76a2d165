% A four-port tracer. It is an interpreter that the top level uses in place of call/1 while the flag
% `debug` is on, so compiled code knows nothing of it and pays nothing for it.
%
% The mode of the running query says which ports are shown:
%
%     creep         all
%     leap          those of spy points
%     skip(Depth)   none, until the goal at that depth is left
%     off           none, and predicates run compiled

:- module('$tracer', [
    trace/0, notrace/0, debug/0, nodebug/0, debugging/0, spy/1, nospy/1, nospyall/0,
    '$traced'/1, '$is_tracing'/0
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
    ->  set_mode(leap)
    ;   nodebug
    ).

%! debug: Runs the queries that follow under the tracer, which waits for a spy point or trace/0.
debug :- set_prolog_flag(debug, on).

%! nodebug: Runs queries at full speed again. Spy points are kept for the next debug/0.
nodebug :-
    retractall(tracing),
    set_mode(off),
    set_prolog_flag(debug, off).

%! debugging: Says whether the tracer is on, and lists the spy points.
debugging :-
    current_prolog_flag(debug, State),
    format('The tracer is ~w.~n', [State]),
    forall(spy_point(Name, Arity, Module),
           (   in_user(Module:Name/Arity, Shown),
               format('Spy point on ~q.~n', [Shown])
           )).

%! spy(:Predicates): Stops the tracer at each Name/Arity or Name, and turns it on.
spy(Specification) :-
    forall(named_predicate(Specification, Module, Name, Arity),
           (   retractall(spy_point(Name, Arity, Module)),
               assertz(spy_point(Name, Arity, Module))
           )),
    debug.

%! nospy(:Predicates): Removes spy points. With the last goes the tracer, unless it is tracing.
nospy(Specification) :-
    forall(named_predicate(Specification, Module, Name, Arity),
           retractall(spy_point(Name, Arity, Module))),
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

in_user(Module:Term, Shown) :-
    (   Module \== user, \+ is_library(Module)
    ->  Shown = Module:Term
    ;   Shown = Term
    ).

is_library(Module) :- '$modules'(Modules), \+ memberchk(Module, Modules).

mode(Mode) :- nb_getval('$tracer_mode', Mode).

set_mode(Mode) :- nb_setval('$tracer_mode', Mode).

% Entering.

'$traced'(Module:Goal) :-
    (   Goal == trace, \+ '$program_defines'(Module, trace)
    ->  trace_queries
    ;   (   tracing
        ->  set_mode(creep)
        ;   set_mode(leap)
        ),
        current_prolog_flag(parallel, Sharing),
        setup_call_cleanup(set_prolog_flag(parallel, none),
                           traced(Module:Goal, 1),
                           restore_sharing(Sharing))
    ).

restore_sharing(Sharing) :-
    (   current_prolog_flag(parallel, none)
    ->  set_prolog_flag(parallel, Sharing)
    ;   true
    ).

% As call/1: cuts are local to the goal, and a goal that is no body raises the usual error.
traced(Qualified, Depth) :-
    strip_module(Qualified, Module, Goal),
    (   nonvar(Goal), as_body(Goal, Body)
    ->  '$choice'(Cut),
        solve(Body, Module, Cut, Depth)
    ;   call(Module:Goal)
    ).

% What a meta-predicate makes of a closure that has been wrapped for tracing.
traced(Closure, Depth, A) :- extended(Closure, [A], Depth).
traced(Closure, Depth, A, B) :- extended(Closure, [A, B], Depth).
traced(Closure, Depth, A, B, C) :- extended(Closure, [A, B, C], Depth).
traced(Closure, Depth, A, B, C, D) :- extended(Closure, [A, B, C, D], Depth).
traced(Closure, Depth, A, B, C, D, E) :- extended(Closure, [A, B, C, D, E], Depth).

extended(Qualified, Extra, Depth) :-
    strip_module(Qualified, Module, Closure),
    must_be(callable, Closure),
    Closure =.. Parts0,
    append(Parts0, Extra, Parts),
    Goal =.. Parts,
    traced(Module:Goal, Depth).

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

% Control constructs have no ports.

solve(true, _, _, _) :- !.
solve(!, _, Cut, _) :- !, '$cut'(Cut).
solve((First, Second), Module, Cut, Depth) :-
    !,
    solve(First, Module, Cut, Depth),
    solve(Second, Module, Cut, Depth).
solve((Left ; Right), Module, Cut, Depth) :- !, solve_choice(Left, Right, Module, Cut, Depth).
solve('|'(Left, Right), Module, Cut, Depth) :- !, solve_choice(Left, Right, Module, Cut, Depth).
solve((If -> Then), Module, Cut, Depth) :-
    !,
    (   traced(Module:If, Depth)
    ->  solve(Then, Module, Cut, Depth)
    ).
solve((If *-> Then), Module, Cut, Depth) :-
    !,
    traced(Module:If, Depth),
    solve(Then, Module, Cut, Depth).
solve(\+ Goal, Module, _, Depth) :- !, \+ traced(Module:Goal, Depth).
solve(Inner:Goal, Module, Cut, Depth) :-
    !,
    (   atom(Inner), nonvar(Goal), as_body(Goal, Body)
    ->  solve(Body, Inner, Cut, Depth)
    ;   call(Module:Inner:Goal)
    ).
solve(Goal, Module, _, Depth) :-
    compound(Goal),
    Goal =.. [call, Closure|Extra],
    !,
    extended(Module:Closure, Extra, Depth).
solve(Goal, Module, _, Depth) :-
    (   '$definition'(Module, Goal, Home, Specifiers)
    ->  true
    ;   Home = Module, Specifiers = []
    ),
    (   Home == '$tracer'
    ->  command(Module:Goal)
    ;   mode(off)
    ->  call(Module:Goal)
    ;   box(box(Goal, Module, Home, Specifiers, Depth))
    ).

solve_choice((If -> Then), Else, Module, Cut, Depth) :-
    !,
    (   traced(Module:If, Depth)
    ->  solve(Then, Module, Cut, Depth)
    ;   solve(Else, Module, Cut, Depth)
    ).
solve_choice((If *-> Then), Else, Module, Cut, Depth) :-
    !,
    (   traced(Module:If, Depth)
    *-> solve(Then, Module, Cut, Depth)
    ;   solve(Else, Module, Cut, Depth)
    ).
solve_choice(Left, Right, Module, Cut, Depth) :-
    (   solve(Left, Module, Cut, Depth)
    ;   solve(Right, Module, Cut, Depth)
    ).

% The tracer's own predicates have no ports either.
command(_:trace) :- !, set_mode(creep).
command(Goal) :-
    call(Goal),
    (   mode(off), current_prolog_flag(debug, on)
    ->  set_mode(leap)
    ;   true
    ).

% The box of one call. A goal that leaves no choice point cannot be redone, and its box is gone.
box(Box) :-
    port(call, Box),
    '$choice'(Outside),
    (   true
    ;   port(fail, Box),
        fail
    ),
    '$choice'(Before),
    catch(enter(Box), Ball, ( port(exception(Ball), Box), throw(Ball) )),
    '$choice'(After),
    (   After == Before
    ->  '$cut'(Outside),
        port(exit, Box)
    ;   (   port(exit, Box)
        ;   port(redo, Box),
            fail
        )
    ).

enter(box(Goal, Module, Home, Specifiers, Depth)) :-
    mode(Mode),
    Deeper is Depth + 1,
    (   ( Mode = off ; Mode = skip(_) )
    ->  call(Module:Goal)
    ;   '$program_defines'(Module, Goal),
        \+ predicate_property(Module:Goal, foreign)
    ->  map_arguments(qualified(Module), Specifiers, Goal, Head),
        '$choice'(Cut),
        '$clause'(Home:Head, Body),
        solve(Body, Home, Cut, Deeper)
    ;   map_arguments(wrapped(Module, Deeper), Specifiers, Goal, Wrapped),
        call(Module:Wrapped)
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
wrapped(Module, Depth, Specifier, Argument0, Argument) :-
    (   \+ callable(Argument0)
    ->  Argument = Argument0
    ;   Specifier == (^), Argument0 = Free^Goal0
    ->  Argument = Free^Goal,
        wrapped(Module, Depth, ^, Goal0, Goal)
    ;   Specifier == (^), Argument0 = Inner:Goal0, atom(Inner)
    ->  wrapped(Inner, Depth, ^, Goal0, Argument)
    ;   is_traceable(Specifier, Module, Argument0)
    ->  Argument = '$tracer':traced(Module:Argument0, Depth)
    ;   Argument = Argument0
    ).

is_traceable(Extra, _, _) :- integer(Extra), Extra =< 5.
is_traceable(^, _, _).
is_traceable(//, Module, Nonterminal) :-
    functor(Nonterminal, Name, Visible),
    Arity is Visible + 2,
    functor(Head, Name, Arity),
    '$program_defines'(Module, Head).

% Ports.

port(Port, Box) :-
    mode(Mode),
    (   is_shown(Mode, Box)
    ->  port_line(Port, Box, Line),
        (   '$program_defines'('$console', ask_key(_, _))
        ->  ask(Line, Port, Box)
        ;   format(user_error, '~a~n', [Line])
        )
    ;   true
    ).

is_shown(creep, _).
is_shown(leap, Box) :- is_spied(Box).
is_shown(skip(Skipped), box(_, _, _, _, Depth)) :- Depth =< Skipped.

is_spied(box(Goal, _, Home, _, _)) :-
    functor(Goal, Name, Arity),
    spy_point(Name, Arity, Home).

port_line(Port, Box, Line) :-
    Box = box(Goal, Module, _, _, Depth),
    (   is_spied(Box)
    ->  Mark = (*)
    ;   Mark = ' '
    ),
    in_user(Module:Goal, Shown),
    Options = [quoted(true), numbervars(true), portray(true), max_depth(12), spacing(next_argument)],
    (   Port = exception(Ball)
    ->  format(atom(Line), ' ~w Exception: (~d) ~W raised ~W',
               [Mark, Depth, Shown, Options, Ball, Options])
    ;   port_name(Port, Name),
        format(atom(Line), ' ~w ~a: (~d) ~W', [Mark, Name, Depth, Shown, Options])
    ).

port_name(call, 'Call').
port_name(exit, 'Exit').
port_name(redo, 'Redo').
port_name(fail, 'Fail').

% The console itself acts on the key that aborts.
ask(Line, Port, Box) :-
    atom_concat(Line, ' ? ', Question),
    '$console':ask_key(Question, Key),
    (   key_action(Key, Action)
    ->  format(user_error, '~a~n', [Action]),
        act(Action, Port, Box)
    ;   format(user_error,
               '~n     c, space or Enter  creep to the next port   s  skip to the end of this goal\c
                ~n     l  leap to a spy point      n  go on with no tracing      a  abort~n', []),
        ask(Line, Port, Box)
    ).

key_action(c, creep).
key_action(' ', creep).
key_action('\n', creep).
key_action(s, skip).
key_action(l, leap).
key_action(n, nodebug).

act(creep, _, _) :- set_mode(creep).
act(leap, _, _) :- set_mode(leap).
act(nodebug, _, _) :- nodebug.
act(skip, Port, box(_, _, _, _, Depth)) :-
    (   ( Port == call ; Port == redo )
    ->  set_mode(skip(Depth))
    ;   set_mode(creep)
    ).
