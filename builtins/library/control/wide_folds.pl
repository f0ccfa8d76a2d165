% The folds and scans of library(apply) over more lists than most programs need.

:- module('$wide_folds', [foldl/7, scanl/5, scanl/6, scanl/7]).

:- follows_dialect.

:- meta_predicate
    foldl(6, ?, ?, ?, ?, ?, ?), scanl(4, ?, ?, ?, ?), scanl(5, ?, ?, ?, ?, ?),
    scanl(6, ?, ?, ?, ?, ?, ?).

% A program that declares one of these parallel declares its helper too.
:- helpers([foldl/7-foldl_/7, scanl/5-scanl_/5, scanl/6-scanl_/6, scanl/7-scanl_/7]).

%! foldl(:Goal, ?Ws, ?Xs, ?Ys, ?Zs, ?State0, ?State): As foldl/4, over four lists.
foldl(Goal, Ws, Xs, Ys, Zs, State0, State) :- foldl_(Ws, Xs, Ys, Zs, Goal, State0, State).

foldl_([], [], [], [], _, State, State).
foldl_([W|Ws], [X|Xs], [Y|Ys], [Z|Zs], Goal, State0, State) :-
    call(Goal, W, X, Y, Z, State0, State1),
    foldl_(Ws, Xs, Ys, Zs, Goal, State1, State).

%! scanl(:Goal, ?Xs, ?Ys, ?State0, ?States): As scanl/4, over two lists.
scanl(Goal, Xs, Ys, State0, [State0|States]) :- scanl_(Xs, Ys, Goal, State0, States).

scanl_([], [], _, _, []).
scanl_([X|Xs], [Y|Ys], Goal, State0, [State|States]) :-
    call(Goal, X, Y, State0, State),
    scanl_(Xs, Ys, Goal, State, States).

%! scanl(:Goal, ?Xs, ?Ys, ?Zs, ?State0, ?States): As scanl/4, over three lists.
scanl(Goal, Xs, Ys, Zs, State0, [State0|States]) :- scanl_(Xs, Ys, Zs, Goal, State0, States).

scanl_([], [], [], _, _, []).
scanl_([X|Xs], [Y|Ys], [Z|Zs], Goal, State0, [State|States]) :-
    call(Goal, X, Y, Z, State0, State),
    scanl_(Xs, Ys, Zs, Goal, State, States).

%! scanl(:Goal, ?Ws, ?Xs, ?Ys, ?Zs, ?State0, ?States): As scanl/4, over four lists.
scanl(Goal, Ws, Xs, Ys, Zs, State0, [State0|States]) :-
    scanl_(Ws, Xs, Ys, Zs, Goal, State0, States).

scanl_([], [], [], [], _, _, []).
scanl_([W|Ws], [X|Xs], [Y|Ys], [Z|Zs], Goal, State0, [State|States]) :-
    call(Goal, W, X, Y, Z, State0, State),
    scanl_(Ws, Xs, Ys, Zs, Goal, State, States).
