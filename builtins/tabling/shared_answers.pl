% Goes through the answers of a tabled predicate that is also declared parallel, as table_calls.pl
% does for the others. It has a file of its own, since loading a parallel predicate starts the
% workers.

:- module('$shared_answers', ['$shared_step'/1]).

:- parallel([shared_number/3, shared_answer/3]).

'$shared_step'(list([Answer|Answers], Pattern)) :-
    shared_answer(Answers, Answer, Pattern).
'$shared_step'(chunks(Read, Last, Pattern)) :-
    shared_number(0, Last, Number),
    '$table_chunk'(Read, Number, Answers),
    '$shared_step'(list(Answers, Pattern)).

shared_number(First, Last, Number) :- First =:= Last, !, Number = Last.
shared_number(Number, _, Number).
shared_number(First, Last, Number) :-
    Next is First + 1,
    shared_number(Next, Last, Number).

shared_answer(_, Answer, Answer).
shared_answer([Answer|Answers], _, Pattern) :- shared_answer(Answers, Answer, Pattern).
