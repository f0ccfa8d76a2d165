% Term and goal expansion. The hooks of the module that is being loaded run first, then those of
% `user` and of `system` on the result. Dots on dicts are expanded last.

:- module('$expansion', [
    expand_term/2, expand_goal/2, '$expand_source_term'/3, '$goal_arguments'/3
]).

:- follows_dialect.

%! expand_term(+Term, -Expanded): Applies term_expansion/2, grammar rules and goal_expansion/2.
expand_term(Term, Expanded) :-
    source_module(Module),
    (   Module == user
    ->  Term1 = Term
    ;   apply_term_hook(Term, Module, Term1)
    ),
    apply_term_hook(Term1, user, Term2),
    apply_term_hook(Term2, system, Term3),
    expand_clauses(Term3, Module, Expanded0),
    Expanded = Expanded0.

%! expand_goal(+Goal, -Expanded): Applies goal_expansion/2 throughout a body, until nothing changes.
expand_goal(Goal, Expanded) :-
    source_module(Module),
    expand_body(Goal, Module, Expanded0),
    Expanded = Expanded0.

% The end of an included file is not the end of the source.
'$expand_source_term'(Term, Names, Expanded) :-
    (   Term == end_of_file, \+ '$load_context'(Source, Source, _, _)
    ->  Expanded = Term
    ;   b_setval('$expanding', Term-Names),
        expand_term(Term, Expanded),
        b_setval('$expanding', [])
    ).

source_module(Module) :-
    (   '$load_context'(_, _, _, Module)
    ->  true
    ;   Module = user
    ).

% A module sees the hooks of `user` and `system`, which must not run twice.
has_own_hook(Module, Hook) :-
    '$definition'(Module, Hook, Home, _),
    (   Home == Module
    ->  true
    ;   Home \== user, Home \== system
    ).

apply_term_hook(Term, _, Term) :- var(Term), !.
apply_term_hook([], _, []) :- !.
apply_term_hook([Term|Terms], Module, [Expanded|More]) :-
    !,
    apply_term_hook(Term, Module, Expanded),
    apply_term_hook(Terms, Module, More).
apply_term_hook(Term, Module, Expanded) :-
    (   (   has_own_hook(Module, term_expansion(_, _, _, _)),
            Module:term_expansion(Term, _, Result, _)
        ;   has_own_hook(Module, term_expansion(_, _)),
            Module:term_expansion(Term, Result)
        )
    ->  Expanded = Result
    ;   Expanded = Term
    ).

expand_clauses(Term, _, Term) :- var(Term), !.
expand_clauses([Term|Terms], Module, [Expanded|More]) :-
    !,
    expand_clauses(Term, Module, Expanded),
    expand_clauses(Terms, Module, More).
expand_clauses((Head --> Body), Module, Expanded) :-
    !,
    (   nb_current('$expanding', _-_)
    ->  '$compact_rule'((Head --> Body), Clause)
    ;   dcg_translate_rule((Head --> Body), Clause)
    ),
    expand_clauses(Clause, Module, Expanded).
expand_clauses((:- Body0), Module, (:- Body)) :- !, expand_body(Body0, Module, Body).
expand_clauses((?- Body0), Module, (?- Body)) :- '$has_dots'(Body0), !, expand_body(Body0, Module, Body).
expand_clauses(Clause0, Module, Clause) :-
    expand_rule(Clause0, Module, Clause1),
    (   '$has_dots'(Clause1)
    ->  '$undotted_clause'(Clause1, Module, Clause)
    ;   Clause = Clause1
    ).

expand_rule((Head :- Body0), Module, (Head :- Body)) :- !, expand_body(Body0, Module, Body).
expand_rule('=>'(Left0, Body0), Module, '=>'(Left, Body)) :-
    '$asked_for'(more_expansion),
    !,
    (   nonvar(Left0), Left0 = (Head, Guard0)
    ->  Left = (Head, Guard),
        expand_body(Guard0, Module, Guard)
    ;   Left = Left0
    ),
    expand_body(Body0, Module, Body).
expand_rule(Fact, _, Fact).

expand_body(Body0, Module, Body) :-
    (   ( '$definition'(Module, goal_expansion(_, _), _, _) ; '$asked_outright'(expansion(_)) )
    ->  expand_goal(Body0, Module, [], Body1)
    ;   Body1 = Body0
    ),
    (   '$has_dots'(Body1)
    ->  '$undotted_body'(Body1, Module, Body)
    ;   Body = Body1
    ).

% Outer holds the goals whose expansions this one is part of. They are not expanded again, so a hook
% may wrap a goal in a term that contains it.
expand_goal(Goal, _, _, Goal) :- \+ callable(Goal), !.
expand_goal(Module:Goal0, _, Outer, Module:Goal) :-
    atom(Module),
    !,
    expand_goal(Goal0, Module, Outer, Goal).
expand_goal(Goal0, Module, Outer, Goal) :-
    \+ ( member(Done, Outer), Done == Goal0 ),
    goal_hook(Module, Goal0, Goal1),
    !,
    expand_goal(Goal1, Module, [Goal0|Outer], Goal).
expand_goal(Goal0, Module, Outer, Goal) :-
    '$goal_arguments'(Goal0, Module, Specifiers),
    !,
    Goal0 =.. [Name|Arguments0],
    maplist(expand_argument(Module, Outer), Specifiers, Arguments0, Arguments),
    Goal =.. [Name|Arguments].
expand_goal(Goal, _, _, Goal).

goal_hook(Module, Goal0, Goal) :-
    ( Module \== user, Owner = Module ; Owner = user ; Owner = system ),
    has_own_hook(Owner, goal_expansion(_, _)),
    Owner:goal_expansion(Goal0, Goal).
goal_hook(Module, Goal0, Goal) :-
    '$asked_outright'(expansion(Hook)),
    call(Hook, Goal0, Module, Goal).

'$goal_arguments'((_, _), _, [0, 0]).
'$goal_arguments'((_ ; _), _, [0, 0]).
'$goal_arguments'((_ -> _), _, [0, 0]).
'$goal_arguments'((_ *-> _), _, [0, 0]).
'$goal_arguments'(\+ _, _, [0]).
'$goal_arguments'(call(_), _, [0]).
'$goal_arguments'(Goal, Module, [Specifier|Specifiers]) :-
    '$definition'(Module, Goal, _, [Specifier|Specifiers]).

expand_argument(Module, Outer, Specifier, Argument0, Argument) :-
    (   Specifier == (^), nonvar(Argument0), Argument0 = Variable^Goal0
    ->  Argument = Variable^Goal,
        expand_argument(Module, Outer, ^, Goal0, Goal)
    ;   ( Specifier == 0 ; Specifier == (^) )
    ->  expand_goal(Argument0, Module, Outer, Argument)
    ;   integer(Specifier), callable(Argument0), '$asked_for'(more_expansion)
    ->  expand_closure(Argument0, Specifier, Module, Outer, Argument)
    ;   Argument = Argument0
    ).

% It is expanded as the goal that it will be, with variables for the arguments to come.
expand_closure(Closure0, Count, Module0, Outer, Closure) :-
    strip_module(Module0:Closure0, Module, Plain),
    length(Extra, Count),
    (   callable(Plain),
        extended(Plain, Extra, Goal0),
        expand_goal(Goal0, Module, Outer, Goal),
        Goal \== Goal0
    ->  (   shortened(Goal, Extra, Shorter)
        ->  Expanded = Shorter
        ;   term_variables(Plain, Shared),
            Expanded = '>>'({Shared}/Extra, Goal)
        ),
        (   Module == Module0
        ->  Closure = Expanded
        ;   Closure = Module:Expanded
        )
    ;   Closure = Closure0
    ).

extended(Closure, Extra, Goal) :-
    Closure =.. Parts,
    append(Parts, Extra, All),
    Goal =.. All.

shortened(Goal, Extra, Closure) :-
    Goal =.. [Name|Arguments],
    append(First, Last, Arguments),
    Last == Extra,
    term_variables(Extra, Distinct),
    Distinct == Extra,
    \+ ( member(Variable, Extra), contains_var(Variable, First) ),
    Closure =.. [Name|First].
