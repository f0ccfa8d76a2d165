:- compile(seqlib).

code([5,4,3,5,7]).

answers(Next, next_solution([0,1,1,1,1], Next, 8), [[1,1,1,1,1]]).
answers(Next, next_solution([8,8,3,1,1], Next, 8), [[1,1,4,1,1]]).
answers(Next, next_solution([8,8,8,8,2], Next, 3), [[1,1,1,1,3]]).
fails(next_solution([8,8,8,8,3], _, 3)).

prints(answer([5,5,4,3,5], [1,3,1]), '[[5,5,4,3,5],[1,3,1]]\n').
prints(answer([1,1,1,1,1], [0,0,5]), '[[1,1,1,1,1],[0,0,5]]\n').
raises(answer(_, _), instantiation_error).

answers(yes, compatible([5,4,3,5,7], [[[5,5,4,3,5],[1,3,1]], [[3,3,3,3,3],[1,0,4]]]), [yes]).
fails(compatible([5,4,3,5,7], [[[5,5,4,3,5],[1,2,2]]])).
fails(compatible([5,4,3,5,7], [[[5,5,4,3,5],[1,3,1]], [[3,3,3,3,3],[2,0,3]]])).

answers(X-Rest, pick(X, [a,b], Rest), [a-[b], b-[a]]).
answers(N, len([a,b,c], N), [3]).
