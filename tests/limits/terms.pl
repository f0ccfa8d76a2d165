% Every operation on terms takes a very long list, very deep nesting, a cycle and heavy sharing.
% Reading and writing them is in text.pl.

:- dynamic(kept/1).

% Each shape has the one variable Leaf at its far end.
shape(long, Leaf, List) :- counted(10000000, [Leaf], List).
shape(deep_left, Leaf, Term) :- nested(1000000, left, Leaf, Term).
shape(deep_right, Leaf, Term) :- nested(1000000, right, Leaf, Term).
shape(shared, Leaf, Term) :- nested(200, both, Leaf, Term).
shape(cyclic, Leaf, Term) :- Term = f(Term, [Term|List], Leaf), List = [a|List].

counted(0, List, List) :- !.
counted(Count, Tail, List) :- Fewer is Count - 1, counted(Fewer, [Count|Tail], List).

nested(0, _, Term, Term) :- !.
nested(Depth, Side, Inner, Term) :-
    wrapped(Side, Inner, Outer),
    Less is Depth - 1,
    nested(Less, Side, Outer, Term).

wrapped(left, Term, Term + 1).
wrapped(right, Term, 1 + Term).
wrapped(both, Term, Term + Term).

withstands(Shape) :-
    shape(Shape, Leaf, Term),
    shape(Shape, TwinLeaf, Twin),
    forall(operation(Shape, Term-Leaf, Twin-TwinLeaf, Name, Goal), ( Goal -> true ; throw(failed(Name)) )).

operation(_, T-X, U-Y, unify, ( T = U, X == Y )).
operation(_, T-X, U-Y, differ, ( X = 1, Y = 2, T \= U, T \== U )).
operation(_, T-X, U-X, identical, ( T == U, compare(=, T, U) )).
operation(_, T-X, U-_, subsumes, ( X = 1, subsumes_term(U, T) )).
operation(_, T-_, U-_, variant, T =@= U).
operation(_, T-X, _, copy, ( copy_term(T-X, Copy-X), Copy == T )).
operation(_, T-X, _, throw, catch(throw(T-X), Ball-X, Ball == T)).
operation(_, T-X, _, findall, ( findall(T-X, true, [Found-X]), Found == T )).
operation(_, T-X, _, ground, ( \+ ground(T), X = 1, ground(T), term_hash(T, Hash), integer(Hash) )).
operation(_, T-X, _, variables, ( term_variables(T, [Y]), X == Y, numbervars(T, 0, 1) )).
operation(_, T-X, U-X, collect, ( garbage_collect, sort([T, U], [_]) )).
operation(cyclic, T-_, _, cyclic, cyclic_term(T)).
operation(Shape, T-X, U-Y, Name, Goal) :-
    Shape \== cyclic,
    member(Name-Goal, [acyclic-acyclic_term(T),
                       occurs-( \+ unify_with_occurs_check(X, T) ),
                       order-( X = 1, Y = 2, T @< U )]).

stores(Shape) :-
    shape(Shape, 1, Term),
    assertz(kept(Term)),
    retract(kept(Stored)),
    Stored == Term.

succeeds(withstands(long)).
succeeds(withstands(deep_left)).
succeeds(withstands(deep_right)).
succeeds(withstands(shared)).
succeeds(withstands(cyclic)).
succeeds(stores(long)).
succeeds(stores(deep_left)).
succeeds(stores(deep_right)).
succeeds(stores(shared)).
succeeds(stores(cyclic)).

answers(Value, ( member(Shape, [deep_left, deep_right]), shape(Shape, 0, Sum), Value is Sum ), [1000000, 1000000]).
succeeds(\+ \+ ( shape(shared, 1, Sum), Sum =:= 2 ^ 200 )).
succeeds(\+ \+ ( shape(long, 0, List), is_list(List), length(List, 10000001), msort(List, [0, 1|_]) )).
succeeds(\+ \+ ( shape(long, 0, List), Term =.. [f|List], functor(Term, f, 10000001), Term =.. [_|List] )).
succeeds(\+ \+ ( length(List, 1000000), term_variables(List, Variables), Variables == List )).
succeeds(\+ \+ ( findall(0'é, between(1, 1000000, _), Codes), atom_codes(Atom, Codes),
                 aggregate_all(count, sub_atom(Atom, _, _, _, 'éé'), 999999) )).
succeeds(\+ \+ ( Number is 7 ^ 1000000, number_codes(Number, Codes), number_codes(Again, Codes), Again == Number )).

doubles(Join, Atom) :- call(Join, Atom, Twice), doubles(Join, Twice).

raises(doubles([Atom, Twice]>>atom_concat(Atom, Atom, Twice), a), resource_error(memory)).
raises(doubles([Atom, Twice]>>atomic_list_concat([Atom, Atom], Twice), a), resource_error(memory)).
