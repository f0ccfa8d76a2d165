% The tabled predicates of the prelude. Every table has finitely many answers.

:- if(exists_source(library(tabling))).

:- dynamic link/2 as incremental.

:- table
    remembered/3, circling/3, earliest(_, _, first), totals(_, _, sum, max), reaches/3,
    walk(_, _, lattice(shorter/3)), wins/1, noisy/2, denying/1, spread/2, snapshot/2,
    linked/2 as incremental.

% A predicate of the program, with a state of its own.
remembered(Predicate, In, Out) :- afresh(Predicate, In, Out).

afresh(Predicate, In, Out) :-
    functor(S, state, 5),
    setarg(4, S, [0]),
    setarg(5, S, [0]),
    call(Predicate, In, Out, S).

% Four tables that wait for each other, some under a catch/3.
circling(_, In, In).
circling(Predicate, In, Out) :-
    Next is (In + 1) mod 4,
    (   In =:= 2
    ->  catch(circling(Predicate, Next, Middle), ball(Middle), true)
    ;   circling(Predicate, Next, Middle)
    ),
    once(afresh(Predicate, Middle, Result)),
    Out is Result mod 5.

% What these keep depends on which of the four is called first.
earliest(Predicate, In, Out) :- Next is (In + 1) mod 4, earliest(Predicate, Next, Out).
earliest(Predicate, In, Out) :- once(afresh(Predicate, In, Out)).

totals(Predicate, In, Out, Out) :- afresh(Predicate, In, Out).

step(From, To) :- To is (From * From + 2) mod 9.
step(From, To) :- From mod 3 =\= 0, To is (From + 4) mod 9.

reaches(_, From, To) :- step(From, To).
reaches(1, From, To) :- reaches(1, From, Via), step(Via, To).
reaches(2, From, To) :- step(From, Via), dawdle, reaches(2, Via, To).

% Of walks that are equally short, the first found stays.
walk(From, To, [To]) :- step(From, To).
walk(From, To, [Via|Walk]) :- step(From, Via), walk(Via, To, Walk).

shorter(Old, New, Walk) :-
    length(Old, OldLength),
    length(New, NewLength),
    ( NewLength < OldLength -> Walk = New ; Walk = Old ).

wins(From) :- From =\= 5, step(From, To), tnot(wins(To)).

outcome(Position, Outcome) :-
    (   call_delays(wins(Position), Condition)
    ->  ( Condition == true -> Outcome = 1 ; Outcome = 2 )
    ;   Outcome = 3
    ).

noisy(In, Out) :- write(filling(In)), digit(Digit), mix(In, Digit, Out).

% The negation is over an incomplete table, unless 3 stops the circle.
denying(In) :- In =\= 3, Next is (In + 1) mod 3, \+ denying(Next).

% More answers than one chunk holds.
spread(Step, Value) :- between(1, 150, Index), Value is Index * Step mod 157.

% It goes stale when the facts change.
snapshot(Key, Value) :- fact(Key, Value).

link(From, To) :- From = 8, step(From, To).
link(0, 3).  link(3, 5).  link(5, 0).  link(1, 2).  link(2, 8).  link(4, 1).

linked(From, To) :- link(From, To).
linked(From, To) :- link(From, Via), linked(Via, To).

relink(From, To) :- ( retract(link(From, To)) -> true ; assertz(link(From, To)) ).

all_tables(Tables) :- findall(Goal-Table, current_table(Goal, Table), Tables).

:- else.

% Calls of the rest raise existence errors, which must be the same on every schedule.
spread(_, 1).
all_tables([]).

:- endif.
