% Constraints on many variables at once. solver/propagator.hpp says how strong each is.
%
%   ?- [X,Y] ins 1..2, Z in 1..3, all_distinct([X,Y,Z]).
%   Z = 3, X in 1..2, all_distinct([X,Y,3]), Y in 1..2.

:- module('$clpfd_globals', [
    all_different/1, all_distinct/1, element/3, tuples_in/2, global_cardinality/2,
    global_cardinality/3, circuit/1, serialized/2, cumulative/1, cumulative/2, disjoint2/1,
    lex_chain/1
]).

:- needs(clpfd).

:- op(740, yfx, [#\/]).
:- op(720, yfx, [#/\]).
:- op(700, xfx, [#=, #=<, #<]).

%! all_different(+Variables): No two of Variables are equal. It acts when one is bound.
all_different(Variables) :- '$fd_different'(Variables, false).

%! all_distinct(+Variables): No two of Variables are equal. It removes every value that rules that out.
all_distinct(Variables) :- '$fd_different'(Variables, true).

%! element(?Index, +Elements, ?Value): Value is the element at Index, counted from 1.
element(Index, Elements, Value) :- '$fd_element'(Index, Elements, Value).

%! tuples_in(+Tuples, +Rows): Each of Tuples, a list of variables, is one of Rows, a list of integers.
tuples_in(Tuples, Rows) :- '$fd_tuples'(Tuples, Rows).

%! circuit(+Successors): Going from each place to the one that it holds visits all in one round.
circuit(Successors) :- '$fd_circuit'(Successors).

%! global_cardinality(+Variables, +Pairs): Each of Variables is a key of Pairs, and Key-Count says how many are.
global_cardinality(Variables, Pairs) :- global_cardinality(Variables, Pairs, []).

%! global_cardinality(+Variables, +Pairs, +Options): The same, with consistency(value) or cost(Cost, Matrix).
global_cardinality(Variables, Pairs, Options) :-
    '$fd_must_be_integers'(Variables),
    must_be(list, Pairs),
    maplist(must_be_key_count, Pairs),
    must_be(list(nonvar), Options),
    keysort(Pairs, Sorted),
    pairs_keys_values(Sorted, Keys, Counts),
    (   sort(Keys, Keys)
    ->  true
    ;   domain_error(gcc_unique_key_pairs, Pairs)
    ),
    ( memberchk(consistency(value), Options) -> IsStrong = false ; IsStrong = true ),
    '$fd_cardinality'(Variables, Keys, Counts, IsStrong),
    (   memberchk(cost(Cost, Matrix), Options)
    ->  must_be(list(list(integer)), Matrix),
        pairs_keys(Pairs, Columns),
        maplist(cost_of(Columns), Variables, Matrix, Costs),
        clpfd:sum(Costs, #=, Cost)
    ;   true
    ).

must_be_key_count(Pair) :-
    must_be(nonvar, Pair),
    (   Pair = Key-_
    ->  must_be(integer, Key)
    ;   domain_error(gcc_pair, Pair)
    ).

cost_of(Keys, Variable, Prices, Cost) :-
    maplist(price_row, Keys, Prices, Rows),
    tuples_in([[Variable, Cost]], Rows).

price_row(Key, Price, [Key, Price]).

%! serialized(+Starts, +Durations): Tasks with these starts and durations do not overlap.
serialized(Starts, Durations) :- '$fd_serialized'(Starts, Durations).

%! cumulative(+Tasks): As cumulative/2, with a limit of 1.
cumulative(Tasks) :- cumulative(Tasks, [limit(1)]).

%! cumulative(+Tasks, +Options): Each task(Start, Duration, End, Use, Name) runs, and together they never use more than limit(L).
cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    must_be(list(nonvar), Options),
    (   Options == []
    ->  Limit = 1
    ;   Options = [limit(Limit)]
    ->  must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    foldl(task_parts, Tasks, Parts, []),
    '$fd_cumulative'(Parts, Limit).

task_parts(Task, [Start, Duration, End, Use|Parts], Parts) :-
    must_be(nonvar, Task),
    (   Task = task(Start, Duration, End, Use, _)
    ->  true
    ;   type_error(task, Task)
    ).

%! disjoint2(+Rectangles): No two terms F(X, Width, Y, Height) overlap.
disjoint2(Rectangles) :-
    must_be(list(nonvar), Rectangles),
    maplist(sides, Rectangles, Boxes),
    all_apart(Boxes).

sides(Rectangle, box(X, Width, Y, Height)) :-
    (   Rectangle =.. [_, X, Width, Y, Height|_]
    ->  '$fd_must_be_integers'([X, Width, Y, Height])
    ;   type_error(rectangle, Rectangle)
    ).

all_apart([]).
all_apart([Box|Boxes]) :-
    maplist(apart(Box), Boxes),
    all_apart(Boxes).

% If one box starts within the other in one direction, they are apart in the other direction. For
% sizes above zero there is a shorter way to say so.
apart(box(X1, Width1, Y1, Height1), box(X2, Width2, Y2, Height2)) :-
    Across = spans(X1, Width1, X2, Width2),
    Down = spans(Y1, Height1, Y2, Height2),
    one_before_other(Across, ApartAcross),
    one_before_other(Down, ApartDown),
    (   maplist(is_positive, [Width1, Width2, Height1, Height2])
    ->  ApartAcross #\/ ApartDown
    ;   neither_starts_within(Across, ClearAcross),
        neither_starts_within(Down, ClearDown),
        ClearAcross #\/ ApartDown,
        ClearDown #\/ ApartAcross
    ).

one_before_other(spans(A, SizeA, B, SizeB), #(A) + #(SizeA) #=< #(B) #\/ #(B) + #(SizeB) #=< #(A)).

neither_starts_within(Spans, (First #\/ #(B) #< #(A)) #/\ (Second #\/ #(A) #< #(B))) :-
    Spans = spans(A, _, B, _),
    one_before_other(Spans, First #\/ Second).

is_positive(Term) :- '$fd_bounds'(Term, Least, _), integer(Least), Least > 0.

%! lex_chain(+Lists): Each of Lists is, in the order of a dictionary, at most the next.
lex_chain(Lists) :-
    must_be(list, Lists),
    maplist('$fd_must_be_integers', Lists),
    (   Lists = [First|Others]
    ->  foldl(lexically_before, Others, First, _)
    ;   true
    ).

lexically_before(Next, Previous, Next) :-
    (   same_length(Previous, Next)
    ->  '$fd_lexical'(Previous, Next)
    ;   domain_error(lists_of_one_length, [Previous, Next])
    ).
