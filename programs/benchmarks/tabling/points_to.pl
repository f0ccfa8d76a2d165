% Andersen's points-to analysis with fields, on a made-up program.
% Answer: 3901

:- include('../support/graphs.pl').

:- dynamic(allocation/2).   % Variable = new Object
:- dynamic(assignment/2).   % To = From
:- dynamic(load/3).         % To = Base.Field
:- dynamic(store/3).        % Base.Field = From

:- table points_to/2, field_points_to/3.

points_to(Variable, Object) :- allocation(Variable, Object).
points_to(To, Object) :- assignment(To, From), points_to(From, Object).
points_to(To, Object) :-
    load(To, Base, Field),
    points_to(Base, Holder),
    field_points_to(Holder, Field, Object).

field_points_to(Holder, Field, Object) :-
    store(Base, Field, From),
    points_to(Base, Holder),
    points_to(From, Object).

variables(1500).

named(Stem, Key, Count, Name) :-
    scattered(Key, Count, Number),
    atomic_list_concat([Stem, Number], Name).

statement(Number, Statement) :-
    variables(Count),
    First is 3 * Number, Second is First + 1, Third is First + 2,
    named(v, First, Count, Left),
    named(v, Second, Count, Right),
    named(f, Third, 12, Field),
    atomic_list_concat([o, Number], Object),
    Kind is Number mod 16,
    (   Kind < 2 -> Statement = allocation(Left, Object)
    ;   Kind < 12 -> Statement = assignment(Left, Right)
    ;   Kind < 14 -> Statement = load(Left, Right, Field)
    ;   Statement = store(Left, Field, Right)
    ).

main :-
    forall(( between(1, 2200, Number), statement(Number, Statement) ), assertz(Statement)),
    aggregate_all(count, points_to(_, _), Count),
    write(Count), nl.
