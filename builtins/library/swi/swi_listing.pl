% What SWI-Prolog lists of a predicate. swi_layout.pl lays the clauses out.

:- module('$swi_listing', [listing/0, listing/1, listing/2]).

:- meta_predicate listing(:), listing(:, +).

listing :- forall(defined(user, _, _, Head), list_predicate(user:Head, [])).

listing(Specification) :- listing(Specification, []).

listing(Qualified, Options) :-
    strip_module(Qualified, Module, Specification),
    (   is_list(Specification)
    ->  forall(member(Each, Specification), listing(Module:Each, Options))
    ;   specified(Specification, Name, Arity, Head),
        findall(Head, defined(Module, Name, Arity, Head), Heads),
        (   Heads == []
        ->  existence_error(procedure, Specification)
        ;   forall(member(Each, Heads), list_predicate(Module:Each, Options))
        )
    ).

% A compound stands for the clauses whose heads unify with it.
specified(Specification, Name, Arity, Head) :-
    (   var(Specification)
    ->  true
    ;   atom(Specification)
    ->  Name = Specification
    ;   Specification = Name/Arity
    ->  true
    ;   Specification = Name//Written
    ->  ( var(Written) -> true ; Arity is Written + 2 )
    ;   compound(Specification)
    ->  Head = Specification,
        functor(Head, Name, Arity)
    ;   type_error(predicate_indicator, Specification)
    ).

defined(Module, Name, Arity, Head) :-
    (   setof(Name/Arity, current_predicate(Module:Name/Arity), Indicators)
    ->  member(Name/Arity, Indicators),
        functor(Head, Name, Arity)
    ;   atom(Name), integer(Arity),
        functor(Head, Name, Arity),
        predicate_property(Module:Head, defined)
    ).

list_predicate(Module:Head, Options) :-
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, foreign)
    ->  format('%   Foreign: ~q~n', [system:Name/Arity])
    ;   list_declarations(Module:Head, Name/Arity),
        functor(Found, Name, Arity),
        current_output(Stream),
        forall(( '$named_clause'(Module:Found, Options, Clause, Names), \+ Found \= Head ),
               portray_clause(Stream, Clause, [variable_names(Names)]))
    ),
    nl.

list_declarations(Head, Indicator) :-
    findall((meta_predicate)-Modes, predicate_property(Head, meta_predicate(Modes)), More),
    '$list_declarations'(Head, Indicator, More).
