% Atoms and characters.

:- expects_dialect(swi).

raises(atom_length([a|_], _), instantiation_error).
raises(atom_chars(_, [ab]), type_error(character_code, ab)).
raises(atom_codes(abc, [a|b]), type_error(list, [a|b])).
raises(char_code(_, -1), type_error(character_code, -1)).
answers(X, name(X, ['1', '2']), [12]).
fails(atom_number(f(x), 12)).
raises(atom_number([a], _), type_error(atom, [a])).
answers(X, number_codes(X, " 12"), [12]).
raises(number_codes(_, "/**/1"), syntax_error(illegal_number)).
raises(number_codes(_, "1e400"), syntax_error(float_overflow)).

answers(X, atomic_list_concat([a, "b", 1.0e100], X), ['ab1.0e+100']).
answers(X, atomic_list_concat([int, '[]'], X), ['int[]']).
answers(X, atomic_list_concat([a|X], ',', "a,b,1"), [[b, '1']]).
fails(atomic_list_concat([a, b], "ab")).
raises(atomic_list_concat([a, [b]], _), type_error(text, [b])).
raises(atomic_list_concat(_, '', abc), domain_error(non_empty_atom, '')).
raises(upcase_atom([a], _), type_error(atomic, [a])).
answers(Before, sub_atom_icasechk('ABab', Before, 'Ba'), [1]).

answers(Type, char_type(' ', Type), [ascii, white, space, print, to_lower(' '), to_upper(' ')]).
answers(Close, char_type('(', paren(Close)), [')']).
answers(Weight, char_type('٣', decimal(Weight)), [3]).
succeeds(char_type('_', prolog_var_start)).
raises(char_type(a, paren), type_error(char_type, paren)).
raises(char_type(_, _), instantiation_error).
