:- use_module('../../../programs/constraints/magic_squares').

% Said again from the definition, with none of the program's code.
is_magic(Rows) :-
    length(Rows, Order),
    append(Rows, Cells),
    Largest is Order * Order,
    numlist(1, Largest, Numbers),
    msort(Cells, Numbers),
    findall(Line-Cell, ( nth1(R, Rows, Row), nth1(C, Row, Cell), on_line(Order, R, C, Line) ), All),
    setof(Sum, Line^Ns^( bagof(N, member(Line-N, All), Ns), sum_list(Ns, Sum) ), [_]).

on_line(_, Row, _, row(Row)).
on_line(_, _, Column, column(Column)).
on_line(_, Same, Same, falling).
on_line(Order, Row, Column, rising) :-
    Row + Column =:= Order + 1.

answers(Count, ( between(1, 3, Order), aggregate_all(count, magic_square(Order, _), Count) ),
        [1, 0, 8]).
% Eight times 880 is 7,040.
answers(Count, ( between(1, 4, Order), aggregate_all(count, standard_square(Order, _), Count) ),
        [1, 0, 1, 880]).
answers(Rows, standard_square(3, Rows), [[[2,9,4], [7,5,3], [6,1,8]]]).
succeeds(forall(between(3, 7, Order), ( once(magic_square(Order, Rows)), is_magic(Rows) ))).

% Dürer's square, from its first row and its date.
succeeds(( Rows = [[16,3,2,13], _, _, [_,15,14,_]],
           findall(Rows, magic_square(4, Rows), Squares),
           memberchk([_, [5,10,11,8], [9,6,7,12], [4,_,_,1]], Squares),
           maplist(is_magic, Squares) )).
fails(magic_square(3, [[1|_]|_])).
raises(magic_square(0, _), type_error(positive_integer, 0)).
prints(print_square([[1,12], [3,4]]), '   1  12\n   3   4\n').
