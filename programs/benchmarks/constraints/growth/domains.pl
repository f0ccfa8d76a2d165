% Long chains, long sums, many holes, big tables and many variables.

:- use_module(library(clpfd)).

:- include('../../support/growth.pl').

% Each link raises one lower bound. The end then fixes them all, in one pass.
size(chain, 30000).
chain(N) :-
    length(Links, N),
    foldl(ascending, Links, 0, Last),
    Last = N,
    numlist(1, N, Numbers),
    Links == Numbers.

ascending(Next, Before, Next) :- Before #< Next.

size(long_sum, 30000).
long_sum(N) :-
    length(Digits, N),
    Digits ins 0..9,
    sum(Digits, #=, Total),
    Total #= 9 * N,
    copies(N, 9, Nines),
    Digits == Nines.

size(long_sum_bound_in_turn, 10000).
long_sum_bound_in_turn(N) :-
    length(Digits, N),
    Digits ins 0..9,
    sum(Digits, #=, Total),
    maplist(=(1), Digits),
    Total == N.

size(holes_one_by_one, 10000).
holes_one_by_one(N) :-
    X in 0..1000000000000000,
    findall(Hole, hole(N, Hole), Holes),
    maplist(#\=(X), Holes),
    has_holes(X, N).

size(holes_at_once, 30000).
holes_at_once(N) :-
    X in 0..1000000000000000,
    findall(Hole, hole(N, Hole), [First|Holes]),
    foldl(joined, Holes, First, Union),
    #\ X in Union,
    has_holes(X, N).

hole(N, Hole) :- between(1, N, I), scattered(I, N, Place), Hole is Place * 1000000 + 1.

joined(Value, Union, Union \/ Value).

has_holes(X, N) :- fd_size(X, Size), Size =:= 1000000000000001 - N.

size(big_table, 20000).
big_table(N) :-
    findall([I, Place, Digit], ( between(1, N, I), scattered(I, N, Place), Digit is I mod 10 ),
            Rows),
    tuples_in([[Key, Value, Last]], Rows),
    Last = 1,
    scattered(1, N, Value),
    Key == 1.

size(constraints_on_one_variable, 30000).
constraints_on_one_variable(N) :-
    length(Others, N),
    Others ins 0..1,
    X in 0..1,
    maplist(#\=(X), Others),
    X = 0,
    copies(N, 1, Ones),
    Others == Ones.

size(many_labelled, 30000).
many_labelled(N) :-
    length(Colours, N),
    Colours ins 0..2,
    foldl(differing, Colours, 0, Last),
    once(label(Colours)),
    Last =:= N mod 2.

differing(Next, Before, Next) :- Before #\= Next.
