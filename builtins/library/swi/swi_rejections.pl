% SWI-Prolog's errors in place of those of system/rejections.pl, and two that its libraries raise
% because of how they are written.

:- module('$swi_rejections', [
    '$reject_term'/2, '$reject_type'/1, '$reject_index'/1, '$reject_position'/2, '$reject_bag'/2,
    '$reject_aggregate'/1, '$reject_set'/1, '$reject_free'/1, '$reject_call'/1,
    '$reject_result'/1
]).

'$reject_term'(Type, Term) :-
    (   \+ current_type(Type, _, _)
    ->  existence_error(type, Type)
    ;   is_rejected_alike(Type)
    ->  'standard:$reject_term'(Type, Term)
    ;   Type == cyclic
    ->  domain_error(cyclic_term, Term)
    ;   Type == acyclic
    ->  domain_error(acyclic_term, Term)
    ;   element_type(Type, ElementType)
    ->  reject_list(ElementType, Term)
    ;   ( var(Term) ; needs_ground(Type), \+ ground(Term) )
    ->  instantiation_error(Term)
    ;   type_error(Type, Term)
    ).

is_rejected_alike(var).
is_rejected_alike(list).
is_rejected_alike(list_or_partial_list).
is_rejected_alike(not_less_than_zero).

element_type(list(Type), Type).
element_type(chars, char).
element_type(codes, code).

needs_ground(ground).
needs_ground(oneof(_)).
needs_ground(rational).
needs_ground(stream).
needs_ground(string).
needs_ground(text).

reject_list(Type, Term) :-
    (   is_list(Term)
    ->  maplist(must_be(Type), Term)
    ;   is_of_type(list_or_partial_list, Term)
    ->  instantiation_error(Term)
    ;   type_error(list(Type), Term)
    ).

'$reject_type'(_) :- fail.

'$reject_index'(Index) :- must_be(integer, Index), fail.

'$reject_position'(Index, 0) :- must_be(nonneg, Index).
'$reject_position'(Index, 1) :- must_be(positive_integer, Index).

'$reject_bag'(_, _).

'$reject_aggregate'(Spec) :-
    (   callable(Spec)
    ->  domain_error(aggregate_template, Spec)
    ;   type_error(aggregate_template, Spec)
    ).

'$reject_set'(Set) :- must_be(compound, Set), fail.

'$reject_free'(Free) :-
    must_be(nonvar, Free),
    ( Free == {} -> true ; type_error(lambda_free, Free) ).

% No => rule matches Goal, which has the module and name that SWI-Prolog reports.
'$reject_call'(Goal) :- '$no_matching_rule'(Goal).

% A predicate that is declared `det` was given a result that does not unify.
'$reject_result'(Indicator) :- throw(error(determinism_error(Indicator, det, fail, property), _)).
