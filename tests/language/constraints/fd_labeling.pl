% Labeling: the order of solutions under each option, and optimisation.

:- use_module(library(clpfd)).

pairs(Options, X-Y) :- X in 1..3, Y in 1..2, labeling(Options, [X, Y]).

answers(P, pairs([], P), [1-1, 1-2, 2-1, 2-2, 3-1, 3-2]).
answers(P, pairs([down, enum], P), [3-2, 3-1, 2-2, 2-1, 1-2, 1-1]).
answers(P, pairs([ff, bisect], P), [1-1, 2-1, 3-1, 1-2, 2-2, 3-2]).
answers(P, pairs([min], P), [1-1, 1-2, 2-1, 3-1, 2-2, 3-2]).
answers(P, pairs([max, down], P), [3-2, 3-1, 2-2, 2-1, 1-2, 1-1]).
answers(S, ( findall(P, pairs([random_variable(3), random_value(4)], P), L), msort(L, S) ),
        [[1-1, 1-2, 2-1, 2-2, 3-1, 3-2]]).
answers(X-Y, ( [X, Y] ins 0..1, Y #\= _, labeling([ffc], [X, Y]) ), [0-0, 1-0, 0-1, 1-1]).
answers(X, ( X in -100000000000000000000\/100000000000000000000, labeling([bisect], [X]) ),
        [-100000000000000000000, 100000000000000000000]).
answers(X-Y, ( [X, Y] ins 1..3, X #< Y, labeling([max(X + Y)], [X, Y]) ), [2-3, 1-3, 1-2]).
answers(X-Y, ( [X, Y] ins 0..1, labeling([min(abs(X - Y)), max(X)], [X, Y]) ), [1-1, 0-0, 1-0, 0-1]).

raises(label([_]), instantiation_error).
raises(( X #> 0, indomain(X) ), instantiation_error).
raises(label([a]), type_error(integer, a)).
raises(labeling([foo], []), domain_error(labeling_option, foo)).
raises(labeling([ff, min], []), domain_error(consistent_labeling_options, _)).
raises(labeling([up, up], []), domain_error(nonrepeating_labeling_options, _)).
raises(( X in 1..2, labeling([min(_)], [X]) ), instantiation_error).

% The first of the best.
answers(X-Y, ( [X, Y] ins 0..3, X + Y #> 2, minimize(label([X, Y]), X + Y) ), [0-3]).
answers(X-Y, maximize(( member(X, [1, 2]), Y in 0..X, indomain(Y) ), Y - X), [1-1]).
fails(( X in 1..2, minimize(( indomain(X), X > 2 ), X) )).

% A cost that is a plain variable stays one, for goals that refuse constrained variables.
answers(X, minimize(( \+ attvar(X), member(X, [2, 1]) ), X), [1]).

% The bound prunes: without it there would be 2^40 cases.
bits(Bits, Sum) :- length(Bits, 40), Bits ins 0..1, sum(Bits, #=, Sum).

answers(S, ( bits(L, S), minimize(label(L), S) ), [0]).
answers(S, ( bits([B|L], S), minimize(( label(L), label([B]) ), S) ), [0]).

in_two_parts([First|Others]) :- labeling([ff], Others), indomain(First).

answers(S, ( bits(L, S), minimize(in_two_parts(L), S) ), [0]).
answers(S, ( bits(L, S), minimize(( label(L), integer(S) ), S) ), [0]).

% A search that could improve a billion times strides.
answers(X, ( X in 0..1000000000, once(labeling([max(X)], [X])) ), [1000000000]).

% A labeling whose solutions are cut or collected is not pruned, which would change them.
after_two(Goal, X) :- X in 0..9, ( X = 2 ; call(Goal) ).

first_value(X) :- label([X]), !.

answers(X, maximize(after_two(once(label([X])), X), X), [2]).
answers(X, maximize(after_two(first_value(X), X), X), [2]).
answers(X, maximize(after_two(( label([X]), ! ), X), X), [2]).
answers(X, maximize(after_two(( \+ ( X #< 2, label([X]) ), X = 9 ), X), X), [2]).
answers(X, maximize(after_two(( findall(X, label([X]), [_, X|_]) ), X), X), [2]).

answers(X, ( X in 1..4, maximize(offset(1, label([X])), X) ), [4]).

% Nor do later goals see the bound.
answers(X-Y, ( [X, Y] ins 1..40, maximize(( label([X]), once(label([Y])) ), Y) ), [1-1]).
answers(X-Y, ( [X, Y] ins 1..4, maximize(( label([X]), fd_inf(Y, Y) ), Y) ), [1-1]).

% An exception in a branch that is not optimal comes on every schedule.
refuse_two(X) :- ( X =:= 1 -> numlist(1, 300, _) ; X =:= 2 -> throw(two) ; true ).

answers(B, ( X in 1..4, catch(maximize(( label([X]), refuse_two(X) ), X), B, true) ), [two]).

answers(X, ( X in 0..1000000000, once(labeling([max(X), enum], [X])) ), [1000000000]).
answers(D, ( [X, Y, Z] ins 1..3, [X, Y] ins 1..2, all_different([X, Y, Z]),
             clpfd:contracting([Z]), fd_dom(Z, D) ),
        [3..3]).
answers(S, ( X in 1..3, minimize(indomain(X), X, [time_limit(1000), status(S)]) ), [optimal]).
