% What a program sees of tabling: the declaration, well-founded negation, and the tables.
% table_calls.pl has what happens at a call.

:- module('$tabling', [
    (table)/1, tnot/1, undefined/0, call_delays/2, abolish_table_subgoals/1, current_table/2,
    '$declare_tables'/1, '$table_declaration'/2
]).

:- meta_predicate
    table(:), tnot(0), call_delays(0, -), abolish_table_subgoals(:), current_table(:, ?).

:- dynamic as_declared/3.   % Module, Name/Arity, the latest declaration of that

%! table(:Predicates): Makes each Name/Arity, Name//Arity or head with modes remember its answers.
table(Predicates) :- '$declare_tables'(Predicates).

% For a directive in a program that has a table/1 of its own.
'$declare_tables'(Predicates) :-
    catch(declare_tables(Predicates), error(Formal, Context), blame_table(Formal, Context)).

declare_tables(Predicates) :-
    findall(Item, declared(Predicates, user, [], Item), Items),
    maplist(table_declaration, Items, Declarations),
    maplist(declare_table, Declarations).

blame_table(Formal, Context) :-
    (   nonvar(Context), Context = context(_, Advice), atom(Advice)
    ->  throw(error(Formal, context((table)/1, Advice)))
    ;   throw(error(Formal, (table)/1))
    ).

% Item is item(Module, Term, Options), for each term of a declaration.
declared(Term, Outer, Options, Item) :-
    strip_module(Outer:Term, Module, Plain),
    must_be(nonvar, Plain),
    (   ( Plain = (First, Rest) ; Plain = [First|Rest] )
    ->  (   declared(First, Module, Options, Item)
        ;   declared(Rest, Module, Options, Item)
        )
    ;   Plain = as(Inner, More)
    ->  findall(Option, declared(More, Module, [], item(_, Option, _)), All, Options),
        declared(Inner, Module, All, Item)
    ;   Plain \== [],
        Item = item(Module, Plain, Options)
    ).

% All items are checked before any is declared.
table_declaration(item(Module0, Term, Options), table(Module:Modes, Options, Written)) :-
    (   is_indicator(Term)
    ->  indicated(Term, Module0, Module, Name, Arity),
        functor(Modes, Name, Arity),
        Written = Name/Arity
    ;   callable(Term)
    ->  Module = Module0,
        Written = Term,
        Term =.. [Name|Given],
        maplist(mode(Module), Given, Checked),
        Modes =.. [Name|Checked]
    ;   throw(error(type_error(predicate_indicator, Term), (table)/1))
    ),
    maplist(check_table_option, Options).

is_indicator(_/_).
is_indicator(_//_).

indicated(Indicator, Outer, Module, Name, Arity) :-
    Indicator =.. [Kind, Qualified, Count],
    strip_module(Outer:Qualified, Module, Name),
    must_be(atom, Name),
    must_be(nonneg, Count),
    (   Kind == (//) -> Arity is Count + 2 ; Arity = Count ),
    (   Arity =< 255 -> true ; throw(error(representation_error(max_arity), (table)/1)) ).

mode(Module, Given, Mode) :-
    (   ( var(Given) ; Given == index ; Given == (+) )
    ->  true
    ;   Given == (-)
    ->  Mode = first
    ;   memberchk(Given, [first, last, min, max, sum])
    ->  Mode = Given
    ;   Given = lattice(Predicate), asked(Predicate, 3, Module, Home, Name)
    ->  Mode = lattice(Home, Name)
    ;   Given = po(Predicate), asked(Predicate, 2, Module, Home, Name)
    ->  Mode = po(Home, Name)
    ;   Advice = 'the modes are min, max, first, last, sum, lattice(Name/3) and po(Name/2)',
        throw(error(domain_error(tabled_mode, Given), context((table)/1, Advice)))
    ).

% The predicate of a mode may be given by its name, its indicator or a head.
asked(Predicate, Arity, Outer, Home, Name) :-
    strip_module(Outer:Predicate, Module, Plain),
    callable(Plain),
    (   Plain = _/_
    ->  indicated(Plain, Module, Home, Name, Arity)
    ;   Home = Module,
        ( atom(Plain) -> Name = Plain ; functor(Plain, Name, Arity) )
    ).

% All workers share their tables, and a variant table has the answers of a subsumptive one.
check_table_option(Option) :-
    (   memberchk(Option, [incremental, dynamic, variant, subsumptive, shared, private])
    ->  true
    ;   Advice = 'the options are incremental, dynamic, variant, subsumptive, shared and private',
        throw(error(domain_error(table_option, Option), context((table)/1, Advice)))
    ).

declare_table(table(Module:Modes, Options, Written)) :-
    functor(Modes, Name, Arity),
    ( memberchk(dynamic, Options) -> dynamic(Module:Name/Arity) ; true ),
    '$module_dialect'(Module, _, Home),
    in_dialect_of_file(Home, View),
    (   memberchk(incremental, Options)
    ->  '$table_declare'(View:Modes, true),
        Declaration = as(Written, incremental)
    ;   '$table_declare'(View:Modes, false),
        Declaration = Written
    ),
    retractall(as_declared(Home, Name/Arity, _)),
    assertz(as_declared(Home, Name/Arity, Declaration)).

% Answers are ordered and summed as their clauses would do it, which after expects_dialect/1 may not
% be as their module would.
in_dialect_of_file(Module, View) :-
    (   '$load_context'(_, _, _, _), '$load_dialect'(_, View), '$module_dialect'(View, _, Module)
    ->  true
    ;   View = Module
    ).

% For listing/1 and the lab. Head must be tabled.
'$table_declaration'(Module:Head, Declaration) :-
    '$definition'(Module, Head, Home, _),
    functor(Head, Name, Arity),
    as_declared(Home, Name/Arity, Declaration).

%! tnot(:Goal): The tabled Goal has no answer, in the well-founded semantics.
tnot(Goal) :-
    (   '$table_worker'(Goal, Declaration, Home:Worker)
    ->  '$tabled_negation'(Declaration, Home, Worker)
    ;   strip_module(Goal, Module, Plain),
        (   Plain == undefined, \+ '$program_defines'(Module, undefined)
        ->  delay(tnot(undefined))
        ;   functor(Plain, Name, Arity),
            Advice = 'declare it with table/1, or use \\+/1',
            throw(error(permission_error(tnot, non_tabled_procedure, Name/Arity),
                        context(tnot/1, Advice)))
        )
    ).

%! undefined: Is neither true nor false.
undefined :- delay(undefined).

delay(Goal) :-
    '$exchange_delays'([], Delays),
    '$exchange_delays'([Goal|Delays], _).

%! call_delays(:Goal, -Condition): Solves Goal; Condition is `true`, or the undefined goals that the solution rests on.
call_delays(Goal, Condition) :-
    '$exchange_delays'([], Outer),
    call(Goal),
    '$exchange_delays'(Outer, Delays),
    (   Delays == []
    ->  Condition = true
    ;   append(Delays, Outer, All),
        '$exchange_delays'(All, _),
        foldl(conjoin, Delays, true, Conjunction),
        Condition = Conjunction
    ).

% An integer stands for a goal whose table is not complete.
conjoin(Delayed, Later, Conjunction) :-
    (   integer(Delayed) -> Goal = undefined ; Goal = Delayed ),
    (   Later == true -> Conjunction = Goal ; Conjunction = (Goal, Later) ).

%! abolish_table_subgoals(:Goal): Removes the tables whose calls unify with Goal.
abolish_table_subgoals(Goal) :-
    (   '$table_worker'(Goal, Declaration, _:Worker)
    ->  '$abolish_tables'(Declaration, Worker)
    ;   true
    ).

%! current_table(:Goal, -Table): A variant of Goal has a table, which is table(Status, Answers). An unbound Goal is each call that has one.
current_table(Qualified, Table) :-
    strip_module(Qualified, Module, Goal),
    (   ( var(Goal) ; Goal = Unknown:_, var(Unknown) )
    ->  '$tables'(Unordered),
        map_list_to_pairs(order_of, Unordered, Keyed),
        keysort(Keyed, Ordered),
        member(_-(Call-Table), Ordered),
        strip_module(user:Call, Home, Plain),
        (   var(Goal)
        ->  '$module_dialect'(Module, _, Home),
            Goal = Plain
        ;   Goal = Home:Wanted,
            ( var(Wanted) -> Wanted = Plain ; Wanted =@= Plain, Wanted = Plain )
        )
    ;   '$table_worker'(Qualified, Declaration, _:Worker),
        '$variant_table'(Declaration, Worker, _-Table)
    ).

order_of(Call-_, Key) :-
    copy_term(Call, Numbered),
    term_variables(Numbered, Variables),
    numbervars(Variables, 0, Count),
    Key = Numbered-Count.
