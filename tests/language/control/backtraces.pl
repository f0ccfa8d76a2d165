% Backtraces as terms. tests/cli/usage/backtrace_test.cpp has them as text.

outer(X) :- middle(X), true(X).
middle(X) :- inner(X).
inner(X) :- atom_length(X, _), true(X).
true(_).

either(X) :- ( X == 1 -> left(X) ; right(X) ).
left(X) :- inner(f(X)).
right(X) :- inner(f(X)).

% Each first clause comes to inner/1 in a way of its own, and never through middle/1.
padded(1) :- inner(_), true, user:true.
padded(2) :- middle(_).
applied(1) :- apply(inner, [_]).
applied(2) :- middle(_).
formatted(1) :- format('~@', [inner(_)]).
formatted(2) :- middle(_).
printed(1) :- print(faulty).
printed(2) :- middle(_).
:- dynamic huge/1.
:- findall(atom(a), between(1, 3000, _), Tests), append(Tests, [inner(_), nl], Goals),
   comma_list(Body, Goals), assertz((huge(1) :- Body)), assertz((huge(2) :- middle(_))).
portray(Term) :- Term == faulty, inner(_).

% Every way goes through narrow/1, though it may go round more than once.
wide(X) :- ( X == 1 -> left_way(X) ; narrow(X) ).
left_way(X) :- narrow(X).
narrow(X) :- ( X == 0 -> wide(1) ; either(X) ).

down(0) :- throw(bottom).
down(N) :- N > 0, M is N - 1, down(M), true(N).

here(Names) :- get_prolog_backtrace(2, Stack), properties(predicate, Stack, Names).
above(Names) :- here(Names), true(Names).

properties(Name, Stack, Values) :-
    Property =.. [Name, Value],
    findall(Value, ( member(Frame, Stack), prolog_stack_frame_property(Frame, Property) ), Values).

traced(Goal, Name, Values) :-
    catch_with_backtrace(Goal, Ball, exception_backtrace(Ball, Stack)),
    properties(Name, Stack, Values).

answers(X, catch_with_backtrace(member(X, [a, b]), _, true), [a, b]).
answers(X, catch_with_backtrace(throw(ball(1)), ball(X), true), [1]).
raises(catch_with_backtrace(atom_length(_, _), other, true), instantiation_error).
% The error term is the one that catch/3 gets.
succeeds(( catch(outer(_), Plain, true), catch_with_backtrace(outer(_), Traced, true),
           Plain =@= Traced )).

answers([A, B, C, D], traced(outer(_), predicate, [A, B, C, D|_]),
        [[inner/1, middle/1, outer/1, traced/3]]).
answers(Line, traced(outer(_), location, [_:Line|_]), [5]).
answers(Name, ( traced(outer(_), goal, [Goal|_]), functor(Goal, Name, _) ), [atom_length]).
% The stack does not tell which of two last calls was made, so neither is shown.
answers([A, B], traced(either(1), predicate, [A, B|_]), [[inner/1, either/1]]).
answers(Second,
        ( member(Goal, [padded(1), applied(1), formatted(1), printed(1), huge(1)]),
          traced(Goal, predicate, [inner/1, Second|_]) ),
        [padded/1, applied/1, formatted/1, printed/1, huge/1]).
answers([A, B, C], traced(wide(0), predicate, [inner/1, A, B, C|_]), [[either/1, narrow/1, wide/1]]).
answers([A, B], traced(down(50), times, [A, B|_]), [[1, 50]]).
answers(Names, above(Names), [[here/1, above/1]]).

% An equal ball that catch/3 caught later has no backtrace.
fails(( catch_with_backtrace(throw(ball(f(1))), _, true), catch(throw(ball(f(1))), Ball, true),
        exception_backtrace(Ball, _) )).
raises(print_prolog_backtrace(user_error, [nonsense]), type_error(stack_frame, nonsense)).
