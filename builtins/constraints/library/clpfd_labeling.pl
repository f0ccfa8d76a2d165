% Search: trying the values of variables until all are bound. Its choice points are declared
% parallel, so workers share it, and the solutions come in the order that one worker gives.
%
%   ?- [X,Y] ins 1..3, X #< Y, labeling([max(X+Y)], [X,Y]).
%   X = 2, Y = 3 ; X = 1, Y = 3 ; X = 1, Y = 2.

:- module('$clpfd_labeling', [
    label/1, labeling/2, indomain/1, minimize/2, minimize/3, maximize/2, maximize/3
]).

:- needs(clpfd).

:- op(700, xfx, [#=, #<, #>]).

:- meta_predicate minimize(0, ?), minimize(0, ?, +), maximize(0, ?), maximize(0, ?, +).

:- parallel split/8, enumerate/6.

%! indomain(?Variable): Binds Variable to each value of its finite domain, in rising order.
indomain(Variable) :- label([Variable]).

%! label(+Variables): Binds Variables to each solution in turn, as labeling([], Variables) does.
label(Variables) :- labeling([], Variables).

%! labeling(+Options, +Variables): Binds Variables to each solution, in the order that Options give.
labeling(Options, Variables) :-
    must_be(list, Options),
    '$fd_must_be_integers'(Variables),
    maplist(must_be_finite, Variables),
    strategy(Options, Strategy, Objectives),
    (   Objectives == []
    ->  place_in_search_(Place),
        pruning(Place, Prunes),
        pruned_search(Variables, Strategy, Prunes)
    ;   maplist(objective_variable, Objectives, Costs),
        best_first(Costs, Variables, Strategy)
    ).

must_be_finite(Variable) :-
    (   '$fd_bounds'(Variable, Least, Greatest), integer(Least), integer(Greatest)
    ->  true
    ;   throw(error(instantiation_error,
                    context(labeling/2, 'a variable to be labeled has no finite domain')))
    ).

% ---- Options ----

% A strategy is strategy(Rule, Branching). labeling_builtins.cpp explains the number Rule.
strategy(Options, strategy(Rule, Branching), Objectives) :-
    foldl(add_option(Options), Options, chosen(_, _, _, _)-Objectives, Chosen-[]),
    Chosen = chosen(Selection, Order, Choice, _),
    default(Selection, leftmost),
    default(Order, up),
    default(Choice, step),
    selection(Selection, Selector, SelectionSeed),
    branching(Choice, Order, Split, Branching, OrderSeed),
    Rule is Selector + 8 * Split + 64 * ((SelectionSeed + 31 * OrderSeed) mod 0xFFFFFFFFFFFF).

add_option(Options, Option, Chosen-Objectives0, Chosen-Objectives) :-
    must_be(nonvar, Option),
    (   ( Option = min(_) ; Option = max(_) )
    ->  Objectives0 = [Option|Objectives]
    ;   option_place(Option, Place)
    ->  Objectives0 = Objectives,
        arg(Place, Chosen, Earlier),
        (   var(Earlier)
        ->  Earlier = Option
        ;   Earlier == Option
        ->  domain_error(nonrepeating_labeling_options, Options)
        ;   domain_error(consistent_labeling_options, Options)
        )
    ;   domain_error(labeling_option, Option)
    ).

option_place(Option, 1) :- selection(Option, _, Seed), must_be(integer, Seed).
option_place(up, 2).
option_place(down, 2).
option_place(random_value(Seed), 2) :- must_be(integer, Seed).
option_place(step, 3).
option_place(enum, 3).
option_place(bisect, 3).
option_place(upto_ground, 4).

default(Option, Default) :- ( var(Option) -> Option = Default ; true ).

selection(leftmost, 0, 0).
selection(ff, 1, 0).
selection(ffc, 2, 0).
selection(min, 3, 0).
selection(max, 4, 0).
selection(random_variable(Seed), 5, Seed).

% branching(+Choice, +Order, -Split, -Branching, -Seed)
branching(_, random_value(Seed), 3, either(=, \=), Seed) :- !.
branching(step, up, 0, either(=, \=), 0) :- !.
branching(step, down, 1, either(=, \=), 0).
branching(enum, up, 0, each(true), 0) :- !.
branching(enum, down, 1, each(false), 0).
branching(bisect, up, 2, either(=<, >), 0) :- !.
branching(bisect, down, 2, either(>, =<), 0).

% ---- The search ----

% The bound of a search for an optimum narrows domains only if no goal that follows could tell.
% Otherwise it is probed afresh at each step, which prunes as much and takes longer.
pruning(none, false).
pruning(last, true).
pruning(inner, Prunes) :-
    ( nb_current('$only_labeling', true) -> Prunes = true ; Prunes = probe ).

% Enumerating would go on through all the values that the bound has removed since.
pruned_search(Variables, strategy(Rule, Branching0), Prunes) :-
    ( Prunes == false -> true ; '$fd_heed_bound'(Prunes) ),
    (   Prunes == true, Branching0 = each(_)
    ->  Branching = either(=, \=)
    ;   Branching = Branching0
    ),
    search(Variables, Rule, Branching, Prunes).

search(Variables, Rule, Branching, Prunes) :-
    '$fd_choose'(Variables, Rule, Rest, Variable, Value),
    (   Rest == []
    ->  true
    ;   Branching = either(First, Second)
    ->  split(Variable, Value, First, Second, Rest, Rule, Branching, Prunes)
    ;   Branching = each(IsUp),
        enumerate(Variable, Value, IsUp, Rest, Rule, Prunes)
    ).

split(Variable, Value, First, _, Variables, Rule, Branching, Prunes) :-
    '$fd_branch'(Variable, First, Value, Prunes),
    search(Variables, Rule, Branching, Prunes).
split(Variable, Value, _, Second, Variables, Rule, Branching, Prunes) :-
    '$fd_branch'(Variable, Second, Value, Prunes),
    search(Variables, Rule, Branching, Prunes).

enumerate(Variable, Value, IsUp, Variables, Rule, Prunes) :-
    (   '$fd_next'(Variable, IsUp, Value, Next)
    ->  (   assign(Variable, Value, IsUp, Variables, Rule, Prunes)
        ;   enumerate(Variable, Next, IsUp, Variables, Rule, Prunes)
        )
    ;   assign(Variable, Value, IsUp, Variables, Rule, Prunes)
    ).

assign(Variable, Value, IsUp, Variables, Rule, Prunes) :-
    '$fd_branch'(Variable, =, Value, Prunes),
    search(Variables, Rule, each(IsUp), Prunes).

% ---- Optimisation ----

objective_variable(min(Expression), min(Cost)) :- cost_variable(Expression, Cost).
objective_variable(max(Expression), max(Cost)) :- cost_variable(Expression, Cost).

cost_variable(Expression, Cost) :-
    (   var(Expression)
    ->  Cost = Expression
    ;   #(Cost) #= Expression
    ).

% All solutions, best first by the first objective, and among equals by the next.
best_first([], Variables, Strategy) :-
    pruned_search(Variables, Strategy, false).
best_first([Objective|Others], Variables, Strategy) :-
    '$best_cost'('$clpfd_labeling':pruned_search(Variables, Strategy, true), Objective, Best),
    arg(1, Objective, Cost),
    (   Cost = Best,
        best_first(Others, Variables, Strategy)
    ;   worse(Objective, Best),
        best_first([Objective|Others], Variables, Strategy)
    ).

worse(min(Cost), Best) :- #(Cost) #> Best.
worse(max(Cost), Best) :- #(Cost) #< Best.

%! minimize(:Goal, ?Expression): The first solution of Goal for which Expression is least.
minimize(Goal, Expression) :- optimise(Goal, min(Expression), []).

%! minimize(:Goal, ?Expression, +Options): The same, with the options of best_solution/3.
minimize(Goal, Expression, Options) :- optimise(Goal, min(Expression), Options).

%! maximize(:Goal, ?Expression): The first solution of Goal for which Expression is greatest.
maximize(Goal, Expression) :- optimise(Goal, max(Expression), []).

%! maximize(:Goal, ?Expression, +Options): The same, with the options of best_solution/3.
maximize(Goal, Expression, Options) :- optimise(Goal, max(Expression), Options).

optimise(Goal, Objective0, Options) :-
    objective_variable(Objective0, Objective),
    (   only_labels(Goal, user, 4)
    ->  b_setval('$only_labeling', true),
        '$best_solution'(Goal, Objective, Options, no_cuts),
        b_setval('$only_labeling', false)
    ;   '$best_solution'(Goal, Objective, Options, may_cut)
    ).

% The goal is labelings one after another, perhaps through so many levels of the program's rules.
only_labels(Qualified, Outer, Levels) :-
    strip_module(Outer:Qualified, Module, Goal),
    callable(Goal),
    (   Goal = (First, Second)
    ->  only_labels(First, Module, Levels),
        only_labels(Second, Module, Levels)
    ;   '$program_defines'(Module, Goal)
    ->  Levels > 0,
        Fewer is Levels - 1,
        '$definition'(Module, Goal, Home, []),
        functor(Goal, Name, Arity),
        functor(Head, Name, Arity),
        \+ predicate_property(Home:Head, foreign),
        forall('$clause'(Home:Head, Body), only_labels(Body, Home, Fewer))
    ;   Goal = labeling(Options, _)
    ->  is_list(Options),
        forall(member(Option, Options), atom(Option))
    ;   memberchk(Goal, [label(_), indomain(_), true])
    ).
