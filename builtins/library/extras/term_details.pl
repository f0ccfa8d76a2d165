% The less common questions about terms, and partial copies.

:- module('$term_details', [
    functor/4, copy_term/4, copy_term_nat/4, is_most_general_term/1, var_number/2, put_attrs/2,
    variant_hash/2, variant_sha1/2, var_property/2
]).

:- follows_dialect.

%! functor(?Term, ?Name, ?Arity, ?Type): As functor/3. Type is atom, compound, callable or atomic.
functor(Term, Name, Arity, Type) :-
    (   var(Term)
    ->  new_term(Name, Arity, Type, Term)
    ;   compound(Term)
    ->  compound_name_arity(Term, Name, Arity)
    ;   Name-Arity = Term-0
    ),
    ( compound(Type) -> type_error(atom, Type) ; true ),
    once(has_type(Term, Type)).

new_term(Name, Arity, Type, Term) :-
    (   var(Type)
    ->  ( Arity == 0, atom(Name) -> instantiation_error(Type) ; functor(Term, Name, Arity) )
    ;   Type == compound
    ->  compound_name_arity(Term, Name, Arity)
    ;   memberchk(Type, [atom, callable, atomic])
    ->  functor(Term, Name, Arity)
    ;   Arity == 0,
        must_be(atom, Type),
        domain_error(functor_type, Type)
    ).

has_type(Term, compound) :- compound(Term).
has_type(Term, atom) :- is_name(Term).
has_type(Term, callable) :- ( compound(Term) ; is_name(Term) ).
has_type(Term, atomic) :- atomic(Term), \+ is_name(Term).

is_name(Term) :- ( atom(Term) ; Term == [] ).

%! copy_term(+Variables, +Term, -NewVariables, -Copy): Renames only the given variables of Term.
copy_term(Variables, Term, NewVariables, Copy) :-
    other_variables(Variables, Term, Others),
    renamed(Others, Variables-Term, Renamed),
    Renamed = NewVariables-Copy.

% The attributes of the others must not be copied, or binding them back would wake their goals.
renamed(Others, Term, Renamed) :-
    findall(Others-Term, maplist(del_attrs, Others), [Places-Renamed]),
    Places = Others.

%! copy_term_nat(+Variables, +Term, -NewVariables, -Copy): As copy_term/4, without attributes.
copy_term_nat(Variables, Term, NewVariables, Copy) :-
    other_variables(Variables, Term, Others),
    copy_term_nat(Others-Variables-Term, Others-NewVariables-Copy).

other_variables(Variables, Term, Others) :-
    term_variables(Variables, Own),
    term_variables(Own-Term, All),
    append(Own, Others, All).

%! is_most_general_term(@Term): Term is an atom, or a compound or list of distinct plain variables.
is_most_general_term(Term) :-
    (   is_list(Term)
    ->  Parts = Term
    ;   atom(Term)
    ->  Parts = []
    ;   compound(Term),
        Term \= [_|_],
        compound_name_arguments(Term, _, Parts)
    ),
    term_variables(Parts, Variables),
    Variables == Parts,
    term_attvars(Parts, []).

%! var_number(@Term, -Number): Term is '$VAR'(Number), as numbervars/3 makes.
var_number(Term, Number) :- nonvar(Term), Term = '$VAR'(Number).

%! var_property(@Variable, ?Property): In an expansion hook, name(Name) is its name as written.
var_property(Variable, name(Name)) :-
    prolog_load_context(variable_names, Names),
    member(Name = Named, Names),
    Named == Variable,
    !.

%! put_attrs(-Variable, +Attributes): Replaces all attributes by att(Module, Value, Others) or [].
put_attrs(Variable, Attributes) :-
    must_be(var, Variable),
    del_attrs(Variable),
    put_each(Attributes, Variable).

put_each([], _) :- !.
put_each(att(Module, Value, Others), Variable) :-
    put_attr(Variable, Module, Value),
    put_each(Others, Variable).

%! variant_hash(@Term, -Hash): An integer that is the same for terms that are variants.
variant_hash(Term, Hash) :-
    copy_term_nat(Term, Copy),
    term_variables(Copy, Variables),
    foldl(name_variable, Variables, 0, _),
    term_hash(Copy, Hash).

name_variable('$variable'(Number), Number, Next) :- Next is Number + 1.

%! variant_sha1(@Term, -Hash): An atom of 40 hexadecimal digits that only variants of Term share.
variant_sha1(Term, Hash) :-
    copy_term_nat(Term, Copy),
    format(codes(Text), '~k', [Copy]),
    crypto_data_hash(Text, Hash, [algorithm(sha1)]).
