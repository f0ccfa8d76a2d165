% The relations of library(clpfd): what they leave of domains, their errors, and their residual goals.

:- use_module(library(clpfd)).

domain_after(Goal, Variable, Domain) :- call(Goal), fd_dom(Variable, Domain).

residuals(Goal, Variables, Copy-Goals) :-
    call(Goal),
    copy_term(Variables, Copy, Qualified),
    maplist([Given, Plain]>>strip_module(Given, _, Plain), Qualified, Goals).

% Both ways.
answers(X, X #= 1 + 2, [3]).
answers(X, 3 #= X + 2, [1]).
answers(X, 2 ^ X #= 1024, [10]).
answers(X, X ^ 3 #= -27, [-3]).
answers(X, X * 100000000000000000000 #= 300000000000000000000, [3]).
answers(X, X #= 1152921504606846975 + 1, [1152921504606846976]).
answers(X, ( X + Y #= Z, X = Y, Z = 4 ), [2]).
succeeds(( X + Y #= Z, Y = 0, X == Z )).
succeeds(( X #= Y, X == Y )).
fails(( X #\= Y, X = Y )).
fails(2 * _ + 4 * _ #= 7).

% Holes cross a relation.
answers(D, domain_after(( X in 1\/3\/5, Y #= X + 2 ), Y, D), [3\/5\/7]).
answers(D, domain_after(( X in 1\/3\/5, Y #= -2 * X ), Y, D), [-10\/ -6\/ -2]).
answers(D, domain_after(( X in 0..10, abs(X - 5) #> 3 ), X, D), [0..1\/9..10]).
answers(D, domain_after(X * X #= 144, X, D), [-12\/12]).
answers(D, domain_after(( X in 0..24, X // 5 #\= 2 ), X, D), [0..9\/15..24]).
answers(D, domain_after(( X in 0..9\/15..24, Y #= X div 5 ), Y, D), [0..1\/3..4]).
answers(D, domain_after(( X in 0..20, X mod 3 #= 1 ), X, D), [1..19]).
answers(D, domain_after(( [X, Y] ins 0..6, Z in 3..23, 4 * X + 2 * Y #= Z ), Z, D), [4..22]).
answers(D, domain_after(( X in 0..100000, X #\= 70, X #\= 71, X #< 73 ), X, D), [0..69\/72]).
answers(D, domain_after(( [X, Y] ins 0..9, Z in 1..3, 4 * X + 2 * Y #= 5 * Z ), Z, D), [2..2]).
answers(Y, ( X #> 0, Y #= X mod X ), [0]).
fails(( X in -3\/1, Y in -2\/3, X * Y #= 4 )).

% What is not defined is false.
fails(_ #= 1 // 0).
fails(_ #= 2 ^ (-1)).
fails(_ #= msb(0)).
answers(B, ( 1 #= 1 mod X #<==> B, X = 0 ), [0]).
answers(B, 3 #\= 2 ^ (-1) #<==> B, [0]).

% Propagation ends, and what it has not seen is seen once the variables are bound.
succeeds(( X #> Y, Y #> X, X #> 0 )).
fails(( X #> Y, Y #> X, X #> 0, X #< 100 )).
fails(( X #> Y, Y #> X, X #> 0, fd_inf(X, Least), X = Least )).
succeeds(X #> X * X).

% A long sum is a tree of short ones.
answers(S, ( length(L, 300), L ins 0..1, sum(L, #=, S), maplist(=(1), L) ), [300]).
succeeds(( length(L, 300), L ins 0..9, sum(L, #>=, 2700), ground(L) )).

answers(R, residuals(X #> 3, X, R), [A-[A in 4..sup]]).
answers(R, residuals(X #= Y + 1, X-Y, R), [(A-B)-[B + 1 #= A]]).
answers(R, residuals(X #= 3 #<==> Y, X-Y, R), [(A-B)-[A #= 3 #<==> B, B in 0..1]]).
answers(R, residuals(( X #= 1 #\/ Y #= 2, X = 1 ), Y, R), [A-[A in inf..sup]]).
answers(R, residuals(zcompare(O, X, Y), O-X-Y, R), [(A-B-C)-[zcompare(A, B, C)]]).

% A copy has constraints of its own.
answers(X-B, ( X + 1 #= Y, copy_term(X-Y, A-B), A = 1, Y = 9 ), [8-2]).
answers(B, ( findall(X-Y, X * 2 #= Y, [A-B]), A = 4 ), [8]).

% Other attributes.
prints(( freeze(X, write(X)), X in 1..2, X #\= 1 ), '2').
prints(( X in 1..2, freeze(X, write(X)), X #\= 2 ), '1').
answers(X-Y, ( dif(X, Y), [X, Y] ins 1..2, label([X, Y]) ), [1-2, 2-1]).
fails(( X + 1 #= Y, [X, Y] = [1, 1] )).

% The solver's state is out of a program's reach.
answers(V, ( X #> 0, get_attr(X, clpfd, V) ), [sealed]).
answers(V, ( X #> 0, get_attrs(X, V) ), [att(clpfd, sealed, [])]).
raises(( put_attr(X, clpfd, f(1)), X #> 0 ), type_error(clpfd_attribute, f(1))).
raises(( put_attr(X, clpfd, f(1)), X = 0 ), type_error(clpfd_attribute, f(1))).

raises(_ #= a, domain_error(clpfd_expression, a)).
raises(_ #= 7 / 2, domain_error(clpfd_expression, 7 / 2)).
raises(_ #> 1.5, domain_error(clpfd_expression, 1.5)).
raises(( X #> 0, X = a ), type_error(integer, a)).
raises(_ in a, domain_error(clpfd_domain, a)).
raises(_ in 1.._, instantiation_error).
raises(a in 1..2, type_error(integer, a)).
raises(_ ins 1..2, instantiation_error).
raises(_ #<==> 2, domain_error(clpfd_reifiable_expression, 2)).
raises(sum([_], foo, 1), domain_error(scalar_product_relation, foo)).
raises(chain([_, _], #\=), domain_error(chain_relation, #\=)).
succeeds(catch(( E = E + 1, _ #= E ), error(domain_error(clpfd_expression, _), _), true)).

% In a clause the relations are compiled to plain arithmetic, and still run both ways.
factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

share(X, Y, Z) :- Z #= X // Y.
same(X, Y) :- X #= Y.

answers(F, factorial(20, F), [2432902008176640000]).
answers(N, factorial(N, 120), [5]).
fails(share(1, 0, _)).
answers(Z, share(7, 2, Z), [3]).
answers(X, same(X, 1 + 2), [3]).
succeeds(same(1 + 2, 3)).
raises(same(1.0, 1), domain_error(clpfd_expression, 1.0)).

delayed(A) :- freeze(A, Z #= 1 + 2), Z = 2 + 1.

succeeds(( delayed(A), A = 1 )).

plain_count(N) :- N #> 0, !, M #= N - 1, plain_count(M).
plain_count(_).

answers(Result, call_with_inference_limit(factorial(3, _), 1000, Result), [!]).
answers(Result, call_with_inference_limit(plain_count(100), 150, Result), [!]).

monotonic(Goal) :-
    setup_call_cleanup(set_prolog_flag(clpfd_monotonic, true), Goal,
                       set_prolog_flag(clpfd_monotonic, false)).

raises(monotonic(_ #= 2), instantiation_error).
answers(X, monotonic(#X #= 2), [2]).
answers(R, monotonic(residuals(#X #= #Y + 1, X-Y, R)), [(A-B)-[#B + 1 #= #A]]).
