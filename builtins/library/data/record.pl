% Named access to the arguments of a term.
%
%     :- record point(x:integer=0, y).
%
% defines default_point/1, make_point/2,3, is_point/1, point_data/3, set_point_field/3 and
% set_point_fields/3,4, and for each field point_x/2, set_x_of_point/2,3 and nb_set_x_of_point/2.
%
% Below, a field is field(Position, Name, Type, Default), and Blank is the record with no values.

:- module('$record', [record/1, current_record/2, current_record_predicate/2]).

:- cold.

:- meta_predicate record(:), current_record(?, :), current_record_predicate(?, :).

:- dynamic declared/3.  % Name, Module, Declaration

%! record(:Declarations): As a directive, defines the accessors of terms such as point(x:integer=0, y).
record(Qualified) :-
    strip_module(Qualified, Module, Declarations),
    (   '$load_context'(_, _, _, _)
    ->  must_be(nonvar, Declarations),
        comma_list(Declarations, List),
        maplist(declare(Module), List)
    ;   throw(error(context_error(nodirective, record(Declarations)), _))
    ).

declare(Module, Declaration) :-
    parts(Declaration, Name, Blank, Fields),
    forall(definition(Name, Blank, Fields, Clause), add_clause(Module:Clause)),
    retractall(declared(Name, Module, _)),
    assertz(declared(Name, Module, Declaration)).

add_clause(Clause) :-
    '$add_clause'(Clause, Outcome),
    (   Outcome = message(Kind, Message)
    ->  '$load_message'(Kind, here, Message)
    ;   true
    ).

%! current_record(?Name, :Declaration): The record Name was declared so.
current_record(Name, Qualified) :-
    strip_module(Qualified, Module, Declaration),
    declared(Name, Module, Declaration).

%! current_record_predicate(?Name, :Indicator): The declaration of the record Name defined this predicate.
current_record_predicate(Name, Qualified) :-
    strip_module(Qualified, Module, Indicator),
    declared(Name, Module, Declaration),
    parts(Declaration, Name, Blank, Fields),
    findall(Functor/Arity,
            ( definition(Name, Blank, Fields, (Head :- _)), functor(Head, Functor, Arity) ),
            Repeated),
    list_to_set(Repeated, Indicators),
    member(Indicator, Indicators).

parts(Declaration, Name, Blank, Fields) :-
    must_be(compound, Declaration),
    Declaration =.. [Name|Arguments],
    foldl(field, Arguments, Fields, 1, _),
    same_functor(Declaration, Blank).

field(Argument, field(Position, Name, Type, Default), Position, Next) :-
    Next is Position + 1,
    (   Argument = (Typed = Default)
    ->  true
    ;   Typed = Argument
    ),
    (   Typed = Name:Type
    ->  true
    ;   Name = Typed,
        Type = any
    ),
    must_be(atom, Name).

% The clauses of one predicate come together.
definition(Name, Blank, Fields, (Head :- Body)) :-
    goal([is_, Name], [Term], Head),
    foldl(field_test(Blank), Fields, true, Tests),
    mkconj((nonvar(Term), Term = Blank), Tests, Body).
definition(Name, _, Fields, (Head :- true)) :-
    findall(Default, member(field(_, _, _, Default), Fields), Defaults),
    Record =.. [Name|Defaults],
    goal([default_, Name], [Record], Head).
definition(Name, _, _, (Head :- Body)) :-
    goal([make_, Name], [Values, Record], Head),
    goal([make_, Name], [Values, Record, []], Body).
definition(Name, _, _, (Head :- Start, Fill)) :-
    goal([make_, Name], [Values, Record, Rest], Head),
    goal([default_, Name], [Default], Start),
    goal([set_, Name, '_fields'], [Values, Default, Record, Rest], Fill).
definition(Name, Blank, Fields, (Head :- true)) :-
    member(field(Position, Field, _, _), Fields),
    arg(Position, Blank, Value),
    goal([Name, '_data'], [Field, Blank, Value], Head).
definition(Name, _, _, (Head :- Body)) :-
    goal([set_, Name, '_fields'], [Values, Old, New], Head),
    goal([set_, Name, '_fields'], [Values, Old, New, []], Body).
definition(Name, _, _, (Head :- true)) :-
    goal([set_, Name, '_fields'], [[], Record, Record, []], Head).
definition(Name, _, _, (Head :- ( Set -> Taken ; Rest = [Value|Others], Left ))) :-
    Each = [set_, Name, '_fields'],
    goal(Each, [[Value|Values], Old, New, Rest], Head),
    goal([set_, Name, '_field'], [Value, Old, Middle], Set),
    goal(Each, [Values, Middle, New, Rest], Taken),
    goal(Each, [Values, Old, New, Others], Left).
definition(Name, Blank, Fields, (Head :- Check)) :-
    member(field(Position, Field, Type, _), Fields),
    replaced(Position, Blank, Value, New),
    Named =.. [Field, Value],
    goal([set_, Name, '_field'], [Named, Blank, New], Head),
    check(Type, Value, Check).
definition(Name, Blank, Fields, Clause) :-
    member(Field, Fields),
    accessor(Field, Name, Blank, Clause).

accessor(field(Position, Field, _, _), Name, Blank, (Head :- true)) :-
    arg(Position, Blank, Value),
    goal([Name, '_', Field], [Blank, Value], Head).
accessor(Field, Name, _, Clause) :- assignment(set_, setarg, Field, Name, Clause).
accessor(field(Position, Field, Type, _), Name, Blank, (Head :- Check)) :-
    replaced(Position, Blank, Value, New),
    goal([set_, Field, '_of_', Name], [Value, Blank, New], Head),
    check(Type, Value, Check).
accessor(Field, Name, _, Clause) :- assignment(nb_set_, nb_setarg, Field, Name, Clause).

assignment(Prefix, Builtin, field(Position, Field, Type, _), Name, (Head :- Body)) :-
    goal([Prefix, Field, '_of_', Name], [Value, Record], Head),
    check(Type, Value, Check),
    Assign =.. [Builtin, Position, Record, Value],
    mkconj(Check, Assign, Body).

goal(NameParts, Arguments, Goal) :-
    atomic_list_concat(NameParts, Name),
    Goal =.. [Name|Arguments].

replaced(Position, Old, Value, New) :-
    Old =.. [Name|OldValues],
    nth1(Position, OldValues, _, Others),
    nth1(Position, NewValues, Value, Others),
    New =.. [Name|NewValues].

field_test(Blank, field(Position, _, Type, _), Earlier, Tests) :-
    arg(Position, Blank, Value),
    test(Type, Value, Test),
    mkconj(Earlier, Test, Tests).

% A type is one of must_be/2, or the name of a record.
test(Type, Value, Test) :-
    (   Type == any
    ->  Test = true
    ;   atom(Type), declared(Type, Module, _)
    ->  goal([is_, Type], [Value], Goal),
        Test = Module:Goal
    ;   memberchk(Type, [atom, atomic, integer, float, number, compound, callable])
    ->  Test =.. [Type, Value]
    ;   Test = is_of_type(Type, Value)
    ).

check(Type, Value, Check) :-
    test(Type, Value, Test),
    (   Test == true
    ->  Check = true
    ;   Test = _:_
    ->  Check = ( Test -> true ; type_error(Type, Value) )
    ;   Check = ( Test -> true ; must_be(Type, Value) )
    ).
