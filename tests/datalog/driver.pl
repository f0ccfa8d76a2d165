% Runs the steps of each random program, and prints a line for each query. It is also read by
% SWI-Prolog.

:- style_check(-singleton).

:- multifile(steps/2).

union(Old, New, Joined) :- Joined is Old \/ New.

% Order is `found` or `sorted`.
main(Order) :-
    forall(( steps(Seed, Steps), member(Step, Steps) ),
           catch(run(Step, Seed, Order), Error, ( write(Seed), write(' '), print(Error), nl ))).

run(change(Goal), _, _) :- once(Goal).
run(query(Goal), Seed, Order) :-
    findall(Arguments-Truth, ( truth(Goal, Truth), Goal =.. [_|Arguments] ), Found),
    ( Order == sorted -> msort(Found, Answers) ; Answers = Found ),
    write(Seed), write(' '), write(Answers), nl.

truth(Goal, Truth) :-
    call_delays(Goal, Condition),
    ( Condition == true -> Truth = true ; Truth = undefined ).
