% Calling a goal on the elements of lists. Each helper takes a list first, for indexing.

:- module(apply, [
    maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, foldl/4, foldl/5, foldl/6, scanl/4,
    include/3, exclude/3, partition/4, partition/5, convlist/3, apply/2
]).

:- follows_dialect.

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?), foldl(3, ?, ?, ?), foldl(4, ?, ?, ?, ?), foldl(5, ?, ?, ?, ?, ?),
    scanl(3, ?, ?, ?), include(1, +, -), exclude(1, +, -), partition(1, +, -, -),
    partition(2, +, -, -, -), convlist(2, +, -), apply(:, +).

% A program that declares one of these parallel declares its helper too.
:- helpers([
    maplist/2-maplist_/2, maplist/3-maplist_/3, maplist/4-maplist_/4, maplist/5-maplist_/5,
    maplist/6-maplist_/6, foldl/4-foldl_/4, foldl/5-foldl_/5, foldl/6-foldl_/6, scanl/4-scanl_/4,
    include/3-include_/3, partition/4-partition_/4, partition/5-partition_/5, convlist/3-convlist_/3
]).

%! maplist(:Goal, ?Xs): call(Goal, X) holds for each element.
maplist(Goal, Xs) :- maplist_(Xs, Goal).

maplist_([], _).
maplist_([X|Xs], Goal) :-
    call(Goal, X),
    maplist_(Xs, Goal).

%! maplist(:Goal, ?Xs, ?Ys): call(Goal, X, Y) holds for the elements at each position.
maplist(Goal, Xs, Ys) :- maplist_(Xs, Ys, Goal).

maplist_([], [], _).
maplist_([X|Xs], [Y|Ys], Goal) :-
    call(Goal, X, Y),
    maplist_(Xs, Ys, Goal).

%! maplist(:Goal, ?Xs, ?Ys, ?Zs): As maplist/3, over three lists.
maplist(Goal, Xs, Ys, Zs) :- maplist_(Xs, Ys, Zs, Goal).

maplist_([], [], [], _).
maplist_([X|Xs], [Y|Ys], [Z|Zs], Goal) :-
    call(Goal, X, Y, Z),
    maplist_(Xs, Ys, Zs, Goal).

%! maplist(:Goal, ?Ws, ?Xs, ?Ys, ?Zs): As maplist/3, over four lists.
maplist(Goal, Ws, Xs, Ys, Zs) :- maplist_(Ws, Xs, Ys, Zs, Goal).

maplist_([], [], [], [], _).
maplist_([W|Ws], [X|Xs], [Y|Ys], [Z|Zs], Goal) :-
    call(Goal, W, X, Y, Z),
    maplist_(Ws, Xs, Ys, Zs, Goal).

%! maplist(:Goal, ?Vs, ?Ws, ?Xs, ?Ys, ?Zs): As maplist/3, over five lists.
maplist(Goal, Vs, Ws, Xs, Ys, Zs) :- maplist_(Vs, Ws, Xs, Ys, Zs, Goal).

maplist_([], [], [], [], [], _).
maplist_([V|Vs], [W|Ws], [X|Xs], [Y|Ys], [Z|Zs], Goal) :-
    call(Goal, V, W, X, Y, Z),
    maplist_(Vs, Ws, Xs, Ys, Zs, Goal).

%! foldl(:Goal, ?Xs, ?State0, ?State): Threads a state through call(Goal, X, Before, After).
foldl(Goal, Xs, State0, State) :- foldl_(Xs, Goal, State0, State).

foldl_([], _, State, State).
foldl_([X|Xs], Goal, State0, State) :-
    call(Goal, X, State0, State1),
    foldl_(Xs, Goal, State1, State).

%! foldl(:Goal, ?Xs, ?Ys, ?State0, ?State): As foldl/4, over two lists.
foldl(Goal, Xs, Ys, State0, State) :- foldl_(Xs, Ys, Goal, State0, State).

foldl_([], [], _, State, State).
foldl_([X|Xs], [Y|Ys], Goal, State0, State) :-
    call(Goal, X, Y, State0, State1),
    foldl_(Xs, Ys, Goal, State1, State).

%! foldl(:Goal, ?Xs, ?Ys, ?Zs, ?State0, ?State): As foldl/4, over three lists.
foldl(Goal, Xs, Ys, Zs, State0, State) :- foldl_(Xs, Ys, Zs, Goal, State0, State).

foldl_([], [], [], _, State, State).
foldl_([X|Xs], [Y|Ys], [Z|Zs], Goal, State0, State) :-
    call(Goal, X, Y, Z, State0, State1),
    foldl_(Xs, Ys, Zs, Goal, State1, State).

%! scanl(:Goal, ?Xs, ?State0, ?States): As foldl/4, and States is every state from State0 on.
scanl(Goal, Xs, State0, [State0|States]) :- scanl_(Xs, Goal, State0, States).

scanl_([], _, _, []).
scanl_([X|Xs], Goal, State0, [State|States]) :-
    call(Goal, X, State0, State),
    scanl_(Xs, Goal, State, States).

%! include(:Test, +List, -Included): Included is the elements that pass call(Test, X).
include(Test, List, Included) :- include_(List, Test, Included).

include_([], _, []).
include_([X|Xs], Test, Included) :-
    (   call(Test, X)
    ->  Included = [X|Others]
    ;   Included = Others
    ),
    include_(Xs, Test, Others).

%! exclude(:Test, +List, -Rest): Rest is the elements that fail call(Test, X).
exclude(Test, List, Rest) :- partition_(List, Test, _, Rest).

%! partition(:Test, +List, -Included, -Rest): Both include/3 and exclude/3 in one pass.
partition(Test, List, Included, Rest) :- partition_(List, Test, Included, Rest).

partition_([], _, [], []).
partition_([X|Xs], Test, Included, Rest) :-
    (   call(Test, X)
    ->  Included = [X|Others],
        partition_(Xs, Test, Others, Rest)
    ;   Rest = [X|Others],
        partition_(Xs, Test, Included, Others)
    ).

%! partition(:Compare, +List, -Less, -Equal, -Greater): Splits by call(Compare, X, Order).
partition(Compare, List, Less, Equal, Greater) :- partition_(List, Compare, Less, Equal, Greater).

partition_([], _, [], [], []).
partition_([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<)
    ->  Less = [X|Others],
        partition_(Xs, Compare, Others, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [X|Others],
        partition_(Xs, Compare, Less, Others, Greater)
    ;   Order == (>)
    ->  Greater = [X|Others],
        partition_(Xs, Compare, Less, Equal, Others)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%! convlist(:Goal, +Xs, -Ys): As maplist/3, but leaves out the elements for which Goal fails.
convlist(Goal, Xs, Ys) :- convlist_(Xs, Goal, Ys).

convlist_([], _, []).
convlist_([X|Xs], Goal, Ys) :-
    (   call(Goal, X, Y)
    ->  Ys = [Y|Others]
    ;   Ys = Others
    ),
    convlist_(Xs, Goal, Others).

%! apply(:Goal, +Arguments): Calls Goal with a list of further arguments.
apply(Qualified, Arguments) :-
    strip_module(Qualified, Module, Closure),
    (   callable(Closure), is_list(Arguments)
    ->  Closure =.. Front,
        append(Front, Arguments, Parts),
        Goal =.. Parts,
        call(Module:Goal)
    ;   must_be(callable, Closure),
        must_be(list, Arguments)
    ).
