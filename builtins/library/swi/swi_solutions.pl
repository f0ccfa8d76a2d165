% Where SWI-Prolog takes other counts, orders and results for the solutions of a goal.

:- module('$swi_solutions', [findall/3, limit/2, offset/2, call_nth/2, order_by/2]).

:- meta_predicate findall(?, 0, -), limit(+, 0), offset(+, 0), call_nth(0, ?), order_by(+, 0).

% The compiler expands the body, which then checks its result as this dialect does.
findall(Template, Goal, List) :- findall(Template, Goal, List).

limit(Count, Goal) :-
    (   ( integer(Count) ; Count == infinite )
    ->  'standard:limit'(Count, Goal)
    ;   Most is Count,
        Most > 0,
        'standard:call_nth'(Goal, Number),
        ( Number =:= Most -> ! ; true )
    ).

offset(Count, Goal) :-
    Skipped is Count,
    (   Skipped < 0
    ->  domain_error(not_less_than_zero, Count)
    ;   'standard:call_nth'(Goal, Number),
        Number - 1 >= Skipped
    ).

call_nth(Goal, Number) :-
    (   integer(Number), Number < 1
    ->  domain_error(not_less_than_one, Number)
    ;   'standard:call_nth'(Goal, Number)
    ).

order_by(Orders, Goal) :-
    (   Orders == []
    ->  domain_error(non_empty_list, Orders)
    ;   'standard:order_by'(Orders, Goal)
    ).
