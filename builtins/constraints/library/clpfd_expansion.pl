% Compiles a relation to plain arithmetic, for the calls in which its variables are integers.
%
%   M #= N - 1    becomes    (   integer(N), var(M) -> M is N - 1
%                            ;   integer(M), integer(N) -> M =:= N - 1
%                            ;   M #= N - 1
%                            )

:- module('$clpfd_expansion', ['$fd_expansion'/3]).

:- cold.

'$fd_expansion'(Goal, Module, Expanded) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Left, Right]),
    '$fd_comparison'(Name, Comparison),
    '$definition'(Module, Goal, clpfd, _),  % and not one of the program's own
    current_prolog_flag(clpfd_goal_expansion, true),
    plain(Left, PlainLeft, LeftTests),
    plain(Right, PlainRight, RightTests),
    Test =.. [Comparison, PlainLeft, PlainRight],
    append(LeftTests, RightTests, Tests),
    guarded(PlainLeft-PlainRight, Tests, Test, Goal, Compared),
    (   Comparison \== (=:=)
    ->  Expanded = Compared
    ;   is_new(PlainLeft, PlainRight, Goal)
    ->  guarded(PlainRight, RightTests, PlainLeft is PlainRight, Goal, Expanded)
    ;   is_new(PlainRight, PlainLeft, Goal)
    ->  guarded(PlainLeft, LeftTests, PlainRight is PlainLeft, Goal, Expanded)
    ;   evaluated(PlainRight, PlainLeft, LeftTests, Compared, Either),
        evaluated(PlainLeft, PlainRight, RightTests, Either, Expanded)
    ).

% The clause that is being loaded has this variable nowhere before Goal. So it needs no test, and
% the compiler need not make it before it has its value.
is_new(Variable, Expression, Goal) :-
    is_alone(Variable, Expression),
    nb_current('$expanding', Clause-_),
    first_met(Clause, Variable, Goal, goal).

is_alone(Variable, Expression) :-
    var(Variable),
    term_variables(Expression, Others),
    term_variables(Others-Variable, All),
    All \== Others.

first_met(Term, Variable, Goal, Met) :-
    (   Term == Variable
    ->  Found = variable
    ;   same_term(Term, Goal)
    ->  Found = goal
    ;   nonvar(Term), runs_in_order(Term, Parts)
    ->  member(Part, Parts),
        first_met(Part, Variable, Goal, Found),
        !
    ;   \+ is_alone(Variable, Term),
        Found = variable
    ),
    Met = Found.

runs_in_order((Head :- Body), [Head, Body]).
runs_in_order((Head --> Body), [Head, Body]).
runs_in_order((First, Second), [First, Second]).
runs_in_order((Either ; Or), [Either, Or]).
runs_in_order((If -> Then), [If, Then]).
runs_in_order({Goal}, [Goal]).

evaluated(Variable, Expression, Tests, Otherwise, Goal) :-
    (   is_alone(Variable, Expression)
    ->  append(Tests, [var(Variable)], AllTests),
        guarded(Expression, AllTests, Variable is Expression, Otherwise, Goal)
    ;   Goal = Otherwise
    ).

guarded(Expression, Tests, Then, Else, Goal) :-
    term_variables(Expression, Variables),
    foldl(integer_test, Variables, All, Tests),
    (   All == []
    ->  Goal = Then
    ;   conjunction(All, Condition),
        Goal = ( Condition -> Then ; Else )
    ).

conjunction([Test], Test) :- !.
conjunction([Test|Tests], (Test, Others)) :- conjunction(Tests, Others).

integer_test(Variable, [integer(Variable)|Tests], Tests).

% plain(+Expression, -Plain, -Tests): is/2 gives the value of Plain, for integers that pass Tests.
plain(Expression, Plain, Tests) :- plain(Expression, Plain, Tests, []).

plain(Variable, Variable) -->
    { var(Variable) },
    !,
    { \+ '$fd_is_monotonic' }.
plain(Integer, Integer) --> { integer(Integer) }, !.
plain(Marked, Variable) -->
    { Marked = #(Variable) ; Marked = ?(Variable) },
    !,
    { var(Variable) ; integer(Variable) },
    !.
plain(Call, Plain) -->
    { compound(Call), compound_name_arguments(Call, Name, Arguments) },
    all_plain(Arguments, Operands),
    { Plain =.. [Name|Operands] },
    defined(Plain).

all_plain([], []) --> [].
all_plain([Argument|Arguments], [Operand|Operands]) -->
    plain(Argument, Operand),
    all_plain(Arguments, Operands).

defined(_ + _) --> [].
defined(_ - _) --> [].
defined(_ * _) --> [].
defined(- _) --> [].
defined(\ _) --> [].
defined(_ /\ _) --> [].
defined(_ \/ _) --> [].
defined(xor(_, _)) --> [].
defined(abs(_)) --> [].
defined(min(_, _)) --> [].
defined(max(_, _)) --> [].
defined(_ // Divisor) --> holds(Divisor =\= 0).
defined(_ div Divisor) --> holds(Divisor =\= 0).
defined(_ mod Divisor) --> holds(Divisor =\= 0).
defined(_ rem Divisor) --> holds(Divisor =\= 0).
defined(_ ^ Exponent) --> holds(Exponent >= 0).
defined(_ << Count) --> holds(Count >= 0).
defined(_ >> Count) --> holds(Count >= 0).

holds(Test) -->
    (   { arg(1, Test, Operand), integer(Operand) }
    ->  { call(Test) }
    ;   [Test]
    ).
