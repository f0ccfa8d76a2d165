% Constraints on integers, with the interface of SWI-Prolog's library by Markus Triska. This module
% has arithmetic, domains, and what joins the solver to Prolog. solver/solver.hpp has the design.
%
%   ?- X #> 3, X + Y #= 10, Y in 5..9.
%   X in 4..5, X+Y#=10, Y in 5..6.

:- module(clpfd, [
    (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (in)/2, (ins)/2,
    sum/3, scalar_product/4, chain/2,
    fd_var/1, fd_inf/2, fd_sup/2, fd_size/2, fd_dom/2, fd_degree/2,
    '$fd_comparison'/2, '$fd_must_be_integers'/1, '$fd_propagate'/4
]).

:- op(700, xfx, [#=, #\=, #<, #>, #=<, #>=, in, ins]).
:- op(450, xfx, [..]).

:- dynamic run_propagator/2.

:- meta_predicate '$fd_propagate'(+, +, 1, -).

%! #=(?Left, ?Right): The two integer expressions are equal.
Left #= Right :- '$fd_compare'(=:=, Left, Right, 1).

%! #\=(?Left, ?Right): The two integer expressions are not equal.
Left #\= Right :- '$fd_compare'(=\=, Left, Right, 1).

%! #<(?Left, ?Right): The integer expression Left is less than Right.
Left #< Right :- '$fd_compare'(<, Left, Right, 1).

%! #>(?Left, ?Right): The integer expression Left is greater than Right.
Left #> Right :- '$fd_compare'(>, Left, Right, 1).

%! #=<(?Left, ?Right): The integer expression Left is at most Right.
Left #=< Right :- '$fd_compare'(=<, Left, Right, 1).

%! #>=(?Left, ?Right): The integer expression Left is at least Right.
Left #>= Right :- '$fd_compare'(>=, Left, Right, 1).

% Each relation, and its counterpart in plain arithmetic.
'$fd_comparison'(#=, =:=).
'$fd_comparison'(#\=, =\=).
'$fd_comparison'(#<, <).
'$fd_comparison'(#>, >).
'$fd_comparison'(#=<, =<).
'$fd_comparison'(#>=, >=).

%! in(?Variable, +Domain): Variable is in Domain, such as 1..9, 0..sup or 1\/5..7.
Variable in Domain :- '$fd_in'([Variable], Domain).

%! ins(+Variables, +Domain): Each of Variables is in Domain.
Variables ins Domain :- '$fd_in'(Variables, Domain).

%! sum(+Variables, +Relation, ?Expression): The sum of Variables stands in Relation, such as #=, to Expression.
sum(Variables, Relation, Expression) :-
    '$fd_must_be_integers'(Variables),
    foldl(add_variable, Variables, 0, Sum),
    compare_sum(Sum, Relation, Expression).

add_variable(Variable, Sum, Sum + #(Variable)).

%! scalar_product(+Coefficients, +Variables, +Relation, ?Expression): As sum/3, with each variable times its coefficient.
scalar_product(Coefficients, Variables, Relation, Expression) :-
    must_be(list(integer), Coefficients),
    '$fd_must_be_integers'(Variables),
    foldl(add_product, Coefficients, Variables, 0, Sum),
    compare_sum(Sum, Relation, Expression).

add_product(Coefficient, Variable, Sum, Sum + Coefficient * #(Variable)).

compare_sum(Sum, Relation, Expression) :-
    must_be(nonvar, Relation),
    (   '$fd_comparison'(Relation, Comparison)
    ->  ( var(Expression) -> Other = #(Expression) ; Other = Expression ),
        '$fd_compare'(Comparison, Sum, Other, 1)
    ;   domain_error(scalar_product_relation, Relation)
    ).

% A list of variables and integers.
'$fd_must_be_integers'(Terms) :-
    must_be(list, Terms),
    maplist(must_be_integer, Terms).

must_be_integer(Term) :-
    (   ( var(Term) ; integer(Term) )
    ->  true
    ;   type_error(integer, Term)
    ).

%! chain(+Variables, +Relation): Each of Variables stands in Relation, which is not #\=, to the next.
chain(Variables, Relation) :-
    '$fd_must_be_integers'(Variables),
    must_be(nonvar, Relation),
    (   Relation \== (#\=), '$fd_comparison'(Relation, Comparison)
    ->  (   Variables = [First|Others]
        ->  foldl(link(Comparison), Others, First, _)
        ;   true
        )
    ;   domain_error(chain_relation, Relation)
    ).

link(Comparison, Next, Previous, Next) :- '$fd_compare'(Comparison, #(Previous), #(Next), 1).

%! fd_var(@Term): Term is a variable that has a domain.
fd_var(Term) :- get_attr(Term, clpfd, _).

%! fd_inf(?Variable, -Least): Least is the least value of Variable, or `inf`.
fd_inf(Variable, Least) :- '$fd_bounds'(Variable, Least, _).

%! fd_sup(?Variable, -Greatest): Greatest is the greatest value of Variable, or `sup`.
fd_sup(Variable, Greatest) :- '$fd_bounds'(Variable, _, Greatest).

%! fd_size(?Variable, -Size): Size is the number of values that Variable may still take, or `sup`.
fd_size(Variable, Size) :- '$fd_size'(Variable, Size).

%! fd_dom(?Variable, -Domain): Domain is the values that Variable may still take, as in/2 takes them.
fd_dom(Variable, Domain) :- '$fd_domain'(Variable, Domain).

%! fd_degree(?Variable, -Degree): Degree is the number of propagators that wait on Variable.
fd_degree(Variable, Degree) :- '$fd_degree'(Variable, Degree).

% clpfd:contracting(+Variables) tries each value alone, and removes those that fail at once.
contracting(Variables) :-
    '$fd_must_be_integers'(Variables),
    maplist(fd_size, Variables, Before),
    maplist(contract, Variables),
    (   maplist(fd_size, Variables, Before)
    ->  true
    ;   contracting(Variables)
    ).

contract(Variable) :-
    findall(Variable, indomain(Variable), Values),
    list_to_fdset(Values, Set),
    in_set(Variable, Set).

% A program's own propagators. It calls these in the module clpfd, and adds clauses to
% clpfd:run_propagator(Constraint, State).

make_propagator(Constraint, propagator(Constraint, _State)).

init_propagator(Variable, Propagator) :- '$fd_custom'(Variable, Propagator).

trigger_once(propagator(Constraint, State)) :-
    (   nonvar(State)
    ->  true
    ;   subsumes_term('$own'(_, _), Constraint)
    ->  arg(2, Constraint, Run),
        call(Run, State)
    ;   run_propagator(Constraint, State)
    ).

% The library's own propagators in Prolog: one is shown as Goal, and runs as call(Run, State).
'$fd_propagate'(Variables, Goal, Run, State) :-
    Propagator = propagator('$own'(Goal, Run), State),
    maplist(watched_by(Propagator), Variables),
    trigger_once(Propagator).

watched_by(Propagator, Variable) :- init_propagator(Variable, Propagator).

kill(dead).

% The solver binds a variable whose attribute is call(Propagators) to have those run.
attr_unify_hook(Attribute, Value) :-
    (   nonvar(Attribute), Attribute = call(Propagators)
    ->  maplist(trigger_once, Propagators)
    ;   '$fd_bound'(Attribute, Value)
    ).

attribute_goals(Variable) -->
    { '$fd_goals'(Variable, Goals, Role), fd_dom(Variable, Domain) },
    (   { Role == unused ; Role == constrained, Domain == inf..sup }
    ->  []
    ;   shown(Variable in Domain)
    ),
    residuals(Goals, Variable).

residuals([], _) --> [].
residuals([Goal|Goals], Variable) -->
    (   { Goal = propagator(Constraint, _) }
    ->  (   { term_variables(Constraint, Variables), include(fd_var, Variables, [First|_]) },
            { First \== Variable }
        ->  []
        ;   { subsumes_term('$own'(_, _), Constraint), arg(1, Constraint, Own) }
        ->  shown(Own)
        ;   [Constraint]
        )
    ;   { '$fd_is_monotonic' }
    ->  { marked_goal(Goal, Marked) },
        shown(Marked)
    ;   shown(Goal)
    ),
    residuals(Goals, Variable).

shown(Goal) --> [clpfd:Goal].

% Under the flag clpfd_monotonic, a variable in an expression is written #(Variable).
marked_goal(Goal, Marked) :-
    Goal =.. [Name|Arguments],
    (   sub_atom(Name, 0, _, _, #)
    ->  maplist(marked_expression, Arguments, Parts),
        Marked =.. [Name|Parts]
    ;   Marked = Goal
    ).

marked_expression(Term, Marked) :-
    (   var(Term)
    ->  Marked = #(Term)
    ;   compound(Term), Term \= (_ in _)
    ->  Term =.. [Name|Arguments],
        maplist(marked_expression, Arguments, Parts),
        Marked =.. [Name|Parts]
    ;   Marked = Term
    ).
