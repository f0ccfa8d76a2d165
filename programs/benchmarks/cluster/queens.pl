% A bushy count: the solutions of 15 queens that start in one of the first five columns.
% Answer: 622765

:- include('../../queens.pl').

main :-
    aggregate_all(count, ( between(1, 5, First), queens(15, [First|_]) ), Count),
    write(Count), nl.
