% Calls that are given up after so many inferences, or cut off below some depth.

:- module('$limits', [call_with_inference_limit/3, call_with_depth_limit/3]).

:- meta_predicate call_with_inference_limit(0, +, -), call_with_depth_limit(0, +, -).

%! call_with_inference_limit(:Goal, +Limit, -Result): Result is ! for a last solution, true for another, or inference_limit_exceeded.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(not_less_than_zero, Limit),
    '$exchange_limit'([], Outer),
    '$exchange_limit'(Outer, _),
    catch(limited(Goal, Limit, Outer, Outcome),
          inference_limit_exceeded,
          ( rearm(Outer), Outcome = inference_limit_exceeded )),
    Result = Outcome.

% The limit around this one may have struck too, and must not be lost with the ball.
rearm(Outer) :-
    (   Outer = '$counter'(End)
    ->  Armed is End /\ ((1 << 59) - 1),
        nb_setarg(1, Outer, Armed)
    ;   true
    ),
    '$exchange_limit'(Outer, _).

% A task that has a limit shares no work, since the counts would differ. So for as long as Goal has
% choices left the task keeps one, which is out of reach.
limited(Goal, Limit, Outer, Outcome) :-
    (   Outer == []
    ->  Never is max_tagged_integer,
        call_cleanup(counted(Goal, Limit, '$counter'(Never), Outcome), '$exchange_limit'([], _))
    ;   counted(Goal, Limit, Outer, Outcome)
    ).

% Each solution has the whole limit.
counted(Goal, Limit, Outer, Outcome) :-
    '$inference_limit'(Limit, Outer, End),
    Counter = '$counter'(End),
    '$exchange_limit'(Counter, _),
    '$choice'(Before),
    call(Goal),
    '$choice'(After),
    '$exchange_limit'(Outer, _),
    (   Before == After
    ->  Outcome = !
    ;   Outcome = true
    ;   '$inference_limit'(Limit, Outer, Later),
        nb_setarg(1, Counter, Later),
        '$exchange_limit'(Counter, _),  % so that the machine looks at it again
        fail
    ).

%! call_with_depth_limit(:Goal, +Limit, -Result): Calls deeper than Limit fail; Result is the depth reached, or at last depth_limit_exceeded.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(not_less_than_zero, Limit),
    Gauge = gauge(Limit, 0),
    (   within(Goal, 1, Gauge),
        arg(2, Gauge, Deepest),
        nb_setarg(2, Gauge, 0),
        Result is max(1, min(Deepest, Limit))
    ;   arg(2, Gauge, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

% The machine does not count depth, so the program's clauses are interpreted. A call to a library
% counts as one level, and the goals that it is given are below that.
within(Qualified, Depth, Gauge) :-
    strip_module(Qualified, Module, Goal),
    (   nonvar(Goal), is_control(Goal)
    ->  reach(Depth, Gauge),
        Deeper is Depth + 1,
        opaque(Goal, Module, Deeper, Gauge)
    ;   opaque(Goal, Module, Depth, Gauge)
    ).

opaque(Goal, Module, Depth, Gauge) :-
    '$choice'(Level),
    body(Goal, Module, Depth, Gauge, Level).

is_control((_, _)).
is_control((_ ; _)).
is_control((_ -> _)).
is_control((_ *-> _)).
is_control(\+ _).

body(Goal, _, _, _, _) :- \+ callable(Goal), !, must_be(callable, Goal).
body(true, _, _, _, _) :- !.
body(!, _, _, _, Level) :- !, '$cut'(Level).
body(Left = Right, _, _, _, _) :- !, Left = Right.
body(Module:Goal, _, Depth, Gauge, Level) :- atom(Module), !, body(Goal, Module, Depth, Gauge, Level).
body((First, Rest), Module, Depth, Gauge, Level) :-
    !,
    body(First, Module, Depth, Gauge, Level),
    body(Rest, Module, Depth, Gauge, Level).
body((Either ; Or), Module, Depth, Gauge, Level) :-
    !,
    (   nonvar(Either), Either = (If -> Then)
    ->  (   opaque(If, Module, Depth, Gauge)
        ->  Branch = Then
        ;   Branch = Or
        )
    ;   nonvar(Either), Either = (If *-> Then)
    ->  (   opaque(If, Module, Depth, Gauge)
        *-> Branch = Then
        ;   Branch = Or
        )
    ;   ( Branch = Either ; Branch = Or )
    ),
    body(Branch, Module, Depth, Gauge, Level).
body(\+ Goal, Module, Depth, Gauge, _) :- !, \+ opaque(Goal, Module, Depth, Gauge).
body(Goal, Module, Depth, Gauge, Level) :-
    is_control(Goal),
    !,
    body((Goal ; fail), Module, Depth, Gauge, Level).
body(Goal, Module, Depth, Gauge, _) :-
    compound(Goal),
    Goal =.. [call, Closure|Arguments],
    !,
    closure_within(Module:Closure, Depth, Gauge, Arguments).
body(Goal, Module, Depth, Gauge, _) :-
    \+ '$program_defines'(Module, Goal),
    stands_for(Goal, Module, Inner),
    !,
    reach(Depth, Gauge),
    within(Inner, Depth, Gauge).
body(Goal, Module, Depth, Gauge, _) :-
    reach(Depth, Gauge),
    Deeper is Depth + 1,
    (   '$definition'(Module, Goal, Home, Specifiers)
    ->  (   is_interpreted(Module, Goal, Home)
        ->  with_arguments(Goal, Specifiers, qualified(Module), Head),
            (   '$module_dialect'(Module, _, Home)
            ->  Context = Module
            ;   Context = Home
            ),
            '$choice'(Level),
            '$clause'(Home:Head, Body),
            body(Body, Context, Deeper, Gauge, Level)
        ;   Goal = call_with_depth_limit(_, _, _)
        ->  call(Module:Goal)
        ;   with_arguments(Goal, Specifiers, gauged(Module, Deeper, Gauge), Gauged),
            call(Module:Gauged)
        )
    ;   call(Module:Goal)
    ).

stands_for(phrase(Body, List), Module, Goal) :- stands_for(phrase(Body, List, []), Module, Goal).
stands_for(phrase(Qualified, List, Rest), Outer, Module:Goal) :-
    strip_module(Outer:Qualified, Module, Body),
    Module:'$phrase_goal'(Body, List, Rest, Goal).
stands_for(Call, Module, Module:Goal) :-
    compound(Call),
    Call =.. [>>, Parameters, Body|Arguments],
    (   nonvar(Parameters), Parameters = Free/_
    ->  copy_term_nat(Parameters-Body, Free/Bound-Copy)
    ;   copy_term_nat(Parameters-Body, Bound-Copy)
    ),
    same_length(Bound, Taken),
    append(Taken, Extra, Arguments),
    !,
    Last =.. [call, Copy|Extra],
    Goal = (Bound = Taken, Last).

% Of the libraries, these have the generators that may not end.
is_interpreted(Module, Goal, Home) :-
    (   '$program_defines'(Module, Goal)
    ->  \+ predicate_property(Module:Goal, foreign)
    ;   memberchk(Home, [lists, 'swi/lists']),
        functor(Goal, Name, _),
        memberchk(Name, [member, member_, append, select, select_])
    ).

reach(Depth, Gauge) :-
    Gauge = gauge(Limit, Deepest),
    (   Depth > Deepest
    ->  nb_setarg(2, Gauge, Depth)
    ;   true
    ),
    Depth =< Limit.

with_arguments(Goal, [], _, Goal) :- !.
with_arguments(Goal, Specifiers, Change, Changed) :-
    Goal =.. [Name|Arguments],
    maplist(Change, Specifiers, Arguments, ChangedArguments),
    Changed =.. [Name|ChangedArguments].

qualified(Module, Specifier, Argument, Qualified) :-
    (   ( integer(Specifier) ; memberchk(Specifier, [:, ^, //]) ), \+ subsumes_term(_:_, Argument)
    ->  Qualified = Module:Argument
    ;   Qualified = Argument
    ).

gauged(Module, Depth, Gauge, Specifier, Argument, Gauged) :-
    (   Specifier == (^), nonvar(Argument), Argument = Variables^Inner
    ->  Gauged = Variables^GaugedInner,
        gauged(Module, Depth, Gauge, ^, Inner, GaugedInner)
    ;   ( Specifier == (^) ; integer(Specifier), Specifier =< 4 )
    ->  Gauged = '$limits':closure(Module:Argument, Depth, Gauge)
    ;   Gauged = Argument
    ).

closure(Goal, Depth, Gauge) :- within(Goal, Depth, Gauge).
closure(Goal, Depth, Gauge, A) :- closure_within(Goal, Depth, Gauge, [A]).
closure(Goal, Depth, Gauge, A, B) :- closure_within(Goal, Depth, Gauge, [A, B]).
closure(Goal, Depth, Gauge, A, B, C) :- closure_within(Goal, Depth, Gauge, [A, B, C]).
closure(Goal, Depth, Gauge, A, B, C, D) :- closure_within(Goal, Depth, Gauge, [A, B, C, D]).

closure_within(Closure, Depth, Gauge, Arguments) :-
    strip_module(Closure, Module, Plain),
    must_be(callable, Plain),
    Plain =.. Parts,
    append(Parts, Arguments, AllParts),
    Goal =.. AllParts,
    within(Module:Goal, Depth, Gauge).
