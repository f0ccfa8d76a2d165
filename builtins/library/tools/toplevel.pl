% The top level's knowledge of terms: how an answer or an error reads, and which names complete a
% word. The dialogue itself is in repl/top_level.cpp.

:- module('$toplevel', [
    '$answer'/3, '$answer_parts'/3, '$completions'/2, '$prompt_mode'/1
]).

:- follows_dialect.

% Solves the query in Text. Long is the answer for someone who finds Brief too brief.
'$answer'(Text, Brief, Long) :-
    atom_to_term(Text, Query, Names),
    query_goal(Query, Goal),
    '$note_assignments'(Goal),
    watch_waiting,
    '$command'(Goal, Names),
    '$exchange_delays'([], Delays),
    waiting(Waiting, Known),
    current_prolog_flag(answer_size, Size),
    answer(Names, Waiting, Known, Plain),
    with_truth(Delays, Plain, Answer),
    parts(Answer, Size, Brief, Fit),
    (   Fit == whole
    ->  Long = Brief
    ;   LongSize is 100 * Size,
        parts(Answer, LongSize, Long, _)
    ).

% An answer that rests on an undefined goal ends with the goal `undefined`.
with_truth([], Answer, Answer).
with_truth([_|_], answer(Bindings, delays(Goals0, Watched), Known, Cycles),
                  answer(Bindings, delays(Goals, Watched), Known, Cycles)) :-
    append(Goals0, [undefined], Goals).

% engine/task/waiting_variables.hpp explains the term.
watch_waiting :-
    create_prolog_flag(toplevel_residue_vars, true, [type(boolean), keep(true)]),
    (   current_prolog_flag(toplevel_residue_vars, true)
    ->  '$watch_attributes'(waiting(0, false, [], []), _)
    ;   true
    ).

% The variables on which the query has left goals waiting, oldest first. Known is `all` or `some`.
waiting(Variables, Known) :-
    '$watch_attributes'([], Watch),
    (   Watch = waiting(_, Overflowed, _, Latest)
    ->  include(attvar, Latest, Waiting),
        reverse(Waiting, Variables),
        ( Overflowed == true -> Known = some ; Known = all )
    ;   Variables = [], Known = all
    ).

% People paste queries together with the prompt that a book puts before them.
query_goal(Query, Goal) :-
    (   nonvar(Query), ( Query = (?- Goal) ; Query = (:- Goal) )
    ->  true
    ;   Goal = Query
    ).

% Parts has Name=Text for each binding in Names, and then the Text of each delayed goal. No term
% shows more than Size subterms, unless Size is 0.
'$answer_parts'(Names, Size, Parts) :-
    answer(Names, [], all, Answer),
    parts(Answer, Size, Parts, _).

% answer(Bindings, Delays, Known, Cycles): Known gives names to variables. Cycles pairs each cyclic
% value with the variable that stands for it inside itself.
answer(Names0, Waiting, Watched, answer(Bindings, delays(Goals, Watched), Known, Cycles)) :-
    (   term_attvars(Names0-Waiting, [])
    ->  Names = Names0, Goals = []
    ;   copy_term(Names0-Waiting, Names-_, Qualified),
        maplist(without_clpfd, Qualified, Goals)
    ),
    warn_if_unsure(Goals, Watched),
    partition(is_hidden, Names, Hidden, Shown),
    bindings(Shown, [], Bindings),
    cycles(Shown, Cycles, CycleNames),
    append([Shown, Hidden, CycleNames], Known).

% Those of library(clpfd) name their module, for any that calls them.
without_clpfd(Qualified, Goal) :-
    (   subsumes_term(clpfd:_, Qualified)
    ->  '$shown_goal'(Qualified, Goal)
    ;   Goal = Qualified
    ).

warn_if_unsure(Goals, Watched) :-
    (   Goals == [], Watched == some
    ->  print_message(informational,
                      format('The goals that waited were too many or too large to watch. \c
                              call_residue_vars/2 can tell whether any still do.', []))
    ;   true
    ).

is_hidden(Name = _) :- sub_atom(Name, 0, _, _, '_').

% A variable that is still free needs no line, unless it has become one with an earlier one.
bindings([], _, []).
bindings([Name = Value|Names], Free, Items0) :-
    (   nonvar(Value)
    ->  Items0 = [binding(Name, Value)|Items]
    ;   member(Earlier = Other, Free), Other == Value
    ->  Items0 = [alias(Earlier, Name)|Items]
    ;   Items0 = Items
    ),
    bindings(Names, [Name = Value|Free], Items).

% The first Size goals, and then how many more there are.
delay_items(delays(Goals, Watched), Size, Items, Fit) :-
    length(Goals, Count),
    (   Size > 0, Count > Size
    ->  length(First, Size),
        append(First, _, Goals),
        Fit = cut
    ;   First = Goals
    ),
    maplist(delay, First, Delays),
    length(First, Listed),
    Left is Count - Listed,
    (   Left =:= 0, ( Watched == all ; Count =:= 0 )
    ->  Items = Delays
    ;   append(Delays, [more(Left, Watched)], Items)
    ).

delay(Qualified, goal(Goal)) :- without_user(Qualified, Goal).

without_user(Goal0, Goal) :-
    (   subsumes_term(user:_, Goal0)
    ->  Goal0 = user:Goal
    ;   Goal = Goal0
    ).

cycles([], [], []).
cycles([Name = Value|Names], Cycles0, CycleNames0) :-
    (   acyclic_term(Value)
    ->  Cycles0 = Cycles, CycleNames0 = CycleNames
    ;   Cycles0 = [Value-Variable|Cycles], CycleNames0 = [Name = Variable|CycleNames]
    ),
    cycles(Names, Cycles, CycleNames).

% Fit is `whole`, or `cut` if anything was left out.
parts(answer(Bindings, Delays, Known, Cycles), Size, Parts, Fit) :-
    delay_items(Delays, Size, Goals, Fit),
    append(Bindings, Goals, Items0),
    maplist(shortened_item(Size, Cycles, Fit), Items0, Items),
    ignore(Fit = whole),
    variable_names(Items, Known, Names),
    names_by_item(Items, Names, Namings),
    maplist(part, Namings, Items, Parts).

shortened_item(Size, Cycles, Fit, Item0, Item) :-
    (   Item0 = binding(Name, Value)
    ->  Item = binding(Name, Short),
        shortened(Value, Size, Cycles, Short, Fit)
    ;   Item0 = goal(Goal)
    ->  Item = goal(Short),
        shortened(Goal, Size, Cycles, Short, Fit)
    ;   Item = Item0
    ).

part(Names, Item, Part) :-
    (   Item = binding(Name, Value)
    ->  Part = (Name = Text),
        term_text(Value, 699, Names, Text)
    ;   Item = goal(Goal)
    ->  term_text(Goal, 999, Names, Part)
    ;   Item = more(Count, Watched)
    ->  more_text(Count, Watched, Part)
    ;   Item = alias(Earlier, Name),
        Part = (Earlier = Name)
    ).

more_text(0, _, '... (and perhaps more)') :- !.
more_text(Count, all, Text) :- format(atom(Text), '... (and ~D more)', [Count]).
more_text(Count, some, Text) :- format(atom(Text), '... (and at least ~D more)', [Count]).

term_text(Operator, _, _, Text) :-
    atom(Operator),
    current_op(_, _, Operator),
    !,
    format(atom(Text), '(~q)', [Operator]).
term_text(Term, Priority, Names, Text) :-
    format(atom(Text), '~W',
           [Term, [ quoted(true), numbervars(true), portray(true), spacing(next_argument),
                    priority(Priority), variable_names(Names) ]]).

% Naming. A variable that the query does not name is _ if it occurs once, or else _A, _B and so on.

variable_names(Items, Known0, Names) :-
    include(names_variable, Known0, Known),
    term_variables(Known, Named),
    term_variables(Named-Items, All),
    append(Named, Nameless, All),
    term_singletons(Named-Items, Singletons),
    copy_term(Nameless-Singletons, Marks-Once),
    maplist(=(once), Once),
    fresh_names(Nameless, Marks, 0, Known0, Fresh),
    append(Known, Fresh, Names).

names_variable(_ = Value) :- var(Value).

% Each item gets only the names that it needs, so that many goals take linear time.
names_by_item(Items, Names, Namings) :-
    maplist(term_variables, Items, Variables),
    copy_term(Names-Variables, Copies-Labels),
    maplist(take_first_name, Copies),
    maplist(maplist(naming), Labels, Variables, Namings).

take_first_name(Name = Variable) :- ignore(Variable = Name).

naming(Name, Variable, Name = Variable).

fresh_names([], [], _, _, []).
fresh_names([Variable|Variables], [Mark|Marks], Number0, Taken, [Name = Variable|Names]) :-
    (   Mark == once
    ->  Name = '_', Number = Number0
    ;   unused_name(Number0, Number, Taken, Name)
    ),
    fresh_names(Variables, Marks, Number, Taken, Names).

unused_name(Number0, Number, Taken, Name) :-
    format(atom(Candidate), '_~W', ['$VAR'(Number0), [numbervars(true)]]),
    Number1 is Number0 + 1,
    (   memberchk(Candidate = _, Taken)
    ->  unused_name(Number1, Number, Taken, Name)
    ;   Name = Candidate, Number = Number1
    ).

% Shortening. One reach limits both depth and width, and shrinks until the result fits. So a term
% that fits is shown whole, and a large first argument does not crowd out the others.

shortened(Term, Size, Cycles, Short, Fit) :-
    (   Size =:= 0
    ->  Short = Term
    ;   shortened(Term, Size, Size, Cycles, Short, Fit)
    ).

shortened(Term, Reach, Size, Cycles, Short, Fit) :-
    (   outline(Term, Reach, view(Reach, Cycles, Fit), Short, Size, _)
    ->  true
    ;   Reach > 1
    ->  Less is Reach * 3 // 4,
        shortened(Term, Less, Size, Cycles, Short, Fit)
    ;   Short = '...', Fit = cut
    ).

% Fails when the room runs out.
outline(Term, Depth, View, Short, Room0, Room) :-
    View = view(Reach, _, Fit),
    Deeper is Depth - 1,
    (   \+ compound(Term)
    ->  Short = Term, Room = Room0
    ;   Depth =:= 0
    ->  Short = '...', Fit = cut, Room = Room0
    ;   Term = [_|_]
    ->  outline_list(Term, Reach, Deeper, View, Short, Room0, Room)
    ;   is_dict(Term, Tag)
    ->  dict_pairs(Term, Tag, Pairs),
        outline_entries(Pairs, Reach, Deeper, View, ShortPairs, Room0, Room),
        dict_pairs(Short, Tag, ShortPairs)
    ;   compound_name_arity(Term, Name, Arity),
        outline_arguments(1, Arity, Term, Deeper, View, Arguments, Room0, Room),
        compound_name_arguments(Short, Name, Arguments)
    ).

outline_entries([], _, _, _, [], Room, Room).
outline_entries([Key-Value|Pairs], Count, Depth, View, Shorts, Room0, Room) :-
    (   Count =:= 0
    ->  View = view(_, _, cut), Shorts = ['...'-'...'], Room = Room0
    ;   outline_part(Value, Depth, View, Short, Room0, Room1),
        Shorts = [Key-Short|Others],
        ( Key == '...' -> Fewer = -1 ; Fewer is Count - 1 ),  % no key may come twice
        outline_entries(Pairs, Fewer, Depth, View, Others, Room1, Room)
    ).

outline_part(Term, Depth, View, Short, Room0, Room) :-
    Room0 > 0,
    Room1 is Room0 - 1,
    (   names_cycle(View, Term, Variable)
    ->  Short = Variable, Room = Room1
    ;   outline(Term, Depth, View, Short, Room1, Room)
    ).

names_cycle(view(_, Cycles, _), Term, Variable) :-
    member(Value-Variable, Cycles),
    Value == Term.

outline_list([Element|Rest], Count, Depth, View, [Short|ShortRest], Room0, Room) :-
    outline_part(Element, Depth, View, Short, Room0, Room1),
    (   \+ compound(Rest)
    ->  ShortRest = Rest, Room = Room1
    ;   ( Rest \= [_|_] ; names_cycle(View, Rest, _) )
    ->  outline_part(Rest, Depth, View, ShortRest, Room1, Room)
    ;   Count =:= 1
    ->  View = view(_, _, cut), ShortRest = '...', Room = Room1
    ;   Fewer is Count - 1,
        outline_list(Rest, Fewer, Depth, View, ShortRest, Room1, Room)
    ).

% Two arguments are always kept, so that an operator stays one.
outline_arguments(Index, Arity, Term, Depth, View, Shorts, Room0, Room) :-
    View = view(Reach, _, Fit),
    (   Index > Arity
    ->  Shorts = [], Room = Room0
    ;   Index > max(Reach, 2)
    ->  Shorts = ['...'], Fit = cut, Room = Room0
    ;   arg(Index, Term, Argument),
        outline_part(Argument, Depth, View, Short, Room0, Room1),
        Shorts = [Short|Shorts1],
        Next is Index + 1,
        outline_arguments(Next, Arity, Term, Depth, View, Shorts1, Room1, Room)
    ).

program_predicate(Module, Indicator) :-
    '$modules'(Modules),
    member(Module, Modules),
    '$predicates'(Module, Indicators),
    member(Indicator, Indicators).

% Completion and the prompt.

'$completions'(Prefix, Names) :-
    findall(Name,
            (   visible_name(Name),
                sub_atom(Name, 0, _, _, Prefix),
                sub_atom(Name, 0, 1, _, First),
                char_type(First, lower)
            ),
            Repeated),
    sort(Repeated, Names).

visible_name(Name) :-
    '$help_entries'(Entries),
    member(entry(Name, _, _, _, _), Entries).
visible_name(Name) :-
    program_predicate(_, Name/Arity),
    functor(Head, Name, Arity),
    '$program_defines'(user, Head).

'$prompt_mode'(Mode) :-
    current_prolog_flag(debug, on),
    (   '$is_tracing'
    ->  Mode = trace
    ;   Mode = debug
    ).
