% SWI-Prolog's answers to questions about the program, in which the builtins have a part.

:- module('$swi_reflection', [
    current_predicate/1, current_predicate/2, predicate_property/2, current_module/1, abolish/1,
    abolish/2
]).

:- meta_predicate
    current_predicate(:), current_predicate(?, :), predicate_property(:, ?), abolish(:),
    abolish(:, +).

current_predicate(Qualified) :-
    strip_module(Qualified, Module0, Indicator),
    (   ground(Indicator), Indicator = Named/Arity, strip_module(Module0:Named, Module, Name),
        atom(Name), integer(Arity), between(0, 255, Arity),
        functor(Head, Name, Arity),
        ( '$program_defines'(Module, Head) ; is_built_in(Module, Head) )
    ->  true
    ;   'standard:current_predicate'(Qualified)
    ).

current_predicate(Name, Qualified) :-
    strip_module(Qualified, Module, Head),
    (   callable(Head), Head \= _:_, is_built_in(Module, Head)
    ->  functor(Head, Name, _)
    ;   'standard:current_predicate'(Name, Qualified)
    ).

is_built_in(Module, Head) :-
    '$predicate_properties'(Module, Head, Properties),
    memberchk(built_in, Properties).

predicate_property(Qualified, Property) :-
    strip_module(Qualified, Module, Head),
    (   var(Head)
    ->  'standard:predicate_property'(Qualified, Property)
    ;   Property == undefined
    ->  callable(Head),
        \+ 'standard:predicate_property'(Qualified, defined)
    ;   nonvar(Property), Property = imported_from(From), callable(Head), is_built_in(Module, Head)
    ->  From = system
    ;   nonvar(Property), Property = implementation_module(Home), callable(Head)
    ->  (   predicate_property(Qualified, imported_from(From))
        ->  Home = From
        ;   Home = Module
        )
    ;   callable(Head), Head \= _:_, keeps_its_clauses(Module, Head)
    ->  (   Property == built_in
        ->  true
        ;   Property = built_in
        ;   'standard:predicate_property'(Qualified, Property),
            Property \== built_in
        )
    ;   callable(Head),
        'standard:predicate_property'(Qualified, Property)
    ).

% clause/2 does not show these, so an interpreter must take them as builtins.
keeps_its_clauses(Module, Head) :-
    '$definition'(Module, Head, Home, _),
    '$library_module'(Home),
    ( sub_atom(Home, _, _, _, $) ; Home == freeze ),
    !.

current_module(Module) :-
    (   Module == system
    ->  true
    ;   'standard:current_module'(Module)
    ).

% A static predicate of the program may be abolished too.
abolish(Qualified) :-
    strip_module(Qualified, Module0, Indicator),
    (   ground(Indicator), Indicator = Named/Arity, strip_module(Module0:Named, Module, Name),
        atom(Name), integer(Arity), Arity >= 0,
        'standard:current_predicate'(Module:Name/Arity)
    ->  '$abolish_static'(Module:Name/Arity)
    ;   'standard:abolish'(Qualified)
    ).

abolish(Qualified, Arity) :-
    strip_module(Qualified, Module, Name),
    abolish(Module:Name/Arity).
