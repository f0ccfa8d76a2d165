% The less common types of must_be/2, which a program's own error:has_type/2 comes before.

:- module('$rare_types', [current_type/3, '$rare_type_test'/3]).

:- follows_dialect.

%! current_type(?Type, ?Term, -Test): Type is known to must_be/2, and the goal Test checks Term for it.
current_type(Type, Term, Test) :-
    (   '$type_test'(Type, Term, Test)
    ;   '$clause'(error:has_type(Type, Term), Test)
    ;   '$rare_type_test'(Type, Term, Test)
    ).

'$rare_type_test'(constant, X, atomic(X)).
'$rare_type_test'(symbol, X, atom(X)).
'$rare_type_test'(string, X, string(X)).
'$rare_type_test'(rational, X, rational(X)).
'$rare_type_test'(dict, X, is_dict(X)).
'$rare_type_test'(cyclic, X, cyclic_term(X)).
'$rare_type_test'(stream, X, ( nonvar(X), is_stream(X) )).
'$rare_type_test'(assoc, X, is_assoc(X)).
'$rare_type_test'(type, X, ( nonvar(X), \+ \+ current_type(X, _, _) )).
'$rare_type_test'(encoding, X, is_of_type(oneof(Names), X)) :-
    Names = [octet, ascii, iso_latin_1, text, utf8, unicode_be, unicode_le, wchar_t].
