% The standard predicates on the text of atoms and numbers.

% atom_length/2.
answers(N, ( member(A, ['enchanted evening', '', [], 'αβ😀', 'a\0\b']), atom_length(A, N) ), [17, 0, 2, 3, 3]).
fails(atom_length(scarlet, 5)).
raises(atom_length(_, 4), instantiation_error).
raises(atom_length(1.23, _), type_error(atom, 1.23)).
raises(atom_length(atom, '4'), type_error(integer, '4')).
raises(atom_length(atom, -4), domain_error(not_less_than_zero, -4)).

% atom_concat/3.
answers(X, atom_concat(hello, ' world', X), ['hello world']).
answers(X-Y, ( atom_concat(X, 'βγ', 'αβγ'), atom_concat('α', Y, 'αβγ') ), ['α'-'βγ']).
answers(X+Y, atom_concat(X, Y, 'aé'), [''+'aé', a+'é', 'aé'+'']).
answers(X, atom_concat(X, X, abab), [ab]).
fails(( atom_concat(a, b, ac) ; atom_concat(b, _, ab) ; atom_concat(_, abc, bc) )).
raises(atom_concat(small, _, _), instantiation_error).
raises(atom_concat(_, small, _), instantiation_error).
raises(atom_concat(f(a), b, _), type_error(atom, f(a))).
raises(atom_concat(a, 1, _), type_error(atom, 1)).
raises(atom_concat(_, _, f(a)), type_error(atom, f(a))).

% sub_atom/5. Every way of giving some of the arguments selects from the same answers, in order.
part(Atom, [Before, Length, After, Sub]) :-
    atom_chars(Atom, Chars),
    append(Start, Rest, Chars), append(Middle, End, Rest),
    length(Start, Before), length(Middle, Length), length(End, After), atom_chars(Sub, Middle).

given_or_not(Value, Value).
given_or_not(_, _).

all_modes_agree(Atom) :-
    findall(Part, part(Atom, Part), Parts),
    forall(( member(Part, Parts), maplist(given_or_not, Part, Query), Query = [B, L, A, S] ),
           ( findall(Query, member(Query, Parts), Expected),
             findall(Query, sub_atom(Atom, B, L, A, S), Expected) )).

succeeds(all_modes_agree('')).
succeeds(all_modes_agree(aab)).
succeeds(all_modes_agree('é😀é')).
answers(B-A, sub_atom(abracadabra, B, 2, A, ab), [0-9, 7-2]).
answers(S, sub_atom('αβγδεζηθ😀κλμ-ξοπρστυφχψω', 9, 10, _, S), ['κλμ-ξοπρστ']).
answers(S, sub_atom(abcde, N, 1, N, S), [c]).
answers(N-S, sub_atom(abc, N, N, _, S), [0-'', 1-b]).
fails(( sub_atom(abc, 4, _, _, _) ; sub_atom(abc, 2, 2, _, _) ; sub_atom(abc, _, 1, _, ab)
      ; sub_atom(abc, 1, 1, 0, _) ; sub_atom(abc, _, _, _, x) ; sub_atom(abc, 100000000000000000000, _, _, _) )).
raises(sub_atom(_, 3, 2, _, _), instantiation_error).
raises(sub_atom(f(a), 2, 2, _, _), type_error(atom, f(a))).
raises(sub_atom(abc, _, _, _, 2), type_error(atom, 2)).
raises(sub_atom(abc, a, _, _, _), type_error(integer, a)).
raises(sub_atom(abc, _, a, _, _), type_error(integer, a)).
raises(sub_atom(abc, _, _, a, _), type_error(integer, a)).
raises(sub_atom(abc, -1, _, _, _), domain_error(not_less_than_zero, -1)).
raises(sub_atom(abc, _, -1, _, _), domain_error(not_less_than_zero, -1)).
raises(sub_atom(abc, _, _, -1, _), domain_error(not_less_than_zero, -1)).

% atom_chars/2, atom_codes/2 and char_code/2.
answers(L, ( member(A, ['', [], 'é!']), atom_chars(A, L) ), [[], ['[', ']'], ['é', !]]).
answers(A, ( atom_chars(A, ['1', '2']) ; atom_codes(A, [0x1F600, 0]) ), ['12', '😀\0\']).
answers(T, atom_chars('North', ['N'|T]), [[o, r, t, h]]).
answers(C, atom_codes(ab, [C, 0'b]), [0'a]).
fails(( atom_chars(soap, [s, o, p]) ; atom_codes(a, []) )).
raises(atom_chars(_, _), instantiation_error).
raises(atom_chars(_, [a|_]), instantiation_error).
raises(atom_chars(_, [a, _]), instantiation_error).
raises(atom_chars(f(a), _), type_error(atom, f(a))).
raises(atom_chars(_, iso), type_error(list, iso)).
raises(atom_chars(_, [a, f(b)]), type_error(character, f(b))).
raises(atom_chars(_, [ab]), type_error(character, ab)).
raises(atom_codes(_, [0'a|_]), instantiation_error).
raises(atom_codes(_, [_]), instantiation_error).
raises(atom_codes(1, _), type_error(atom, 1)).
raises(atom_codes(_, [0'a|b]), type_error(list, [0'a|b])).
raises(atom_codes(_, [a]), type_error(integer, a)).
raises(atom_codes(_, [-1]), representation_error(character_code)).
raises(atom_codes(_, [0xD800]), representation_error(character_code)).
answers(X-Y, ( char_code('é', X), char_code(Y, 0'c) ), [233-c]).
fails(char_code(a, 0'b)).
raises(char_code(_, _), instantiation_error).
raises(char_code(ab, _), type_error(character, ab)).
raises(char_code(a, x), type_error(integer, x)).
raises(char_code(_, -2), representation_error(character_code)).
raises(char_code(_, 0x110000), representation_error(character_code)).

% number_chars/2 and number_codes/2.
read_number(Atom, Number) :- atom_chars(Atom, Chars), number_chars(Number, Chars).

answers(L, number_chars(-3.5, L), [[-, '3', '.', '5']]).
answers(L, number_codes(33, L), ["33"]).
answers(X, number_chars(12, [X, '2']), ['1']).
answers(N, ( member(A, ['-25', '\n 3', '/* */1', '0xf', '0''a', '4.2', '42.0e-1', '007',
                        '100000000000000000000']),
             read_number(A, N) ),
        [-25, 3, 1, 15, 97, 4.2, 4.2, 7, 100000000000000000000]).
succeeds(number_codes(3.3, "3.3E+0")).
fails(number_codes(3, "3.0")).
succeeds(forall(member(A, ['3 ', '', a, '1.', '1e', '--1', '0x', '1 + 2']),
                catch(( read_number(A, _), fail ), error(syntax_error(_), _), true))).
raises(number_chars(_, _), instantiation_error).
raises(number_chars(_, ['1'|_]), instantiation_error).
raises(number_chars(_, ['1', _]), instantiation_error).
raises(number_chars(a, _), type_error(number, a)).
raises(number_chars(_, 4), type_error(list, 4)).
raises(number_chars(_, ['4', 2]), type_error(character, 2)).
raises(number_chars(1, [[]]), type_error(character, [])).
raises(number_codes(_, [0'1|_]), instantiation_error).
raises(number_codes(a, _), type_error(number, a)).
raises(number_codes(_, [0'1|a]), type_error(list, [0'1|a])).
raises(number_codes(_, [a]), type_error(integer, a)).
raises(number_codes(_, [-1]), representation_error(character_code)).
raises(number_codes(_, "a"), syntax_error(_)).

% name/2 and atom_number/2.
answers(X, ( member(L, ["12", "-1.5", "12a", " 1", ""]), name(X, L) ), [12, -1.5, '12a', ' 1', '']).
answers(L, ( name(ab, L) ; name(12, L) ), ["ab", "12"]).
raises(name(_, _), instantiation_error).
raises(name(f(a), _), type_error(atomic, f(a))).
answers(N, ( member(A, ['12', '-0.5', '0x1A', a, '', '1 ', -]), atom_number(A, N) ), [12, -0.5, 26]).
answers(A, atom_number(A, 1.5), ['1.5']).
raises(atom_number(_, _), instantiation_error).
raises(atom_number(1, _), type_error(atom, 1)).
raises(atom_number(_, a), type_error(number, a)).

% Every position of an atom whose characters take one to four bytes, at lengths around the places
% where the atom table notes an offset.
mixed_characters(Length, Chars) :-
    findall(Char, ( between(1, Length, I), K is I * I mod 7, nth0(K, [a, 'é', '😀', b, '日'], Char) ),
            Chars).

succeeds(forall(( member(Length, [31, 32, 33, 64, 97]), mixed_characters(Length, Chars),
                  atom_chars(Atom, Chars), append(Front, Back, Chars) ),
                ( length(Front, Before), atom_chars(Start, Front), atom_chars(End, Back),
                  sub_atom(Atom, 0, Before, _, Start), sub_atom(Atom, Before, _, 0, End) ))).

% Occurrences are found a few at a time, and the last leaves no choice point.
answers(B-A, sub_atom('éaéaéaéaéaéa', B, _, A, 'éa'), [0-10, 2-8, 4-6, 6-4, 8-2, 10-0]).
answers(B, sub_atom('aébcd', B, _, _, ''), [0, 1, 2, 3, 4, 5]).
answers(N, sub_atom(aaaaaaa, N, _, N, a), [3]).
succeeds(forall(member(Atom-Last, [xaaaax-4, xaaaaax-5, xaaaaaaaax-8]),
                ( call_cleanup(sub_atom(Atom, B, _, _, a), Done = true), B == Last, Done == true
                ->  true
                ))).

% Texts on both sides of each size at which they are kept in another way.
succeeds(forall(( member(Length, [19, 20, 199, 200, 201, 256, 257, 600]), member(Code, [0'a, 0'é]) ),
                ( length(Codes, Length), maplist(=(Code), Codes), atom_codes(Atom, Codes),
                  atom_concat(Atom, z, Longer), sub_atom(Longer, 0, Length, 1, Atom),
                  format(atom(Atom), Codes, []), atom_codes(Atom, Again), Again == Codes ))).
