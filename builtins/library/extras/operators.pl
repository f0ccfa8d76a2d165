% Operators that are defined for a while, and then put back as they were.

:- module('$operators', [
    push_operators/1, push_operators/2, pop_operators/0, pop_operators/1, push_op/3
]).

:- meta_predicate push_operators(:), push_operators(:, -), push_op(+, +, :).

% The newest comes first: `mark` for each push_operators/1, and each op/3 that undoes a change.
:- dynamic pushed/1.

%! push_operators(:Operators): Defines a list of op/3 terms, until pop_operators/0.
push_operators(Operators) :-
    push_operators(Operators, Undo),
    asserta(pushed(mark)),
    reverse(Undo, Oldest),
    forall(member(Operator, Oldest), asserta(pushed(Operator))).

%! push_op(+Priority, +Specifier, :Name): As op/3, until pop_operators/0.
push_op(Priority, Specifier, Qualified) :-
    strip_module(Qualified, Module, Name),
    push_operators(Module:[op(Priority, Specifier, Name)], Undo),
    forall(member(Operator, Undo), asserta(pushed(Operator))).

%! pop_operators: Undoes the last push_operators/1, and each push_op/3 since.
pop_operators :-
    once(retract(pushed(Last))),
    (   Last == mark
    ->  true
    ;   pop_operators([Last]),
        pop_operators
    ).

%! push_operators(:Operators, -Undo): Defines a list of op/3 terms; Undo is for pop_operators/1.
push_operators(Qualified, Undo) :-
    strip_module(Qualified, Module, Operators),
    must_be(list, Operators),
    foldl(define(Module), Operators, [], Undo).

%! pop_operators(+Undo): Undoes push_operators/2.
pop_operators(Undo) :- push_operators(user:Undo, _).

define(Context, op(Priority, Specifier, Qualified), Undo0, Undo) :-
    strip_module(Context:Qualified, Module, Names),
    ( is_list(Names) -> List = Names ; List = [Names] ),
    foldl(restorer(Module, Specifier), List, Undo0, Undo),
    (   '$module_dialect'(Module, iso, _)
    ->  op(Priority, Specifier, Names)
    ;   Module:op(Priority, Specifier, Module:Names)
    ).

restorer(Module, Specifier, Name, Undo, [op(Priority, Old, Module:Name)|Undo]) :-
    (   kind(Specifier, Kind), kind(Old, Kind), Module:current_op(Priority, Old, Name)
    ->  true
    ;   Priority-Old = 0-Specifier
    ).

kind(Specifier, prefix) :- member(Specifier, [fx, fy]).
kind(Specifier, infix) :- member(Specifier, [xfx, xfy, yfx]).
kind(Specifier, postfix) :- member(Specifier, [xf, yf]).
