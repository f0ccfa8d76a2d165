% The work and the span of a goal: what its algorithm allows, whatever engine runs it.
%
%   orrery programs/work_and_span.pl programs/queens.pl \
%       -g 'work_and_span(count_queens(8, _), Work, Span, _), print(Work/Span), nl'
%
% Load this file first. It rewrites the clauses that are loaded after it, so that they count steps.
% A step is entering a clause, or finding a solution for findall/3 and its kin, or for a library's
% generator that is declared parallel. The work is the steps of a sequential run.
%
% The span is the steps that pass on a machine with endless processors and free communication. There
% all the clauses of a parallel predicate start at once: a fork. Other choices are tried one after
% another. A cut waits for the branches to its left, and so do the ends of findall/3 and of a
% condition. No machine that keeps to those rules and declarations gains more than work over span.
%
% The run itself is sequential, and keeps that machine's clock by setting it back at each branch.
% Declare a predicate before its clauses and its callers. Dynamic predicates and grammar rules are
% left alone, and a disjunction is no fork. An exception, or a cut that a library's predicate makes,
% does not wait for the left, so the span of a program that commits in those ways is too short.

:- module(work_and_span, [work_and_span/4]).

:- meta_predicate work_and_span(0, -, -, -).

%! watched(+Caller, +Goal, -Instead): Hook. In a clause whose head is Caller, Instead replaces Goal.
:- multifile watched/3.

%! work_and_span(:Goal, -Work, -Span, -Depth): Runs Goal once. Depth is the most forks on one path.
work_and_span(Goal, Work, Span, Depth) :-
    reset,
    strip_module(Goal, Module, Plain),
    run(once(Plain), Module),
    get(work, Work),
    clock(Span),
    get(depth, Depth).

% For a goal that is known only now.
run(Goal, Module) :-
    must_be(callable, Goal),
    opaque(Goal, place(Module, run, _), Counted),
    Module:Counted.

% The clock is the work less what parallelism has saved, so that a step changes only one counter.

get(work, Value) :- nb_getval('work_and_span work', Value).
get(saved, Value) :- nb_getval('work_and_span saved', Value).
get(depth, Value) :- nb_getval('work_and_span depth', Value).

set(work, Value) :- nb_setval('work_and_span work', Value).
set(saved, Value) :- nb_setval('work_and_span saved', Value).
set(depth, Value) :- nb_setval('work_and_span depth', Value).

reset :-
    forall(member(Counter, [work, saved, depth]), set(Counter, 0)),
    nb_setval('work_and_span forks', none).

:- reset.

step :- get(work, Before), After is Before + 1, set(work, After).

clock(Time) :- get(work, Work), get(saved, Saved), Time is Work - Saved.

set_clock(Time) :- get(work, Work), Saved is Work - Time, set(saved, Saved).

% A fork is fork(Depth, Start, End, Older). Its next branch starts at Start, and End is the latest
% that any of its branches has ended. Older is the fork before it on this path, or `none`.

open_forks(Newest) :- b_getval('work_and_span forks', Newest).

depth(none, 0).
depth(fork(Depth, _, _, _), Depth).

fork(Fork) :-
    open_forks(Older),
    depth(Older, Below),
    Depth is Below + 1,
    get(depth, Deepest),
    (   Depth > Deepest
    ->  set(depth, Depth)
    ;   true
    ),
    clock(Now),
    Fork = fork(Depth, Now, Now, Older),
    (   b_setval('work_and_span forks', Fork)
    ;   await(Fork),
        fail
    ).

branch(Fork) :-
    await(Fork),
    clock(End),
    nb_setarg(3, Fork, End),
    arg(2, Fork, Start),
    set_clock(Start).

% A generator without clauses finds each solution one step after the last.
solution(Fork) :-
    branch(Fork),
    step,
    clock(Now),
    nb_setarg(2, Fork, Now).

await(fork(_, _, End, _)) :-
    clock(Now),
    (   End > Now
    ->  set_clock(End)
    ;   true
    ).

% Waits for the branches of all forks that are newer than Mark, and closes them.
join(Mark) :-
    open_forks(Newest),
    depth(Newest, Depth),
    (   depth(Mark, Depth)
    ->  true
    ;   await(Newest),
        arg(4, Newest, Older),
        b_setval('work_and_span forks', Older),
        join(Mark)
    ).

% Rewriting.

:- dynamic declared/3.   % Module, Head, and `library`, `awaited` or `defined`

rewritten((:- parallel(Indicators)), Module, []) :-
    !,
    forall(( sub_term(Name/Arity, Indicators), functor(Head, Name, Arity) ), declare(Module, Head)).
rewritten((Head :- Body), Module, Clauses) :-
    !,
    \+ predicate_property(Module:Head, dynamic),
    counted(Body, place(Module, Head, Mark), Counted),
    (   declared(Module, Head, _)
    ->  branch_head(Head, Mark, Fork, Branch),
        forking(Module, Head, Clauses,
                [(Branch :- work_and_span:branch(Fork), work_and_span:step, Counted)])
    ;   sub_var(Mark, Counted)
    ->  Clauses = (Head :- work_and_span:open_forks(Mark), work_and_span:step, Counted)
    ;   Clauses = (Head :- work_and_span:step, Counted)
    ).
rewritten(Fact, Module, Clauses) :-
    callable(Fact),
    \+ memberchk(Fact, [end_of_file, (:- _), (?- _), (_ --> _)]),
    rewritten((Fact :- true), Module, Clauses).

declare(Module, Head) :-
    (   predicate_property(Module:Head, defined)
    ->  assertz(declared(Module, Head, library))
    ;   assertz(declared(Module, Head, awaited))
    ).

% The first clause of a parallel predicate brings the one that forks, and calls the others.
forking(Module, Sample, Clauses, Others) :-
    functor(Sample, Name, Arity),
    functor(Head, Name, Arity),
    (   declared(Module, Head, defined)
    ->  Clauses = Others
    ;   retractall(declared(Module, Head, _)),
        assertz(declared(Module, Head, defined)),
        branch_head(Head, Mark, Fork, Branch),
        Clauses = [(Head :- work_and_span:open_forks(Mark), work_and_span:fork(Fork), Branch)|Others]
    ).

branch_head(Head, Mark, Fork, Branch) :-
    Head =.. [Name|Arguments],
    atom_concat(Name, ' branch', BranchName),
    append(Arguments, [Mark, Fork], Longer),
    Branch =.. [BranchName|Longer].

% counted(+Body, +Place, -Counted): Place is place(Module, Head, Mark), and a cut there joins Mark.
counted(Goal, place(Module, _, _), work_and_span:run(Goal, Module)) :- var(Goal), !.
counted(!, place(_, _, Mark), (!, work_and_span:join(Mark))) :- !.
counted(Goal, Place, Counted) :-
    control(Goal, Counted, Parts),
    !,
    maplist(counted_part(Place), Parts).
counted(Goal, place(_, Head, _), Instead) :- watched(Head, Goal, Instead), !.
counted(Goal, place(Module, _, _), (work_and_span:fork(Fork), Goal, work_and_span:solution(Fork))) :-
    \+ \+ declared(Module, Goal, library),
    !.
counted(Goal, _, Goal).

control((A, B), (X, Y), [plain(A, X), plain(B, Y)]).
control((A ; B), (X ; Y), [plain(A, X), plain(B, Y)]).
control((A -> B), (X -> Y), [committed(A, X), plain(B, Y)]).
control((A *-> B), (X *-> Y), [opaque(A, X), plain(B, Y)]).
control(call(A), call(X), [opaque(A, X)]).
control(catch(A, Ball, B), catch(X, Ball, Y), [opaque(A, X), opaque(B, Y)]).
control(\+ A, \+ X, [committed(A, X)]).
control(forall(A, B), forall(X, Y), [opaque(A, X), committed(B, Y)]).
control(Goal, Counted, [committed(A, X)]) :-
    Goal =.. [Name, A],
    memberchk(Name, [once, ignore, leftmost_solution, any_solution]),
    Counted =.. [Name, X].
control(Goal, Counted, [collected(A, X, Name)]) :-
    Goal =.. [Name, Template, A, Result],
    memberchk(Name, [findall, aggregate_all, bagof, setof]),
    Counted =.. [Name, Template, X, Result].

counted_part(Place, plain(Goal, Counted)) :-
    counted(Goal, Place, Counted).
counted_part(Place, opaque(Goal, Counted)) :-
    opaque(Goal, Place, Counted).
counted_part(Place, committed(Goal, Counted)) :-
    (   is_simple_test(Goal)
    ->  Counted = Goal
    ;   opaque((Goal, !), Place, Counted)
    ).
counted_part(Place, collected(Goal, Counted, Name)) :-
    (   memberchk(Name, [bagof, setof])
    ->  grouped(Goal, Place, Counted)
    ;   opaque((Goal, work_and_span:step), Place, Counted)
    ).

% A cut inside Goal reaches no further.
opaque(Goal, place(Module, Head, _), (work_and_span:open_forks(Mark), Counted)) :-
    counted(Goal, place(Module, Head, Mark), Counted).

% The variables that rewriting adds must not make bagof/3 group its solutions.
grouped(Goal, Place, Counted) :-
    (   nonvar(Goal), Goal = Variables^Inner
    ->  Counted = Variables^Rest,
        grouped(Inner, Place, Rest)
    ;   opaque((Goal, work_and_span:step), Place, Rest),
        term_variables(Goal, Own),
        term_variables(Own-Rest, All),
        append(Own, Added, All),
        Counted = Added^Rest
    ).

is_simple_test(Goal) :-
    compound(Goal),
    functor(Goal, Name, 2),
    memberchk(Name, [=, \=, ==, \==, <, >, =<, >=, =:=, =\=]).

% Last, or it would rewrite this file too.
user:term_expansion(Term, Clauses) :-
    prolog_load_context(module, Module),
    rewritten(Term, Module, Clauses).
