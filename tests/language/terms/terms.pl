% Unification, type tests, comparison, and taking terms apart and building them.

% =/2 and unify_with_occurs_check/2.
answers(X-Y, f(X, def) = f(def, Y), [def-def]).
succeeds(( X = Y, X = abc, Y == abc, 1.5 = 1.5, 100000000000000000000 = 100000000000000000000 )).
fails(( 1 = 2 ; 1 = 1.0 ; g(X) = f(X) ; f(X, 1) = f(a(X)) ; f(X, X) = f(1, 2) ; 0.0 = -0.0 )).
answers(X-Y, unify_with_occurs_check(f(X, g(a)), f(Y, Y)), [g(a)-g(a)]).
succeeds(unify_with_occurs_check(X, X)).
fails(unify_with_occurs_check(1, 1.0)).
fails(unify_with_occurs_check(X, a(X))).
fails(unify_with_occurs_check(f(X, Y), f(a(Y), [X]))).
fails(unify_with_occurs_check(f(X, Y, X, 1), f(a(X), a(Y), Y, 2))).

% subsumes_term/2, =@=/2, ?=/2 and unifiable/3 bind nothing.
succeeds(( subsumes_term(f(X, Y), f(Z, Z)), X \== Y, subsumes_term(a, a), subsumes_term(X, X) )).
fails(subsumes_term(f(Z, Z), f(_, _))).
fails(subsumes_term(g(X), X)).
fails(subsumes_term(X, f(X))).
fails(subsumes_term(f(X, Y), f(Y, X))).
succeeds(subsumes_term(f(1.5, [_|T], T), f(1.5, [a, b], [b]))).
fails(( member(Other, [2.5, 1, _, g(1.5)]), subsumes_term(f(1.5), f(Other)) )).
succeeds(( numlist(1, 99, L), append(L, [_], Open), append(L, [a], Full),
           subsumes_term(Open, Full), \+ subsumes_term(Full, Open) )).
succeeds(( X = f(X, _), Y = f(Y, a), subsumes_term(X, Y), \+ subsumes_term(Y, X) )).
succeeds(( f(X, Y) =@= f(Y, X), f(X, Y, X) =@= f(Y, Z, Y), a =@= a, X \== Y, var(Z) )).
succeeds(( f(X, X) \=@= f(X, _), f(X, _) \=@= f(X, X), a \=@= _, _ \=@= a, 1 \=@= 1.0 )).
succeeds(( ?=(a, a), ?=(a, b), ?=(X, X), \+ ?=(X, a) )).
succeeds(( unifiable(f(X, Y), f(1, g(Z)), Unifier), Unifier == [Y = g(Z), X = 1] )).
answers(Unifier, unifiable(a, a, Unifier), [[]]).
fails(unifiable(f(X, X), f(1, 2), _)).

% Type tests.
sample(_).
sample(a).
sample([]).
sample(1).
sample(100000000000000000000).
sample(1.5).
sample(f(_)).
sample([a]).
sample([a|_]).

passing(Test, Terms) :- findall(Term, ( sample(Term), call(Test, Term) ), Found), Found =@= Terms.

succeeds(passing(var, [_])).
succeeds(passing(nonvar, [a, [], 1, 100000000000000000000, 1.5, f(_), [a], [a|_]])).
succeeds(passing(atom, [a, []])).
succeeds(passing(number, [1, 100000000000000000000, 1.5])).
succeeds(passing(integer, [1, 100000000000000000000])).
succeeds(passing(float, [1.5])).
succeeds(passing(atomic, [a, [], 1, 100000000000000000000, 1.5])).
succeeds(passing(compound, [f(_), [a], [a|_]])).
succeeds(passing(callable, [a, [], f(_), [a], [a|_]])).
succeeds(passing(is_list, [[], [a]])).
succeeds(passing(ground, [a, [], 1, 100000000000000000000, 1.5, [a]])).
succeeds(passing(cyclic_term, [])).
succeeds(forall(sample(Term), acyclic_term(Term))).
succeeds(( X = f(a, X), cyclic_term(g(X)), \+ acyclic_term(X), ground(X) )).
fails(( X = [a|X], is_list(X) )).

% The standard order.
ascending([_]).
ascending([Low, High|Rest]) :-
    compare(<, Low, High), compare(>, High, Low), compare(=, Low, Low),
    Low @< High, Low @=< High, High @> Low, High @>= Low, Low \== High, Low @=< Low, Low @>= Low,
    \+ ( High @< Low ; High @=< Low ; Low @> High ; Low @>= High ; Low == High ; Low @< Low ),
    ascending([High|Rest]).

succeeds(ascending([_, -1.5, 1.0, 1, 2, 100000000000000000000, '', 'B', [], a, ab, z, 'é', '😀',
                    z(a), [a], f(a, a), f(a, b), f(b, a), g(a, a), a(a, a, a)])).
succeeds(( f(X, 1.5) == f(X, 1.5), _ \== _ )).
raises(compare(1, a, b), type_error(atom, 1)).
raises(compare(>=, a, b), domain_error(order, >=)).
succeeds(( X = f(_), same_term(X, X), duplicate_term(X, Y), \+ same_term(X, Y) )).

% functor/3.
answers(N/A, ( member(T, [foo(a, b, c), a, 1, 1.5, [_|_], []]), functor(T, N, A) ),
        [foo/3, a/0, 1/0, 1.5/0, '.'/2, []/0]).
answers(T, ( member(N/A, [foo/3, foo/0, 1.5/0, '.'/2]), functor(T, N, A) ),
        [foo(_, _, _), foo, 1.5, [_|_]]).
fails(( functor(foo(a), foo, 2) ; functor(foo(a), fo, 1) )).
raises(functor(_, _, 3), instantiation_error).
raises(functor(_, foo, _), instantiation_error).
raises(functor(_, foo, a), type_error(integer, a)).
raises(functor(_, 1.5, 1), type_error(atom, 1.5)).
raises(functor(_, foo(a), 1), type_error(atomic, foo(a))).
raises(functor(_, foo, -1), domain_error(not_less_than_zero, -1)).
raises(( current_prolog_flag(max_arity, Most), Over is Most + 1, functor(_, foo, Over) ),
       representation_error(max_arity)).

% arg/3 and setarg/3.
answers(X-Y, ( arg(1, foo(a, b), X), arg(2, [a|b], Y) ), [a-b]).
answers(X, arg(1, foo(X, b), a), [a]).
fails(( arg(1, foo(a), b) ; arg(0, foo(a), _) ; arg(2, foo(a), _) ; arg(100000000000000000000, f(a), _) )).
raises(arg(_, foo(a), a), instantiation_error).
raises(arg(1, _, a), instantiation_error).
raises(arg(a, foo(a), _), type_error(integer, a)).
raises(arg(0, atom, _), type_error(compound, atom)).
raises(arg(-3, foo(a), _), domain_error(not_less_than_zero, -3)).
answers(T, ( T = f(a, b), ( setarg(2, T, c) ; true ) ), [f(a, c), f(a, b)]).
answers(T, ( T = f(a), duplicate_term(T, Copy), setarg(1, Copy, b) ), [f(a)]).
fails(setarg(2, f(a), b)).
raises(setarg(1, a, b), type_error(compound, a)).

% =../2.
answers(L, ( member(T, [foo(a, b), a, 1, [a]]), T =.. L ), [[foo, a, b], [a], [1], ['.', a, []]]).
answers(T, ( member(L, [[foo, a, b], [a], [1.5], ['.', a, []]]), T =.. L ), [foo(a, b), a, 1.5, [a]]).
answers(X-Y, foo(X, b) =.. [foo, a, Y], [a-b]).
fails(foo(a, b) =.. [foo, b, a]).
raises(_ =.. _, instantiation_error).
raises(_ =.. [foo, a|_], instantiation_error).
raises(_ =.. [_, bar], instantiation_error).
raises(_ =.. [foo|bar], type_error(list, [foo|bar])).
raises(f(a) =.. 4, type_error(list, 4)).
raises(_ =.. [3, 1], type_error(atom, 3)).
raises(_ =.. [a(b), 1], type_error(atom, a(b))).
raises(_ =.. [a(b)], type_error(atomic, a(b))).
raises(_ =.. [], domain_error(non_empty_list, [])).
answers(N/A-L, ( compound_name_arity(f(a), N, A), compound_name_arguments(f(a), _, L) ), [f/1-[a]]).
raises(compound_name_arity(a, _, _), type_error(compound, a)).
answers(S, sub_term(S, f(a, g(b))), [f(a, g(b)), a, g(b), b]).
succeeds(( sub_var(X, f(g(X))), \+ sub_var(X, f(_)) )).

% copy_term/2, term_variables/2,3, numbervars/1,3 and term_hash/2.
answers(X-Copy, copy_term(f(X, _, X, 1.5), Copy), [_-f(A, _, A, 1.5)]).
answers(X, copy_term(a + X, X + b), [a]).
fails(( copy_term(a, b) ; copy_term(X + X, a + b) )).
succeeds(( term_variables(f(X, g(Y, X), [Z|Y]), Found), Found == [X, Y, Z] )).
succeeds(( term_variables(X + Y, Found, Tail), Found == [X, Y|Tail], term_variables(a, []) )).
succeeds(( term_variables(A + B + B, [B|Rest]), A == B, Rest == [B] )).
raises(term_variables(f(_), [a|b]), type_error(list, [a|b])).
answers(T-End, ( T = f(X, _, X), numbervars(T, 3, End) ), [f('$VAR'(3), '$VAR'(4), '$VAR'(3))-5]).
prints(( T = f(_, _), numbervars(T), print(T) ), 'f(A,B)').
answers(T, ( T = f(X, _, X), numbervars(T, 0, 1, [singletons(true)]) ), [f('$VAR'(0), '$VAR'('_'), '$VAR'(0))]).
succeeds(( Shared = g(_), term_singletons(f(X, Shared, Y, Shared, X, Z), Found), Found == [Y, Z] )).
succeeds(( Cycle = f(Cycle, _), term_singletons(Cycle + X, Found), Found == [X] )).
succeeds(( nonground(f(a, X, _), First), First == X, \+ nonground(a, _) )).
raises(numbervars(f(_), _, _), instantiation_error).
raises(numbervars(f(_), a, _), type_error(integer, a)).
succeeds(( X = g(1.5), term_hash(f(X, X), Hash), integer(Hash), term_hash(f(g(1.5), g(1.5)), Hash) )).
succeeds(( findall(H, ( member(T, [a, b, 1, 1.0, f(a, b), f(b, a), f(f(a), b)]), term_hash(T, H) ), All),
           sort(All, Distinct), length(Distinct, 7) )).
succeeds(( term_hash(f(_), Hash), var(Hash) )).

% length/2.
answers(N, length([a, b, c], N), [3]).
answers(L, ( L = [a|_], length(L, 3) ), [[a, _, _]]).
answers(L-N, limit(3, length([a|L], N)), [[]-1, [_]-2, [_, _]-3]).
fails(( length([a], 0) ; length([a, b|_], 1) )).
raises(length(_, -1), domain_error(not_less_than_zero, -1)).
raises(length([], a), type_error(integer, a)).
raises(length([a|b], _), type_error(list, [a|b])).
raises(( L = [a|L], length(L, _) ), type_error(list, _)).
raises(length(L, L), resource_error(_)).
raises(length(_, 10000000000), resource_error(memory)).
answers(Where, catch(length(a, _), error(_, Where), true), [length/2]).

% Attributes.
answers(V, ( put_attr(X, m, 1), ( put_attr(X, m, 2) ; true ), get_attr(X, m, V) ), [2, 1]).
answers(All, ( put_attr(X, a, 1), put_attr(X, b, 2), put_attr(X, c, 3), del_attr(X, b), get_attrs(X, All) ),
        [att(a, 1, att(c, 3, []))]).
succeeds(( put_attr(X, m, 1), attvar(X), var(X), del_attr(X, other), attvar(X),
           \+ \+ ( del_attr(X, m), \+ attvar(X), X = 1 ), get_attr(X, m, 1) )).
succeeds(( put_attr(X, a, 1), put_attr(X, b, 1), del_attrs(X), \+ attvar(X), del_attr(1, m) )).
fails(( attvar(_) ; attvar(a) ; get_attr(_, m, _) ; put_attr(X, m, 1), get_attr(X, n, _) )).
raises(put_attr(a, m, 1), uninstantiation_error(a)).
raises(put_attr(_, 1, 1), type_error(atom, 1)).
succeeds(( put_attr(X, m, f(Y, X)), put_attr(Y, m, 1), term_attvars(g(_, X), Found), Found == [X, Y] )).
succeeds(( put_attr(X, m, 1), copy_term(X, Y), get_attr(Y, m, 1), copy_term_nat(X, Z), \+ attvar(Z) )).
succeeds(( freeze(X, fail), subsumes_term(X, a), \+ ?=(X, a), term_variables(X, [_]), attvar(X) )).
