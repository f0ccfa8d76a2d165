% Compiled code may test a guard before the head has woken a goal, and a table does not. So the first
% attributed variable brings the table back.

:- dynamic(guarded/2).
guarded(a, N) :- N > 0, !.
guarded(b, _).

succeeds((
    forall(between(1, 7000, _), guarded(b, 1)),
    catch(( freeze(V, throw(woken(V))), guarded(V, 0) ), woken(First), true),
    First == a
)).
