% Counting loops. A task that skips to its first step leaps over them, and must land on the value
% that running them gives.

:- parallel between/3, up/3, down/3, by_three/3, until_equal/3, until_identical/3, both_signs/3,
            either/3, closing/3, doubling/3, cutting/3, throwing/3.

up(N, _, N).
up(N0, Limit, N) :- N0 < Limit, N1 is N0 + 1, up(N1, Limit, N).

down(N, _, N).
down(N0, Limit, N) :- N0 > Limit, N1 is N0 - 1, down(N1, Limit, N).

by_three(N, _, N).
by_three(N0, Limit, N) :- N1 is N0 + 3, N1 =< Limit, by_three(N1, Limit, N).

until_equal(N, _, N).
until_equal(N0, Limit, N) :- N0 =\= Limit, N1 is N0 + 2, until_equal(N1, Limit, N).

until_identical(N, _, N).
until_identical(N0, Limit, N) :-
    (   N0 == Limit -> fail ; N1 is N0 + 1, until_identical(N1, Limit, N) ).

both_signs(N, _, N).
both_signs(N0, _, N) :- N is -N0.
both_signs(N0, Limit, N) :- N0 < Limit, N1 is N0 + 1, both_signs(N1, Limit, N).

either(N0, Limit, N) :- N0 =< Limit, ( N = N0 ; N1 is N0 + 1, either(N1, Limit, N) ).

closing(Low, High, Low-High).
closing(Low, High, Pair) :- Low < High, Up is Low + 1, Down is High - 2, closing(Up, Down, Pair).

doubling(N, _, N).
doubling(N0, Limit, N) :- N0 < Limit, N1 is N0 + N0, doubling(N1, Limit, N).

cutting(Stop, Stop, N) :- !, N = Stop.
cutting(N, _, N).
cutting(N0, Stop, N) :- N1 is N0 + 1, cutting(N1, Stop, N).

throwing(N, _, N).
throwing(N0, Stop, N) :- ( N0 =:= Stop -> throw(at(N0)) ; N1 is N0 + 1 ), throwing(N1, Stop, N).

spin(N) :- N > 0 -> M is N - 1, spin(M) ; true.

% The branches last long enough for the loop to be shared.
values(Loop, Values) :- findall(Value, ( call(Loop, Value), spin(20) ), Values).

% The expected values are made with no choice point, so nothing of that is shared.
gives(Loop, First, Stride, Count) :- values(Loop, Values), progression(Count, First, Stride, Values).

progression(0, _, _, Values) :- !, Values = [].
progression(Count, First, Stride, [Value|Values]) :-
    Value =:= First,
    Left is Count - 1,
    Next is First + Stride,
    progression(Left, Next, Stride, Values).

crosses(Loop, Centre) :-
    Low is Centre - 100,
    High is Centre + 100,
    gives(call(Loop, Low, High), Low, 1, 201).

alternating([], 101).
alternating([N, Negative|Values], N) :- Negative =:= -N, Next is N + 1, alternating(Values, Next).

succeeds(gives(between(1, 200), 1, 1, 200)).
succeeds(gives(between(-100, 100), -100, 1, 201)).
succeeds(forall(between(0, 30, High), gives(between(1, High), 1, 1, High))).
answers(N, ( limit(200, between(1, inf, N)), spin(20), N > 197 ), [198, 199, 200]).
answers(N, ( between(1, inf, N), spin(20), N * N > 40000, ! ), [201]).

succeeds(gives(up(0, 200), 0, 1, 201)).
succeeds(gives(up(0, 199.5), 0, 1, 201)).
succeeds(gives(up(0.5, 200), 0.5, 1, 201)).
succeeds(gives(down(100, -100), 100, -1, 201)).
succeeds(gives(by_three(0, 299), 0, 3, 100)).
succeeds(gives(by_three(0, 300), 0, 3, 101)).
succeeds(gives(by_three(0, 301), 0, 3, 101)).
succeeds(gives(until_equal(0, 200), 0, 2, 101)).
succeeds(gives(until_identical(-100, 100), -100, 1, 201)).
succeeds(gives(either(1, 200), 1, 1, 200)).
succeeds(gives(cutting(0, 200), 0, 1, 201)).
succeeds(( values(both_signs(1, 100), Values), alternating(Values, 1) )).
succeeds(( values(closing(0, 301), Pairs), length(Pairs, 102), last(Pairs, 101-99) )).
succeeds(( values(doubling(1, 1000000000000), Values), sum_list(Values, 2199023255551) )).
answers(At, catch(values(throwing(0, 200), _), at(At), true), [200]).

% A stop test that the loop steps over, or that compares with another type, never stops it.
answers(N, ( until_equal(0, 101, N), spin(20), N > 300, ! ), [302]).
answers(N, ( until_identical(0, 100.0, N), spin(20), N > 200, ! ), [201]).

% With the value bound, the other steps fail in the head.
answers(yes, up(0, 300, 250), [yes]).
answers(yes, both_signs(0, 300, 0), [yes, yes]).
answers(yes, either(0, 300, 300), [yes]).
fails(by_three(0, 600, 500)).

% 2^59 is the largest value that is leapt over, and 2^60 the first that is not a small integer.
succeeds(crosses(between, 1 << 59)).
succeeds(crosses(between, 1 << 60)).
succeeds(crosses(between, -(1 << 60))).
succeeds(crosses(up, 1 << 60)).
succeeds(crosses(up, -(1 << 59))).
succeeds(crosses(until_identical, 1 << 60)).
succeeds(( High is 100 - (1 << 60), Low is High - 200, gives(down(High, Low), High, -1, 201) )).
