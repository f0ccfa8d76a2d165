% Clauses that several leaves of a decision tree share, and patterns with one write stream.

leaves_no_choice(Goal) :- call_cleanup(Goal, Over = yes), ( Over == yes -> true ; !, fail ).

% mentions(+Indicator, +Text, -Count): so many times does Text occur in the predicate's code.
mentions(Indicator, Text, Count) :-
    with_output_to(atom(Code), wam_listing(Indicator)),
    aggregate_all(count, sub_atom(Code, _, _, _, Text), Count).

same(X, X).

% A long body is compiled once, whichever arguments are bound.
route([], _, []).
route([Stop|Stops], Seen, [Leg|Legs]) :-
    same(leg(Stop, from(Seen, [a, b, c, d, e, f, g, h]), landmark), Whole),
    same(Whole, leg(Name, from(_, [_, _, _, _, _, _, _, Last]), _)),
    same(Name-Last, Leg),
    route(Stops, [Stop|Seen], Legs).

answers(N, mentions(route/3, landmark, N), [1]).
answers(L, route([x, y], [], L), [[x-h, y-h]]).
answers(S, route(S, [], [x-h, y-h]), [[x, y]]).
answers(N, (limit(3, route(S, [], _)), length(S, N)), [0, 1, 2]).
succeeds(leaves_no_choice(route([x], [], _))).
succeeds(leaves_no_choice(route(_, [], [x-h]))).

% A shared cut removes the later clauses if there are any, and nothing else.
rule(k(one), f(g(X, [a, b, c]), g(Y, [d, e, f]), g(Z, [h, i, j])), X-Y-Z) :- X \== no, !.
rule(k(one), _, other).
rule(k(two), f(g(X, [a, b, c]), g(Y, [d, e, f]), g(Z, [h, i, j])), Z-Y-X) :- !.

answers(N, (member(N, [1, 2]), rule(k(_), _, _)), [1, 2]).
answers(N, (member(N, [1, 2]), rule(k(two), _, _)), [1, 2]).
answers(K, rule(k(K), f(g(no, _), _, _), _), [one, two]).
answers(K, (dif(K, one), rule(k(K), _, _)), [two]).

% Goals that the head wakes run before a shared condition is tested.
flagged([], _, none).
flagged([on|_], Flag, Result) :-
    (   var(Flag)
    ->  same(early([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]), Term)
    ;   same(late([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]), Term)
    ),
    functor(Term, Result, _).

answers(R, flagged([_], _, R), [early]).
answers(R, (freeze(X, Flag = set), flagged([X], Flag, R)), [late]).

% A variable deep in a large pattern is met after other parts have been unified.
shape(f(g(A, h(B, 1)), g(B, h(C, 2)), g(C, h(A, last)))).

answers(N, mentions(shape/1, 'push_constant last', N), [1]).
answers(T, (shape(T), T = f(g(a, h(b, _)), g(_, h(c, _)), _)),
        [f(g(a, h(b, 1)), g(b, h(c, 2)), g(c, h(a, last)))]).
answers(B-N-Rest, shape(f(g(a, h(B, N)), g(b, h(c, 2)), Rest)), [b-1-g(c, h(a, last))]).
fails(shape(f(g(a, h(b, 1)), _, g(c, h(other, last))))).
answers(Text, (freeze(N, write(N)), with_output_to(atom(Text), shape(f(g(a, h(b, N)), _, _)))),
        ['1']).
