% Clauses too large to compile as they stand, and predicates that are called while they grow.

:- include(support/sources).

heap(Bytes) :- statistics(global_stack, [Bytes|_]).

% A large term is built only on the path that uses it, with the variables that it shares.
:- numlist(1, 2100, List),
   assertz(( lazy(N, Out) :- ( N < 0 -> Out = t(N, Own, Own, 1.5, List) ; Out = small ) )),
   assertz(( lazy_test(N) :- \+ ( N < 0, memberchk(N, List) ) )).
succeeds((lazy(1, _), heap(Before), lazy(1, small), lazy_test(1), heap(After), After - Before < 1000)).
succeeds((lazy(-1, t(N, A, B, Real, List)), N == -1, var(A), A == B, Real == 1.5, sum_list(List, 2206050))).
succeeds((lazy(-1, t(_, A, _, _, _)), lazy(-1, t(_, B, _, _, _)), A \== B)).

% A long chain of conditionals, whose last links cut.
chain(N, Last, X, Y, Body) :-
    (   N > Last
    ->  Body = ( member(Y, [none, never]), ! )
    ;   Body = ( X =:= N -> Y = N ; Rest ),
        Next is N + 1,
        chain(Next, Last, X, Y, Rest)
    ).
:- chain(1, 400, X, Y, Body), assertz(( chained(X, Y) :- Body )), assertz(chained(_, second)).
answers(Y, chained(1, Y), [1, second]).
answers(Y, chained(399, Y), [399, second]).
answers(Y, chained(0, Y), [none]).
succeeds((heap(Before), once(chained(2, _)), heap(After), After - Before < 1000)).

% A cut in a large condition is local to it.
conjunction(0, Last, Last) :- !.
conjunction(N, Last, ( integer(N), Rest )) :- M is N - 1, conjunction(M, Last, Rest).
:- conjunction(800, ( member(X, [1, 2]), !, X > 1 ), Test),
   assertz(( local(Y) :- ( Test -> Y = then ; Y = else ) )), assertz(local(second)).
answers(Y, local(Y), [else, second]).

% Once its file is loaded, a predicate that was called at each step chooses by its guards again.
succeeds((findall(Line, ( between(1, 12, N),
                          format(atom(Line), 'band(X, ~d) :- X =:= ~d. :- band(~d, ~d).', [N, N, N, N]) ),
                  Lines),
          load('growing.pl', Lines),
          with_output_to(atom(Code), wam_listing(band/2)), \+ sub_atom(Code, _, _, _, scan))).
answers(N, band(7, N), [7]).

% While it grows, it is not compiled afresh for each clause.
succeeds((findall(Line, ( between(1, 12, N), format(atom(Line), 'rung(~d). :- rung(~d).', [N, N]) ), Lines),
          append(Lines, [':- with_output_to(atom(Code), wam_listing(rung/1)), nb_setval(code, Code).'], All),
          load('ladder.pl', All), nb_getval(code, Code), sub_atom(Code, _, _, _, scan))).
