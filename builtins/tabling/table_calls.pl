% Calls of tabled predicates. After `:- table p/2` the clauses of p/2 are those of a *worker* under
% another name, and p/2 itself is
%
%     p(A, B) :- '$tabled'(Declaration, Module, '$untabled p'(A, B)).
%
% The builtins keep the tables, and evaluation.hpp explains how. This file makes the calls and the
% choice points that they ask for, so that filling a table takes none of the C++ stack.

:- module('$table_calls', ['$tabled'/3, '$tabled_negation'/3, '$each_answer'/2]).

% Home is the worker's module. The tracer gives a closure instead, which is called with the goal.
'$tabled'(Declaration, Home, Goal) :-
    '$table_call'(Declaration, Goal, Next),
    (   Next == true
    ->  true
    ;   Next = general(General)
    ->  '$tabled'(Declaration, Home, General),
        Goal = General
    ;   step(Next, Home, Goal)
    ).

'$tabled_negation'(Declaration, Home, Goal) :-
    '$table_negate'(Declaration, Goal, Next),
    step(Next, Home, Goal).

% Variables is the term v(...) that holds the variables of the call. Pattern holds them too, in the
% form that each answer of a list has.
step(true, _, _).
step(list(Answers, Pattern), _, _) :-
    '$each_answer'(Answers, Pattern).
step(chunks(Read, Last, Pattern), _, _) :-
    number_up_to(0, Last, Number),
    '$table_chunk'(Read, Number, Answers),
    '$each_answer'(Answers, Pattern).
step(shared(Step), _, _) :-
    '$shared_step'(Step).
step(wait(Place, IsNegative, Variables), _, _) :-
    table_wait_(Place, IsNegative, Variables).
% The choice point of a negation is never shared. So the steps that a task counts are the same
% whether it fills a table or finds it complete.
step(fill(Variables, IsNegative, Delays), Home, Goal) :-
    \+ ( '$table_run'(Home, Goal, Variables), !, fail ),
    after(fill(Variables, IsNegative, Delays)).
step(resume(Fill), _, _) :-
    \+ ( repeat, table_resume_, !, fail ),
    after(Fill).

after(Fill) :-
    '$table_result'(Fill, Next),
    step(Next, [], []).

'$each_answer'([Answer|Answers], Pattern) :-
    (   var(Pattern)
    ->  each(Answers, Answer, Pattern)
    ;   Pattern = [First|Rest],
        each(Answers, Answer, First, Rest)
    ).

each(_, Answer, Answer).
each([Answer|Answers], _, Pattern) :- each(Answers, Answer, Pattern).

each(_, [First|Rest], First, Rest).
each([Answer|Answers], _, First, Rest) :- each(Answers, Answer, First, Rest).

number_up_to(First, Last, Number) :- First =:= Last, !, Number = Last.
number_up_to(Number, _, Number).
number_up_to(First, Last, Number) :-
    Next is First + 1,
    number_up_to(Next, Last, Number).

% A consumer is the rest of a clause up to and including this frame, so none of these goals may be a
% last call. It succeeds only if the table needs no more answers.
'$table_run'(Home, Goal, Variables) :-
    (   atom(Home)
    ->  call(Home:Goal)
    ;   call(Home, Goal)
    ),
    '$table_add'(Variables, Next),
    (   Next = join(Questions, HasChanged, Joined)
    ->  ( ask_all(Questions, HasChanged, Changed) -> Changed == 1 ),
        '$table_replace'(Joined),
        fail
    ;   true
    ).

ask_all([], Changed, Changed).
ask_all([Question|Questions], Changed0, Changed) :-
    ask(Question, Old, Joined),
    (   Old == Joined
    ->  ask_all(Questions, Changed0, Changed)
    ;   ask_all(Questions, 1, Changed)
    ).

ask(lattice(Module, Name, Old, New, Joined), Old, Joined) :- call(Module:Name, Old, New, Joined).
ask(po(Module, Name, Old, New, Joined), Old, Joined) :-
    (   call(Module:Name, Old, New)
    ->  Joined = Old
    ;   Joined = New
    ).
