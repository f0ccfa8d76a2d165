% A bushy search for all solutions: 13 queens.
% Answer: 73712
% Share: 95

:- include('../../queens.pl').

main :-
    findall(Columns, queens(13, Columns), Solutions),
    length(Solutions, Count),
    write(Count), nl.
