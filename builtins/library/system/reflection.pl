% Questions about the program.

:- module('$reflection', [
    current_predicate/1, current_predicate/2, predicate_property/2, current_module/1,
    module_property/2, source_file/2, abolish/2, context_module/1
]).

:- meta_predicate
    current_predicate(:), current_predicate(?, :), predicate_property(:, ?), source_file(:, ?),
    abolish(:, +), context_module(:).

%! current_predicate(:Indicator): Name/Arity is a predicate that the program defines.
current_predicate(Qualified) :-
    split_module(Qualified, Module0, Indicator),
    (   indicator_parts(Indicator, Module0, Module, Name, Arity)
    ->  program_predicate(Module, Name, Arity)
    ;   throw(error(type_error(predicate_indicator, Indicator), current_predicate/1))
    ).

indicator_parts(Indicator, Module0, Module, Name, Arity) :-
    (   Indicator = QualifiedName/Arity
    ->  true
    ;   Indicator = QualifiedName//Visible,
        integer(Visible),
        Arity is Visible + 2
    ),
    (   nonvar(QualifiedName), QualifiedName = _:_
    ->  split_module(QualifiedName, Module, Name)
    ;   Module = Module0,
        Name = QualifiedName
    ),
    ( var(Name) ; atom(Name) ),
    ( var(Arity) ; integer(Arity), Arity >= 0 ).

% As strip_module/3, but the module may be unbound.
split_module(Qualified, Module, Term) :-
    strip_module(Qualified, Outer, Inner),
    (   nonvar(Inner), Inner = Unknown:Rest, var(Unknown)
    ->  Module = Unknown,
        Term = Rest
    ;   Module = Outer,
        Term = Inner
    ).

program_predicate(Module, Name, Arity) :-
    (   atom(Module), atom(Name), integer(Arity)
    ->  Arity =< 255,
        functor(Head, Name, Arity),
        '$program_defines'(Module, Head)
    ;   var(Module)
    ->  current_module(Module),
        own_predicate(Module, Name, Arity)
    ;   own_predicate(Module, Name, Arity)
    ;   '$exported'(Home, Name/Arity),
        Home \== Module,
        functor(Head, Name, Arity),
        '$definition'(Module, Head, Home, _)
    ).

own_predicate(Module, Name, Arity) :-
    (   atom(Name)
    ->  '$predicate_arities'(Module, Name, Arities),
        member(Arity, Arities)
    ;   '$predicates'(Module, Indicators),
        member(Name/Arity, Indicators)
    ).

%! current_predicate(?Name, :Head): Head, with that name, is a predicate that the program defines.
current_predicate(Name, Qualified) :-
    split_module(Qualified, Module, Head),
    (   var(Head)
    ->  program_predicate(Module, Name, Arity),
        functor(Head, Name, Arity)
    ;   callable(Head),
        functor(Head, Name, Arity),
        program_predicate(Module, Name, Arity)
    ).

%! predicate_property(:Head, ?Property): Such as dynamic, built_in or number_of_clauses(N).
predicate_property(Qualified, Property) :-
    split_module(Qualified, Module, Head),
    (   ( var(Module) ; var(Head) )
    ->  known_head(Module, Head)
    ;   callable(Head)
    ->  true
    ;   throw(error(type_error(callable, Head), predicate_property/2))
    ),
    '$predicate_properties'(Module, Head, Properties),
    (   var(Property)
    ->  (   member(Property, Properties)
        ;   Property = exported,
            is_exported(Module, Head)
        )
    ;   Property == exported
    ->  is_exported(Module, Head)
    ;   memberchk(Property, Properties)
    ).

known_head(Module, Head) :- current_predicate(_, Module:Head).
known_head(Module, Head) :-
    nonvar(Module),
    '$help_entries'(Entries),
    member(entry(Name, Arity, _, _, _), Entries),
    functor(Head, Name, Arity),
    \+ '$program_defines'(Module, Head).

is_exported(Module, Head) :-
    '$definition'(Module, Head, Home, _),
    functor(Head, Name, Arity),
    once('$exported'(Home, Name/Arity)).

%! current_module(?Module): Module is `user`, or a module that the program has made.
current_module(Module) :-
    (   atom(Module)
    ->  once(( '$is_module'(Module) ; '$source_module'(_, Module) ))
    ;   '$modules'(Defining),
        findall(Declared, '$source_module'(_, Declared), Modules, Defining),
        sort(Modules, Distinct),
        member(Module, Distinct)
    ).

%! context_module(-Module): The module that this goal is called in.
context_module(Qualified) :- strip_module(Qualified, Module, Module).

%! module_property(?Module, ?Property): Property is file(Path) or exports(Indicators).
module_property(Module, file(Path)) :- '$source_module'(Path, Module).
module_property(Module, exports(Indicators)) :-
    current_module(Module),
    findall(Indicator, '$exported'(Module, Indicator), Indicators).

%! source_file(:Head, ?Path): The first clause of the predicate was loaded from Path.
source_file(Qualified, Path) :-
    split_module(Qualified, Module, Head),
    current_predicate(_, Module:Head),
    predicate_property(Module:Head, file(Path)).

%! abolish(:Name, +Arity): The same as abolish(Name/Arity).
abolish(Qualified, Arity) :-
    strip_module(Qualified, Module, Name),
    abolish(Module:Name/Arity).
