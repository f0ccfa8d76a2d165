% Counts, sums and extremes over the solutions of a goal.
%
% A specification is count, sum(Expression), max(Expression), min(Expression), max(Expression,
% Witness), min(Expression, Witness), bag(Term), set(Term), or any other compound of these.

:- module(aggregate, [
    aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2, free_variables/4
]).

:- follows_dialect.

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -),
    foreach(0, 0).

%! aggregate_all(+Spec, :Goal, -Result): Such as count, sum(X), max(X), max(X, W), bag(X) or set(X).
aggregate_all(Spec, Goal, Result) :-
    (   nonvar(Spec), reduction(Spec, Kind, Expression)
    ->  '$reduce'(Kind, Expression, Goal, Result)
    ;   nonvar(Spec), witnessed(Spec, Beats, Expression, Witness)
    ->  '$reduce'(Beats, Value-Witness, valued(Goal, Expression, Value), Candidates),
        summary(Spec, Candidates, Result)
    ;   template(Spec, Template),
        findall(Template, Goal, Items),
        summary(Spec, Items, Result)
    ).

% These need no list of the solutions.
reduction(count, count, 1).
reduction(sum(Expression), sum, Expression).
reduction(max(Expression), max, Expression).
reduction(min(Expression), min, Expression).

% These keep only the best solution of each task.
witnessed(max(Expression, Witness), >, Expression, Witness).
witnessed(min(Expression, Witness), <, Expression, Witness).

valued(Goal, Expression, Value) :- call(Goal), Value is Expression.

%! aggregate_all(+Spec, ?Key, :Goal, -Result): As aggregate_all/3, once for each distinct Key.
aggregate_all(Spec, Key, Goal, Result) :-
    template(Spec, Template),
    findall(Key-Template, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Items),
    summary(Spec, Items, Result).

%! aggregate(+Spec, :Goal, -Result): As aggregate_all/3, for each binding of the free variables.
aggregate(Spec, Goal, Result) :-
    template(Spec, Template),
    bagof(Template, Goal, Items),
    summary(Spec, Items, Result).

%! aggregate(+Spec, ?Key, :Goal, -Result): As aggregate/3, once for each distinct Key.
aggregate(Spec, Key, Goal, Result) :-
    template(Spec, Template),
    setof(Key-Template, Goal, Distinct),
    pairs_values(Distinct, Items),
    summary(Spec, Items, Result).

template(Spec, Template) :-
    (   var(Spec)
    ->  instantiation_error(Spec)
    ;   simple_template(Spec, Template)
    ->  true
    ;   compound(Spec)
    ->  Spec =.. [_|Parts],
        maplist(template, Parts, Template)
    ;   '$reject_aggregate'(Spec)
    ).

simple_template(count, 1).
simple_template(sum(Expression), Expression).
simple_template(max(Expression), Expression).
simple_template(min(Expression), Expression).
simple_template(max(Expression, Witness), Expression-Witness).
simple_template(min(Expression, Witness), Expression-Witness).
simple_template(bag(Term), Term).
simple_template(set(Term), Term).

summary(count, Items, Count) :- !, length(Items, Count).
summary(sum(_), Items, Sum) :- !, sum_list(Items, Sum).
summary(max(_), [Item|Items], Max) :- !, First is Item, max_list([First|Items], Max).
summary(min(_), [Item|Items], Min) :- !, First is Item, min_list([First|Items], Min).
summary(max(_, _), Items, max(Max, Witness)) :- !, best(Items, >, Max-Witness).
summary(min(_, _), Items, min(Min, Witness)) :- !, best(Items, <, Min-Witness).
summary(bag(_), Items, Bag) :- !, Bag = Items.
summary(set(_), Items, Set) :- !, sort(Items, Set).
summary(Spec, Rows, Result) :-
    \+ simple_template(Spec, _),
    Spec =.. [Name|Parts],
    foldl(column_summary, Parts, Results, Rows, _),
    Result =.. [Name|Results].

column_summary(Spec, Result, Rows, Remainders) :-
    maplist(head_and_tail, Rows, Column, Remainders),
    summary(Spec, Column, Result).

head_and_tail([Head|Tail], Head, Tail).

best([Expression-Witness|Items], Beats, Best) :-
    Value is Expression,
    foldl(better(Beats), Items, Value-Witness, Best).

better(Beats, Expression-Witness, Value0-Witness0, Best) :-
    Value is Expression,
    (   call(Beats, Value, Value0)
    ->  Best = Value-Witness
    ;   Best = Value0-Witness0
    ).

%! foreach(:Generator, :Goal): Calls the conjunction of Goal's instances, one for each solution.
foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    term_variables(Generated-Goal, All),
    append(Generated, Shared, All),
    findall(Generated, Generator, Solutions),
    maplist(call_instance(Generated-Shared-Goal, Shared), Solutions).

call_instance(Pattern, Shared, Solution) :-
    copy_term_nat(Pattern, Solution-Shared-Goal),
    call(Goal).

%! free_variables(+Goal, +Template, +Known, -Variables): Adds to Known the variables of Goal that neither Template, ^ nor a negation binds.
free_variables(Goal, Template, Known, Variables) :-
    term_variables(Template, Bound),
    add_free(Bound, Goal, Known, Variables).

add_free(Bound, Term, Known, Variables) :-
    (   var(Term)
    ->  (   ( member(Other, Bound) ; member(Other, Known) ), Other == Term
        ->  Variables = Known
        ;   Variables = [Term|Known]
        )
    ;   binder(Term, Local, Inner)
    ->  term_variables(Local-Bound, Wider),
        add_free(Wider, Inner, Known, Variables)
    ;   Term =.. [_|Arguments],
        reverse(Arguments, Backwards),
        foldl(add_free(Bound), Backwards, Known, Variables)
    ).

binder(\+ _, [], true).
binder(not(_), [], true).
binder(Local^Goal, Local, Goal).
binder(setof(Local, Goal, Set), Local, Goal-Set).
binder(bagof(Local, Goal, Bag), Local, Goal-Bag).
