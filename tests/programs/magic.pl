:- use_module('../../programs/magic/magic').

squares(Method, Order, Rows, Squares) :-
    findall(Rows, magic_square(Method, Order, Rows), Found),
    msort(Found, Squares).

% Said again from the definition, with none of the program's code.
is_magic(Rows) :-
    length(Rows, Order),
    append(Rows, Cells),
    msort(Cells, Sorted),
    Largest is Order * Order,
    numlist(1, Largest, Sorted),
    findall(Line-Cell, ( nth1(R, Rows, Row), nth1(C, Row, Cell), on_line(Order, R, C, Line) ), All),
    setof(Sum, Line^Ns^( bagof(N, member(Line-N, All), Ns), sum_list(Ns, Sum) ), [_]).

on_line(_, Row, _, row(Row)).
on_line(_, _, Column, column(Column)).
on_line(_, Same, Same, falling).
on_line(Order, Row, Column, rising) :-
    Row + Column =:= Order + 1.

fails(is_magic([[1,5,9], [6,7,2], [8,3,4]])).

succeeds(forall(method(Method),
                ( magic_squares(Method, 1, 1), magic_squares(Method, 2, 0) ))).
succeeds(( squares(generate_and_test, 3, _, Squares),
           length(Squares, 8),
           maplist(is_magic, Squares),
           squares(intertwined, 3, _, Squares),
           squares(delayed, 3, _, Squares) )).
answers(Count, magic_squares(intertwined, 4, Count), [7040]).
succeeds(( squares(intertwined, 4, [[1|_]|_], Squares),
           length(Squares, 416),
           Squares = [[[1,2,15,16], [12,14,3,5], [13,7,10,4], [8,11,6,9]]|_],
           maplist(is_magic, Squares),
           squares(delayed, 4, [[1|_]|_], Squares) )).
succeeds(forall(member(Method, [intertwined, delayed]),
                ( once(magic_square(Method, 5, Rows)), is_magic(Rows) ))).
fails(( method(Method), magic_square(Method, 3, [[5,5,5], [5,5,5], [5,5,5]]) )).

prints(print_square([[1]]), '┌──────┐\n│   1  │\n└──────┘\n').
raises(magic_square(luck, 3, _), domain_error(_, luck)).
raises(magic_square(delayed, 0, _), type_error(_, 0)).
