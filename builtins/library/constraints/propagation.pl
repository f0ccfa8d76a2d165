% Cells and constraints that notify their neighbours, with a parallel search where they stall.
%
% A cell is a variable with a domain: the small natural numbers that it may still be, as a set of
% bits. It is bound as soon as one is left. A constraint is constraint(Narrow, Cells), where
% call(Narrow, Domains0, Domains) removes values that Cells cannot take, or fails if they can take
% none. It need not remove all it could, but must fail on single values that break it. An integer
% may stand for a cell. Mark an expensive constraint as costly(Constraint).
%
%   ?- propagation_solve([X-[1,2], Y-[2,3]], [constraint(equal, [X,Y])], []).
%   X = 2, Y = 2.             % given  equal([A,B], [C,C]) :- C is A /\ B.
%
% When a domain shrinks, each constraint on that cell gets a message. Options:
%
%   schedule(Name)       when messages are acted on; the solutions do not depend on it
%       recursion            at once, while the sender waits
%       queue                in the order sent
%       prioritised_queue    "decided" before "narrowed", and costly constraints last
%       set                  as queue, but a constraint waits only once
%       prioritised_set      both of those (the default)
%       iteration            never: all constraints are checked, until a round changes nothing
%   every(N, Hook)       call(Hook, Checks) at every Nth check, counted along the current branch
%   early_finish(Bool)   once all cells are decided, drop the messages, and check once each
%                        constraint that has not seen the final values (default true)
%   search(Bool)         false stops where propagation stalls, with some cells unbound
%
% All state is changed with setarg/3, so that backtracking undoes it and workers can share a search.

:- module('$propagation',
          [propagation_solve/3, propagation_effort/4, propagation_schedule/1, values_domain/2]).

:- meta_predicate propagation_solve(+, :, :), propagation_effort(+, :, :, -).

:- parallel one_value/2.

%! propagation_solve(+Cells, :Constraints, :Options): Binds Cells, a list of Variable-Values.
propagation_solve(Cells, Constraints, Options) :-
    outcome(Cells, Constraints, Options, Status, _),
    Status \== dead_end.

%! propagation_effort(+Cells, :Constraints, :Options, -Effort): Counts over the whole search.
propagation_effort(Cells, Constraints, Options, effort(Checks, DeadEnds, Solutions)) :-
    findall(Status-Count, outcome(Cells, Constraints, Options, Status, Count), Outcomes),
    pairs_values(Outcomes, Counts),
    sum_list(Counts, Checks),
    aggregate_all(count, member(dead_end-_, Outcomes), DeadEnds),
    aggregate_all(count, member(solved-_, Outcomes), Solutions).

%! propagation_schedule(?Name): Name is a schedule that propagation_solve/3 offers.
propagation_schedule(Name) :-
    empty_agenda(Name, _).

%! values_domain(+Values, -Domain): Domain is the list of natural numbers Values as a set of bits.
values_domain(Values, Domain) :-
    must_be(list, Values),
    foldl(add_value, Values, 0, Domain).

add_value(Value, Domain0, Domain) :-
    must_be(nonneg, Value),
    Domain is Domain0 \/ (1 << Value).

% The network
%
%   cell(Domain, Variable, Neighbours)     Neighbours are indices into Nodes, so nothing is cyclic
%   node(Waiting, Cost, Narrow, Cells)     Waiting is the best level of its unread messages, or 4
%   network(Status, Open, Checks, Agenda, Nodes, Hook, Early)
%
% Status is `running`, `finishing`, or `dead_end`, and Open counts the undecided cells. The levels
% of messages are 1 for a decided cell, 2 for a narrowed one, and 3 for any to a costly constraint.

% One solution for each leaf of the search tree. A contradiction is a status and not a failure, so
% that its checks can be counted without a global counter, for which workers would have to wait.
outcome(Cells, Constraints, Options, Status, Checks) :-
    settings(Options, settings(Schedule, Hook, Early, Search)),
    connect(Cells, Constraints, Records, Nodes),
    include(undecided, Records, Undecided),
    length(Undecided, Open),
    empty_agenda(Schedule, Agenda),
    Network = network(running, Open, 0, Agenda, Nodes, Hook, Early),
    (   memberchk(cell(0, _, _), Records)
    ->  setarg(1, Network, dead_end)
    ;   functor(Nodes, _, Count),
        findall(Index, between(1, Count, Index), Everyone),
        notify(Everyone, 2, Network)
    ),
    explore(Network, Search, Undecided, 0, Status, Checks).

settings(Qualified, Settings) :-
    strip_module(Qualified, Module, Options),
    must_be(list, Options),
    Settings =.. [settings, prioritised_set, none, true, true],
    maplist(set_option(Module, Settings), Options).

set_option(Module, Settings, Option) :-
    must_be(nonvar, Option),
    (   setting(Option, Module, Place, Value)
    ->  setarg(Place, Settings, Value)
    ;   domain_error(propagation_option, Option)
    ).

setting(schedule(Name), _, 1, Name) :-
    must_be(atom, Name),
    propagation_schedule(Name).
setting(every(Interval, Hook), Module, 2, every(Interval, Module:Hook)) :-
    must_be(positive_integer, Interval).
setting(early_finish(Early), _, 3, Early) :-
    must_be(boolean, Early).
setting(search(Search), _, 4, Search) :-
    must_be(boolean, Search).

% In a copy of the constraints, each variable is bound to the record of its cell.
connect(Cells, Qualified, Records, Nodes) :-
    strip_module(Qualified, Module, Constraints),
    must_be(list, Cells),
    must_be(list, Constraints),
    maplist(cell_record, Cells, Variables, Records),
    maplist(constraint_node(Module), Constraints, Scopes, NodeList),
    copy_term_nat(Variables-Scopes, Copies-ScopeCopies),
    maplist(stand_for, Copies, Records),
    foldl(attach, ScopeCopies, NodeList, 1, _),
    Nodes =.. [nodes|NodeList],
    maplist(bind_if_decided, Records).

cell_record(Cell, Variable, cell(Domain, Variable, [])) :-
    must_be(pair, Cell),
    Cell = Variable-Values,
    values_domain(Values, Allowed),
    (   var(Variable)
    ->  Domain = Allowed
    ;   add_value(Variable, 0, Given),
        Domain is Allowed /\ Given
    ).

constraint_node(Module, Constraint, Scope, node(4, Cost, Module:Narrow, _)) :-
    must_be(nonvar, Constraint),
    (   Constraint = constraint(Narrow, Scope)
    ->  Cost = 1
    ;   Constraint = costly(constraint(Narrow, Scope))
    ->  Cost = 3
    ;   type_error(constraint, Constraint)
    ),
    must_be(callable, Narrow),
    must_be(list, Scope).

stand_for(Copy, Record) :-
    (   var(Copy)
    ->  Copy = Record
    ;   integer(Copy)
    ->  true
    ;   throw(error(permission_error(create, cell, duplicate), propagation_solve/3))
    ).

attach(Scope, node(_, _, _, Records), Index, Next) :-
    maplist(attach_cell(Index), Scope, Records),
    Next is Index + 1.

attach_cell(Index, Cell, Record) :-
    (   nonvar(Cell),
        Cell = cell(_, _, Neighbours)
    ->  setarg(3, Cell, [Index|Neighbours]),
        Record = Cell
    ;   add_value(Cell, 0, Domain),
        Record = cell(Domain, Cell, [])
    ).

bind_if_decided(cell(Domain, Variable, _)) :-
    (   popcount(Domain) =:= 1
    ->  Variable is msb(Domain)
    ;   true
    ).

undecided(cell(Domain, _, _)) :-
    popcount(Domain) > 1.

% Search

% Counted is the number of checks on this path that a leaf further left has reported already.
explore(Network, Search, Cells0, Counted, Status, Checks) :-
    settle(Network),
    Network = network(State, Open, Total, _, _, _, _),
    (   State \== dead_end,
        Open > 0,
        Search == true
    ->  still_open(Cells0, [First|Cells]),
        tightest(Cells, First, Cell),
        Cell = cell(Domain, _, _),
        one_value(Domain, Single),
        (   Single =:= Domain /\ -Domain
        ->  Counted1 = Counted
        ;   Counted1 = Total
        ),
        update([Cell], [Single], Network),
        explore(Network, Search, [First|Cells], Counted1, Status, Checks)
    ;   Checks is Total - Counted,
        leaf_status(State, Open, Status)
    ).

leaf_status(State, Open, Status) :-
    (   State == dead_end
    ->  Status = dead_end
    ;   Open =:= 0
    ->  Status = solved
    ;   Status = stalled
    ).

still_open([], []).
still_open([Cell|Cells], Open) :-
    Cell = cell(Domain, _, _),
    (   Domain /\ (Domain - 1) =:= 0
    ->  still_open(Cells, Open)
    ;   Open = [Cell|Others],
        still_open(Cells, Others)
    ).

tightest([], Cell, Cell).
tightest([Cell|Cells], Best0, Best) :-
    Cell = cell(Domain, _, _),
    Best0 = cell(Smallest, _, _),
    (   popcount(Smallest) =:= 2
    ->  Best = Best0
    ;   popcount(Domain) < popcount(Smallest)
    ->  tightest(Cells, Cell, Best)
    ;   tightest(Cells, Best0, Best)
    ).

one_value(Domain, Single) :-
    Single is Domain /\ -Domain.
one_value(Domain, Single) :-
    Rest is Domain /\ (Domain - 1),
    Rest > 0,
    one_value(Rest, Single).

% Checking a constraint

check(Node, Network) :-
    Node = node(_, _, Narrow, Cells),
    setarg(1, Node, 4),
    domains(Cells, Domains0),
    count_check(Network),
    (   call(Narrow, Domains0, Domains),
        update(Cells, Domains, Network)
    ->  true
    ;   setarg(1, Network, dead_end)
    ).

domains([], []).
domains([cell(Domain, _, _)|Cells], [Domain|Domains]) :-
    domains(Cells, Domains).

count_check(Network) :-
    Network = network(_, _, Checks0, _, _, Hook, _),
    Checks is Checks0 + 1,
    setarg(3, Network, Checks),
    (   Hook = every(Interval, Goal),
        Checks mod Interval =:= 0
    ->  ignore(\+ \+ call(Goal, Checks))
    ;   true
    ).

% Under the recursive schedule the neighbours run between one cell and the next, and may narrow the
% rest. So a new domain is always intersected with the one that the cell has by then.
update([], [], _).
update([Cell|Cells], [Allowed|Domains], Network) :-
    Cell = cell(Old, _, _),
    New is Old /\ Allowed,
    (   New =:= Old
    ->  true
    ;   New =:= 0
    ->  setarg(1, Network, dead_end)
    ;   shrink(Cell, New, Network)
    ),
    update(Cells, Domains, Network).

shrink(Cell, Domain, Network) :-
    Cell = cell(_, Variable, Neighbours),
    setarg(1, Cell, Domain),
    (   Domain /\ (Domain - 1) =:= 0
    ->  Variable is msb(Domain),
        count_decided(Network),
        notify(Neighbours, 1, Network)
    ;   notify(Neighbours, 2, Network)
    ).

count_decided(Network) :-
    Network = network(Status, Open0, _, _, _, _, Early),
    Open is Open0 - 1,
    setarg(2, Network, Open),
    (   Open =:= 0,
        Early == true,
        Status == running
    ->  setarg(1, Network, finishing)
    ;   true
    ).

% The schedules

empty_agenda(recursion, recursion).
empty_agenda(queue, queues(bag, equal, Queues)) :- empty_queues(Queues).
empty_agenda(prioritised_queue, queues(bag, ranked, Queues)) :- empty_queues(Queues).
empty_agenda(set, queues(set, equal, Queues)) :- empty_queues(Queues).
empty_agenda(prioritised_set, queues(set, ranked, Queues)) :- empty_queues(Queues).
empty_agenda(iteration, iteration).

% A queue for each level. It is read from its first list, and written, backwards, to its second.
empty_queues(Queues) :-
    findall(queue([], []), between(1, 3, _), Fresh),
    Queues =.. [levels|Fresh].

notify([], _, _).
notify([Index|Indices], Urgency, Network) :-
    Network = network(_, _, _, Agenda, Nodes, _, _),
    arg(Index, Nodes, Node),
    send(Agenda, Node, Urgency, Network),
    notify(Indices, Urgency, Network).

send(recursion, Node, _, Network) :-
    (   arg(1, Network, running)
    ->  check(Node, Network)
    ;   setarg(1, Node, 1)
    ).
send(iteration, Node, _, _) :-
    setarg(1, Node, 1).
send(queues(Kind, Order, Queues), Node, Urgency, _) :-
    Node = node(Waiting, Cost, _, _),
    (   Order == ranked
    ->  Level is max(Urgency, Cost)
    ;   Level = 1
    ),
    (   Level < Waiting
    ->  setarg(1, Node, Level),
        enqueue(Level, Queues, Node)
    ;   Kind == bag
    ->  enqueue(Level, Queues, Node)
    ;   true
    ).

enqueue(Level, Queues, Node) :-
    arg(Level, Queues, Queue),
    Queue = queue(_, Back),
    setarg(2, Queue, [Node|Back]).

dequeue(levels(First, Second, Third), Node) :-
    (   First \= queue([], [])
    ->  take(First, Node)
    ;   Second \= queue([], [])
    ->  take(Second, Node)
    ;   Third \= queue([], []),
        take(Third, Node)
    ).

take(Queue, Node) :-
    Queue = queue(Front, Back),
    (   Front == []
    ->  reverse(Back, [Node|Rest]),
        setarg(2, Queue, [])
    ;   Front = [Node|Rest]
    ),
    setarg(1, Queue, Rest).

settle(Network) :-
    Network = network(Status, _, _, Agenda, _, _, _),
    (   Status == finishing
    ->  sweep(waiting, Network)
    ;   Status == running,
        act(Agenda, Network)
    ->  settle(Network)
    ;   true
    ).

% Fails when there is nothing left to do. A node that was promoted within a set is met twice.
act(queues(Kind, _, Queues), Network) :-
    dequeue(Queues, Node),
    (   ( Kind == bag ; waiting(Node) )
    ->  check(Node, Network)
    ;   true
    ).
act(iteration, Network) :-
    node_list(Network, Nodes),
    once(( member(Node, Nodes), waiting(Node) )),
    sweep(all, Network).

waiting(node(Level, _, _, _)) :-
    Level < 4.

node_list(network(_, _, _, _, Nodes, _, _), List) :-
    Nodes =.. [nodes|List].

sweep(Which, Network) :-
    node_list(Network, Nodes),
    maplist(visit(Which, Network), Nodes).

visit(Which, Network, Node) :-
    arg(1, Network, Status),
    (   due(Which, Status, Node)
    ->  check(Node, Network)
    ;   true
    ).

due(all, running, _).
due(waiting, finishing, Node) :-
    waiting(Node).
