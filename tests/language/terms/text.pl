% Joining, splitting and classifying text, and the names that stand in for strings.

answers(A, atomic_list_concat([a, 1, 2.5, [], "bc"], A), ['a12.5[]bc']).
answers(A, ( member(L, [[], [a], [a, '', 1]]), atomic_list_concat(L, ', ', A) ), ['', a, 'a, , 1']).
answers(L, ( member(A, ['a→b→→1', '', '→']), atomic_list_concat(L, '→', A) ), [[a, b, '', '1'], [''], ['', '']]).
answers(X, atomic_list_concat([1, X], -, '1-b'), [b]).
fails(atomic_list_concat([a, b], -, ab)).
raises(atomic_list_concat([a, _], _), instantiation_error).
raises(atomic_list_concat([a|_], -, _), instantiation_error).
raises(atomic_list_concat(_, '', abc), instantiation_error).
raises(atomic_list_concat([f(x)], _), type_error(atomic, f(x))).
raises(atomic_list_concat(a, _), type_error(list, a)).

answers(L, split_string("/a//b/", "/", "", L), [['', a, '', b, '']]).
answers(L, split_string("a, b ;", ",;", " ", L), [[a, b, '']]).
answers(L, split_string("  a  b ", " ", " ", L), [[a, b]]).
answers(L, split_string("··é è·", "", "·", L), [['é è']]).
answers(L, split_string("", ",", "", L), [['']]).
answers(X, split_string('k=v', =, '', ["k", X]), [v]).
raises(split_string(_, "", "", _), instantiation_error).

answers(U-L, ( upcase_atom('éa ß1', U), downcase_atom('ÉA Σ1', L) ), ['ÉA ß1'-'éa σ1']).
answers(A, normalize_space(atom(A), '  a \n\t b '), ['a b']).
prints(( current_output(Stream), normalize_space(Stream, " a  b") ), 'a b').

answers(N, ( member(T, [abc, "ab", [a], 1234, ""]), string_length(T, N) ), [3, 2, 1, 4, 0]).
answers(X, ( string_concat("a", 1, X) ; text_concat(X, b, "ab") ), [a1, a]).
answers(X+Y, string_concat(X, Y, "a"), [''+a, a+'']).
succeeds(string_concat(a, b, "ab")).
answers(B, sub_string("hello", B, _, _, "l"), [2, 3]).
answers(C, ( between(0, 3, I), string_code(I, ab, C) ), [0'a, 0'b]).
answers(X, ( string_chars("ab", X) ; string_chars(X, [a, b]) ; string_codes(12, X) ), [[a, b], ab, "12"]).
answers(X, ( atom_string(12, X) ; atom_string(X, "ab") ; string_to_atom("ab", X) ), ['12', ab, ab]).
succeeds(atom_string(ab, "ab")).
answers(X, ( number_string(X, " 42 ") ; number_string(X, "x") ; number_string(1, X) ), [42, '1']).
answers(X, ( term_string(X, "f(A, A)") ; term_string(f('A'), X) ), [f(A, A), 'f(\'A\')']).
answers(X, ( string_upper("ab", X) ; string_lower("AB", X) ), ['AB', ab]).
fails(string("ab")).
raises(string_length(f(x), _), type_error(text, f(x))).

having(Type, Chars) :- include([Char]>>char_type(Char, Type), [a, 'É', '7', '_', ' ', '\n', +], Chars).

answers(Type-Chars,
        ( member(Type, [alpha, alnum, csym, csymf, digit, upper, lower, space, white, punct, graph, cntrl]),
          having(Type, Chars) ),
        [alpha-[a, 'É'], alnum-[a, 'É', '7'], csym-[a, 'É', '7', '_'], csymf-[a, 'É', '_'], digit-['7'],
         upper-['É'], lower-[a], space-[' ', '\n'], white-[' '], punct-['_', +],
         graph-[a, 'É', '7', '_', +], cntrl-['\n']]).
answers(X, ( char_type('7', digit(X)) ; char_type(X, digit(7)) ; code_type(X, digit(7)) ), [7, '7', 0'7]).
answers(X, ( char_type(f, xdigit(X)) ; char_type(X, xdigit(10)) ), [15, 'A', a]).
answers(X, ( char_type('A', upper(X)) ; char_type(X, upper(a)) ; char_type(a, upper(X)) ), [a, 'A']).
answers(X, ( code_type(0'a, lower(X)) ; char_type(X, lower('A')) ; char_type(X, lower(a)) ), [0'A, a]).
answers(X, ( char_type(X, to_lower('A')) ; char_type(X, to_upper(a)) ; char_type(X, to_upper(+)) ), [a, 'A', +]).
answers(X, limit(2, char_type(X, upper)), ['A', 'B']).
answers(T, char_type('\n', T), [space, cntrl, ascii, end_of_line, newline, to_lower('\n'), to_upper('\n')]).
succeeds(( code_type(-1, end_of_file), \+ code_type(-1, space), char_type(0'a, alpha) )).
raises(char_type(a, vowel), domain_error(char_type, vowel)).
raises(char_type(ab, alpha), type_error(character, ab)).

% Lines, bytes and templates
answers(Lines, string_lines('a\nb\n', Lines), [[a, b]]).
answers(Text, dedent_lines('  a\n   b', Text, []), ['a\n b']).
answers(Text, interpolate_string('{X}!', Text, ['X' = 1], []), ['1!']).
answers(Bytes, string_bytes('é', Bytes, utf8), [[195, 169]]).
answers(Code, get_string_code(2, abc, Code), [0'b]).
answers(Close, char_type('(', paren(Close)), [')']).
