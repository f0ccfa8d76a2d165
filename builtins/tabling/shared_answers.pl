% Goes through the answers of a tabled predicate that is also declared parallel. It has a file of its
% own, since loading a parallel predicate starts the workers.

:- module('$shared_answers', ['$shared_answer'/3]).

:- parallel(shared_number/3).

'$shared_answer'(Read, Last, Variables) :-
    shared_number(0, Last, Number),
    '$table_answer'(Read, Number, Variables).

shared_number(First, Last, Number) :- First =:= Last, !, Number = Last.
shared_number(Number, _, Number).
shared_number(First, Last, Number) :-
    Next is First + 1,
    shared_number(Next, Last, Number).
