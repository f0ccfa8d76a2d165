% Puts back the frames that last calls have taken off the stack.
%
% A frame that is left says which goal it waits for, and the next says where that has got to.
% Between them lies a chain of last calls. All chains that the program allows make a graph, and a
% predicate is put back if every one of them passes through it. So what is shown is certain. GDB
% finds the tail calls of optimised C in much the same way.
%
% The nodes are `start`, `end` and predicates. An edge is edge(From, To, Site). A call of a goal
% that is not known may lead anywhere, and so is an edge to `end`.

:- module('$last_calls', ['$with_last_calls'/2, '$goal_at'/3]).

% Beyond these, a predicate is taken to lead anywhere.
most_predicates(200).
most_clauses(1000).

% A clause of more cells than this may be interpreted in part, which leaves no frame for any goal.
most_cells(2000).

% '$with_last_calls'(+Frames, -Stack): prolog_stack.pl describes both.
'$with_last_calls'(Frames, Stack) :-
    filled(Frames, none, Filled),
    (   memberchk(frame(_, _, _), Filled)
    ->  reverse(Filled, Outermost),
        once(( append(_, [Last|Others], Outermost), Last \== rethrown )),
        reverse([Last|Others], Stack)
    ;   Stack = []
    ).

% End is the predicate of the frame before, if that is known.
filled([], _, []).
filled([library(Predicate)|Frames], _, Stack) :- filled(Frames, Predicate, Stack).
filled([called(Goal)|Frames], End, Stack) :-
    lost_frames(End, user, Goal, Stack, Rest),
    filled(Frames, '$prolog_stack':catch_with_backtrace/3, Rest).
filled([frame(Predicate, Sites, Times)|Frames], End, Stack) :-
    (   Sites = [Clause-Path|_],
        '$referenced'(Clause, _, Body, _),
        '$goal_at'(Path, Body, Goal)
    ->  '$clause_view'(Clause, View),
        module_at(Path, Body, View, Module),
        lost_frames(End, Module, Goal, Stack, Rest)
    ;   Rest = Stack
    ),
    Rest = [frame(Predicate, Sites, Times)|Others],
    filled(Frames, Predicate, Others).
filled([woken|Frames], _, [woken|Stack]) :- filled(Frames, none, Stack).
filled([rethrown|Frames], _, [rethrown|Stack]) :- filled(Frames, none, Stack).
filled([omitted(Count)|Frames], _, [omitted(Count)|Stack]) :- filled(Frames, none, Stack).

'$goal_at'([], Goal, Goal).
'$goal_at'([Number|Path], Term, Goal) :-
    compound(Term),
    arg(Number, Term, Part),
    '$goal_at'(Path, Part, Goal).

module_at([], _, Module, Module).
module_at([Number|Path], Term, Outer, Module) :-
    ( Term = Named:_, atom(Named) -> Inner = Named ; Inner = Outer ),
    arg(Number, Term, Part),
    module_at(Path, Part, Inner, Module).

% The frames between Goal and End, innermost first.
lost_frames(End, Module, Goal, Frames, Rest) :-
    (   End \== none,
        findall(edge(start, To, none), leads_to(Goal, Module, End, To), First),
        \+ memberchk(edge(_, end, _), First),
        explored(First, End, [], Edges),
        callers(Edges, Callers),
        way_back([[end]], Callers, [end], Way)
    ->  unavoidable(Way, Edges, Callers, [end], Frames, Rest)
    ;   Frames = Rest
    ).

callers(Edges, Callers) :-
    findall(To-From, member(edge(From, To, _), Edges), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Callers).

new_callers(Node, Callers, Known, More, New) :-
    ( get_assoc(Node, Callers, Found) -> true ; Found = [] ),
    ord_union(Known, Found, More, New).

% Any one way from `end` to `start`. Each of those that are pending is reversed.
way_back([Reversed|Others], Callers, Known, Way) :-
    (   Reversed = [start|_]
    ->  reverse(Reversed, Way)
    ;   Reversed = [Node|_],
        new_callers(Node, Callers, Known, More, New),
        foldl(longer(Reversed), New, Others, Pending),
        way_back(Pending, Callers, More, Way)
    ).

longer(Reversed, Node, Others, [[Node|Reversed]|Others]).

% A node of the way is unavoidable if no detour from an earlier one comes out beyond it.
unavoidable([Previous, Node|Beyond], Edges, Callers, Known, Frames, Rest) :-
    (   Node == start
    ->  Frames = Rest
    ;   sort([Node|Beyond], Stops),
        spread([Previous], Callers, Stops, Known, Reached),
        (   ord_intersection(Stops, Reached, [Node])
        ->  findall(Site,
                    ( member(edge(Node, To, Site), Edges), To \== Node, ord_memberchk(To, Reached) ),
                    All),
            ( memberchk(none, All) -> Sites = [] ; sort(All, Sites) ),
            Frames = [frame(Node, Sites, 1)|Others]
        ;   Frames = Others
        ),
        unavoidable([Node|Beyond], Edges, Callers, Reached, Others, Rest)
    ).

spread([], _, _, Nodes, Nodes).
spread([Node|Others], Callers, Stops, Known, Nodes) :-
    new_callers(Node, Callers, Known, More, New),
    ord_subtract(New, Stops, Open),
    append(Open, Others, Pending),
    spread(Pending, Callers, Stops, More, Nodes).

explored([], _, _, []).
explored([Edge|Others], End, Seen, [Edge|Edges]) :-
    Edge = edge(_, Node, _),
    (   ( Node == end ; memberchk(Node, Seen) )
    ->  explored(Others, End, Seen, Edges)
    ;   most_predicates(Most),
        (   length(Seen, Count), Count < Most, edges_from(Node, End, Found)
        ->  append(Others, Found, Pending)
        ;   Pending = [edge(Node, end, none)|Others]
        ),
        explored(Pending, End, [Node|Seen], Edges)
    ).

edges_from(Module:Name/Arity, End, Edges) :-
    functor(Head, Name, Arity),
    '$predicate_properties'(Module, Head, Properties),
    (   memberchk(number_of_rules(0), Properties)
    ->  Edges = []
    ;   memberchk(number_of_clauses(Count), Properties),
        most_clauses(Most),
        Count =< Most,
        findall(edge(Module:Name/Arity, To, Site),
                (   '$clause'(Module:Head, Body, Clause),
                    '$clause_view'(Clause, View),
                    (   term_size(Head-Body, Cells), most_cells(Compiled), Cells > Compiled
                    ->  Caller:Goal = View:Body, Site = none
                    ;   last_call(Body, View, Path, Caller:Goal), Site = Clause-Path
                    ),
                    leads_to(Goal, Caller, End, To)
                ),
                All),
        sort(All, Edges)
    ).

last_call(Body, Module, Path, Call) :-
    (   var(Body)
    ->  Path = [], Call = Module:Body
    ;   Body = Named:Goal, atom(Named)
    ->  Path = [2|Rest],
        last_call(Goal, Named, Rest, Call)
    ;   last_parts(Body, Numbers)
    ->  member(Number, Numbers),
        arg(Number, Body, Part),
        Path = [Number|Rest],
        last_call(Part, Module, Rest, Call)
    ;   Path = [], Call = Module:Body
    ).

last_parts((_, Second), [Number]) :- ( is_empty(Second) -> Number = 1 ; Number = 2 ).
last_parts((_ -> _), [2]).
last_parts((_ *-> _), [2]).
last_parts((_ ; _), [1, 2]).
last_parts('|'(_, _), [1, 2]).
% The compiler does these in place, so their clause keeps its frame.
last_parts(\+ Goal, []) :- is_in_place(Goal).
last_parts(once(Goal), []) :- is_in_place(Goal).
last_parts(ignore(Goal), []) :- is_in_place(Goal).
last_parts(findall(_, Goal, _), []) :- is_in_place(Goal).
last_parts(forall(Condition, Action), []) :- is_in_place(Condition), is_in_place(Action).

% The compiler makes no code for it.
is_empty(Goal) :-
    nonvar(Goal),
    (   Goal = (First, Second) -> is_empty(First), is_empty(Second)
    ;   Goal = _:Inner -> is_empty(Inner)
    ;   Goal == true
    ).

is_in_place(Goal) :- ( var(Goal) -> true ; \+ ( part(Goal, Part), var(Part) ) ).

part(Goal, Part) :-
    (   nonvar(Goal), is_control(Goal)
    ->  ( arg(1, Goal, Side) ; arg(2, Goal, Side) ),
        part(Side, Part)
    ;   Part = Goal
    ).

is_control(Goal) :- functor(Goal, Name, 2), memberchk(Name, [',', ;, ->, *->, '|']).

% A call of Goal may come to the node To, with no frame of the program's on the way.
leads_to(Whole, Outer, End, To) :-
    part(Whole, Part),
    strip_module(Outer:Part, Module, Goal),
    (   ( var(Goal) ; Goal = _:_ )
    ->  To = end
    ;   Goal \== Part
    ->  leads_to(Goal, Module, End, To)
    ;   Goal =.. [call, Closure|Extra]
    ->  length(Extra, Count),
        closure_leads_to(Count, Closure, Module, End, To)
    ;   callable(Goal),
        definition(Module, Goal, Predicate, Specifiers),
        (   Predicate == End
        ->  To = end
        ;   '$program_defines'(Module, Goal)
        ->  To = Predicate
        ;   ( calls_unseen(Goal) ; ends_in(Predicate, End) ),
            To = end
        ;   hook(Hook),
            '$program_defines'(user, Hook),
            leads_to(Hook, user, End, To)
        ;   nth1(Number, Specifiers, Specifier),
            arg(Number, Goal, Closure),
            closure_leads_to(Specifier, Closure, Module, End, To)
        )
    ).

% Goals of our libraries that may call the program in ways that no declaration shows.
calls_unseen(Goal) :-
    Goal =.. [Name|Arguments],
    (   memberchk(Name, [format, sformat, debug, ansi_format])
    ->  append(_, [Template, _], Arguments),
        \+ ( ground(Template),
             catch(text_to_string(Template, Text), error(_, _), fail),
             \+ sub_string(Text, _, _, _, @) )
    ;   memberchk(Name, [
            apply, broadcast, broadcast_request, call_continuation, main, run_tests, expand_term,
            expand_goal, consult, reconsult, compile, ensure_loaded, use_module, load_files, make,
            '.', '[|]'
        ])
    ).

% Any library may call these.
hook(portray(_)).
hook(message_hook(_, _, _)).
hook(file_search_path(_, _)).
hook(library_directory(_)).

definition(Module, Goal, Home:Name/Arity, Specifiers) :-
    functor(Goal, Name, Arity),
    (   '$definition'(Module, Goal, Home, Specifiers)
    ->  true
    ;   Home = Module, Specifiers = []
    ).

closure_leads_to(Specifier, Qualified, Outer, End, To) :-
    strip_module(Outer:Qualified, Module, Closure),
    (   Specifier == 0
    ->  leads_to(Closure, Module, End, To)
    ;   \+ ( integer(Specifier) ; memberchk(Specifier, [^, //, :]) )
    ->  fail
    ;   ( var(Closure) ; Specifier == (:), \+ is_data(Closure) )
    ->  To = end
    ;   Specifier == (^)
    ->  ( Closure = _^Goal -> Next = (^) ; Goal = Closure, Next = 0 ),
        closure_leads_to(Next, Goal, Module, End, To)
    ;   Specifier == (//)
    ->  catch(dcg_translate_rule((body --> Closure), (_ :- Goal)), error(_, _), fail),
        leads_to(Goal, Module, End, To)
    ;   Closure = (Parameters >> Lambda), is_list(Parameters), length(Parameters, Specifier)
    ->  leads_to(Lambda, Module, End, To)
    ;   integer(Specifier), callable(Closure),
        Closure =.. Parts,
        length(Extra, Specifier),
        append(Parts, Extra, All),
        Goal =.. All,
        leads_to(Goal, Module, End, To)
    ).

is_data(Term) :- ( atomic(Term) ; Term = _/_ ).

% Whether last calls within our libraries can lead from one predicate to another.
ends_in(Predicate, End) :-
    End = Module:Name/Arity,
    functor(Head, Name, Arity),
    \+ '$program_defines'(Module, Head),
    ends_in([Predicate], [Predicate], End).

ends_in([Module:Name/Arity|Others], Seen, End) :-
    functor(Head, Name, Arity),
    findall(Callee,
            (   '$clause'(Module:Head, Body),
                last_call(Body, Module, _, Caller:Goal),
                callable(Goal),
                definition(Caller, Goal, Callee, _)
            ),
            All),
    sort(All, Callees),
    (   ord_memberchk(End, Callees)
    ->  true
    ;   ord_union(Seen, Callees, More, New),
        append(New, Others, Pending),
        ends_in(Pending, More, End)
    ).
