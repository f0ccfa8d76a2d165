% Clauses by reference. A reference is a term that names a clause for as long as that lives; see
% builtins/database/references.cpp. erase/1 and instance/2 are with the recorded database.

:- module('$references', [clause/3, nth_clause/3, clause_property/2]).

:- meta_predicate clause(:, ?, ?), nth_clause(:, ?, ?).

%! clause(:Head, ?Body, ?Reference): As clause/2, for static predicates too, with the clause's reference.
clause(Qualified, Body, Reference) :-
    (   var(Reference)
    ->  '$clause'(Qualified, Body, Reference)
    ;   '$referenced'(Reference, Home:Head, OwnBody, _),
        is_head(Qualified, Home:Head),
        Body = OwnBody
    ).

% A head that is not given comes back with its module, unless that is the caller's.
is_head(Qualified, Home:Head) :-
    strip_module(Qualified, Module, Plain),
    (   var(Plain), Module \== Home
    ->  Plain = Home:Head
    ;   nonvar(Plain), Plain = _:_
    ->  Plain = Home:Head
    ;   Plain = Head
    ).

%! nth_clause(:Head, ?Position, ?Reference): Reference is that clause of the predicate, counted from 1.
nth_clause(Qualified, Position, Reference) :-
    (   var(Reference)
    ->  strip_module(Qualified, Module, Head),
        must_be(callable, Head),
        references(Module, Head, References),
        (   integer(Position)
        ->  Position > 0,
            nth1(Position, References, Reference)
        ;   nth1(Count, References, Reference),
            ignore(Position = Count)
        )
    ;   '$referenced'(Reference, Home:Head, _, _),
        references(Home, Head, References),
        once(nth1(Position, References, Reference)),
        most_general(Head, General),
        is_head(Qualified, Home:General)
    ).

references(Module, Head, References) :-
    most_general(Head, General),
    (   predicate_property(Module:General, built_in)
    ->  References = []
    ;   findall(Reference, '$clause'(Module:General, _, Reference), References)
    ).

most_general(Head, General) :-
    functor(Head, Name, Arity),
    functor(General, Name, Arity).

%! clause_property(+Reference, ?Property): Such as fact, erased, predicate(Indicator), file(Path) or line_count(N).
clause_property(Reference, Property) :-
    (   '$referenced'(Reference, Head, Body, Place)
    ->  findall(Each, property(Head, Body, Place, Each), Properties)
    ;   Properties = [erased]
    ),
    (   var(Property)
    ->  member(Property, Properties)
    ;   memberchk(Property, Properties)
    ).

property(_, _, File:Line, Property) :-
    File \== '',
    member(Property, [line_count(Line), file(File), source(File)]).
property(_, Body, _, fact) :- Body == true.
property(Module:Head, _, _, predicate(Module:Name/Arity)) :- functor(Head, Name, Arity).
property(Module:_, _, _, module(Module)).
