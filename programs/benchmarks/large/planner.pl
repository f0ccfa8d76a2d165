% Three planners over four domains. Each plan is shortened, validated and scheduled.
% Answer: plans(16,254,1377,775829)

:- include('../support/rounds.pl').
:- include('../support/sets.pl').

main :- rounds(15, batch).

% The number of plans, their steps, the time that their schedules take, and a checksum of them all.
batch(plans(Count, Steps, Time, Checksum)) :-
    findall(Planner-Name, assignment(Planner, Name), Assignments),
    maplist(carry_out, Assignments, Reports),
    length(Reports, Count),
    totals(Reports, 0, Steps, 0, Time),
    checksum(Reports, 0, Checksum).

assignment(hierarchical, Name) :-
    member(Name, [towers(6, 1), towers(9, 2), towers(12, 1), deliveries(2, 3, 2),
                  deliveries(3, 4, 1), orders(2, 1), orders(3, 2), rides(5, 4, 1), rides(8, 6, 2)]).
assignment(forward, Name) :-
    member(Name, [towers(3, 2), deliveries(2, 1, 2), rides(4, 2, 1)]).
assignment(regression, Name) :-
    member(Name, [towers(4, 1), deliveries(2, 1, 2), orders(1, 1), rides(4, 2, 1)]).

carry_out(Planner-Name, report(Steps, Time, Timetable)) :-
    problem(Name, Problem),
    (   plan(Planner, Problem, Draft)
    ->  true
    ;   throw(no_plan(Planner, Name))
    ),
    shorten(Problem, Draft, Plan),
    validate(Problem, Plan),
    schedule(Problem, Plan, Timetable, Time),
    values(Timetable, Reordered),
    validate(Problem, Reordered),
    length(Plan, Steps).

plan(hierarchical, Problem, Plan) :- hierarchical_plan(Problem, Plan).
plan(forward, Problem, Plan) :- grounded(Problem, Task), forward_plan(Task, Plan).
plan(regression, Problem, Plan) :- grounded(Problem, Task), regression_plan(Task, Plan).

totals([], Steps, Steps, Time, Time).
totals([report(Length, Span, _)|Reports], Steps0, Steps, Time0, Time) :-
    Steps1 is Steps0 + Length,
    Time1 is Time0 + Span,
    totals(Reports, Steps1, Steps, Time1, Time).

checksum([], Sum, Sum).
checksum([report(_, _, Timetable)|Reports], Sum0, Sum) :-
    timetable_checksum(Timetable, Sum0, Sum1),
    checksum(Reports, Sum1, Sum).

timetable_checksum([], Sum, Sum).
timetable_checksum([Start-Action|Entries], Sum0, Sum) :-
    Action =.. Parts,
    mix_in([Start|Parts], Sum0, Sum1),
    timetable_checksum(Entries, Sum1, Sum).

mix_in([], Sum, Sum).
mix_in([Part|Parts], Sum0, Sum) :-
    (   integer(Part)
    ->  Sum1 is (Sum0 * 31 + Part) mod 1000003
    ;   atom_codes(Part, Codes),
        mix_in(Codes, Sum0, Sum1)
    ),
    mix_in(Parts, Sum1, Sum).

% ---- The actions of the domains ----

% action(Domain, Action, Preconditions, Added, Deleted). The preconditions bind every variable.
action(blocks, pick_up(B),
       [on_table(B), clear(B), hand_empty], [holding(B)], [on_table(B), clear(B), hand_empty]).
action(blocks, put_down(B),
       [holding(B)], [on_table(B), clear(B), hand_empty], [holding(B)]).
action(blocks, unstack(B, C),
       [on(B, C), clear(B), hand_empty], [holding(B), clear(C)], [on(B, C), clear(B), hand_empty]).
action(blocks, stack(B, C),
       [holding(B), clear(C)], [on(B, C), clear(B), hand_empty], [holding(B), clear(C)]).

action(logistics, load(Parcel, Vehicle, Place),
       [parked(Vehicle, Place), at(Parcel, Place)], [in(Parcel, Vehicle)], [at(Parcel, Place)]).
action(logistics, unload(Parcel, Vehicle, Place),
       [in(Parcel, Vehicle), parked(Vehicle, Place)], [at(Parcel, Place)], [in(Parcel, Vehicle)]).
action(logistics, drive(Truck, From, To),
       [truck(Truck, City), parked(Truck, From), place(To, City)],
       [parked(Truck, To)], [parked(Truck, From)]).
action(logistics, fly(Plane, From, To),
       [plane(Plane), parked(Plane, From), airport(To, _)],
       [parked(Plane, To)], [parked(Plane, From)]).

action(workshop, mount(Part, Machine),
       [shelved(Part), idle(Machine)], [mounted(Part, Machine)], [shelved(Part), idle(Machine)]).
action(workshop, release(Part, Machine),
       [mounted(Part, Machine)], [shelved(Part), idle(Machine)], [mounted(Part, Machine)]).
action(workshop, retool(Machine, Old, New),
       [idle(Machine), fitted(Machine, Old), fits(New, Machine)],
       [fitted(Machine, New)], [fitted(Machine, Old)]).
action(workshop, work(Part, Machine, Tool, Before, After),
       [mounted(Part, Machine), fitted(Machine, Tool), stage(Part, Before),
        routing(Part, Before, Tool, After)],
       [stage(Part, After)], [stage(Part, Before)]).

action(lift, up(From, To), [cabin(From), above(To, From)], [cabin(To)], [cabin(From)]).
action(lift, down(From, To), [cabin(From), above(From, To)], [cabin(To)], [cabin(From)]).
action(lift, board(Person, Floor),
       [cabin(Floor), waiting(Person, Floor)], [aboard(Person)], [waiting(Person, Floor)]).
action(lift, leave(Person, Floor),
       [cabin(Floor), aboard(Person), bound_for(Person, Floor)],
       [arrived(Person)], [aboard(Person)]).

duration(Action, Minutes) :-
    (   slow(Action, Time)
    ->  Minutes = Time
    ;   Minutes = 1
    ).

slow(drive(_, _, _), 20).
slow(fly(_, _, _), 90).
slow(load(_, _, _), 5).
slow(unload(_, _, _), 4).
slow(retool(_, _, _), 8).
slow(work(_, _, Tool, _, _), Minutes) :- tool(Tool, _, Minutes).

tool(cutter, lathe, 12).
tool(knurler, lathe, 4).
tool(drill, press, 3).
tool(reamer, press, 5).
tool(brush, booth, 6).
tool(spray, booth, 15).

% describes(Fact, Aspect): of the facts that describe one aspect, no state has more than one.
describes(on(B, _), support(B)).
describes(on(_, B), top(B)).
describes(on_table(B), support(B)).
describes(clear(B), top(B)).
describes(holding(B), support(B)).
describes(holding(B), top(B)).
describes(holding(_), hand).
describes(hand_empty, hand).
describes(at(Parcel, _), position(Parcel)).
describes(in(Parcel, _), position(Parcel)).
describes(parked(Vehicle, _), position(Vehicle)).
describes(shelved(Part), position(Part)).
describes(mounted(Part, _), position(Part)).
describes(mounted(_, Machine), load(Machine)).
describes(idle(Machine), load(Machine)).
describes(fitted(Machine, _), tool(Machine)).
describes(stage(Part, _), progress(Part)).
describes(cabin(_), cabin).
describes(waiting(Person, _), position(Person)).
describes(aboard(Person), position(Person)).
describes(arrived(Person), position(Person)).

% ---- How an expert goes about each domain ----

% method(Domain, Task, Conditions, Subtasks). The methods of a task are tried in order.
method(blocks, achieve, [goal(on(B, C)), clear(B), clear(C), settled(C)],
       [take(B), stack(B, C), achieve]).
method(blocks, achieve, [on(B, _), clear(B), no(settled(B))], [take(B), put_down(B), achieve]).
method(blocks, achieve, [no(unmet(_))], []).
method(blocks, take(B), [on_table(B)], [pick_up(B)]).
method(blocks, take(B), [on(B, C)], [unstack(B, C)]).

method(logistics, achieve, [unmet(at(Parcel, To)), at(Parcel, From)],
       [deliver(Parcel, From, To), achieve]).
method(logistics, achieve, [no(unmet(_))], []).
method(logistics, deliver(_, Place, Place), [], []).
method(logistics, deliver(Parcel, From, To), [same_city(From, To, City), truck(Truck, City)],
       [carry(Parcel, Truck, From, To)]).
method(logistics, deliver(Parcel, From, To),
       [gateway(From, Out), gateway(To, In), differ(Out, In), best_plane(Out, Plane)],
       [deliver(Parcel, From, Out), carry(Parcel, Plane, Out, In), deliver(Parcel, In, To)]).
method(logistics, carry(Parcel, Vehicle, From, To), [],
       [send(Vehicle, From), load(Parcel, Vehicle, From),
        send(Vehicle, To), unload(Parcel, Vehicle, To)]).
method(logistics, send(Vehicle, To), [parked(Vehicle, To)], []).
method(logistics, send(Truck, To), [truck(Truck, _), parked(Truck, From)],
       [drive(Truck, From, To)]).
method(logistics, send(Plane, To), [plane(Plane), parked(Plane, From)], [fly(Plane, From, To)]).

method(workshop, achieve, [needs(Part, Tool), fitted(Machine, Tool)],
       [process(Part, Machine, Tool), achieve]).
method(workshop, achieve, [needs(Part, Tool), fits(Tool, Machine), fitted(Machine, Old)],
       [retool(Machine, Old, Tool), process(Part, Machine, Tool), achieve]).
method(workshop, achieve, [no(unmet(_))], []).
method(workshop, process(Part, Machine, Tool),
       [stage(Part, Before), routing(Part, Before, Tool, After)],
       [mount(Part, Machine), work(Part, Machine, Tool, Before, After), release(Part, Machine)]).

method(lift, achieve, [], [sweep(upward), sweep(downward)]).
method(lift, sweep(Way), [cabin(Floor), aboard(Person), bound_for(Person, Floor)],
       [leave(Person, Floor), sweep(Way)]).
method(lift, sweep(Way), [cabin(Floor), waiting(Person, Floor)],
       [board(Person, Floor), sweep(Way)]).
method(lift, sweep(upward), [cabin(Floor), called_to(Stop), less(Floor, Stop), above(Next, Floor)],
       [up(Floor, Next), sweep(upward)]).
method(lift, sweep(downward),
       [cabin(Floor), called_to(Stop), less(Stop, Floor), above(Floor, Next)],
       [down(Floor, Next), sweep(downward)]).
method(lift, sweep(upward), [], []).
method(lift, sweep(downward), [unmet(_)], [achieve]).
method(lift, sweep(downward), [], []).

% axiom(Condition, Conditions): conditions that follow from others.
axiom(unmet(Fact), [goal(Fact), no(Fact)]).
axiom(settled(B), [on_table(B), goal(on_table(B))]).
axiom(settled(B), [on(B, C), goal(on(B, C)), settled(C)]).
axiom(same_city(Here, There, City), [place(Here, City), place(There, City)]).
axiom(gateway(Place, Airport), [place(Place, City), airport(Airport, City)]).
axiom(best_plane(Airport, Plane), [plane(Plane), parked(Plane, Airport)]).
axiom(best_plane(_, Plane), [plane(Plane)]).
axiom(needs(Part, Tool), [stage(Part, Stage), routing(Part, Stage, Tool, _)]).
axiom(called_to(Floor), [waiting(_, Floor)]).
axiom(called_to(Floor), [aboard(Person), bound_for(Person, Floor)]).

% ---- Problems, drawn from a seed ----

% problem(+Name, -problem(Domain, Facts, Goals))
problem(towers(Count, Seed), problem(blocks, [hand_empty|Facts], Goals)) :-
    names(b, Count, Blocks),
    arrangement(Blocks, Facts, Seed, Seed1),
    arrangement(Blocks, Wanted, Seed1, _),
    findall(Goal, ( member(Goal, Wanted), Goal \= clear(_) ), Goals).
problem(deliveries(CityCount, ParcelCount, Seed), problem(logistics, Facts, Goals)) :-
    findall(Fact, ( between(1, CityCount, City), city_fact(City, Fact) ), Map),
    findall(Place, member(place(Place, _), Map), Places),
    names(parcel, ParcelCount, Parcels),
    journeys(Parcels, Places, Journeys, Seed),
    findall(at(Parcel, From), member(journey(Parcel, From, _), Journeys), Origins),
    findall(at(Parcel, To), member(journey(Parcel, _, To), Journeys), Goals),
    append([plane(jet), parked(jet, airport1)|Origins], Map, Facts).
problem(orders(Count, Seed), problem(workshop, Facts, Goals)) :-
    names(part, Count, Parts),
    findall(Fact, machine_fact(Fact), Machines),
    findall(Tool, tool(Tool, _, _), Tools),
    routings(Parts, Tools, Facts, Machines, Seed),
    findall(Goal, ( member(Part, Parts), member(Goal, [stage(Part, 3), shelved(Part)]) ), Goals).
problem(rides(Top, Count, Seed), problem(lift, [cabin(1)|Facts], Goals)) :-
    findall(Floor, between(1, Top, Floor), Floors),
    names(person, Count, People),
    journeys(People, Floors, Journeys, Seed),
    findall(Fact, lift_fact(Top, Journeys, Fact), Facts),
    findall(arrived(Person), member(Person, People), Goals).

arrangement(Blocks, Facts, Seed0, Seed) :-
    shuffled(Blocks, [First|Others], Seed0, Seed1),
    Facts = [on_table(First)|Rest],
    pile_up(Others, First, Rest, Seed1, Seed).

pile_up([], Top, [clear(Top)], Seed, Seed).
pile_up([Block|Blocks], Top, Facts, Seed0, Seed) :-
    draw(4, Choice, Seed0, Seed1),
    (   Choice =:= 1
    ->  Facts = [clear(Top), on_table(Block)|Rest]
    ;   Facts = [on(Block, Top)|Rest]
    ),
    pile_up(Blocks, Block, Rest, Seed1, Seed).

city_fact(City, Fact) :-
    numbered(airport, City, Airport),
    numbered(depot, City, Depot),
    numbered(truck, City, Truck),
    member(Fact, [airport(Airport, City), place(Airport, City), place(Depot, City),
                  truck(Truck, City), parked(Truck, Depot)]).

journeys([], _, [], _).
journeys([Who|Others], Places, [journey(Who, From, To)|Journeys], Seed0) :-
    pick(Places, From, Elsewhere, Seed0, Seed1),
    pick(Elsewhere, To, _, Seed1, Seed),
    journeys(Others, Places, Journeys, Seed).

machine_fact(fits(Tool, Machine)) :- tool(Tool, Machine, _).
machine_fact(Fact) :-
    member(Machine-Tool, [lathe-cutter, press-drill, booth-brush]),
    member(Fact, [idle(Machine), fitted(Machine, Tool)]).

routings([], _, Facts, Facts, _).
routings([Part|Parts], Tools, Facts, Tail, Seed0) :-
    shuffled(Tools, [First, Second, Third|_], Seed0, Seed),
    Facts = [shelved(Part), stage(Part, 0), routing(Part, 0, First, 1),
             routing(Part, 1, Second, 2), routing(Part, 2, Third, 3)|Rest],
    routings(Parts, Tools, Rest, Tail, Seed).

lift_fact(Top, _, above(Upper, Lower)) :-
    between(2, Top, Upper),
    Lower is Upper - 1.
lift_fact(_, Journeys, Fact) :-
    member(journey(Person, From, To), Journeys),
    member(Fact, [waiting(Person, From), bound_for(Person, To)]).

names(Stem, Count, Names) :-
    findall(Name, ( between(1, Count, Number), numbered(Stem, Number, Name) ), Names).

numbered(Stem, Number, Name) :-
    number_codes(Number, Codes),
    atom_codes(Suffix, Codes),
    atom_concat(Stem, Suffix, Name).

shuffled([], [], Seed, Seed).
shuffled([Item|Items], [Picked|Shuffled], Seed0, Seed) :-
    pick([Item|Items], Picked, Others, Seed0, Seed1),
    shuffled(Others, Shuffled, Seed1, Seed).

pick(Items, Item, Others, Seed0, Seed) :-
    length(Items, Count),
    draw(Count, Index, Seed0, Seed),
    nth1(Index, Items, Item),
    once(select(Item, Items, Others)).

% A number from 1 to Most, by the generator of Park and Miller.
draw(Most, Number, Seed0, Seed) :-
    Seed is Seed0 * 16807 mod 2147483647,
    Number is Seed // 64 mod Most + 1.

% ---- Hierarchical planning: tasks are decomposed in the order of execution, as in Nau's SHOP ----

hierarchical_plan(problem(Domain, Facts, Goals), Plan) :-
    tell_all(Facts, empty, State),
    decompose([achieve], Domain, Goals, State, Plan).

decompose([], _, _, _, []).
decompose([Task|Tasks], Domain, Goals, State0, Plan) :-
    (   action(Domain, Task, Preconditions, Added, Deleted)
    ->  all_hold(Preconditions, Goals, State0),
        forget_all(Deleted, State0, State1),
        tell_all(Added, State1, State),
        Plan = [Task|Rest],
        decompose(Tasks, Domain, Goals, State, Rest)
    ;   method(Domain, Task, Conditions, Subtasks),
        all_hold(Conditions, Goals, State0),
        append(Subtasks, Tasks, Agenda),
        decompose(Agenda, Domain, Goals, State0, Plan)
    ).

all_hold([], _, _).
all_hold([Condition|Conditions], Goals, State) :-
    holds(Condition, Goals, State),
    all_hold(Conditions, Goals, State).

holds(no(Condition), Goals, State) :- !, \+ holds(Condition, Goals, State).
holds(goal(Fact), Goals, _) :- !, member(Fact, Goals).
holds(differ(X, Y), _, _) :- !, X \== Y.
holds(less(X, Y), _, _) :- !, X < Y.
holds(Condition, Goals, State) :-
    axiom(Condition, Conditions),
    all_hold(Conditions, Goals, State).
holds(Fact, _, State) :-
    relation(Fact, State, _, Facts),
    member(Fact, Facts).

% Here a state maps the name of each relation to the ordered set of its facts.
relation(Fact, State, Name, Facts) :-
    functor(Fact, Name, _),
    map_get_or(Name, State, [], Facts).

tell_all([], State, State).
tell_all([Fact|Facts], State0, State) :-
    relation(Fact, State0, Name, Old),
    set_insert(Old, Fact, New),
    map_put(State0, Name, New, State1),
    tell_all(Facts, State1, State).

forget_all([], State, State).
forget_all([Fact|Facts], State0, State) :-
    relation(Fact, State0, Name, Old),
    set_minus(Old, [Fact], New),
    map_put(State0, Name, New, State1),
    forget_all(Facts, State1, State).

% ---- Grounding: the instances of the actions that could apply if nothing were ever deleted ----

% In a task, facts that never change are left out, and every list of facts is an ordered set.
grounded(problem(Domain, Facts, Goals), task(Operators, Start, Target)) :-
    sort(Facts, Known),
    tell_all(Known, empty, State),
    reachable(Domain, Known, State, Instances),
    findall(Fact, ( member(Instance, Instances), changes(Instance, Fact) ), Changed),
    sort(Changed, Fluents),
    maplist(without_statics(Fluents), Instances, Operators),
    set_common(Known, Fluents, Start),
    sort(Goals, Target).

reachable(Domain, Known, State, Instances) :-
    findall(Instance, applicable_instance(Domain, State, Instance), Found),
    all_added(Found, Added),
    set_minus(Added, Known, New),
    (   New == []
    ->  Instances = Found
    ;   set_union(Known, New, Known1),
        tell_all(New, State, State1),
        reachable(Domain, Known1, State1, Instances)
    ).

applicable_instance(Domain, State, operator(Action, Needed, Added, Deleted)) :-
    action(Domain, Action, Preconditions, Adds, Deletes),
    all_hold(Preconditions, [], State),
    sort(Adds, Added),
    sort(Deletes, Deleted),
    Added \== Deleted,
    consistent(Preconditions),
    sort(Preconditions, Needed).

all_added(Operators, Added) :-
    findall(Fact, ( member(operator(_, _, Facts, _), Operators), member(Fact, Facts) ), All),
    sort(All, Added).

changes(operator(_, _, Added, Deleted), Fact) :-
    (   member(Fact, Added)
    ;   member(Fact, Deleted)
    ).

without_statics(Fluents, operator(Action, All, Added, Deleted),
                operator(Action, Needed, Added, Deleted)) :-
    set_common(All, Fluents, Needed).

consistent(Facts) :-
    findall(Aspect, ( member(Fact, Facts), describes(Fact, Aspect) ), Aspects),
    sort(Aspects, Distinct),
    length(Aspects, Count),
    length(Distinct, Count).

% ---- Best-first search, in either direction ----

best_first(Space, Root, Path) :-
    estimate(Space, Root, Estimate),
    map_put(empty, Root, seen, Seen),
    explore(heap(Estimate, node(Root, 0, []), []), Seen, Space, Path).

explore(Open0, Seen0, Space, Path) :-
    heap_pop(Open0, node(Facts, Depth, Trail), Open1),
    (   finished(Space, Facts)
    ->  Path = Trail
    ;   findall(Action-Next, move(Space, Facts, Action, Next), Moves),
        Deeper is Depth + 1,
        enqueue(Moves, Deeper, Trail, Space, Open1, Open, Seen0, Seen),
        explore(Open, Seen, Space, Path)
    ).

enqueue([], _, _, _, Open, Open, Seen, Seen).
enqueue([Action-Facts|Moves], Depth, Trail, Space, Open0, Open, Seen0, Seen) :-
    (   \+ map_get(Facts, Seen0, _),
        estimate(Space, Facts, Estimate)
    ->  Priority is Depth + 3 * Estimate,
        heap_meld(heap(Priority, node(Facts, Depth, [Action|Trail]), []), Open0, Open1),
        map_put(Seen0, Facts, seen, Seen1)
    ;   Open1 = Open0,
        Seen1 = Seen0
    ),
    enqueue(Moves, Depth, Trail, Space, Open1, Open, Seen1, Seen).

finished(forward(_, Target), State) :- set_within(Target, State).
finished(backward(_, _, Start), Goals) :- set_within(Goals, Start).

move(forward(Operators, _), State, Action, Next) :-
    member(operator(Action, Needed, Added, Deleted), Operators),
    set_within(Needed, State),
    set_minus(State, Deleted, Kept),
    set_union(Kept, Added, Next).
move(backward(Achievers, _, _), Goals, Action, Earlier) :-
    relevant(Goals, Achievers, Operators),
    member(operator(Action, Needed, Added, Deleted), Operators),
    set_common(Goals, Deleted, []),
    set_minus(Goals, Added, Remaining),
    set_union(Remaining, Needed, Earlier),
    consistent(Earlier).

estimate(forward(Operators, Target), State, Estimate) :-
    relaxed_layers(Operators, State, Target, [], Layers),
    relaxed_length(Layers, Target, 0, Estimate).
estimate(backward(_, Costs, _), Goals, Estimate) :-
    total_cost(Goals, Costs, 0, Estimate).

% ---- Forward: the estimate is the length of a plan without deletions (Hoffmann and Nebel) ----

forward_plan(task(Operators, Start, Target), Plan) :-
    best_first(forward(Operators, Target), Start, Backwards),
    reverse(Backwards, Plan).

% The layers come last first. Each has the facts known before it and the operators that it enables.
relaxed_layers(Operators, Known, Target, Layers0, Layers) :-
    (   set_within(Target, Known)
    ->  Layers = Layers0
    ;   enabled(Operators, Known, Ready, Waiting),
        Ready \== [],
        add_effects(Ready, Known, Known1),
        relaxed_layers(Waiting, Known1, Target, [layer(Known, Ready)|Layers0], Layers)
    ).

enabled([], _, [], []).
enabled([Operator|Operators], Known, Ready, Waiting) :-
    Operator = operator(_, Needed, _, _),
    (   set_within(Needed, Known)
    ->  Ready = [Operator|Ready1],
        enabled(Operators, Known, Ready1, Waiting)
    ;   Waiting = [Operator|Waiting1],
        enabled(Operators, Known, Ready, Waiting1)
    ).

add_effects([], Known, Known).
add_effects([operator(_, _, Added, _)|Operators], Known0, Known) :-
    set_union(Added, Known0, Known1),
    add_effects(Operators, Known1, Known).

relaxed_length([], _, Length, Length).
relaxed_length([layer(Known, Ready)|Layers], Goals, Length0, Length) :-
    set_minus(Goals, Known, New),
    set_common(Goals, Known, Postponed),
    support(New, Ready, Postponed, Subgoals, Length0, Length1),
    relaxed_length(Layers, Subgoals, Length1, Length).

support([], _, Subgoals, Subgoals, Length, Length).
support([Goal|Goals], Ready, Subgoals0, Subgoals, Length0, Length) :-
    once(( member(operator(_, Needed, Added, _), Ready), memberchk(Goal, Added) )),
    set_minus(Goals, Added, Unsupported),
    set_union(Needed, Subgoals0, Subgoals1),
    Length1 is Length0 + 1,
    support(Unsupported, Ready, Subgoals1, Subgoals, Length1, Length).

% ---- Regression: the estimate adds up costs that are found just once (Bonet and Geffner) ----

regression_plan(task(Operators, Start, Target), Plan) :-
    findall(Fact-Operator,
            ( member(Operator, Operators), Operator = operator(_, _, Added, _),
              member(Fact, Added) ),
            Pairs),
    index_pairs(Pairs, empty, Achievers),
    lower_costs(Start, 0, empty, Free, stable, _),
    fact_costs(Operators, Free, Costs),
    best_first(backward(Achievers, Costs, Start), Target, Plan).

index_pairs([], Index, Index).
index_pairs([Key-Value|Pairs], Index0, Index) :-
    map_get_or(Key, Index0, [], Values),
    map_put(Index0, Key, [Value|Values], Index1),
    index_pairs(Pairs, Index1, Index).

relevant(Goals, Achievers, Operators) :-
    findall(Operator,
            ( member(Goal, Goals), map_get(Goal, Achievers, Some), member(Operator, Some) ),
            All),
    sort(All, Operators).

fact_costs(Operators, Costs0, Costs) :-
    relax(Operators, Costs0, Costs1, stable, Outcome),
    (   Outcome == stable
    ->  Costs = Costs1
    ;   fact_costs(Operators, Costs1, Costs)
    ).

relax([], Costs, Costs, Outcome, Outcome).
relax([operator(_, Needed, Added, _)|Operators], Costs0, Costs, Outcome0, Outcome) :-
    (   total_cost(Needed, Costs0, 1, Cost)
    ->  lower_costs(Added, Cost, Costs0, Costs1, Outcome0, Outcome1)
    ;   Costs1 = Costs0,
        Outcome1 = Outcome0
    ),
    relax(Operators, Costs1, Costs, Outcome1, Outcome).

lower_costs([], _, Costs, Costs, Outcome, Outcome).
lower_costs([Fact|Facts], Cost, Costs0, Costs, Outcome0, Outcome) :-
    (   map_get(Fact, Costs0, Old),
        Old =< Cost
    ->  lower_costs(Facts, Cost, Costs0, Costs, Outcome0, Outcome)
    ;   map_put(Costs0, Fact, Cost, Costs1),
        lower_costs(Facts, Cost, Costs1, Costs, changed, Outcome)
    ).

total_cost([], _, Total, Total).
total_cost([Fact|Facts], Costs, Total0, Total) :-
    map_get(Fact, Costs, Cost),
    Total1 is Total0 + Cost,
    total_cost(Facts, Costs, Total1, Total).

% ---- Validation, straight from the actions and on plain lists, so as to trust no planner ----

validate(problem(Domain, Facts, Goals), Plan) :-
    execute(Plan, Domain, Facts, Final),
    forall(member(Goal, Goals), insist(memberchk(Goal, Final), goal_missed(Goal))),
    insist(consistent(Final), impossible_state(Final)).

execute([], _, State, State).
execute([Action|Actions], Domain, State0, State) :-
    insist(perform(Domain, Action, State0, State1), not_applicable(Action)),
    execute(Actions, Domain, State1, State).

perform(Domain, Action, State0, State) :-
    action(Domain, Action, Preconditions, Added, Deleted),
    all_present(Preconditions, State0),
    remove_each(Deleted, State0, Kept),
    append(Added, Kept, State).

all_present([], _).
all_present([Fact|Facts], State) :-
    memberchk(Fact, State),
    all_present(Facts, State).

remove_each([], State, State).
remove_each([Fact|Facts], State0, State) :-
    once(select(Fact, State0, State1)),
    remove_each(Facts, State1, State).

insist(Goal, Complaint) :-
    (   call(Goal)
    ->  true
    ;   throw(invalid_plan(Complaint))
    ).

% ---- Shortening: two actions go if the second undoes the first and the rest does without them ----

shorten(problem(Domain, Facts, Goals), Draft, Plan) :-
    drop_detours(Draft, Domain, Goals, Facts, Plan).

drop_detours([], _, _, _, []).
drop_detours([Action|Actions], Domain, Goals, State, Plan) :-
    (   action(Domain, Action, _, Added, Deleted),
        without_inverse(Actions, Domain, Added, Deleted, Fewer),
        succeeds(Fewer, Domain, Goals, State)
    ->  drop_detours(Fewer, Domain, Goals, State, Plan)
    ;   once(perform(Domain, Action, State, Next)),
        Plan = [Action|Rest],
        drop_detours(Actions, Domain, Goals, Next, Rest)
    ).

without_inverse([Action|Actions], Domain, Added, Deleted, Fewer) :-
    (   action(Domain, Action, _, Deleted, Added)
    ->  Fewer = Actions
    ;   Fewer = [Action|Rest],
        without_inverse(Actions, Domain, Added, Deleted, Rest)
    ).

succeeds([], _, Goals, State) :- all_present(Goals, State).
succeeds([Action|Actions], Domain, Goals, State) :-
    perform(Domain, Action, State, Next),
    succeeds(Actions, Domain, Goals, Next).

% ---- Scheduling: an action waits only for the earlier ones that it could interfere with ----

% The timetable has a pair Start-Action for each step, by time. Span is when the last one ends.
schedule(problem(Domain, _, _), Plan, Timetable, Span) :-
    book_all(Plan, Domain, empty, Entries, 0, Span),
    keysort(Entries, Timetable).

% The diary has for each fact a term used(Read, Written): when its last reader and writer end.
book_all([], _, _, [], Span, Span).
book_all([Action|Actions], Domain, Diary0, [Start-Action|Entries], Span0, Span) :-
    accesses(Domain, Action, Accesses),
    earliest(Accesses, Diary0, 0, Start),
    duration(Action, Minutes),
    End is Start + Minutes,
    note_all(Accesses, End, Diary0, Diary),
    Span1 is max(Span0, End),
    book_all(Actions, Domain, Diary, Entries, Span1, Span).

accesses(Domain, Action, Accesses) :-
    once(action(Domain, Action, Preconditions, Added, Deleted)),
    append(Added, Deleted, Changed),
    findall(Access, access(Preconditions, Changed, Access), Accesses).

access(_, Changed, writes-Fact) :- member(Fact, Changed).
access(Preconditions, Changed, reads-Fact) :-
    member(Fact, Preconditions),
    \+ memberchk(Fact, Changed),
    once(describes(Fact, _)).

earliest([], _, Start, Start).
earliest([Mode-Fact|Accesses], Diary, Start0, Start) :-
    map_get_or(Fact, Diary, used(0, 0), Use),
    free_at(Mode, Use, Time),
    Start1 is max(Start0, Time),
    earliest(Accesses, Diary, Start1, Start).

free_at(reads, used(_, Written), Written).
free_at(writes, used(Read, Written), Time) :- Time is max(Read, Written).

note_all([], _, Diary, Diary).
note_all([Mode-Fact|Accesses], End, Diary0, Diary) :-
    map_get_or(Fact, Diary0, used(0, 0), Old),
    noted(Mode, End, Old, New),
    map_put(Diary0, Fact, New, Diary1),
    note_all(Accesses, End, Diary1, Diary).

noted(reads, End, used(Read0, Written), used(Read, Written)) :- Read is max(Read0, End).
noted(writes, End, used(Read, _), used(Read, End)).

values([], []).
values([_-Value|Pairs], [Value|Values]) :- values(Pairs, Values).

% ---- Ordered sets ----

set_insert([], New, [New]).
set_insert([X|Xs], New, Set) :-
    (   X @< New
    ->  Set = [X|Rest],
        set_insert(Xs, New, Rest)
    ;   X == New
    ->  Set = [X|Xs]
    ;   Set = [New, X|Xs]
    ).

set_minus([], _, []) :- !.
set_minus(Xs, [], Xs) :- !.
set_minus([X|Xs], [Y|Ys], Rest) :-
    compare(Order, X, Y),
    minus_step(Order, X, Xs, Y, Ys, Rest).

minus_step(<, X, Xs, Y, Ys, [X|Rest]) :- set_minus(Xs, [Y|Ys], Rest).
minus_step(=, _, Xs, _, Ys, Rest) :- set_minus(Xs, Ys, Rest).
minus_step(>, X, Xs, _, Ys, Rest) :- set_minus([X|Xs], Ys, Rest).

set_common([X|Xs], [Y|Ys], Common) :-
    !,
    compare(Order, X, Y),
    common_step(Order, X, Xs, Y, Ys, Common).
set_common(_, _, []).

common_step(<, _, Xs, Y, Ys, Common) :- set_common(Xs, [Y|Ys], Common).
common_step(=, X, Xs, _, Ys, [X|Common]) :- set_common(Xs, Ys, Common).
common_step(>, X, Xs, _, Ys, Common) :- set_common([X|Xs], Ys, Common).

set_within([], _).
set_within([X|Xs], [Y|Ys]) :-
    (   X == Y
    ->  set_within(Xs, Ys)
    ;   X @> Y,
        set_within([X|Xs], Ys)
    ).

% ---- Maps, as the balanced trees of Andersson: empty, or tree(Level, Key, Value, Left, Right) ----

map_get(Key, tree(_, Here, Stored, Left, Right), Value) :-
    compare(Order, Key, Here),
    (   Order = (=)
    ->  Value = Stored
    ;   Order = (<)
    ->  map_get(Key, Left, Value)
    ;   map_get(Key, Right, Value)
    ).

map_get_or(Key, Map, Default, Value) :-
    (   map_get(Key, Map, Stored)
    ->  Value = Stored
    ;   Value = Default
    ).

map_put(empty, Key, Value, tree(1, Key, Value, empty, empty)).
map_put(tree(Level, Here, Stored, Left, Right), Key, Value, Map) :-
    compare(Order, Key, Here),
    put_step(Order, tree(Level, Here, Stored, Left, Right), Key, Value, Map).

put_step(=, tree(Level, _, _, Left, Right), Key, Value, tree(Level, Key, Value, Left, Right)).
put_step(<, tree(Level, K, V, Left0, Right), Key, Value, Map) :-
    map_put(Left0, Key, Value, Left),
    skew(tree(Level, K, V, Left, Right), Skewed),
    split(Skewed, Map).
put_step(>, tree(Level, K, V, Left, Right0), Key, Value, Map) :-
    map_put(Right0, Key, Value, Right),
    split(tree(Level, K, V, Left, Right), Map).

skew(tree(Level, K2, V2, tree(Level, K1, V1, A, B), C), Tree) :-
    !,
    Tree = tree(Level, K1, V1, A, tree(Level, K2, V2, B, C)).
skew(Tree, Tree).

split(tree(Level, K1, V1, A, tree(Level, K2, V2, B, C)), Tree) :-
    C = tree(Level, _, _, _, _),
    !,
    Higher is Level + 1,
    Tree = tree(Higher, K2, V2, tree(Level, K1, V1, A, B), C).
split(Tree, Tree).

% ---- Pairing heaps: empty, or heap(Priority, Item, Heaps) ----

heap_meld(empty, Heap, Heap) :- !.
heap_meld(Heap, empty, Heap) :- !.
heap_meld(heap(P1, Item1, Heaps1), heap(P2, Item2, Heaps2), Heap) :-
    (   P1 =< P2
    ->  Heap = heap(P1, Item1, [heap(P2, Item2, Heaps2)|Heaps1])
    ;   Heap = heap(P2, Item2, [heap(P1, Item1, Heaps1)|Heaps2])
    ).

heap_pop(heap(_, Item, Heaps), Item, Rest) :- meld_pairs(Heaps, Rest).

meld_pairs([], empty).
meld_pairs([Heap], Heap) :- !.
meld_pairs([First, Second|Heaps], Heap) :-
    heap_meld(First, Second, Pair),
    meld_pairs(Heaps, Others),
    heap_meld(Pair, Others, Heap).
