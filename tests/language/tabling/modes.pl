% Answer modes.

road(a, b, 4).  road(a, c, 1).  road(c, b, 1).  road(b, d, 2).  road(d, a, 1).

:- table near(_, _, min), near_right(_, _, min), route(_, _, lattice(shorter/3)).

near(X, Y, D) :- road(X, Y, D).
near(X, Y, D) :- near(X, Z, D0), road(Z, Y, D1), D is D0 + D1.
near_right(X, Y, D) :- road(X, Y, D).
near_right(X, Y, D) :- road(X, Z, D0), near_right(Z, Y, D1), D is D0 + D1.

route(X, Y, D-[Y]) :- road(X, Y, D).
route(X, Y, D-[Z|Rest]) :- road(X, Z, D0), route(Z, Y, D1-Rest), D is D0 + D1.

shorter(D0-R0, D1-R1, Best) :- ( D1 < D0 -> Best = D1-R1 ; Best = D0-R0 ).

answers(Y-D, near(a, Y, D), [a-5, b-2, c-1, d-4]).
answers(Y-D, near_right(a, Y, D), [a-5, b-2, c-1, d-4]).
answers(R, route(a, d, R), [4-[c, b, d]]).

% A bound argument is compared with the result. It does not pick among the candidates.
succeeds(near(a, b, 2)).
fails(near(a, b, 4)).
answers(Route, route(a, b, _-Route), [[c, b]]).
answers(D, ( dif(D, 2), near(a, _, D) ), [5, 1, 4]).

score(x, 2).  score(y, 5).  score(x, 7).  score(x, 2).  score(x, 3).

:- table
    least(_, min), most(_, max), earliest(_, first), latest(_, last), total(_, sum),
    below(_, po((<)/2)), range(min, _, max), dashed(+, -).

least(K, V) :- score(K, V).
most(K, V) :- score(K, V).
earliest(K, V) :- score(K, V).
latest(K, V) :- score(K, V).
total(K, V) :- score(K, V).
below(K, V) :- score(K, V).
range(V, K, V) :- score(K, V).
dashed(K, V) :- score(K, V).

answers(K-V, least(K, V), [x-2, y-5]).
answers(K-V, most(K, V), [x-7, y-5]).
answers(K-V, earliest(K, V), [x-2, y-5]).
answers(K-V, latest(K, V), [x-3, y-5]).
answers(K-V, total(K, V), [x-14, y-5]).
answers(K-V, below(K, V), [x-2, y-5]).
answers(Low-High, range(Low, x, High), [2-7]).
answers(V, dashed(x, V), [2]).

% Numbers are ordered by value, and other terms in the standard order.
:- table cheapest(min), longest(max), big(sum), same(_, min).

cheapest(X) :- member(X, [2.5, 1, 1.5, a]).
longest(X) :- member(X, [f(1), 3, f(2), b]).
big(X) :- member(X, [1152921504606846975, 1, 1]).
same(X, X) :- member(X, [2, 1]).
same(1, 0).

answers(X, cheapest(X), [1]).
answers(X, longest(X), [f(2)]).
answers(X, big(X), [1152921504606846977]).
answers(X, same(X, X), [2]).

% A value may share variables with its key.
:- table open(_, last).

open(f(X), g(X)).
open(f(X), h(X, _)).

answers(K-V, open(K, V), [f(X)-h(X, _)]).

% A lattice that fails leaves the older value. One may be given by its name or a head.
:- table picky(lattice(only_even)), both(lattice(plus(_, _, _)), min).

only_even(_, New, New) :- New mod 2 =:= 0.
picky(X) :- member(X, [1, 4, 5]).
both(X, Y) :- member(X-Y, [1-9, 0-3, 2-5]).

answers(X, picky(X), [4]).
answers(X-Y, both(X, Y), [3-3]).

:- table broken(sum), unsure(min).

broken(1).
broken(a).
unsure(1) :- undefined.

raises(broken(_), type_error(evaluable, a/0)).
raises(unsure(_), permission_error(aggregate, undefined_answer, _)).
raises(table(wrong(_, median)), domain_error(tabled_mode, median)).
raises(table(wrong(lattice(p/2))), domain_error(tabled_mode, lattice(p/2))).
