% Sequences that a finite automaton accepts. Each step is a row of one table: the state before, the
% symbol, the state after, and the number of what the arc does to the counters.
%
%   ?- automaton([A,B], [source(a), sink(b)], [arc(a,0,a), arc(a,1,b)]).
%   A = 0, B = 1.

:- module('$clpfd_automaton', [automaton/3, automaton/8]).

:- needs(clpfd).

:- op(700, xfx, [#=]).

%! automaton(+Symbols, +Nodes, +Arcs): Symbols follow arc(From, Symbol, To) from a source(Node) to a sink(Node).
automaton(Symbols, Nodes, Arcs) :- automaton(Symbols, _, Symbols, Nodes, Arcs, [], [], _).

%! automaton(?Sequence, ?Template, +Symbols, +Nodes, +Arcs, +Counters, +Initials, ?Finals): The same, where arc/4 gives the counters' next values.
automaton(Sequence, Template, Symbols, Nodes, Arcs, Counters, Initials, Finals) :-
    '$fd_must_be_integers'(Symbols),
    maplist(must_be(list(nonvar)), [Nodes, Arcs]),
    maplist(must_be(list), [Counters, Initials]),
    ( var(Sequence) -> Items = Symbols ; must_be(list, Sequence), Items = Sequence ),
    maplist(arc_row(Counters), Arcs, Rows, StatePairs, Updates),
    maplist(node_state, Nodes, NodeStates),
    append([NodeStates|StatePairs], States),
    number_keys(States, _),
    number_keys(Updates, Distinct),
    foldl(step, Symbols, Steps, First, Last),
    end_states(source, Nodes, NodeStates, First),
    end_states(sink, Nodes, NodeStates, Last),
    '$fd_tuples'(Steps, Rows),
    (   Counters == []
    ->  Finals = []
    ;   foldl(count(Template-Counters-Distinct), Items, Steps, Initials, Finals)
    ).

% The states and updates are Key-Number, with the numbers yet to be given.
arc_row(Counters, Arc, [Before, Symbol, After, Number], [From-Before, To-After], Update-Number) :-
    (   Arc = arc(From, Symbol, To)
    ->  Update = Counters
    ;   Arc = arc(From, Symbol, To, Update)
    ->  must_be(list, Update),
        ( same_length(Update, Counters) -> true ; domain_error(one_value_for_each_counter, Arc) )
    ;   type_error(arc, Arc)
    ).

node_state(Node, Name-_) :-
    (   ( Node = source(Name) ; Node = sink(Name) )
    ->  true
    ;   type_error(source_or_sink, Node)
    ).

% Numbers the keys from 1, and lists each once.
number_keys(Pairs, Keys) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    foldl(number_group, Groups, Keys, 1, _).

number_group(Key-Places, Key, Number, Next) :-
    maplist(=(Number), Places),
    Next is Number + 1.

step(Symbol, [Before, Symbol, After, _], Before, After).

end_states(Kind, Nodes, NodeStates, State) :-
    pairs_keys_values(Pairs, Nodes, NodeStates),
    findall([Number], ( member(Node-(_-Number), Pairs), functor(Node, Kind, _) ), Rows),
    '$fd_tuples'([[State]], Rows).

% Variables of the updates other than the template's and the counters are the same in every step.
count(Template-Counters-Updates, Item, [_, _, _, Number], Values, Nexts) :-
    term_variables(Template-Counters, Own),
    term_variables(Own-Updates, All),
    append(Own, Shared, All),
    copy_term_nat(Shared-Template-Counters-Updates, Shared-Item-Values-Instances),
    transpose(Instances, Choices),
    maplist(chosen_value(Number), Choices, Nexts).

chosen_value(Number, Expressions, Value) :-
    maplist(value_of, Expressions, Values),
    '$fd_element'(Number, Values, Value).

value_of(Expression, Value) :-
    (   var(Expression)
    ->  Value = Expression
    ;   #(Value) #= Expression
    ).
