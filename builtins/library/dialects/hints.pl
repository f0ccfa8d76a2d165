% Which errors of an ISO run a program for SWI-Prolog would not meet in its own dialect.

:- module('$hints', ['$dialect_would_avoid'/2]).

% Culprit is the builtin that raised the error, if that is known. The dialect's come with a module.
'$dialect_would_avoid'(Formal, Culprit) :-
    \+ subsumes_term(system:_, Culprit),
    '$module_dialect'(user, iso, _),
    \+ '$load_dialect'(swi, _),
    \+ \+ avoided(Formal, Culprit).

avoided(permission_error(access, private_procedure, Name/Arity), _) :-
    atom(Name),
    integer(Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(user:Head, built_in).
avoided(type_error(atom, Text), Culprit) :-
    nonvar(Culprit),
    (   ( number(Text) ; string(Text) )
    ->  memberchk(Culprit, [atom_length/2, atom_concat/3, sub_atom/5, atom_chars/2, atom_codes/2])
    ;   Culprit == atom_length/2, is_of_type(text, Text)
    ).
avoided(type_error(float, Integer), _) :- integer(Integer).
avoided(type_error(integer, Float), _) :- float(Float), abs(Float) < 1.0e15, Float =:= round(Float).
avoided(instantiation_error, Culprit) :- Culprit == arg/3.
avoided(domain_error(prolog_flag, _), _).
avoided(permission_error(modify, static_procedure, _), Culprit) :- Culprit == abolish/1.
