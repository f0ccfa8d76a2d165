% Magic squares of any order, and why a test should come as early as it can.
%
% A square of order N holds the numbers from 1 to N*N, and all its rows, its columns and its two
% diagonals have the same sum. Three methods state just that, and differ in when they add up:
%
%   generate_and_test   after the square is full: 16! squares to try for order 4
%   intertwined         as soon as a line allows, by a plan drawn up before the search
%   delayed             just as soon, though they are stated first: the tests wait for their cells
%
%   orrery programs/magic/magic.pl -g main
%   orrery programs/magic/magic.pl -g 'magic_squares(delayed, 4, Count), print(Count), nl'

:- module(magic, [main/0, method/1, magic_square/3, magic_squares/3, print_square/1]).

:- use_module('../support/grid').

:- parallel select/3.

%! main: Draws a square of order 3 and one of order 4, and counts the others.
main :-
    forall(member(Order, [3, 4]),
           ( once(magic_square(intertwined, Order, Rows)),
             print_square(Rows),
             magic_squares(intertwined, Order, Count),
             format('One of ~D magic squares of order ~d.~n', [Count, Order])
           )).

%! method(?Name): Name is a way to search for squares.
method(generate_and_test).
method(intertwined).
method(delayed).

%! magic_squares(+Method, +Order, -Count): There are Count magic squares of Order.
magic_squares(Method, Order, Count) :-
    aggregate_all(count, magic_square(Method, Order, _), Count).

%! magic_square(+Method, +Order, ?Rows): Rows is a magic square; some cells may be given.
magic_square(Method, Order, Rows) :-
    must_be(atom, Method),
    (   method(Method)
    ->  true
    ;   domain_error(method, Method)
    ),
    must_be(positive_integer, Order),
    grid(Order, Order, Rows),
    lines(Rows, Lines),
    Largest is Order * Order,
    Sum is Order * (Largest + 1) // 2,
    numlist(1, Largest, Numbers),
    phrase(fill(Method, Rows, Lines, Sum), Numbers).

lines(Rows, Lines) :-
    columns(Rows, Columns),
    reverse(Rows, Upturned),
    diagonal(Rows, Falling),
    diagonal(Upturned, Rising),
    append([Rows, [Falling, Rising], Columns], Lines).

diagonal(Rows, Cells) :-
    findall(Index, nth1(Index, Rows, _), Indices),
    maplist(nth1, Indices, Rows, Cells).

% The grammar's list is the numbers not yet used, so select//1 gives a cell one of them.
fill(generate_and_test, Rows, Lines, Sum) -->
    { append(Rows, Cells) },
    choose(Cells),
    { maplist(adds_up_to(Sum), Lines) }.
fill(intertwined, Rows, Lines, Sum) -->
    { plan(Rows, Lines, Steps) },
    follow(Steps, Sum).
fill(delayed, Rows, Lines, Sum) -->
    { filling_order(Rows, Lines, Cells),
      maplist(watch(Sum), Lines)
    },
    choose(Cells).

choose([]) --> [].
choose([Cell|Cells]) --> select(Cell), choose(Cells).

adds_up_to(Sum, Line) :-
    shortfall(Line, Sum, 0).

shortfall([], Missing, Missing).
shortfall([Cell|Cells], Sum, Missing) :-
    Rest is Sum - Cell,
    shortfall(Cells, Rest, Missing).

% Intertwined

follow([], _) --> [].
follow([Step|Steps], Sum) --> step(Step, Sum), follow(Steps, Sum).

step(choose(Cells), _) --> choose(Cells).
step(complete(Cell, Others), Sum) --> { shortfall(Others, Sum, Cell) }, take(Cell).
step(check(Line), Sum) --> { adds_up_to(Sum, Line) }.

take(Number, [Next|Numbers], Rest) :-
    (   Next < Number
    ->  Rest = [Next|Others],
        take(Number, Numbers, Others)
    ;   Next =:= Number,
        Rest = Numbers
    ).

% The given cells first, and then always the line that has the fewest cells open.
plan(Rows, Lines, [choose(Given)|Steps]) :-
    append(Rows, Cells),
    include(nonvar, Cells, Given),
    plan_lines(Lines, [], Steps).

plan_lines([], _, []).
plan_lines([Line0|Lines0], Filled0, Steps) :-
    map_list_to_pairs(open_count(Filled0), [Line0|Lines0], Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, [Line|Lines]),
    partition(is_open(Filled0), Line, Open, Closed),
    (   Open = [Last|Free]
    ->  append(Free, Closed, Others),
        Steps = [choose(Free), complete(Last, Others)|Later]
    ;   Steps = [check(Line)|Later]
    ),
    append(Open, Filled0, Filled),
    plan_lines(Lines, Filled, Later).

open_count(Filled, Line, Count) :-
    include(is_open(Filled), Line, Open),
    length(Open, Count).

is_open(Filled, Cell) :-
    var(Cell),
    \+ ( member(Other, Filled), Other == Cell ).

% Delayed

% A line sleeps while any two of its cells are open. Its last cell needs no search.
watch(Sum, Line) :-
    open_cells(Line, Sum, Open, Missing),
    (   Open = [First, Second|_]
    ->  Missing > 0,
        when(( nonvar(First) ; nonvar(Second) ), watch(Missing, Open))
    ;   Open = [Last]
    ->  Missing > 0,
        Last = Missing
    ;   Missing =:= 0
    ).

open_cells([], Missing, [], Missing).
open_cells([Cell|Cells], Sum, Open, Missing) :-
    (   var(Cell)
    ->  Open = [Cell|Others],
        open_cells(Cells, Sum, Others, Missing)
    ;   Rest is Sum - Cell,
        open_cells(Cells, Rest, Open, Missing)
    ).

% Any order is correct. That of the plan is quick, and makes the two methods comparable.
filling_order(Rows, Lines, Cells) :-
    plan(Rows, Lines, Steps),
    maplist(filled_by, Steps, Groups),
    append(Groups, Cells).

filled_by(choose(Cells), Cells).
filled_by(complete(Cell, _), [Cell]).
filled_by(check(_), []).

%! print_square(+Rows): Draws a square in a frame.
print_square(Rows) :-
    length(Rows, Order),
    Width is 4 * Order + 2,
    format('┌~*c┐~n', [Width, 0'─]),
    forall(member(Row, Rows),
           ( maplist(cell_text, Row, Texts),
             atomic_list_concat(Texts, Line),
             format('│~w  │~n', [Line])
           )),
    format('└~*c┘~n', [Width, 0'─]).

cell_text(Number, Text) :-
    format(atom(Text), '~t~d~4|', [Number]).
