% However a table comes to be indexed, a call finds the clauses that unify, in order.

:- dynamic(entry/3).

% Keys of many forms: with parts unbound, long, deep, shared, and with numbers in boxes.
key(N, N-x).
key(N, x-N).
key(N, N-_) :- N mod 7 =:= 0.
key(N, f(g(N, _), a)).
key(N, f(g(a, N), _)) :- N mod 3 =:= 0.
key(N, Codes) :- format(codes(Codes), 'a rather long common start ~d', [N]).
key(N, [a, b, N|_]).
key(N, big(Big)) :- Big is (N << 70) + 1.
key(N, Big) :- Big is (N << 70) + 1.
key(N, real(Real)) :- Real is N / 4.0.
key(N, _) :- N mod 11 =:= 0.

entries(Entries) :-
    findall(entry(Key, Row, N), ( between(1, 12, N), key(N, Key), Row is N mod 3 ), Entries).

call_pattern(entry(Key, _, _)) :- member(N, [1, 7, 9, 99]), key(N, Key).
call_pattern(entry(Key, Row, _)) :-
    member(Key, [_-3, 4-_, f(g(_, 6), b), f(g(5, 5), _), [a, _, 2], [0'a|_], _]),
    member(Row, [_, 1]).

agrees(Entries) :-
    forall(call_pattern(Call),
           (   findall(Call, Call, Found),
               findall(Call, member(Call, Entries), Expected),
               Found =@= Expected
           )).

succeeds((entries(Entries), maplist(assertz, Entries), agrees(Entries), agrees(Entries))).
% The indexes follow changes.
succeeds((retractall(entry(_, 0, _)), forall(retract(entry(_, _, 4)), true),
          asserta(entry(7-y, 1, 0)), assertz(entry(f(g(5, _), c), 1, 13)),
          findall(entry(A, B, C), entry(A, B, C), Entries), agrees(Entries))).

% The last clause that can match leaves no choice point, however deep the others differ.
:- dynamic(path/1).
path([a, b, f(g(1))]).
path([a, b, f(g(2))]).
succeeds((call_cleanup(path([a, _, f(g(1))]), Done = true), Done == true)).

% Cyclic terms, in the call and in the table.
:- dynamic(ring/2).
succeeds((forall(between(1, 20, N), assertz(ring([N, N], N))), Ring = [5|Ring], assertz(ring(Ring, 0)))).
answers(N, (Ring = [5|Ring], between(1, 3, _), ring(Ring, N)), [0, 0, 0]).
answers(N, (between(1, 3, _), ring([5, 5|_], N)), [5, 0, 5, 0, 5, 0]).
