% Constraints as truth values, 0 or 1, and the connectives between them.
%
%   ?- X #= 3 #\/ X #= 7, X #> 4.
%   X = 7.

:- module('$clpfd_reification', [
    (#\)/1, (#/\)/2, (#\/)/2, (#\)/2, (#==>)/2, (#<==)/2, (#<==>)/2
]).

:- needs(clpfd).

:- op(760, yfx, [#<==>]).
:- op(750, xfy, [#==>]).
:- op(750, yfx, [#<==]).
:- op(740, yfx, [#\/]).
:- op(730, yfx, [#\]).
:- op(720, yfx, [#/\]).
:- op(710, fy, [#\]).
:- op(700, xfx, [#=, in, in_set]).
:- op(450, xfx, [..]).

%! #\(+Constraint): Constraint does not hold.
#\ P :- impose(#\ P).

%! #/\(+P, +Q): Both constraints hold.
P #/\ Q :- impose(P #/\ Q).

%! #\/(+P, +Q): At least one of the constraints holds.
P #\/ Q :- impose(P #\/ Q).

%! #\(+P, +Q): Just one of the constraints holds.
P #\ Q :- impose(P #\ Q).

%! #==>(+P, +Q): If the constraint P holds, so does Q.
P #==> Q :- impose(P #==> Q).

%! #<==(+P, +Q): If the constraint Q holds, so does P.
P #<== Q :- impose(P #<== Q).

%! #<==>(+P, +Q): Both constraints hold, or neither does. A variable stands for 1 if so, and 0 if not.
P #<==> Q :- impose(P #<==> Q).

impose(Formula) :-
    (   acyclic_term(Formula)
    ->  must_be_reifiable(Formula),
        reify(Formula, 1)
    ;   domain_error(clpfd_reifiable_expression, Formula)
    ).

% Beforehand, so that a part that fails does not hide a fault in another.
must_be_reifiable(Formula) :-
    (   var(Formula)
    ->  ( '$fd_is_monotonic' -> instantiation_error(Formula) ; true )
    ;   Formula = (#\ P)
    ->  must_be_reifiable(P)
    ;   connective(Formula, P, Q, _, _)
    ->  must_be_reifiable(Q),
        must_be_reifiable(P)
    ;   is_primitive(Formula)
    ->  true
    ;   domain_error(clpfd_reifiable_expression, Formula)
    ).

is_primitive(Formula) :- truth_value(Formula, Value), ( var(Value) ; Value == 0 ; Value == 1 ).
is_primitive(Formula) :- compound(Formula), functor(Formula, Name, 2), '$fd_comparison'(Name, _).
is_primitive(_ in _).
is_primitive(_ in_set _).
is_primitive(tuples_in(_, _)).

truth_value(Formula, Value) :-
    (   ( var(Formula) ; integer(Formula) )
    ->  Value = Formula
    ;   Formula = #(Value)
    ->  true
    ;   Formula = ?(Value)
    ).

% The bits of the last argument are the results for 1 and 1, 0 and 1, 1 and 0, and 0 and 0.
connective(P #/\ Q, P, Q, #/\, 0b1000).
connective(P #\/ Q, P, Q, #\/, 0b1110).
connective(P #\ Q, P, Q, #\, 0b0110).
connective(P #==> Q, P, Q, #==>, 0b1101).
connective(Q #<== P, P, Q, #==>, 0b1101).
connective(P #<==> Q, P, Q, #<==>, 0b1001).

% reify(+Formula, ?Truth)
reify(Formula, Truth) :-
    (   truth_value(Formula, Value)
    ->  Value = Truth,
        Value in 0..1
    ;   integer(Truth), split(Formula, Truth, First, Second)
    ->  call(First),
        call(Second)
    ;   connective(Formula, P, Q, Name, Results)
    ->  truth_of(P, A),
        truth_of(Q, B),
        '$fd_connective'(Name, Results, A, B, Truth)
    ;   reify_other(Formula, Truth)
    ).

truth_of(Formula, Truth) :-
    (   truth_value(Formula, Value)
    ->  Truth = Value
    ;   '$fd_truth'(Truth),
        reify(Formula, Truth)
    ).

% A formula whose truth is known may need no propagator of its own.
split(P #/\ Q, 1, reify(P, 1), reify(Q, 1)).
split(P #\/ Q, 0, reify(P, 0), reify(Q, 0)).
split(P #<==> Q, 1, truth_of(First, Truth), reify(Second, Truth)) :-
    (   truth_value(Q, _)
    ->  First = Q, Second = P
    ;   First = P, Second = Q
    ).

reify_other(#\ P, Truth) :-
    !,
    (   integer(Truth)
    ->  Opposite is 1 - Truth,
        reify(P, Opposite)
    ;   truth_of(P, Opposite),
        '$fd_connective'(#\, 0b0110, Opposite, Truth, 1)
    ).
reify_other(Variable in Domain, Truth) :-
    !,
    '$fd_whether_in'(Variable, Domain, Truth).
reify_other(Variable in_set Set, Truth) :-
    !,
    '$clpfd_sets':fdset_to_range(Set, Domain),
    '$fd_whether_in'(Variable, Domain, Truth).
reify_other(tuples_in(Tuples, Rows), Truth) :-
    !,
    must_be(list(list), Tuples),
    must_be(list(list(integer)), Rows),
    (   Truth == 1
    ->  '$fd_tuples'(Tuples, Rows)
    ;   foldl(and_some_row(Rows), Tuples, 1, Formula),
        reify(Formula, Truth),
        '$fd_propagate'([Truth], Truth #==> tuples_in(Tuples, Rows), table_if(Truth, Tuples, Rows), _)
    ).
reify_other(Relation, Truth) :-
    Relation =.. [Name, Left, Right],
    '$fd_comparison'(Name, Comparison),
    '$fd_compare'(Comparison, Left, Right, Truth).

% Once it is known to hold, a table removes more than the formula does.
table_if(Truth, Tuples, Rows, State) :-
    (   var(Truth)
    ->  true
    ;   State = dead,
        ( Truth =:= 1 -> '$fd_tuples'(Tuples, Rows) ; true )
    ).

and_some_row(Rows, Tuple, Earlier, Earlier #/\ Formula) :-
    include(same_length(Tuple), Rows, Fitting),
    foldl(or_row(Tuple), Fitting, 0, Formula).

or_row(Tuple, Row, Earlier, Earlier #\/ Formula) :- foldl(and_equal, Tuple, Row, 1, Formula).

and_equal(Variable, Value, Earlier, Earlier #/\ #(Variable) #= Value).
