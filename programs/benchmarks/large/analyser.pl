% An abstract interpreter of Prolog: groundness, sharing and types, with a table of call patterns.
% Answer: 142-716596

:- include('../support/rounds.pl').
:- include('../support/sets.pl').

main :- rounds(16, batch).

% Every program is analysed in three domains, starting from a sample query. The query is also run,
% and its answer must be among those predicted. The result is the number of call patterns and a
% checksum of the tables and of the declarations drawn from them.
batch(Patterns-Sum) :-
    findall(Name, subject(Name, _, _), Names),
    study_all(Names, 0, Patterns, 0, Sum).

study_all([], Patterns, Patterns, Sum, Sum).
study_all([Name|Names], Patterns0, Patterns, Sum0, Sum) :-
    study(Name, Tables, Report),
    count_entries(Tables, Patterns0, Patterns1),
    checksum(Tables-Report, Sum0, Sum1),
    study_all(Names, Patterns1, Patterns, Sum1, Sum).

study(Name, Tables, Report) :-
    subject(Name, Query, Clauses),
    normalise_program(Clauses, Program),
    Domains = [groundness, sharing, types],
    maplist(analyse(Program, Query), Domains, Tables),
    copy_term(Query, Answer),
    once(prove(Answer, Clauses)),
    (   maplist(predicted(Query, Answer), Domains, Tables)
    ->  true
    ;   throw(unsound(Name))
    ),
    report(Program, Tables, Report).

count_entries([], Count, Count).
count_entries([Table|Tables], Count0, Count) :-
    length(Table, Length),
    Count1 is Count0 + Length,
    count_entries(Tables, Count1, Count).

checksum(Term, Sum0, Sum) :-
    (   integer(Term)
    ->  Sum is (Sum0 * 31 + Term) mod 1000003
    ;   Term == []
    ->  Sum is Sum0 + 1
    ;   Term = [Head|Tail]
    ->  checksum(Head, Sum0, Sum1),
        checksum(Tail, Sum1, Sum)
    ;   Term =.. [Name|Arguments],
        atom_length(Name, Length),
        Sum1 is (Sum0 * 37 + Length) mod 1000003,
        checksum(Arguments, Sum1, Sum)
    ).

% ---- Ordered sets

union_of_all([], []).
union_of_all([Set|Sets], Union) :- union_of_all(Sets, Rest), set_union(Set, Rest, Union).

% set_split(+Set, +Other, -Common, -Rest)
set_split([], _, [], []).
set_split([X|Xs], Other, Common, Rest) :-
    (   memberchk(X, Other)
    ->  Common = [X|Common1], Rest = Rest1
    ;   Common = Common1, Rest = [X|Rest1]
    ),
    set_split(Xs, Other, Common1, Rest1).

overlap([X|Xs], [Y|Ys]) :-
    (   X < Y -> overlap(Xs, [Y|Ys])
    ;   X > Y -> overlap([X|Xs], Ys)
    ;   true
    ).

interval(Low, High, []) :- Low > High, !.
interval(Low, High, [Low|Rest]) :- Next is Low + 1, interval(Next, High, Rest).

% ---- Maps, as Andersson's balanced trees

tree_get(t(_, Key0, Value0, Left, Right), Key, Value) :-
    compare(Order, Key, Key0),
    (   Order = (=) -> Value = Value0
    ;   Order = (<) -> tree_get(Left, Key, Value)
    ;   tree_get(Right, Key, Value)
    ).

tree_put(leaf, Key, Value, t(1, Key, Value, leaf, leaf)).
tree_put(t(Level, Key0, Value0, Left, Right), Key, Value, Tree) :-
    compare(Order, Key, Key0),
    (   Order = (=)
    ->  Tree = t(Level, Key, Value, Left, Right)
    ;   Order = (<)
    ->  tree_put(Left, Key, Value, New),
        rebalance(t(Level, Key0, Value0, New, Right), Tree)
    ;   tree_put(Right, Key, Value, New),
        rebalance(t(Level, Key0, Value0, Left, New), Tree)
    ).

rebalance(Tree0, Tree) :- skew(Tree0, Tree1), lift(Tree1, Tree).

skew(t(Level, K2, V2, t(Level, K1, V1, A, B), C), t(Level, K1, V1, A, t(Level, K2, V2, B, C))) :- !.
skew(Tree, Tree).

lift(t(Level, K1, V1, A, t(Level, K2, V2, B, C)), t(Higher, K2, V2, t(Level, K1, V1, A, B), C)) :-
    C = t(Level, _, _, _, _),
    !,
    Higher is Level + 1.
lift(Tree, Tree).

tree_pairs(leaf) --> [].
tree_pairs(t(_, Key, Value, Left, Right)) --> tree_pairs(Left), [Key-Value], tree_pairs(Right).

% ---- Normal form. Variables are numbered, the arguments of the head first. Every call has distinct
% variables as arguments, and every unification has a variable on the left. A term is v(Number),
% int(Value), nil, cons(Head, Tail) or fn(Name, Arguments).

normalise_program(Clauses, Program) :-
    maplist(normalise_clause, Clauses, Pairs),
    keysort(Pairs, Sorted),
    procedures(Sorted, leaf, Program).

procedures([], Program, Program).
procedures([Predicate-Clause|Pairs], Program0, Program) :-
    same_predicate(Pairs, Predicate, Clauses, Rest),
    tree_put(Program0, Predicate, [Clause|Clauses], Program1),
    procedures(Rest, Program1, Program).

same_predicate([Predicate-Clause|Pairs], Predicate, [Clause|Clauses], Rest) :-
    !,
    same_predicate(Pairs, Predicate, Clauses, Rest).
same_predicate(Rest, _, [], Rest).

clause_parts((Head :- Body), Head, Body) :- !.
clause_parts(Head, Head, true).

normalise_clause(Clause, Name/Arity-clause(Size, Goals)) :-
    clause_parts(Clause, Head, Body),
    Head =.. [Name|Arguments],
    length(Arguments, Arity),
    phrase(( head_goals(Arguments, 1, names(Arity, []), Names),
             body_goals(Body, Names, names(Size, _)) ), Goals).

head_goals([], _, Names, Names) --> [].
head_goals([Argument|Arguments], Position, Names0, Names) -->
    head_goal(Argument, Position, Names0, Names1),
    { Next is Position + 1 },
    head_goals(Arguments, Next, Names1, Names).

head_goal(Argument, Position, names(Size, Known), names(Size, [Argument-Position|Known])) -->
    { var(Argument), \+ number_of(Known, Argument, _) }, !.
head_goal(Argument, Position, Names0, Names) -->
    { encode(Argument, Term, Names0, Names) }, [unify(Position, Term)].

body_goals(true, Names, Names) --> !.
body_goals(!, Names, Names) --> !.
body_goals((A, B), Names0, Names) -->
    !, body_goals(A, Names0, Names1), body_goals(B, Names1, Names).
body_goals((A -> B), Names0, Names) --> !, body_goals((A, B), Names0, Names).
body_goals((A ; B), Names0, Names) -->
    !, { phrase(body_goals(A, Names0, Names1), Left), phrase(body_goals(B, Names1, Names), Right) },
    [choice(Left, Right)].
body_goals(\+ A, Names0, Names) -->
    !, { phrase(body_goals(A, Names0, Names), Goals) }, [negation(Goals)].
body_goals(A = B, Names0, Names) -->
    !, call_arguments([A], [], [Variable], Names0, Names1),
    { encode(B, Term, Names1, Names) }, [unify(Variable, Term)].
body_goals(Goal, Names0, Names) -->
    { primitive(Goal, Type, Operands) }, !,
    { term_variables(Operands, Variables), encode_all(Variables, Terms, Names0, Names),
      variables_of(fn(operands, Terms), Numbers) },
    [have_type(Numbers, Type)].
body_goals(Goal, Names0, Names) -->
    { Goal =.. [Name|Arguments], length(Arguments, Arity) },
    call_arguments(Arguments, [], Variables, Names0, Names),
    [call(Name/Arity, Variables)].

% primitive(+Goal, -Type, -Operands): after Goal, the variables of Operands have the Type. The
% programs are assumed to evaluate only variables that stand for integers.
primitive(A is B, int, A-B).
primitive(A < B, int, A-B).
primitive(A > B, int, A-B).
primitive(A =< B, int, A-B).
primitive(A >= B, int, A-B).
primitive(A =:= B, int, A-B).
primitive(A =\= B, int, A-B).
primitive(integer(A), int, A).
primitive(atom(A), atom, A).
primitive(_ \== _, atom, []).

call_arguments([], _, [], Names, Names) --> [].
call_arguments([Argument|Arguments], Used, [Variable|Variables], Names0, Names) -->
    { encode(Argument, Term, Names0, Names1) },
    (   { Term = v(Variable), \+ memberchk(Variable, Used) }
    ->  { Names2 = Names1 }
    ;   { encode(_, v(Variable), Names1, Names2) }, [unify(Variable, Term)]
    ),
    call_arguments(Arguments, [Variable|Used], Variables, Names2, Names).

encode(Variable, v(Number), names(Size, Known), Names) :-
    var(Variable),
    !,
    (   number_of(Known, Variable, Number)
    ->  Names = names(Size, Known)
    ;   Number is Size + 1,
        Names = names(Number, [Variable-Number|Known])
    ).
encode(Value, int(Value), Names, Names) :- integer(Value), !.
encode([], nil, Names, Names) :- !.
encode([Head|Tail], cons(H, T), Names0, Names) :-
    !,
    encode(Head, H, Names0, Names1),
    encode(Tail, T, Names1, Names).
encode(Term, fn(Name, Terms), Names0, Names) :-
    Term =.. [Name|Arguments],
    encode_all(Arguments, Terms, Names0, Names).

encode_all([], [], Names, Names).
encode_all([Argument|Arguments], [Term|Terms], Names0, Names) :-
    encode(Argument, Term, Names0, Names1),
    encode_all(Arguments, Terms, Names1, Names).

number_of([Other-Number0|Known], Variable, Number) :-
    (   Other == Variable
    ->  Number = Number0
    ;   number_of(Known, Variable, Number)
    ).

variables_of(v(Number), [Number]).
variables_of(int(_), []).
variables_of(nil, []).
variables_of(cons(Head, Tail), Set) :-
    variables_of(Head, First),
    variables_of(Tail, Second),
    set_union(First, Second, Set).
variables_of(fn(_, Terms), Set) :- maplist(variables_of, Terms, Sets), union_of_all(Sets, Set).

% ---- The fixpoint. The table maps Predicate-CallPattern to entry(SuccessPattern, Callers). When a
% success pattern grows, its callers go back on the agenda.

analyse(Program, Query, Domain, Results) :-
    abstract_goal(Domain, Query, Key),
    tree_put(leaf, Key, entry(bottom, []), Table0),
    iterate(work([Key], Table0), Domain, Program, Table),
    phrase(tree_pairs(Table), Pairs),
    maplist(result, Pairs, Results).

result(Predicate-Call-entry(Success, _), result(Predicate, Call, Success)).

iterate(work([], Table), _, _, Table).
iterate(work([Key|Agenda], Table0), Domain, Program, Table) :-
    Key = Predicate-_,
    tree_get(Program, Predicate, Clauses),
    solve_clauses(Clauses, task(Domain, Key), bottom, Success, work(Agenda, Table0), Work1),
    record_success(Domain, Key, Success, Work1, Work2),
    iterate(Work2, Domain, Program, Table).

record_success(Domain, Key, Found, work(Agenda0, Table0), work(Agenda, Table)) :-
    tree_get(Table0, Key, entry(Old, Callers)),
    upper_bound(Domain, Old, Found, New),
    (   New == Old
    ->  Agenda = Agenda0,
        Table = Table0
    ;   tree_put(Table0, Key, entry(New, Callers), Table),
        set_split(Callers, Agenda0, _, Woken),
        append(Agenda0, Woken, Agenda)
    ).

consult_table(Key, Caller, Success, work(Agenda0, Table0), work(Agenda, Table)) :-
    (   tree_get(Table0, Key, entry(Success, Callers))
    ->  Agenda = Agenda0,
        (   memberchk(Caller, Callers)
        ->  Table = Table0
        ;   tree_put(Table0, Key, entry(Success, [Caller|Callers]), Table)
        )
    ;   Success = bottom,
        Agenda = [Key|Agenda0],
        tree_put(Table0, Key, entry(bottom, [Caller]), Table)
    ).

solve_clauses([], _, Success, Success, Work, Work).
solve_clauses([Clause|Clauses], Task, Success0, Success, Work0, Work) :-
    solve_clause(Clause, Task, Exit, Work0, Work1),
    Task = task(Domain, _),
    upper_bound(Domain, Success0, Exit, Success1),
    solve_clauses(Clauses, Task, Success1, Success, Work1, Work).

solve_clause(clause(Size, Goals), Task, Exit, Work0, Work) :-
    Task = task(Domain, _/Arity-Call),
    enter(Domain, Call, Arity, Size, State0),
    solve_goals(Goals, Task, State0, State1, Work0, Work),
    refine(Domain, Goals, State1, State),
    (   State == bottom
    ->  Exit = bottom
    ;   interval(1, Arity, Arguments),
        project(Domain, Arguments, State, Exit)
    ).

solve_goals([], _, State, State, Work, Work).
solve_goals([Goal|Goals], Task, State0, State, Work0, Work) :-
    (   State0 == bottom
    ->  State = bottom,
        Work = Work0
    ;   solve_goal(Goal, Task, State0, State1, Work0, Work1),
        solve_goals(Goals, Task, State1, State, Work1, Work)
    ).

solve_goal(unify(Variable, Term), task(Domain, _), State0, State, Work, Work) :-
    bind(Domain, Variable, Term, State0, State).
solve_goal(have_type(Variables, Type), task(Domain, _), State0, State, Work, Work) :-
    constrain(Domain, Variables, Type, State0, State).
solve_goal(choice(Left, Right), Task, State0, State, Work0, Work) :-
    solve_goals(Left, Task, State0, First, Work0, Work1),
    solve_goals(Right, Task, State0, Second, Work1, Work),
    Task = task(Domain, _),
    upper_bound(Domain, First, Second, State).
solve_goal(negation(Goals), Task, State, State, Work0, Work) :-
    solve_goals(Goals, Task, State, _, Work0, Work).
solve_goal(call(Predicate, Arguments), task(Domain, Caller), State0, State, Work0, Work) :-
    project(Domain, Arguments, State0, Call),
    consult_table(Predicate-Call, Caller, Success, Work0, Work),
    (   Success == bottom
    ->  State = bottom
    ;   extend(Domain, Arguments, Success, State0, State)
    ).

% ---- What a domain provides. A pattern is a state over the positions of the arguments.

% enter(+Domain, +Pattern, +Arity, +Size, -State): adds the fresh variables of a clause.
enter(groundness, Formula, _, _, Formula).
enter(sharing, Pattern, Arity, Size, State) :- add_fresh(Arity, Size, Pattern, State).
enter(types, Pattern, Arity, Size, Types) :-
    findall(any, ( First is Arity + 1, between(First, Size, _) ), Locals),
    append(Pattern, Locals, Types).

bind(groundness, Variable, Term, Formula0, Formula) :-
    variables_of(Term, Variables),
    all_true(Variables, Ground),
    connect(iff, test(Variable, 1, 0), Ground, Equation),
    connect(and, Formula0, Equation, Formula).
bind(sharing, Variable, Term, State0, State) :- share(Variable, Term, State0, State).
bind(types, Variable, Term, Types0, Types) :-
    (   type_of(Term, Types0, Built),
        narrow_variable(Variable, Built, Type, Types0, Types1),
        narrow_term(Term, Type, Types1, Types2)
    ->  Types = Types2
    ;   Types = bottom
    ).

constrain(groundness, Variables, _, Formula0, Formula) :-
    all_true(Variables, Ground),
    connect(and, Formula0, Ground, Formula).
constrain(sharing, Variables, _, State0, State) :- make_ground(Variables, State0, State).
constrain(types, Variables, Type, Types0, Types) :-
    findall(Type, member(_, Variables), Pattern),
    extend(types, Variables, Pattern, Types0, Types).

project(groundness, Arguments, Formula, Pattern) :-
    positions(Arguments, 1, Renaming),
    rename_formula(Formula, Renaming, Pattern).
project(sharing, Arguments, State, Pattern) :-
    positions(Arguments, 1, Renaming),
    rename_sharing(State, Renaming, Pattern).
project(types, Arguments, Types, Pattern) :- maplist(argument_type(Types), Arguments, Pattern).

extend(groundness, Arguments, Success, Formula0, Formula) :-
    positions(Arguments, 1, Renaming),
    maplist(swap, Renaming, Inverse),
    rename_formula(Success, Inverse, Gained),
    connect(and, Formula0, Gained, Formula).
extend(sharing, Arguments, Success, State0, State) :-
    positions(Arguments, 1, Renaming),
    maplist(swap, Renaming, Inverse),
    rename_sharing(Success, Inverse, Gained),
    sort(Arguments, Variables),
    extend_sharing(Variables, Gained, State0, State).
extend(types, Arguments, Success, Types0, Types) :-
    (   narrow_variables(Arguments, Success, Types0, Types1)
    ->  Types = Types1
    ;   Types = bottom
    ).

% Types record no dependencies, so a clause ends by repeating its unifications, last first.
refine(types, Goals, Types0, Types) :- !, repeat_bindings(Goals, Types0, Types).
refine(_, _, State, State).

upper_bound(_, bottom, State, State) :- !.
upper_bound(_, State, bottom, State) :- !.
upper_bound(groundness, A, B, Formula) :- connect(or, A, B, Formula).
upper_bound(sharing, sh(Groups1, Free1), sh(Groups2, Free2), sh(Groups, Free)) :-
    set_union(Groups1, Groups2, Groups),
    set_split(Free1, Free2, Free, _).
upper_bound(types, A, B, Types) :- maplist(join_types, A, B, Types).

positions([], _, []).
positions([Variable|Variables], Position, [Variable-Position|Renaming]) :-
    Next is Position + 1,
    positions(Variables, Next, Renaming).

swap(A-B, B-A).

% ---- Groundness: positive Boolean functions (Marriott and Sondergaard), as reduced ordered
% decision trees. A formula is 0, 1 or test(Variable, IfGround, IfNot).

decision(_, Same, Other, Same) :- Same == Other, !.
decision(Variable, High, Low, test(Variable, High, Low)).

all_true([], 1).
all_true([Variable|Variables], test(Variable, Rest, 0)) :- all_true(Variables, Rest).

connect(Connective, A, B, Formula) :- shortcut(Connective, A, B, Result), !, Formula = Result.
connect(Connective, A, B, Formula) :-
    first_variable(A, B, Variable),
    cofactors(A, Variable, HighA, LowA),
    cofactors(B, Variable, HighB, LowB),
    connect(Connective, HighA, HighB, High),
    connect(Connective, LowA, LowB, Low),
    decision(Variable, High, Low, Formula).

shortcut(and, 0, _, 0).  shortcut(and, _, 0, 0).  shortcut(and, 1, B, B).  shortcut(and, A, 1, A).
shortcut(or, 1, _, 1).  shortcut(or, _, 1, 1).  shortcut(or, 0, B, B).  shortcut(or, A, 0, A).
shortcut(iff, 1, B, B).  shortcut(iff, A, 1, A).  shortcut(iff, 0, 0, 1).

first_variable(test(X, _, _), test(Y, _, _), Variable) :- !, Variable is min(X, Y).
first_variable(test(X, _, _), _, X) :- !.
first_variable(_, test(Y, _, _), Y).

cofactors(test(Variable, High, Low), Variable, High, Low) :- !.
cofactors(Formula, _, Formula, Formula).

% Variables that the renaming leaves out are quantified away.
rename_formula(0, _, 0).
rename_formula(1, _, 1).
rename_formula(test(Variable, High0, Low0), Renaming, Formula) :-
    rename_formula(High0, Renaming, High),
    rename_formula(Low0, Renaming, Low),
    (   memberchk(Variable-New, Renaming)
    ->  connect(and, test(New, 1, 0), High, Yes),
        connect(and, test(New, 0, 1), Low, No),
        connect(or, Yes, No, Formula)
    ;   connect(or, High, Low, Formula)
    ).

entails_ground(Formula, Variable) :- connect(and, Formula, test(Variable, 0, 1), 0).

% ---- Sharing (Jacobs and Langen) with freeness. In sh(Groups, Free), a group is a set of variables
% whose values may have a variable in common, and Free are those that are certainly unbound.

add_fresh(Arity, Size, sh(Groups0, Free0), sh(Groups, Free)) :-
    First is Arity + 1,
    interval(First, Size, Fresh),
    maplist(singleton, Fresh, Singletons),
    append(Groups0, Singletons, Groups),
    append(Free0, Fresh, Free).

singleton(X, [X]).

relevant([], _, [], []).
relevant([Group|Groups], Variables, Touched, Untouched) :-
    (   overlap(Group, Variables)
    ->  Touched = [Group|Touched1], Untouched = Untouched1
    ;   Touched = Touched1, Untouched = [Group|Untouched1]
    ),
    relevant(Groups, Variables, Touched1, Untouched1).

share(Variable, Term, sh(Groups0, Free0), sh(Groups, Free)) :-
    variables_of(Term, Variables),
    relevant(Groups0, [Variable], Left, Others),
    relevant(Groups0, Variables, Right, _),
    relevant(Others, Variables, _, Untouched),
    freeness(v(Variable), Free0, LeftKind),
    freeness(Term, Free0, RightKind),
    merge_groups(LeftKind, RightKind, Left, Right, Merged),
    set_union(Untouched, Merged, Groups),
    instantiated(LeftKind, RightKind, Left, Right, Bound),
    lose_freeness(Bound, Free0, Free).

freeness(v(Variable), Free, free) :- memberchk(Variable, Free), !.
freeness(_, _, bound).

merge_groups(_, _, Left, Right, []) :- ( Left == [] ; Right == [] ), !.
merge_groups(bound, bound, Left, Right, Merged) :-
    !,
    closure(Left, AllLeft),
    closure(Right, AllRight),
    pairwise_unions(AllLeft, AllRight, Merged).
merge_groups(_, _, Left, Right, Merged) :- pairwise_unions(Left, Right, Merged).

instantiated(free, free, _, _, []).
instantiated(free, bound, Left, _, Left).
instantiated(bound, free, _, Right, Right).
instantiated(bound, bound, Left, Right, Both) :- append(Left, Right, Both).

lose_freeness(Groups, Free0, Free) :-
    union_of_all(Groups, Variables),
    set_split(Free0, Variables, _, Free).

pairwise_unions(Left, Right, Unions) :-
    findall(Union, ( member(A, Left), member(B, Right), set_union(A, B, Union) ), All),
    sort(All, Unions).

closure([], []).
closure([Group|Groups], Closed) :-
    closure(Groups, Rest),
    maplist(set_union(Group), Rest, Larger),
    append([Group|Larger], Rest, All),
    sort(All, Closed).

make_ground(Variables, sh(Groups0, Free0), sh(Groups, Free)) :-
    relevant(Groups0, Variables, Touched, Groups),
    lose_freeness(Touched, Free0, Free).

rename_sharing(sh(Groups0, Free0), Renaming, sh(Groups, Free)) :-
    maplist(rename_set(Renaming), Groups0, Renamed),
    sort(Renamed, Sorted),
    ( Sorted = [[]|Rest] -> Groups = Rest ; Groups = Sorted ),
    rename_set(Renaming, Free0, Free).

rename_set(Renaming, Set0, Set) :- images(Set0, Renaming, Images), sort(Images, Set).

images([], _, []).
images([Variable|Variables], Renaming, Images) :-
    ( memberchk(Variable-Image, Renaming) -> Images = [Image|Rest] ; Images = Rest ),
    images(Variables, Renaming, Rest).

extend_sharing(Variables, sh(Allowed, StillFree), sh(Groups0, Free0), sh(Groups, Free)) :-
    relevant(Groups0, Variables, Touched, Untouched),
    union_of_all(Allowed, Open),
    set_split(Variables, Open, _, Ground),
    relevant(Touched, Ground, _, Surviving),
    closure(Surviving, Candidates),
    compatible(Candidates, Variables, Allowed, Kept),
    set_union(Untouched, Kept, Groups),
    set_split(Variables, StillFree, _, Bound),
    relevant(Touched, Bound, Changed, _),
    lose_freeness(Changed, Free0, Free).

compatible([], _, _, []).
compatible([Group|Groups], Variables, Allowed, Kept) :-
    set_split(Group, Variables, Visible, _),
    ( memberchk(Visible, Allowed) -> Kept = [Group|Rest] ; Kept = Rest ),
    compatible(Groups, Variables, Allowed, Rest).

% ---- Types: any, ground, int, atom, nil, list(Type) and struct(Name, Types). A state is a list
% with the type of each variable. Where two types have no value in common, their meet fails.

type_of(v(Variable), Types, Type) :- nth1(Variable, Types, Type).
type_of(int(_), _, int).
type_of(nil, _, nil).
type_of(cons(Head, Tail), Types, Type) :-
    type_of(Head, Types, HeadType),
    type_of(Tail, Types, TailType),
    cons_type(TailType, HeadType, Type).
type_of(fn(_, []), _, atom).
type_of(fn(Name, [Term|Terms]), Types, struct(Name, Fields)) :-
    types_of([Term|Terms], Types, Fields).

types_of([], _, []).
types_of([Term|Terms], Types, [Field|Fields]) :-
    type_of(Term, Types, Field),
    types_of(Terms, Types, Fields).

cons_type(nil, Head, list(Head)) :- !.
cons_type(list(Element), Head, list(Joined)) :- !, join_types(Head, Element, Joined).
cons_type(Tail, Head, Type) :- coarse_join(Head, Tail, Type).

ground_type(ground).  ground_type(int).  ground_type(atom).  ground_type(nil).
ground_type(list(Element)) :- ground_type(Element).
ground_type(struct(_, Fields)) :- maplist(ground_type, Fields).

coarse_join(A, B, Type) :- ( ground_type(A), ground_type(B) -> Type = ground ; Type = any ).

join_types(A, B, A) :- A == B, !.
join_types(nil, list(Element), list(Element)) :- !.
join_types(list(Element), nil, list(Element)) :- !.
join_types(list(A), list(B), list(Element)) :- !, join_types(A, B, Element).
join_types(struct(Name, As), struct(Name, Bs), struct(Name, Fields)) :-
    maplist(join_types, As, Bs, Fields),
    !.
join_types(A, B, Type) :- coarse_join(A, B, Type).

meet_types(any, Type, Type) :- !.
meet_types(Type, any, Type) :- !.
meet_types(A, B, A) :- A == B, !.
meet_types(ground, Type0, Type) :- !, grounded(Type0, Type).
meet_types(Type0, ground, Type) :- !, grounded(Type0, Type).
meet_types(nil, list(_), nil).
meet_types(list(_), nil, nil).
meet_types(list(A), list(B), Type) :- ( meet_types(A, B, Both) -> Type = list(Both) ; Type = nil ).
meet_types(struct(Name, As), struct(Name, Bs), struct(Name, Fields)) :-
    maplist(meet_types, As, Bs, Fields).

grounded(any, ground) :- !.
grounded(list(Element0), list(Element)) :- !, grounded(Element0, Element).
grounded(struct(Name, Fields0), struct(Name, Fields)) :- !, maplist(grounded, Fields0, Fields).
grounded(Type, Type).

% Patterns are cut off at a fixed depth, so that there are finitely many.
argument_type(Types, Variable, Type) :- nth1(Variable, Types, Full), widen(2, Full, Type).

widen(0, Type0, Type) :- compound(Type0), !, coarse_join(Type0, ground, Type).
widen(Depth, list(Element0), list(Element)) :- !, Less is Depth - 1, widen(Less, Element0, Element).
widen(Depth, struct(Name, Fields0), struct(Name, Fields)) :-
    !,
    Less is Depth - 1,
    maplist(widen(Less), Fields0, Fields).
widen(_, Type, Type).

narrow_variable(1, Bound, Type, [Old|Types], [Type|Types]) :- !, meet_types(Old, Bound, Type).
narrow_variable(Variable, Bound, Type, [Other|Types0], [Other|Types]) :-
    Previous is Variable - 1,
    narrow_variable(Previous, Bound, Type, Types0, Types).

narrow_variables([], [], Types, Types).
narrow_variables([Variable|Variables], [Bound|Bounds], Types0, Types) :-
    narrow_variable(Variable, Bound, _, Types0, Types1),
    narrow_variables(Variables, Bounds, Types1, Types).

narrow_term(v(Variable), Type, Types0, Types) :- narrow_variable(Variable, Type, _, Types0, Types).
narrow_term(int(_), _, Types, Types).
narrow_term(nil, _, Types, Types).
narrow_term(cons(Head, Tail), Type, Types0, Types) :-
    element_type(Type, Element),
    narrow_term(Head, Element, Types0, Types1),
    narrow_term(Tail, Type, Types1, Types).
narrow_term(fn(Name, Terms), Type, Types0, Types) :-
    (   Type = struct(Name, Fields)
    ->  narrow_terms(Terms, Fields, Types0, Types)
    ;   findall(Type, member(_, Terms), Fields),
        narrow_terms(Terms, Fields, Types0, Types)
    ).

narrow_terms([], [], Types, Types).
narrow_terms([Term|Terms], [Field|Fields], Types0, Types) :-
    narrow_term(Term, Field, Types0, Types1),
    narrow_terms(Terms, Fields, Types1, Types).

element_type(any, any).
element_type(ground, ground).
element_type(list(Element), Element).

repeat_bindings([], Types, Types).
repeat_bindings([Goal|Goals], Types0, Types) :-
    repeat_bindings(Goals, Types0, Types1),
    (   Goal = unify(Variable, Term),
        Types1 \== bottom
    ->  bind(types, Variable, Term, Types1, Types)
    ;   Types = Types1
    ).

% ---- From real goals to patterns, and a real run to compare with

abstract_goal(Domain, Goal, Name/Arity-Pattern) :-
    normalise_clause(Goal, Name/Arity-clause(Size, Goals)),
    enter_unbound(Domain, Size, State0),
    solve_goals(Goals, task(Domain, query), State0, State, _, _),
    interval(1, Arity, Arguments),
    project(Domain, Arguments, State, Pattern).

enter_unbound(Domain, Size, State) :-
    no_arguments(Domain, None),
    enter(Domain, None, 0, Size, State).

no_arguments(groundness, 1).
no_arguments(sharing, sh([], [])).
no_arguments(types, []).

predicted(Query, Answer, Domain, Results) :-
    abstract_goal(Domain, Query, Predicate-Call),
    abstract_goal(Domain, Answer, Predicate-Exit),
    memberchk(result(Predicate, Call, Success), Results),
    upper_bound(Domain, Success, Exit, Joined),
    Joined == Success.

% The programs below have no cuts.
prove(true, _) :- !.
prove((A, B), Clauses) :- !, prove(A, Clauses), prove(B, Clauses).
prove((If -> Then ; Else), Clauses) :-
    !,
    ( prove(If, Clauses) -> prove(Then, Clauses) ; prove(Else, Clauses) ).
prove((A ; B), Clauses) :- !, ( prove(A, Clauses) ; prove(B, Clauses) ).
prove(\+ A, Clauses) :- !, \+ prove(A, Clauses).
prove(A = B, _) :- !, A = B.
prove(Goal, _) :- primitive(Goal, _, _), !, call(Goal).
prove(Goal, Clauses) :-
    member(Clause, Clauses),
    clause_parts(Clause, Head, _),
    \+ Head \= Goal,
    copy_term(Clause, Copy),
    clause_parts(Copy, Goal, Body),
    prove(Body, Clauses).

% ---- Declarations: a mode and a type for each argument, over all the ways a predicate is called

report(Program, Tables, Report) :-
    phrase(tree_pairs(Program), Procedures),
    maplist(declaration(Tables), Procedures, Report).

declaration([Groundness, Sharing, Types], Name/Arity-_, Declaration) :-
    overall(groundness, Groundness, Name/Arity, Before, After),
    overall(sharing, Sharing, Name/Arity, Aliasing, _),
    overall(types, Types, Name/Arity, Reached, Signature),
    (   memberchk(bottom, [Before, Aliasing, Reached])
    ->  Declaration = never_called(Name/Arity)
    ;   memberchk(bottom, [After, Signature])
    ->  Declaration = never_succeeds(Name/Arity)
    ;   interval(1, Arity, Positions),
        maplist(argument_mode(Before, After, Aliasing), Positions, Modes),
        independence(Aliasing, Independence),
        Declaration = declared(Name, Modes, Signature, Independence)
    ).

overall(_, [], _, bottom, bottom).
overall(Domain, [result(Other, Call0, Success0)|Results], Predicate, Call, Success) :-
    overall(Domain, Results, Predicate, Call1, Success1),
    (   Other == Predicate
    ->  upper_bound(Domain, Call0, Call1, Call),
        upper_bound(Domain, Success0, Success1, Success)
    ;   Call = Call1,
        Success = Success1
    ).

argument_mode(Before, After, sh(_, Free), Position, Mode) :-
    (   entails_ground(Before, Position) -> Mode = in
    ;   memberchk(Position, Free)
    ->  ( entails_ground(After, Position) -> Mode = out ; Mode = unbound )
    ;   entails_ground(After, Position) -> Mode = completed
    ;   Mode = unknown
    ).

independence(sh(Groups, _), Verdict) :-
    ( memberchk([_, _|_], Groups) -> Verdict = aliased ; Verdict = independent ).

% ---- subject(?Name, ?Query, ?Clauses): the programs. Clauses are used one at a time, so it does
% not matter that they have variable names in common.

subject(sorting, ranked([3, 1, 2], _, _), [
    (ranked(Xs, Ys, Ps) :- quick(Xs, Ys, []), places(Ys, 1, Ps)),
    quick([], Ys, Ys),
    (quick([X|Xs], Ys, Zs) :- part(Xs, X, As, Bs), quick(As, Ys, [X|Ws]), quick(Bs, Ws, Zs)),
    part([], _, [], []),
    (part([X|Xs], P, [X|As], Bs) :- X =< P, part(Xs, P, As, Bs)),
    (part([X|Xs], P, As, [X|Bs]) :- X > P, part(Xs, P, As, Bs)),
    places([], _, []),
    (places([X|Xs], P, [P-X|Ps]) :- Y is P + 1, places(Xs, Y, Ps))]).
subject(calculus, slope(x * x + 3 * x, 2, _, _), [
    (slope(E, X, F, V) :- derive(E, x, D), tidy(D, F), worth(F, [x-X], V)),
    derive(X, X, 1),
    (derive(E, X, 0) :- ( integer(E) ; atom(E), E \== X )),
    (derive(A + B, X, D + F) :- derive(A, X, D), derive(B, X, F)),
    (derive(A * B, X, D * B + A * F) :- derive(A, X, D), derive(B, X, F)),
    (tidy(A + B, E) :- tidy(A, D), tidy(B, F), sum(D, F, E)),
    (tidy(A * B, E) :- tidy(A, D), tidy(B, F), product(D, F, E)),
    (tidy(E, E) :- ( integer(E) ; atom(E) )),
    (sum(A, B, E) :- ( A = 0 -> E = B ; B = 0 -> E = A ; E = A + B )),
    (product(A, B, E) :- ( A = 0 -> E = 0 ; A = 1 -> E = B ; B = 1 -> E = A ; E = A * B )),
    (worth(V, _, V) :- integer(V)),
    (worth(X, E, V) :- atom(X), among(X-V, E)),
    (worth(A + B, E, V) :- worth(A, E, D), worth(B, E, F), V is D + F),
    (worth(A * B, E, V) :- worth(A, E, D), worth(B, E, F), V is D * F),
    among(X, [X|_]),
    (among(X, [_|E]) :- among(X, E)),
    (curvature(E, F) :- derive(E, x, D), derive(D, x, F))]).
subject(typing, principal(lam(f, lam(x, app(var(f), var(x)))), _), [
    (principal(E, T) :- has(E, [], T)),
    (has(var(X), G, T) :- assumed(G, X, T)),
    has(num(_), _, nat),
    (has(lam(X, E), G, to(S, T)) :- has(E, [X-S|G], T)),
    (has(app(E, F), G, T) :- has(E, G, to(S, T)), has(F, G, S)),
    assumed([X-T|_], X, T),
    (assumed([Y-_|G], X, T) :- X \== Y, assumed(G, X, T))]).
subject(routes, route(a, d, _, _), [
    (route(A, B, P, C) :- search([way(0, [A])], B, way(C, Q)), turn(Q, [], P)),
    search([way(C, [B|P])|_], B, way(C, [B|P])),
    (search([way(C, [A|P])|Ws], B, W) :-
        A \== B, roads(A, Rs), grow(Rs, C, [A|P], Ws, Vs), search(Vs, B, W)),
    grow([], _, _, Ws, Ws),
    (grow([B-D|Rs], C, P, Ws, Vs) :-
        ( \+ among(B, P) -> E is C + D, queue(Ws, way(E, [B|P]), Us) ; Us = Ws ),
        grow(Rs, C, P, Us, Vs)),
    queue([], W, [W]),
    (queue([way(C, P)|Ws], way(D, Q), [way(D, Q), way(C, P)|Ws]) :- D < C),
    (queue([way(C, P)|Ws], way(D, Q), [way(C, P)|Vs]) :- D >= C, queue(Ws, way(D, Q), Vs)),
    among(A, [A|_]),
    (among(A, [_|P]) :- among(A, P)),
    turn([], P, P),
    (turn([A|Q], Rs, P) :- turn(Q, [A|Rs], P)),
    roads(a, [b-1, c-4]), roads(b, [a-1, c-2]), roads(c, [d-1]), roads(d, [])]).
subject(symbols, link([def(f), use(g), def(g), use(f)], _, _), [
    (link(Is, Cs, D) :- lay(Is, 0, D, Cs), shut(D)),
    lay([], _, _, []),
    (lay([def(L)|Is], A, D, Cs) :- entry(L, D, A), lay(Is, A, D, Cs)),
    (lay([use(L)|Is], A, D, [goto(T)|Cs]) :- entry(L, D, T), B is A + 1, lay(Is, B, D, Cs)),
    entry(L, [L-A|_], A),
    (entry(L, [T-_|D], A) :- L \== T, entry(L, D, A)),
    shut([]),
    (shut([_|D]) :- shut(D))]).
subject(queens, queens(4, _), [
    (queens(N, Qs) :- upto(1, N, Ns), place(Ns, [], Qs)),
    (upto(K, N, []) :- K > N),
    (upto(K, N, [K|Ns]) :- K =< N, M is K + 1, upto(M, N, Ns)),
    place([], Qs, Qs),
    (place(Ns, Ps, Qs) :- pick(Q, Ns, Ms), \+ attacks(Ps, Q, 1), place(Ms, [Q|Ps], Qs)),
    pick(Q, [Q|Ns], Ns),
    (pick(Q, [N|Ns], [N|Ms]) :- pick(Q, Ns, Ms)),
    (attacks([N|_], Q, K) :- ( Q =:= N + K ; Q =:= N - K )),
    (attacks([_|Ps], Q, K) :- M is K + 1, attacks(Ps, Q, M))]).
