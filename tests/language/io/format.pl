% format/1,2,3.

prints(format(hello), hello).
prints(format("~w and ~q~n", ['A', 'A']), 'A and \'A\'\n').
prints(format([~, w], single), single).
prints(format('~w', a:b), 'a:b').
prints(format('~a ~a ~s ~k ~i~~', [é, 12, "codes", 1+2, skipped]), 'é 12 codes +(1,2) ~').
prints(format('~c~3c~*c~2n', [0'a, 0'b, 2, 0'λ]), 'abbbλλ\n\n').
prints(format('~W', [f('A', b), [quoted(true), spacing(next_argument)]]), 'f(\'A\', b)').
prints(format('<~@>~p', [write(x), 'A']), '<x>\'A\'').
prints(( format('~Na~N~N'), write(b), format('~N') ), 'a\nb\n').

% Numbers

prints(format('~d ~2d ~2d ~0d', [12, 1234, -5, 7]), '12 12.34 -0.05 7').
prints(format('~D ~D ~2D', [123, -1234567, 123456789]), '123 -1,234,567 1,234,567.89').
prints(format('~8r ~16r ~16R', [64, -255, 255]), '100 -ff FF').
prints(format('~f ~2f ~0f ~1f ~0f ~2f', [1.5, 8.0, 2.7, 7, 7, 1/4.0]), '1.500000 8.00 3 7.0 7 0.25').
prints(format('~3f ~20f', [0.24999999999999997, 0.1]), '0.250 0.10000000000000000555').
prints(format('~0f', [1.0e23]), '99999999999999991611392').
prints(( X is 10^25+1, format('~1f ~D ~3e', [X, X, X]) ),
       '10000000000000000000000001.0 10,000,000,000,000,000,000,000,001 1.000e+25').
prints(format('~e ~g', [100, 0.1]), '1.000000e+02 0.1').
succeeds(( format(atom(A), '~2000f', [1.0e308]), atom_length(A, 2310) )).

% Columns

prints(format('~w~6|~w', [ab, c]), 'ab    c').
prints(format('~t~w~6|~w', [éé, c]), '    ééc').
prints(format('~t~w~t~7|~w', [ab, c]), '  ab   c').
prints(format('~`-t~5|~n~w~`.t~w~6|', [a, b]), '-----\na....b').
prints(format('~w~4+~w~4+~w~+~w', [a, b, c, d]), 'a   b   c       d').
prints(format('~w~2|~w~3+~w', [long, a, b]), 'longa  b').
prints(format('ab~|~t~w~*+', [c, 3]), 'ab  c').
prints(( write(abc), format('~w~6|~w', [d, e]) ), 'abcd  e').
prints(forall(member(N, [1, 10]), format('~t~d~3|~n', [N])), '  1\n 10\n').

% Sinks

answers(A, format(atom(A), '~w~t~4|~p', [a, 'B']), ['a   \'B\'']).
answers(Cs, format(codes(Cs), ab, []), [`ab`]).
answers(Cs-T, format(chars(Cs, T), ab, []), [[a, b|T]-T]).
prints(( current_output(S), format(S, '~w', [a]) ), a).
fails(format(atom(a), b, [])).

% Errors

raises(format(_), instantiation_error).
raises(format(f(x), []), type_error(text, f(x))).
raises(format('~w', []), format('too few arguments')).
raises(format('~w', [a, b]), format('too many arguments')).
raises(format('~z', []), format('unknown directive ~z')).
raises(format('~', []), format(_)).
raises(format('~r', [1]), format(_)).
raises(format('~37r', [1]), domain_error(radix, 37)).
raises(format('~d', [1.0]), type_error(integer, 1.0)).
raises(format('~a', [_]), instantiation_error).
raises(format('~f', [a]), type_error(evaluable, a/0)).
raises(format('~c', [-1]), representation_error(character_code)).
raises(format('~*c', [-1, 0'a]), domain_error(not_less_than_zero, -1)).
raises(format('~99999999999999999999999c', [0'a]), resource_error(_)).
raises(format(nowhere, a, []), existence_error(stream, nowhere)).
prints(catch(format('a~d', [b]), error(_, format/2), true), '').
