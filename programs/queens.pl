% N queens on an N by N board, none attacking another: a parallel search by one declaration.
%
%   orrery programs/queens.pl -g 'print_queens(8)'
%   orrery programs/queens.pl -g 'count_queens(12, Count), print(Count), nl' --stats

%! queens(+Size, -Columns): Columns has the column of the queen in each row.
queens(Size, Columns) :-
    findall(Column, between(1, Size, Column), Free),
    place(Free, [], Columns).

place([], _, []).
place(Free, Above, [Column|Columns]) :-
    pick(Column, Free, StillFree),
    safe(Above, Column, 1),
    place(StillFree, [Column|Above], Columns).

% Idle workers take the columns not yet tried. The solutions still come in the same order.
:- parallel pick/3.

pick(Column, [Column|Columns], Columns).
pick(Column, [Other|Columns], [Other|Rest]) :-
    pick(Column, Columns, Rest).

% No queen in the rows above, nearest first, is on a diagonal with Column.
safe([], _, _).
safe([Other|Above], Column, Distance) :-
    Column =\= Other + Distance,
    Column =\= Other - Distance,
    Further is Distance + 1,
    safe(Above, Column, Further).

%! count_queens(+Size, -Count): There are Count solutions.
count_queens(Size, Count) :-
    aggregate_all(count, queens(Size, _), Count).

%! print_queens(+Size): Draws the first solution, and fails if there is none.
print_queens(Size) :-
    once(queens(Size, Columns)),
    forall(member(Column, Columns), print_row(Size, Column)).

print_row(Size, Queen) :-
    forall(between(1, Size, Column),
           ( Column =:= Queen -> write(' Q') ; write(' .') )),
    nl.
