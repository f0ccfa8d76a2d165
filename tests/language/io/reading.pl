% Syntax, read_term/3, operators and character conversion (ISO 6 and 8.14).

reads(Text, Expected) :- atom_to_term(Text, Term, _), Term =@= Expected.
refused(Text) :- catch(( atom_to_term(Text, _, _), fail ), error(syntax_error(_), _), true).

from(Text, Stream, Goal) :- setup_call_cleanup(open_string(Text, Stream), Goal, close(Stream)).

with_op(Priority, Specifier, Name, Goal) :-
    setup_call_cleanup(op(Priority, Specifier, Name), Goal, op(0, Specifier, Name)).

with_flag(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), Goal, set_prolog_flag(Flag, Old)).

% Numbers

succeeds(reads('[0b101, 0o17, 0xfF, 36\'z, 0\'a, 0\' , 0\'\\n, 0\'\'\', 0\'λ]',
               [5, 15, 255, 35, 97, 32, 10, 39, 955])).
succeeds(reads('[1_000_000, 1e3, 1.5E-2, 1.0e-999]', [1000000, 1000.0, 0.015, 0.0])).
succeeds(( Big is -(2^100), reads('-0x10000000000000000000000000', Big) )).
succeeds(reads('[-1, - 1, -(1), a- 1, a - -1]', [-1, -1, -(1), -(a, 1), -(a, -1)])).
succeeds(refused('1.0e999')).
succeeds(reads('36\'mod\'2', 36 mod 2)).

% Atoms and strings

succeeds(reads('\'\\x41\\\\101\\\\u0041\\U00000041\\s\'', 'AAAA ')).
succeeds(reads('\'a\\c  \n  b\\\nc\'', abc)).
succeeds(reads('\'\\e[0m\\033[0m\'', '\33\[0m\33\[0m')).
succeeds(( atom_to_term('\'a\\0\\b\'', A, _), atom_codes(A, [0'a, 0, 0'b]) )).
succeeds(( atom_to_term('f(été, 日本, Été, Δx, →)', f(A, B, _, _, C), Names),
           atom(A), atom(B), atom(C), Names = ['Été'=_, 'Δx'=_] )).
succeeds(refused('\'\\xD800\\\'')).
succeeds(refused('\'\\x110000\\\'')).
succeeds(reads('"a""b"', [0'a, 34, 0'b])).
succeeds(with_flag(double_quotes, chars, reads('"aé"', [a, é]))).
succeeds(with_flag(double_quotes, atom, reads('"a b"', 'a b'))).
succeeds(with_flag(back_quotes, chars, reads('`ab`', [a, b]))).

% Operators beyond ISO's rules

succeeds(reads('f(a :- b, c ; d, :- e)', f((a :- b), (c ; d), (:- e)))).
succeeds(reads('X = \\+ a, Y is 2 ** -X', (X = (\+ a), _ is 2 ** (-X)))).
succeeds(reads('X == + ; X == *', (X == (+) ; X == (*)))).
succeeds(reads(':- dynamic mod/2, is/2', (:- dynamic(((mod)/2, (is)/2))))).
succeeds(reads('dynamic = X, \\+ dynamic', ((dynamic) = _, \+ (dynamic)))).
succeeds(reads('m:p/1', :(m, p/1))).
succeeds(refused('a = b = c')).
succeeds(refused('f()')).
succeeds(refused('X(a)')).
succeeds(refused('a. b.')).
succeeds(refused('')).

% Soft prefix operators

succeeds(reads(':- parallel p/1, q//2', :-(parallel((p/1, q//2))))).
succeeds(reads(':- block p(-, ?)', :-(block(p(-, ?))))).
succeeds(reads('a :- not b, not (c, d), not not e', (a :- not(b), not((c, d)), not(not(e))))).
succeeds(reads('[wait, mode - 1, public = block, not]',
               ['wait', -('mode', 1), =('public', 'block'), 'not'])).
prints(writeq([not(a), wait-1, mode(x)]), '[not(a),wait-1,mode(x)]').
fails(current_op(_, _, parallel)).

% read/1,2 and read_term/2,3

succeeds(from('one. two.', S, ( read(S, one), get_char(S, ' '), read(S, two), read(S, end_of_file) ))).
succeeds(from('one. two.', S, ( set_input(S), \+ read(two), read_term(two, []) ))).
answers(T-Vs-Ns-Ss,
        from('f(A, _, B, _C, A).', S, read_term(S, T, [variables(Vs), variable_names(Ns), singletons(Ss)])),
        [f(A, X, B, C, A)-[A, X, B, C]-['A'=A, 'B'=B, '_C'=C]-['B'=B, '_C'=C]]).
succeeds(from('', S, read_term(S, end_of_file, [variables([]), variable_names([])]))).
succeeds(from('% c\n\na.', S, read_term(S, a, [line(3)]))).
succeeds(from('"a".', S, read_term(S, a, [double_quotes(atom)]))).
succeeds(from('a b. c.', S, ( \+ read_term(S, _, [syntax_errors(fail)]), read(S, c) ))).
answers(Line-Column-Next,
        from('\n  a b. c.', S, ( catch(read(S, _), error(syntax_error(_), position(_, Line, Column, _)), true),
                                 read(S, Next) )),
        [2-5-c]).
fails(from('f(A).', S, read_term(S, _, [variables([])]))).
raises(from(a, S, read(S, _)), syntax_error(_)).
raises(read(_, _), instantiation_error).
raises(read_term(user_input, _, _), instantiation_error).
raises(read_term(_, [variables(_)|_]), instantiation_error).
raises(read_term(_, [_]), instantiation_error).
raises(read_term(_, bar), type_error(list, bar)).
raises(read_term(_, [bar]), domain_error(read_option, bar)).
raises(read(1, _), domain_error(stream_or_alias, 1)).
raises(read(foo, _), existence_error(stream, foo)).
raises(read(user_output, _), permission_error(input, stream, user_output)).
raises(from('a.', S, ( set_stream(S, type(binary)), read(S, _) )),
       permission_error(input, binary_stream, _)).
raises(from('', S, ( set_stream(S, eof_action(error)), read(S, _), read(S, _) )),
       permission_error(input, past_end_of_stream, _)).

% Terms in atoms

succeeds(( term_to_atom(f(X, Y, X), 'f(A, b, 1)'), X-Y == 1-b )).
answers(A, term_to_atom(['A'|b]+1, A), ['[\'A\'|b]+1']).
answers(T, term_to_atom(T, []), [[]]).
answers(T-Ns, read_term_from_atom('p(X). ', T, [variable_names(Ns)]), [p(X)-['X'=X]]).
raises(atom_to_term(_, _, _), instantiation_error).
raises(atom_to_term(f(x), _, _), type_error(text, f(x))).

% op/3

succeeds(with_op(200, xfy, [++, --], reads('a ++ b -- c', ++(a, --(b, c))))).
succeeds(( with_op(200, xfy, ++, true), \+ current_op(_, _, ++), refused('a ++ b') )).
answers(P-S, with_op(30, xfy, ++, ( op(40, yfx, ++), current_op(P, S, ++) )), [40-yfx]).
succeeds(op(200, xfx, [])).
raises(op(_, xfx, ++), instantiation_error).
raises(op(100, _, ++), instantiation_error).
raises(op(100, xfx, _), instantiation_error).
raises(op(100, xfx, [a|_]), instantiation_error).
raises(op(100, xfx, [a, _]), instantiation_error).
raises(op(max, xfx, ++), type_error(integer, max)).
raises(op(100, 200, ++), type_error(atom, 200)).
raises(op(100, xfx, 0), type_error(list, 0)).
raises(op(100, xfx, [a, a+b]), type_error(atom, a+b)).
raises(op(-1, xfx, ++), domain_error(operator_priority, -1)).
raises(op(1201, xfx, ++), domain_error(operator_priority, 1201)).
raises(op(100, yfy, ++), domain_error(operator_specifier, yfy)).
raises(op(100, xfx, [a, ',']), permission_error(modify, operator, ',')).
raises(op(100, xf, +), permission_error(create, operator, +)).
raises(with_op(100, xf, ++, op(100, xfx, ++)), permission_error(create, operator, ++)).
raises(op(1000, xfy, '|'), permission_error(create, operator, '|')).
raises(op(1100, fx, '|'), permission_error(create, operator, '|')).
raises(op(100, xfx, [[]]), permission_error(create, operator, [])).
raises(op(100, xfx, {}), permission_error(create, operator, {})).
fails(current_op(_, _, a)).

% current_op/3

answers(P-S, current_op(P, S, -), [200-fy, 500-yfx]).
answers(N, current_op(1200, xfx, N), [-->, :-]).
raises(current_op(1201, _, _), domain_error(operator_priority, 1201)).
raises(current_op(a, _, _), domain_error(operator_priority, a)).
raises(current_op(_, yfy, _), domain_error(operator_specifier, yfy)).
raises(current_op(_, 0, _), domain_error(operator_specifier, 0)).
raises(current_op(_, _, 5), type_error(atom, 5)).

% char_conversion/2 and current_char_conversion/2

converting(From, To, Goal) :-
    setup_call_cleanup(char_conversion(From, To), with_flag(char_conversion, on, Goal),
                       char_conversion(From, From)).

succeeds(converting(&, ',', reads('f(a&\'&\'&"&"&0\'&)', f(a, &, [38], 38)))).
succeeds(converting(é, e, from('été. é. x', S, ( read(S, ete), read(S, e), get_char(S, ' ') )))).
succeeds(converting(^, '\'', reads('^a b^', 'a b'))).
succeeds(converting(a, b, with_flag(char_conversion, off, reads(a, a)))).
answers(C, converting(λ, a, current_char_conversion(C, a)), [a, λ]).
answers(C, current_char_conversion(λ, C), [λ]).
fails(current_char_conversion(a, b)).
raises(char_conversion(_, a), instantiation_error).
raises(char_conversion(a, _), instantiation_error).
raises(char_conversion(ab, a), representation_error(character)).
raises(char_conversion(a, 1), representation_error(character)).
raises(current_char_conversion(1, _), type_error(character, 1)).
raises(current_char_conversion(_, ab), type_error(character, ab)).

% A float's size decides between 0.0 and an error, however it is spelled.
spelled(Parts, Number) :-
    maplist([Part, Text]>>( Part = Count*Code -> format(atom(Text), '~*c', [Count, Code]) ; Text = Part ),
            Parts, Texts),
    atomic_list_concat(Texts, Atom),
    atom_to_term(Atom, Number, _).

succeeds(forall(member(Parts, [['0.00001e999'], ['-0.00001e999'], ['0.00001e314'], ['1.8e308'],
                               ['0.0000001e', 30*0'9], [400*0'9, '.0e-1'], [400*0'9, 'e-1']]),
                catch(( spelled(Parts, _), fail ), error(syntax_error(_), _), true))).
answers(X, ( member(Parts, [['1.0e-999'], ['0.0e999'], ['1.0e-', 30*0'9], ['00.', 400*0'0, 1],
                            ['0.', 400*0'0, '1e+1'], ['-1.0e-999']]),
             spelled(Parts, X) ), [0.0, 0.0, 0.0, 0.0, 0.0, -0.0]).
answers(X, ( member(Parts, [['0.00001e313'], ['0.', 700000*0'0, '25e700001'], ['1_0.5e', 30*0'0, 1],
                            [25, 700000*0'0, '.0e-700001'], ['4.9e-324'], [400*0'0, '1.5']]),
             spelled(Parts, X) ), [1.0e308, 2.5, 105.0, 2.5, 5.0e-324, 1.5]).
raises(number_codes(_, "0.00001e999"), syntax_error(_)).
raises(phrase(number(_), "0.00001e999"), syntax_error(_)).
fails(atom_number('0.00001e999', _)).
fails(number_string(_, " 0.00001e999")).

% Every space of Unicode is layout, and stays itself in quotes.
succeeds(forall(member(C, [0x85, 0xA0, 0x1680, 0x2000, 0x2007, 0x200A, 0x202F, 0x205F, 0x3000]),
                (   format(atom(Text), '~ca~c:-~cb(\'~c\',~c0\'~c).~cc.', [C, C, C, C, C, C, C]),
                    open_string(Text, Stream), read(Stream, First), read(Stream, Second), close(Stream),
                    char_code(Char, C), First-Second == (a :- b(Char, C))-c
                ))).
answers(A, normalize_space(atom(A), '10\xA0\kg \x2003\ net'), ['10\xA0\kg net']).

% What only looks like the right character is named where it causes an error.
first_fault(Text, Column-Message) :-
    catch(atom_to_term(Text, _, _), error(syntax_error(Message), position(_, _, Column, _)), true).

answers(F, ( member(Text, ['f(a\xFF0C\b)', 'f\xFF08\a)', 'X =\x2026\ L', 'f(\xB4\a\xB4\)', 'a\x2060\b',
                           '\x202A\a', 'X \x2264\ 1', 'a\xE0001\']),
             first_fault(Text, F) ),
        [4-'full-width character (U+FF0C): use the plain ,',
         2-'full-width character (U+FF08): use the plain (',
         4-'ellipsis (U+2026): use plain full stops',
         3-'acute accent (U+00B4): use the straight quote \'',
         2-'zero-width character (U+2060): delete it',
         1-'invisible mark of writing direction (U+202A): delete it',
         3-'less-or-equal sign (U+2264): use =<',
         2-'invisible character (U+E0001): delete it']).
answers(T, atom_to_term('[\x2026\, \xD7\]', T, _), [['\x2026\', '\xD7\']]).
answers(C, first_fault('f(\x2026\, a b)', C-_), [8]).

% A column counts from the start of its line, however much of that has been read, and how.
fault_column(Stream, Column) :-
    catch(read(Stream, _), error(syntax_error(_), position(_, _, Column, _)), true).

answers(C, ( open_string('a.\n\té. b c. d e.\nf g.', S), read(S, _), get_char(S, _), get_char(S, _),
             read(S, _), between(1, 3, _), fault_column(S, C) ), [7, 12, 3]).
answers(C, ( format(atom(Text), '~*ca. b c.', [1200000, 0'\s]), format(atom(Long), 'z.~a~a', [Text, Text]),
             open_string(Long, S), read(S, _), between(1, 2, _), read(S, _), fault_column(S, C) ),
        [1200008, 2400015]).
