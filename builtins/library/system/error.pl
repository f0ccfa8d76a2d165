% Checking arguments, and raising ISO's errors. The module `error` is left to programs, which add types
% with clauses for error:has_type(Type, Term).

:- module('$error', [
    must_be/2, is_of_type/2, instantiation_error/1, uninstantiation_error/1, type_error/2,
    domain_error/2, existence_error/2, existence_error/3, permission_error/3,
    representation_error/1, resource_error/1, syntax_error/1, '$type_test'/3
]).

:- follows_dialect.

%! instantiation_error(@Culprit): Raises an instantiation error.
instantiation_error(_) :- throw(error(instantiation_error, _)).

%! uninstantiation_error(@Culprit): Raises the error for a term that should have been unbound.
uninstantiation_error(Culprit) :- throw(error(uninstantiation_error(Culprit), _)).

%! type_error(+Type, @Culprit): Raises a type error.
type_error(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).

%! domain_error(+Domain, @Culprit): Raises a domain error.
domain_error(Domain, Culprit) :- throw(error(domain_error(Domain, Culprit), _)).

%! existence_error(+Kind, @Culprit): Raises an existence error.
existence_error(Kind, Culprit) :- throw(error(existence_error(Kind, Culprit), _)).

%! existence_error(+Kind, @Culprit, @Place): Raises an existence error that says where it looked.
existence_error(Kind, Culprit, Place) :- throw(error(existence_error(Kind, Culprit, Place), _)).

%! permission_error(+Action, +Kind, @Culprit): Raises a permission error.
permission_error(Action, Kind, Culprit) :- throw(error(permission_error(Action, Kind, Culprit), _)).

%! representation_error(+Limit): Raises a representation error.
representation_error(Limit) :- throw(error(representation_error(Limit), _)).

%! resource_error(+Resource): Raises a resource error.
resource_error(Resource) :- throw(error(resource_error(Resource), _)).

%! syntax_error(+Message): Raises a syntax error.
syntax_error(Message) :- throw(error(syntax_error(Message), _)).

%! must_be(+Type, @Term): Raises the fitting error unless is_of_type(Type, Term).
must_be(Type, Term) :-
    (   is_of_type(Type, Term)
    ->  true
    ;   reject_term(Type, Term)
    ).

%! is_of_type(+Type, @Term): Term is an integer, nonneg, list(Type), oneof(List), between(L, H)...
is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   type_test(Type, Term, Test)
    ->  once(Test)
    ;   \+ \+ '$clause'(error:has_type(Type, _), _)
    ->  once(error:has_type(Type, Term))
    ;   '$rare_type_test'(Type, Term, Test)
    ->  once(Test)
    ;   reject_type(Type)
    ).

reject_term(Type, Term) :- '$reject_term'(Type, Term).

reject_type(Type) :- '$reject_type'(Type).

'$type_test'(Type, Term, '$error':Test) :- type_test(Type, Term, Test).

type_test(any, _, true).
type_test(var, X, var(X)).
type_test(nonvar, X, nonvar(X)).
type_test(atom, X, atom(X)).
type_test(atomic, X, atomic(X)).
type_test(callable, X, callable(X)).
type_test(compound, X, compound(X)).
type_test(number, X, number(X)).
type_test(float, X, float(X)).
type_test(integer, X, integer(X)).
type_test(ground, X, ground(X)).
type_test(acyclic, X, acyclic_term(X)).
type_test(boolean, X, ( X == true ; X == false )).
type_test(bool, X, ( X == true ; X == false )).
type_test(nonneg, X, ( integer(X), X >= 0 )).
type_test(not_less_than_zero, X, ( integer(X), X >= 0 )).
type_test(positive_integer, X, ( integer(X), X > 0 )).
type_test(negative_integer, X, ( integer(X), X < 0 )).
type_test(between(Low, High), X, is_between(Low, High, X)).
type_test(oneof(Choices), X, ( nonvar(X), \+ \+ memberchk(X, Choices) )).
type_test(pair, X, ( nonvar(X), X = _-_ )).
type_test(char, X, ( atom(X), atom_length(X, 1) )).
type_test(code, X, is_between(0, 0x10FFFF, X)).
type_test(chars, X, is_of_type(list(char), X)).
type_test(codes, X, is_of_type(list(code), X)).
type_test(text, X, ( atom(X) ; string(X) ; is_of_type(codes, X) ; is_of_type(chars, X) )).
type_test(list, X, is_list(X)).
type_test(proper_list, X, is_list(X)).
type_test(list(Type), X, ( is_list(X), maplist(is_of_type(Type), X) )).
type_test(list_or_partial_list, X, ( is_list(X) ; is_partial_list(X) )).

is_between(Low, High, X) :-
    (   has_integer_bounds(Low, High)
    ->  integer(X)
    ;   number(X)
    ),
    X >= Low,
    (   is_infinite(High)
    ->  true
    ;   X =< High
    ).

has_integer_bounds(Low, High) :- integer(Low), ( integer(High) ; is_infinite(High) ), !.

is_infinite(Bound) :- ( Bound == inf ; Bound == infinite ), !.

is_partial_list(Term) :-
    '$skip_list'(Term, _, Tail),
    var(Tail).
