% What the libraries do with an argument that does not suit them. They call these only off their
% usual paths, so a dialect can have other errors at no cost in speed.
%
% Compiling a call to a name with $ loads the dialect's file for it. So the most used libraries put
% the call in a clause of its own, which is not compiled until it is needed.

:- module('$rejections', [
    '$reject_term'/2, '$reject_type'/1, '$reject_index'/1, '$reject_position'/2, '$reject_bag'/2,
    '$reject_aggregate'/1, '$reject_set'/1, '$reject_free'/1
]).

% Term is not of Type, for must_be/2.
'$reject_term'(Type, Term) :- reject(Type, Term).

reject(var, Term) :- !, uninstantiation_error(Term).
reject(Type, Term) :- ( var(Term) ; Type == ground ), !, instantiation_error(Term).
reject(cyclic, Term) :- !, domain_error(cyclic_term, Term).
reject(Type, Term) :-
    list_type(Type, ElementType),
    !,
    (   is_list(Term)
    ->  maplist(must_be(ElementType), Term)
    ;   is_of_type(list_or_partial_list, Term)
    ->  instantiation_error(Term)
    ;   type_error(list, Term)
    ).
reject(Type, Term) :-
    wider_type(Type, Wider),
    \+ is_of_type(Wider, Term),
    !,
    type_error(Wider, Term).
reject(Type, Term) :-
    (   is_domain(Type)
    ->  domain_error(Type, Term)
    ;   type_error(Type, Term)
    ).

list_type(list, any).
list_type(proper_list, any).
list_type(list_or_partial_list, any).
list_type(list(Type), Type).
list_type(chars, char).
list_type(codes, code).

wider_type(nonneg, integer).
wider_type(not_less_than_zero, integer).
wider_type(positive_integer, integer).
wider_type(negative_integer, integer).
wider_type(between(Low, High), integer) :-
    integer(Low),
    ( integer(High) ; High == inf ; High == infinite ).
wider_type(between(_, _), number).

is_domain(not_less_than_zero).
is_domain(between(_, _)).
is_domain(oneof(_)).
is_domain(acyclic).

% is_of_type/2 does not know Type.
'$reject_type'(Type) :- existence_error(type, Type).

% Index is negative or no integer, for nth0/3 and nth1/3.
'$reject_index'(Index) :- must_be(not_less_than_zero, Index), fail.

% Index is no integer from Base on, for nth0/4 and nth1/4.
'$reject_position'(Index, _Base) :- '$reject_index'(Index).

% The result of bagof/3 or setof/3 cannot become a list.
'$reject_bag'(Result, Indicator) :- throw(error(type_error(list, Result), Indicator)).

'$reject_aggregate'(Spec) :- domain_error(aggregate_specification, Spec).

% What add_nb_set/3 was given is no set.
'$reject_set'(_) :- fail.

% The free variables of a lambda expression are not in braces. Any term will do.
'$reject_free'(_).
