% The less common ways of declaring, reading, adding and removing the parts of a program.

:- module('$program_changes', [
    (dynamic)/2, rule/2, rule/3, copy_predicate_clauses/2, compile_aux_clauses/1, unload_file/1,
    exists_source/2, in_temporary_module/3
]).

:- cold.

:- meta_predicate
    dynamic(:, +), rule(:, -), rule(:, -, -), copy_predicate_clauses(:, :),
    in_temporary_module(?, 0, 0).

%! dynamic(:Indicators, +Options): As dynamic/1, with multifile(true), discontiguous(true) or incremental(true).
dynamic(Qualified, Options) :-
    strip_module(Qualified, Module, Indicators),
    must_be(list, Indicators),
    must_be(list, Options),
    dynamic(Module:Indicators),
    ( memberchk(multifile(true), Options) -> multifile(Module:Indicators) ; true ),
    ( memberchk(discontiguous(true), Options) -> discontiguous(Module:Indicators) ; true ),
    ( memberchk(incremental(true), Options) -> dynamic(Module:as(Indicators, incremental)) ; true ).

%! rule(:Head, -Rule): Rule is a whole clause that matches Head, which is not bound by it.
rule(Head, Rule) :- rule(Head, Rule, _).

%! rule(:Head, -Rule, -Reference): As rule/2, with the clause's reference.
rule(Qualified, Rule, Reference) :-
    strip_module(Qualified, Module, Given),
    (   var(Reference)
    ->  must_be(callable, Given),
        copy_term_nat(Given, Pattern),
        clause(Module:Pattern, _, Reference)
    ;   true
    ),
    clause(Module:Found, Body, Reference),
    strip_module(Found, _, Head),
    (   Body == true
    ->  Rule = Head
    ;   Rule = (Head :- Body)
    ).

%! copy_predicate_clauses(:From, :To): Adds the clauses of one Name/Arity to another, as dynamic.
copy_predicate_clauses(From, To) :-
    indicated(From, Source, Old, Arguments),
    indicated(To, Target, New, Arguments),
    functor(New, Name, Arity),
    dynamic(Target:Name/Arity),
    forall(clause(Source:Old, Body, _), assertz(Target:(New :- Body))).

indicated(Qualified, Module, Head, Arguments) :-
    strip_module(Qualified, Module, Indicator),
    must_be(ground, Indicator),
    (   Indicator = Name/Arity
    ->  functor(Head, Name, Arity)
    ;   type_error(predicate_indicator, Indicator)
    ),
    (   Head =.. [Name|Arguments]
    ->  true
    ;   domain_error(compatible_predicate, Indicator)
    ).

%! compile_aux_clauses(+Clauses): From an expansion hook, adds clauses to the file being loaded.
compile_aux_clauses(Clauses) :-
    (   is_list(Clauses)
    ->  maplist(compile_aux_clauses, Clauses)
    ;   must_be(callable, Clauses),
        '$load_context'(_, _, _, Module)
    ->  (   Clauses = (:- Directive)
        ->  '$run_directive'(Module:Directive, here)
        ;   '$add_clause'(Clauses, Outcome),
            (   Outcome = message(error, Message)
            ->  '$load_message'(error, here, Message)
            ;   true
            )
        )
    ;   permission_error(compile, clause_outside_a_load, Clauses)
    ).

%! unload_file(+File): Removes the clauses that File defined, if it is loaded.
unload_file(File) :-
    (   exists_source(File, Source), '$loaded'(Source, Module, _)
    ->  '$load_found'(text(Source, ''), Module, []),
        retractall('$loaded'(Source, _, _))
    ;   true
    ).

%! exists_source(+File, -Path): consult/1 would find File at Path.
exists_source(File, Path) :-
    catch('$find_source'(File, Found), error(existence_error(_, _), _), fail),
    (   Found = module(_, _)
    ->  term_to_atom(File, Path)
    ;   '$source_name'(Found, Path)
    ).

%! in_temporary_module(?Module, :Setup, :Goal): Setup fills a new module, which lasts for Goal.
in_temporary_module(Module, Setup, Goal) :-
    (   var(Module)
    ->  flag('$temporary_module', Number, Number + 1),
        atomic_list_concat([tmp, Number], -, Module)
    ;   must_be(atom, Module)
    ),
    acting_on(Module, Setup, Filling),
    acting_on(Module, Goal, Using),
    call_cleanup(( Filling -> Using ), empty_module(Module)).

% The caller's predicates stay its own; assertz/1, consult/1 and their kin act on Module.
acting_on(Module, Qualified, Acting) :-
    strip_module(Qualified, Caller, Goal),
    (   callable(Goal), Goal =.. [Name, Left, Right], memberchk(Name, [',', ;, ->, *->])
    ->  acting_on(Module, Caller:Left, First),
        acting_on(Module, Caller:Right, Second),
        Acting =.. [Name, First, Second]
    ;   Goal == !
    ->  Acting = !
    ;   callable(Goal), predicate_property(Caller:Goal, built_in)
    ->  Acting = Module:Goal
    ;   Acting = Caller:Goal
    ).

empty_module(Module) :-
    forall('$loaded'(Source, Module, _),
           ( '$source_module'(Source, _) -> true ; unload_file(Source) )),
    forall(( current_predicate(Module:Name/Arity),
             functor(Head, Name, Arity),
             '$definition'(Module, Head, Module, _),
             predicate_property(Module:Head, dynamic)
           ),
           abolish(Module:Name/Arity)).
