% Choosing among the solutions of a goal.

:- module(solution_sequences, [
    limit/2, offset/2, call_nth/2, distinct/1, distinct/2, order_by/2, findnsols/4, findnsols/5,
    reduced/1, reduced/3, group_by/4
]).

:- follows_dialect.

:- meta_predicate
    limit(+, 0), offset(+, 0), call_nth(0, ?), distinct(0), distinct(?, 0), order_by(+, 0),
    findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?), reduced(0), reduced(?, 0, +),
    group_by(?, ?, 0, -).

:- dynamic seen/3.  % Hash, the number of the call of distinct/2, Witness
:- dynamic found/2. % The number of the call of findnsols/4, a solution not yet handed out

%! limit(+Count, :Goal): The first Count solutions of Goal.
limit(Count, Goal) :-
    (   ( Count == infinite ; Count == inf )
    ->  call(Goal)
    ;   must_be(integer, Count),
        Count > 0,
        numbered_solution(Goal, Number),
        (   Number =:= Count
        ->  !
        ;   true
        )
    ).

%! offset(+Count, :Goal): The solutions of Goal after the first Count.
offset(Count, Goal) :-
    must_be(not_less_than_zero, Count),
    numbered_solution(Goal, Number),
    Number > Count.

%! call_nth(:Goal, ?Number): Goal's solution of that number, counting from 1.
call_nth(Goal, Number) :-
    (   var(Number)
    ->  numbered_solution(Goal, Number)
    ;   must_be(not_less_than_zero, Number),
        Number > 0,
        once(numbered_solution(Goal, Number))
    ).

numbered_solution(Goal, Number) :-
    functor(Counter, '$counter', 1),
    nb_setarg(1, Counter, 0),
    call(Goal),
    arg(1, Counter, Earlier),
    Now is Earlier + 1,
    nb_setarg(1, Counter, Now),
    Number = Now.

%! distinct(:Goal): The solutions of Goal that are no variant of an earlier one.
distinct(Goal) :- distinct(Goal, Goal).

%! distinct(?Witness, :Goal): The solutions of Goal whose Witness is no variant of an earlier one.
distinct(Witness, Goal) :-
    setup_call_cleanup(
        flag('$distinct', Call, Call + 1),
        ( call(Goal), is_new(Call, Witness) ),
        retractall(seen(_, Call, _))).

is_new(Call, Witness) :-
    copy_term_nat(Witness, Plain),
    copy_term(Plain, Ground),
    numbervars(Ground, 0, _),
    term_hash(Ground, Hash),
    \+ ( seen(Hash, Call, Earlier), Earlier =@= Plain ),
    assertz(seen(Hash, Call, Plain)).

%! order_by(+Orders, :Goal): The solutions of Goal, sorted by a list of asc(Term) and desc(Term).
order_by(Orders, Goal) :-
    must_be(list, Orders),
    maplist(order_parts, Orders, Directions, Keys),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sort_by_columns(Directions, 2, Rows, Sorted),
    member(Row, Sorted).

order_parts(Order, Direction, Key) :-
    must_be(nonvar, Order),
    (   Order = asc(Key)
    ->  Direction = (@=<)
    ;   Order = desc(Key)
    ->  Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% The sort is stable, so the least significant column goes first.
sort_by_columns([], _, Rows, Rows).
sort_by_columns([Direction|Directions], Column, Rows0, Rows) :-
    Next is Column + 1,
    sort_by_columns(Directions, Next, Rows0, Rows1),
    sort(Column, Direction, Rows1, Rows).

%! findnsols(+Count, ?Template, :Goal, -List, ?Tail): As findnsols/4, for a list that ends in Tail.
findnsols(Count, Template, Goal, List, Tail) :-
    findnsols(Count, Template, Goal, Batch),
    append(Batch, Tail, List).

%! findnsols(+Count, ?Template, :Goal, -List): As findall/3, but gives Count solutions at a time. With count(Count), nb_setarg/3 can change the next batch's size.
findnsols(Given, Template, Goal, List) :-
    ( nonvar(Given), Given = count(_) -> Size = Given ; Size = count(Given) ),
    arg(1, Size, Count),
    must_be(not_less_than_zero, Count),
    (   Count =:= 0
    ->  List = []
    ;   copy_term(Template-Goal, Solution-Copy),
        setup_call_cleanup(
            flag('$findnsols', Call, Call + 1),
            batch(Size, Call, Solution, Copy, List),
            retractall(found(Call, _)))
    ).

% The last batch is empty if Goal left a choice point that led to no more solutions. Since that
% shows, the handler is in `user`, as a program's would be.
batch(Size, Call, Solution, Goal, List) :-
    functor(Given, '$counter', 1),
    nb_setarg(1, Given, 0),
    (   call_cleanup(numbered_solution(Goal, Number), user:( Exhausted = true )),
        assertz(found(Call, Solution)),
        (   Exhausted == true
        ->  !
        ;   arg(1, Size, Count),
            arg(1, Given, Earlier),
            Number - Earlier >= Count,
            nb_setarg(1, Given, Number)
        )
    ;   true
    ),
    findall(Found, retract(found(Call, Found)), Batch),
    List = Batch.

%! reduced(:Goal): As distinct/1, in bounded memory, so a solution may come again.
reduced(Goal) :- reduced(Goal, Goal, []).

%! reduced(?Witness, :Goal, +Options): As distinct/2, but forgets all once it has seen more than size_limit(Count), or 10,000.
reduced(Witness, Goal, Options) :-
    option(size_limit(Limit), Options, 10000),
    empty_nb_set(Empty),
    Memory = '$memory'(Empty),
    call(Goal),
    arg(1, Memory, Seen),
    add_nb_set(Witness, Seen, true),
    (   size_nb_set(Seen, Size), Size > Limit
    ->  empty_nb_set(Fresh),
        nb_setarg(1, Memory, Fresh)
    ;   true
    ).

%! group_by(?Key, ?Template, :Goal, -Bag): As bagof/3, with a bag for each binding of Key alone.
group_by(Key, Template, Goal, Bag) :-
    term_variables(Key, Keys),
    term_variables(Keys-Goal, All),
    append(Keys, Others, All),
    bagof(Template, Others^Goal, Bag).
