% A bushy search that prints each solution, in a failure-driven loop.
% Answer: done
% Share: 90

:- include('../../queens.pl').

main :-
    queens(13, Columns),
    write(Columns), nl,
    fail.
main :-
    write(done), nl.
