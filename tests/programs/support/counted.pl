% Programs whose work and span can be counted by hand. burn(N) takes N + 1 steps.
:- module(counted, [shape/1, groups/1]).

:- parallel job/1, chain/2, first_cuts/0, member/2.

burn(N) :- ( N > 0 -> M is N - 1, burn(M) ; true ).

job(9).
job(99).
job(19).

slow_job(9).
slow_job(99).
slow_job(19).

chain(N, N).
chain(N, Later) :- M is N + 1, chain(M, Later).

first_cuts :- burn(49), fail.
first_cuts :- !.
first_cuts :- burn(999).

shape(all) :- findall(N, ( job(N), burn(N) ), _).
shape(undeclared) :- findall(N, ( slow_job(N), burn(N) ), _).
shape(nested) :- \+ ( job(_), job(N), burn(N), fail ).
shape(waits_for_left) :- job(N), burn(N), N =:= 19, !, burn(9).
shape(ignores_right) :- once(( job(N), burn(N) )).
shape(inner_cut_waits_for_nobody) :- forall(job(N), ( once(burn(N)), burn(9) )).
shape(chain) :- ( chain(1, N), burn(9), N =:= 100 -> true ; fail ).
shape(called) :- Goal = ( job(N), burn(N), N =:= 19, ! ), catch(Goal, _, true), burn(9).
shape(own_cut) :- first_cuts, burn(9).
shape(library) :- \+ ( member(N, [9, 9, 9, 9]), burn(N), fail ).

groups(Groups) :-
    findall(Key-Ns, bagof(N, M^( job(N), job(M), Key is min(1, N mod 9) ), Ns), Groups).
