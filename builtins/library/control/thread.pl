% Parallelism for work that makes no choices. Each predicate turns its calls into the alternatives
% of a parallel generator, and so means what its sequential namesake means.

:- module(thread, [
    concurrent_maplist/2, concurrent_maplist/3, concurrent_maplist/4, concurrent/3,
    concurrent_forall/2, concurrent_forall/3, concurrent_and/2, concurrent_and/3, first_solution/3
]).

:- meta_predicate
    concurrent_maplist(1, ?), concurrent_maplist(2, ?, ?), concurrent_maplist(3, ?, ?, ?),
    concurrent(+, :, +), concurrent_forall(0, 0), concurrent_forall(0, 0, +),
    concurrent_and(0, 0), concurrent_and(0, 0, +), first_solution(-, :, +).

:- parallel(index_/3).
:- parallel(fork/1).

index_(Low, High, Value) :- Low =:= High, !, Value = Low.
index_(Low, _, Low).
index_(Low, High, Value) :- Next is Low + 1, index_(Next, High, Value).

position(Count, Position) :-
    Count > 0,
    index_(1, Count, Position),
    '$offer_work'(Position).

element(List, Element) :-
    Row =.. [row|List],
    functor(Row, _, Count),
    position(Count, Position),
    arg(Position, Row, Element).

fork(here).
fork(onwards).

%! concurrent_maplist(:Goal, ?Xs): As maplist/2 with once/1 around each call, in parallel.
concurrent_maplist(Goal, Xs) :- map([Xs], Goal).

%! concurrent_maplist(:Goal, ?Xs, ?Ys): As maplist/3 with once/1 around each call, in parallel.
concurrent_maplist(Goal, Xs, Ys) :- map([Xs, Ys], Goal).

%! concurrent_maplist(:Goal, ?Xs, ?Ys, ?Zs): As concurrent_maplist/3, over three lists.
concurrent_maplist(Goal, Xs, Ys, Zs) :- map([Xs, Ys, Zs], Goal).

% A call that others may depend on is not backtracked over, and the rest are planned afresh. Often
% only the first is like that. A plan walks all that is left, so only a few are made.
% The top level's list of waiting variables is put aside, or every call that delays would change it.
map(Lists, Closure) :-
    '$watch_attributes'([], Watch),
    (   Watch = watch(_)
    ->  '$watch_attributes'(Watch, _),
        map(Lists, Closure, 4)
    ;   map(Lists, Closure, 4),
        '$watch_attributes'(Watch, _)
    ).

map(Lists, Closure, Plans) :-
    (   Plans > 0,
        '$plan_calls'(Closure, Lists, Count, Plan)
    ->  '$bag_open'(_),
        (   position(Count, Position),
            ends_plan(Plan, Position, Last)
        ->  true
        ;   Last = []
        ),
        '$bag_close'(Results),
        Last \== failed,
        '$take_results'(Plan, Results, Last, Rests),
        Fewer is Plans - 1,
        map(Rests, Closure, Fewer)
    ;   in_a_row(Lists, Closure)
    ).

% Fails if the call's results could be put in the bag.
ends_plan(Plan, Position, Last) :-
    '$planned_call'(Plan, Position, Goal, Own),
    (   '$choice'(Level),
        once(Goal),
        (   '$kept_to_itself'(Level, Own, Goal)
        ->  Outcome = independent
        ;   Outcome = entangled
        )
    ->  (   Outcome == independent
        ->  '$bag_add'(Own),
            fail
        ;   Last = [Own]
        )
    ;   Last = failed
    ).

in_a_row([Xs|Others], Closure) :-
    (   Others == []
    ->  maplist(call_once(Closure), Xs)
    ;   Others = [Ys]
    ->  maplist(call_once(Closure), Xs, Ys)
    ;   Others = [Ys, Zs],
        maplist(call_once(Closure), Xs, Ys, Zs)
    ).

call_once(Closure, X) :- call(Closure, X), !.
call_once(Closure, X, Y) :- call(Closure, X, Y), !.
call_once(Closure, X, Y, Z) :- call(Closure, X, Y, Z), !.

%! concurrent(+Threads, :Goals, +Options): Runs each of a list of goals once, in parallel.
concurrent(Threads, Qualified, Options) :-
    must_be(positive_integer, Threads),
    goal_list(Qualified, Module, Goals),
    must_be(list, Options),
    map([Goals], Module:call).

goal_list(Qualified, Module, Goals) :-
    strip_module(Qualified, Module, Goals),
    must_be(list(callable), Goals).

%! concurrent_forall(:Condition, :Action): As forall/2, with the actions in parallel.
concurrent_forall(Condition, Action) :- \+ ( shared_solution(Condition), \+ Action ).

%! concurrent_forall(:Condition, :Action, +Options): The same; threads(Count) has no effect.
concurrent_forall(Condition, Action, Options) :-
    must_be(list, Options),
    concurrent_forall(Condition, Action).

%! concurrent_and(:Generator, :Test): As (Generator, Test), with the tests in parallel.
concurrent_and(Generator, Test) :-
    shared_solution(Generator),
    call(Test).

%! concurrent_and(:Generator, :Test, +Options): The same; threads(Count) has no effect.
concurrent_and(Generator, Test, Options) :-
    must_be(list, Options),
    concurrent_and(Generator, Test).

% As call/1, but other workers can take the later solutions. The generator may have effects, and
% need not end. If its solutions cannot be counted out beforehand, a worker takes all that is left
% of it, and passes that on in turn after one solution.
shared_solution(Qualified) :-
    strip_module(Qualified, Module, Generator),
    (   counted(Generator, Module, Counted)
    ->  call(Counted)
    ;   nonvar(Generator), Generator = (First, Rest),
        is_cut_free(Rest), counted(First, Module, Counted)
    ->  call(Counted),
        shared_solution(Module:Rest)
    ;   call(Module:Generator),
        fork(Branch),
        Branch == here,
        '$offer_work'(1)
    ).

% Counted has the solutions of Goal, and finds them by their position.
counted(Goal, Module, Counted) :-
    callable(Goal),
    Goal \= _:_,
    (   '$program_defines'(Module, Goal)
    ->  predicate_property(Module:Goal, number_of_rules(0)),
        term_attvars(Goal, []),
        findall(Goal, Module:Goal, Facts),
        Counted = element(Facts, Goal)
    ;   Goal = member(Element, List)
    ->  is_list(List),
        Counted = element(List, Element)
    ;   Goal = between(Low, High, Value),
        integer(Low), var(Value),
        (   High == inf
        ->  Count is 1 << 59    % No run gets that far.
        ;   integer(High),
            Count is High - Low + 1
        ),
        Counted = counted_from(Low, Count, Value)
    ).

counted_from(Low, Count, Value) :-
    position(Count, Position),
    Value is Low + Position - 1.

% Such a goal means the same when it is called apart from the conjunction that it is in.
is_cut_free(Goal) :-
    callable(Goal),
    Goal \== !,
    (   Goal =.. [Name, Left, Right], memberchk(Name, [',', (;), '|', (->), (*->), (:)])
    ->  is_cut_free(Left),
        is_cut_free(Right)
    ;   true
    ).

%! first_solution(?Template, :Goals, +Options): Races a list of goals; takes on_fail and on_error.
%
% Only Template is bound. A goal that fails or raises ends the race, unless its option says not.
first_solution(Template, Qualified, Options) :-
    goal_list(Qualified, Module, Goals),
    race_option(on_fail(OnFail), Options),
    race_option(on_error(OnError), Options),
    findall(Finish,
            any_solution(( element(Goals, Goal),
                           finish(Module:Goal, Template, Finish),
                           ends_race(Finish, OnFail, OnError) )),
            [First]),
    (   First = raised(Ball)
    ->  throw(Ball)
    ;   First = solved(Template)
    ).

race_option(Option, Options) :-
    option(Option, Options, stop),
    arg(1, Option, Action),
    must_be(oneof([stop, continue]), Action).

finish(Goal, Template, Finish) :-
    (   catch(( Goal, Finish = solved(Template) ), Ball, Finish = raised(Ball))
    ->  true
    ;   Finish = failed
    ).

% A time limit or an abort is meant for the whole race.
ends_race(solved(_), _, _).
ends_race(failed, stop, _).
ends_race(raised(Ball), _, OnError) :-
    ( OnError == stop ; Ball == time_limit_exceeded ; Ball == '$aborted' ),
    !.
