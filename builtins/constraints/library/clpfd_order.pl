% zcompare/3, which lets a clause be chosen by the order of two integers that may not be known yet.
% An unbound order has an attribute: a list of order(X, Y, State), for the propagators that wait.

:- module('$clpfd_order', [zcompare/3]).

:- needs(clpfd).

:- op(700, xfx, [#=, #<, #>]).

%! zcompare(?Order, ?X, ?Y): As compare/3 for two integers, which need not be known yet.
zcompare(Order, X, Y) :-
    (   integer(X), integer(Y)
    ->  compare(Known, X, Y),
        Order = Known
    ;   '$fd_must_be_integers'([X, Y]),
        attr_unify_hook([order(X, Y, State)], Order),
        (   var(Order)
        ->  '$fd_propagate'([X, Y], zcompare(Order, X, Y), find_order(Order, X, Y), State)
        ;   true
        )
    ).

attr_unify_hook(Waiting, Order) :-
    (   nonvar(Order)
    ->  maplist(impose(Order), Waiting)
    ;   get_attr(Order, '$clpfd_order', Earlier)
    ->  append(Waiting, Earlier, All),
        put_attr(Order, '$clpfd_order', All)
    ;   put_attr(Order, '$clpfd_order', Waiting)
    ).

% X and Y show the constraint.
attribute_goals(_) --> [].

impose(<, order(X, Y, dead)) :- #(X) #< #(Y).
impose(=, order(X, Y, dead)) :- #(X) #= #(Y).
impose(>, order(X, Y, dead)) :- #(X) #> #(Y).

find_order(Order, X, Y, _) :-
    (   X == Y
    ->  Order = (=)
    ;   is_below(X, Y)
    ->  Order = (<)
    ;   is_below(Y, X)
    ->  Order = (>)
    ;   true
    ).

is_below(X, Y) :-
    '$fd_bounds'(X, _, Most), integer(Most),
    '$fd_bounds'(Y, Least, _), integer(Least),
    Most < Least.
