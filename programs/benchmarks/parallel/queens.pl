% A bushy search for all solutions: 13 queens.
% Answer: 73712
% Share: 95

:- include('../../queens.pl').

main :-
    count_queens(13, Count),
    write(Count), nl.
