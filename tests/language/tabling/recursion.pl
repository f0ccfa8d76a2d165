% Variant tabling: recursion of every shape, the order of answers, and what answers may hold.

edge(a, b).  edge(b, c).  edge(c, a).  edge(c, d).

:- table left/2, right/2, double/2.

left(X, Y) :- left(X, Z), edge(Z, Y).
left(X, Y) :- edge(X, Y).
right(X, Y) :- edge(X, Z), right(Z, Y).
right(X, Y) :- edge(X, Y).
double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y).

answers(Y, left(a, Y), [a, b, c, d]).
answers(Y, right(b, Y), [a, b, c, d]).
answers(X, double(X, d), [a, b, c]).
answers(X, left(X, X), [a, b, c]).
succeeds(( findall(X-Y, left(X, Y), Pairs), length(Pairs, 12), msort(Pairs, Pairs),
           findall(X-Y, right(X, Y), Pairs), findall(X-Y, double(X, Y), Pairs) )).
fails(left(d, _)).
answers(yes, right(a, d), [yes]).

:- table even/1, odd/1.

even(0).
even(N) :- odd(M), M < 7, N is M + 1.
odd(N) :- even(M), N is M + 1.

answers(N, odd(N), [1, 3, 5, 7]).
answers(N, even(N), [0, 2, 4, 6]).

:- table fibonacci/2.

fibonacci(0, 0) :- !.
fibonacci(1, 1) :- !.
fibonacci(N, F) :- A is N - 1, B is N - 2, fibonacci(A, FA), fibonacci(B, FB), F is FA + FB.

answers(F, fibonacci(100, F), [354224848179261915075]).
% The last answer leaves no choice point.
succeeds(( call_cleanup(fibonacci(10, _), Done = yes), Done == yes )).
answers(Y-Done, call_cleanup(left(a, Y), Done = yes), [a-_, b-_, c-_, d-yes]).

% The clauses run once for each variant.
:- table loud/2.

loud(_, 1) :- write(filling).

prints(( loud(a, _), loud(a, _) ), filling).
prints(( loud(_, _), loud(X, X), loud(Y, Y) ), fillingfilling).

% A call with no variables stops at its first proof.
:- table settled/0.

settled :- write(first).
settled :- write(second).

prints(settled, first).

% Any term, in the standard order, and each once.
:- table mixed/1.

mixed(X) :- member(X, [g(b), [2], 7, f(_, _), z, f(A, A), -3, _, [1|_], g(a), 7, z, f(_, _)]).
mixed(X) :- X is 1 << 70.

answers(X, mixed(X), [_, -3, 7, 1180591620717411303424, z, g(a), g(b), [1|_], [2], f(A, A), f(_, _)]).

:- table sharing/3.

sharing(X, f(X, Y), Y).
sharing(1.5, f(1, 2), [a]).

answers(A-B-C, sharing(A, B, C), [X-f(X, Y)-Y, 1.5-f(1, 2)-[a]]).
answers(P-Q, sharing(_, f(P, Q), _), [_-_, 1-2]).

% Enough answers for chunks, an index, batches and a radix sort, at each width.
:- table scattered/1, grid/2, wide/5.

scattered(0).
scattered(N) :- scattered(M), N is (M * 31 + 7) mod 20011 - 10000.
grid(X, Y) :- between(1, 2, _), between(1, 140, I), X is -I, between(1, 140, Y).
wide(A, B, C, D, E) :-
    member(E, [y, x]), between(1, 3, D), member(C, [f(2), f(1)]), between(1, 3, B), member(A, [9, 1, 5]).

orbit(N, Seen, All) :-
    (   get_assoc(N, Seen, _)
    ->  assoc_to_keys(Seen, All)
    ;   put_assoc(N, Seen, yes, More),
        Next is (N * 31 + 7) mod 20011 - 10000,
        orbit(Next, More, All)
    ).

succeeds(( findall(N, scattered(N), Found), empty_assoc(None), orbit(0, None, Found) )).
succeeds(( findall(X-Y, grid(X, Y), Found), length(Found, 19600), sort(Found, Found) )).
succeeds(( findall(w(A, B, C, D, E), wide(A, B, C, D, E), Found), length(Found, 108), sort(Found, Found) )).

% Grammars.
:- table expression//1.

expression(Value) --> expression(Left), "-", digit(Right), { Value is Left - Right }.
expression(Value) --> digit(Value).

digit(Value) --> [Code], { Value is Code - 0'0, between(0, 9, Value) }.

answers(Value, phrase(expression(Value), "9-3-2"), [4]).
answers(Value-Rest, phrase(expression(Value), "9-3", Rest), [6-[], 9-"-3"]).

% A waiting call may be under other predicates, call/N, catch/3 and reset/3.
:- table through/1.

through(0).
through(N) :- maplist(through, [M]), M < 1, N is M + 1.
through(N) :- Goal = ( through(M), M =:= 1 ), call(Goal), N = 2.
through(N) :- catch(( through(M), M =:= 2, throw(next(3)) ), next(N), true).
through(N) :- reset(( through(M), M =:= 3, shift(give(4)) ), give(N), _).
through(N) :- dif(M, 0), through(K), M = K, K =:= 4, N = 5.

answers(N, through(N), [0, 1, 2, 3, 4, 5]).

% A cut after a waiting call prunes only what came after that call.
:- table pruning/1.

pruning(1).
pruning(N) :- pruning(M), M < 100, member(Factor, [10, 20]), !, N is M * Factor.

answers(N, pruning(N), [1, 10, 100]).

% What a table cannot hold.
:- table cyclic/1.

cyclic(X) :- X = f(X).

raises(cyclic(_), type_error(acyclic_term, _)).
raises(( List = [a|List], mixed(List) ), type_error(acyclic_term, _)).
raises(( freeze(X, true), mixed(X) ), type_error(free_of_attvar, _)).
succeeds(( catch(( Term = f(X, Y), freeze(Y, true), mixed(Term) ), _, true), var(X) )).
