% Head patterns that are long, or that differ only inside an argument.

swap_ends([A, B, C, D, E, F, G, H, I, J, K, L], [L, B, C, D, E, F, G, H, I, J, K, A]).

tenth_is(X, [_, _, _, _, _, _, _, _, _, f(X, 1.5)|_]).

:- dynamic(shape/2).
shape(p(a, _, 1), first).
shape(p(b, X, X), second).
shape(p(_, 2.5, g(1)), third).
shape([a|_], fourth).
shape([_], fifth).

answers(L, swap_ends([1,2,3,4,5,6,7,8,9,10,11,12], L), [[12,2,3,4,5,6,7,8,9,10,11,1]]).
answers(L, swap_ends(L, [1,2,3,4,5,6,7,8,9,10,11,12]), [[12,2,3,4,5,6,7,8,9,10,11,1]]).
answers(T-U, swap_ends([1,2,3|T], [x,_,_,4,5,6,7,8|U]), [[4,5,6,7,8,A,B,C,x]-[A,B,C,1]]).
fails(swap_ends([1,2,3,4,5,6,7,8,9,10,11], _)).
answers(X, tenth_is(X, [1,2,3,4,5,6,7,8,9,f(x,1.5),11]), [x]).
answers(T, tenth_is(x, [1,2,3,4,5,6,7,8|T]), [[_, f(x, 1.5)|_]]).
fails(tenth_is(_, [1,2,3,4,5,6,7,8,9,f(x,2.5)])).
fails(( freeze(T, fail), tenth_is(_, [1,2,3,4,5,6,7,8|T]) )).

answers(N, shape(p(_, _, _), N), [first, second, third]).
answers(N, shape(p(b, 2.5, _), N), [second, third]).
answers(N, shape(p(a, _, g(_)), N), [third]).
answers(N, ( T = p(X, Y, Y), X = a, Y = 1, shape(T, N) ), [first]).
answers(N, ( dif(X, a), shape(p(X, _, 1), N) ), [second]).
answers(N, shape([a], N), [fourth, fifth]).
answers(N, shape([a, b], N), [fourth]).
answers(N, shape([b|_], N), [fifth]).
