% Compiles a relation to plain arithmetic, for the calls in which its variables are integers.
%
%   N1 #= N - 1    becomes    (   integer(N), var(N1) -> N1 is N - 1
%                             ;   integer(N1), integer(N) -> N1 =:= N - 1
%                             ;   N1 #= N - 1
%                             )

:- module('$clpfd_expansion', ['$fd_expansion'/2]).

'$fd_expansion'(Goal, Expanded) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Left, Right]),
    '$fd_comparison'(Name, Comparison),
    is_ours(Goal),
    current_prolog_flag(clpfd_goal_expansion, true),
    plain(Left, PlainLeft, LeftTests),
    plain(Right, PlainRight, RightTests),
    Test =.. [Comparison, PlainLeft, PlainRight],
    append(LeftTests, RightTests, Tests),
    guarded(PlainLeft-PlainRight, Tests, Test, Goal, Compared),
    (   Comparison == (=:=)
    ->  evaluated(PlainRight, PlainLeft, LeftTests, Compared, Either),
        evaluated(PlainLeft, PlainRight, RightTests, Either, Expanded)
    ;   Expanded = Compared
    ).

% A module may have a #=/2 of its own.
is_ours(Goal) :-
    ( '$load_context'(_, _, _, Module) -> true ; Module = user ),
    '$definition'(Module, Goal, clpfd, _).

evaluated(Variable, Expression, Tests, Otherwise, Goal) :-
    (   var(Variable), free_of_var(Variable, Expression)
    ->  append(Tests, [var(Variable)], AllTests),
        guarded(Expression, AllTests, Variable is Expression, Otherwise, Goal)
    ;   Goal = Otherwise
    ).

guarded(Expression, Tests, Then, Else, Goal) :-
    term_variables(Expression, Variables),
    foldl(integer_test, Variables, All, Tests),
    (   All == []
    ->  Goal = Then
    ;   comma_list(Condition, All),
        Goal = ( Condition -> Then ; Else )
    ).

integer_test(Variable, [integer(Variable)|Tests], Tests).

% plain(+Expression, -Plain, -Tests): is/2 gives the value of Plain, for integers that pass Tests.
plain(Expression, Plain, Tests) :- phrase(plain(Expression, Plain), Tests).

plain(Variable, Variable) -->
    { var(Variable) },
    !,
    { current_prolog_flag(clpfd_monotonic, false) }.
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
