% JSON, from a program in the ISO dialect. swi_json.pl has the dicts and the strings.

:- use_module(library(http/json)).
:- use_module(library(json)).

parsed(Text, Term) :- atom_json_term(Text, Term, []).

written(Term) :- written(Term, []).
written(Term, Options) :- current_output(Out), json_write(Out, Term, Options).

save(Codes, Options) :-
    setup_call_cleanup(open('data.json', write, Out, Options), format(Out, '~s', [Codes]), close(Out)).

from_file(Term) :-
    setup_call_cleanup(open('data.json', read, In), json_read(In, Term), close(In)).

% A text and a stream must report the same fault, at the same place.
fault(Text, Name, Line:Column) :-
    catch(( parsed(Text, _), fail ), error(syntax_error(json(Name)), position(text, Line, Column, _)), true),
    open_string(Text, In),
    catch(( json_read(In, _), fail ), error(syntax_error(json(Name)), position(_, Line, Column, _)), true),
    close(In).

% Reading.

answers(T, parsed(' {"b": 1, "a": [true, false, null], "b": {}} ', T),
        [json([b=1, a=[@(true), @(false), @(null)], b=json([])])]).
answers(T, parsed('[0, -0, -0.0, 1e2, 2.5E-1, 1e-999]', T), [[0, 0, -0.0, 100.0, 0.25, 0.0]]).
answers(T, parsed('[9223372036854775807, 9223372036854775808, -9223372036854775809, 18446744073709551616]', T),
        [[9223372036854775807, 9223372036854775808, -9223372036854775809, 18446744073709551616]]).
succeeds(( Big is -(7 ^ 1000), format(atom(Text), '~d', [Big]), parsed(Text, Big) )).
answers(C, ( parsed('"\\"\\\\\\/\\b\\f\\n\\r\\t\\u0000\\u00e9\\ud83d\\uDE00€"', A), atom_codes(A, C) ),
        [[34, 92, 47, 8, 12, 10, 13, 9, 0, 0xE9, 0x1F600, 0x20AC]]).
answers(T, parsed('/* one */ [1, // two\n 2]', T), [[1, 2]]).
answers(T, parsed('{"a": [[1,], null, {"b": 2, /* c */ }, ], "d": [[[3,]]], "e": null,}', T),
        [json([a=[[1], @(null), json([b=2])], d=[[[3]]], e= @(null)])]).
answers(A-B, ( open_string('[[1,],]\n[2,]', In), json_read(In, A), json_read(In, B), close(In) ), [[[1]]-[2]]).
answers(T, parsed('[]', T), [[]]).
answers(T, parsed("[1]", T), [[1]]).
answers(T, atom_json_term('[null, true, false]', T, [null(nil), true(1), false(f(0))]), [[nil, 1, f(0)]]).
raises(atom_json_term(1, _, []), type_error(atom, 1)).
succeeds(( atom_json_term('"b"', T, [value_string_as(string)]), string(T) )).
answers(T-P, ( atom_json_dict('{"b": null, "a": 1}', D, [default_tag(t)]), dict_pairs(D, T, P) ),
        [t-[a-1, b-null]]).
fails(parsed('[1]', [2])).
raises(atom_json_term('1', _, [value_string_as(codes)]), type_error(_, codes)).
raises(atom_json_term('1', _, [_]), instantiation_error).
raises(json_read(user_output, _), permission_error(input, stream, _)).

% A stream is left just after the value.
answers([A, B, C, D, E, F],
        ( open_string('{"a": 1}\n[2]3 "x"4,', In), json_read(In, A), json_read(In, B), json_read(In, C),
          json_read(In, D), json_read(In, E), get_char(In, F), close(In) ),
        [[json([a=1]), [2], 3, x, 4, ',']]).
answers(A-B, ( open_string('12\n\n', In), json_read(In, A, [end_of_file(end)]),
               json_read(In, B, [end_of_file(end)]), close(In) ), [12-end]).
raises(( open_string('[1', In), json_read(In, _, [end_of_file(end)]) ), syntax_error(json(illegal_array))).

% Files as editors save them.
answers(T, ( member(Options, [[], [bom(true)], [newline(dos)], [encoding(utf16le), bom(true)],
                              [encoding(utf16be), bom(true)]]),
             save("{\n\t\"é\": 1\n}\n", Options), from_file(T) ),
        [json([é=1]), json([é=1]), json([é=1]), json([é=1]), json([é=1])]).

% Faults, with their lines and columns.
succeeds(fault('', unexpected_end_of_file, 1:1)).
succeeds(fault('[1,\n 2', illegal_array, 2:3)).
succeeds(fault('["é" 234]', illegal_array, 1:6)).
succeeds(fault('[1, 2,,]', illegal_json, 1:7)).
succeeds(fault('[,]', illegal_json, 1:2)).
succeeds(fault('[1,}', illegal_json, 1:4)).
succeeds(fault('{"a": ]', illegal_json, 1:7)).
succeeds(fault('[[1,] 2]', illegal_array, 1:7)).
succeeds(fault('{"a": [1,]', illegal_object, 1:11)).
succeeds(fault('007', illegal_number, 1:1)).
succeeds(fault('[-012]', illegal_number, 1:3)).
succeeds(fault('[-Infinity]', illegal_json, 1:3)).
succeeds(fault('```json\n1\n```', illegal_json, 1:1)).
succeeds(fault('{"a": 1\n "b": 2}', illegal_object, 2:2)).
succeeds(fault('{"a" true}', illegal_json, 1:6)).
succeeds(fault('{a: 1}', illegal_json, 1:2)).
succeeds(fault('[nil]', json_expected(null), 1:2)).
succeeds(fault('[NaN]', illegal_json, 1:2)).
succeeds(fault('["abc', eof_in_string, 1:6)).
succeeds(fault('["a\nb"]', illegal_string, 1:4)).
succeeds(fault('"C:\\dir"', illegal_string_escape, 1:5)).
succeeds(fault('"\\u12x4"', illegal_string_escape, 1:6)).
succeeds(fault('"\\ud83d!"', illegal_surrogate_pair, 1:8)).
succeeds(fault('[1.]', illegal_number, 1:4)).
succeeds(fault('[0, 1e999]', illegal_number, 1:5)).
succeeds(fault('[1 /* c', unterminated_comment, 1:8)).
succeeds(fault('["expected end of input" ?]', illegal_array, 1:26)).
raises(parsed('[1,] 2', _), syntax_error(json(end_of_file_expected))).
raises(parsed('[[1,]] 2', _), syntax_error(json(end_of_file_expected))).
raises(parsed('[1] 2', _), syntax_error(json(end_of_file_expected))).
raises(parsed('[1]\0\ 2', _), syntax_error(json(end_of_file_expected))).
succeeds(( Whole = '{"a": [1.5e3, "x\\u00e9", true], "b": {"c": null}}',
           forall(( sub_atom(Whole, 0, _, Rest, Part), Rest > 0 ), fault(Part, _, 1:_)) )).

% Writing.

prints(written(json([a=1, b-x, c([@(null), @(true), null])])), '{"a":1, "b":"x", "c": [null, true, "null" ]}').
prints(written([[], json([]), 1.0e100, -0.0, 100000000000000000000]),
       '[ [],  {}, 1.0e+100, -0.0, 100000000000000000000 ]').
prints(written('"\\\n\t\1\é</'), '"\\"\\\\\\n\\t\\u0001é<\\/"').
prints(written(json([a=[1, 2], b=json([c=3])]), [width(16)]), '{\n  "a": [1, 2 ],\n  "b": {"c":3}\n}').
prints(written([[1]], [width(1), step(4)]), '[\n    [\n\t1\n    ]\n]').
prints(written([[1]], [width(1), step(4), tab(100)]), '[\n    [\n        1\n    ]\n]').
prints(written([nil, f(x), #(1)], [null(nil), serialize_unknown(true)]), '[null, "f(x)", "1" ]').
succeeds(( numlist(1, 100, L), atom_json_term(A, L, [width(0)]), \+ sub_atom(A, _, _, _, '\n') )).
answers(T, ( member(As, [atom, codes, chars]), atom_json_term(T, 12, [as(As)]) ), ['12', "12", ['1', '2']]).
raises(written(_), instantiation_error).
raises(written([1|_]), _).
raises(written([f(x)]), type_error(json_term, f(x))).
raises(written(json([a])), type_error(pair, a)).
raises(( X is inf, written(X) ), type_error(json_term, _)).
raises(( X = [X], written(X) ), type_error(acyclic_term, _)).
raises(( X = [1|X], written(X) ), type_error(_, _)).
prints(catch(written([1, 2, f(x)]), _, true), '').

% A stream that cannot hold every character gets escapes.
answers(Line, ( open('data.json', write, Out, [encoding(iso_latin_1)]), json_write(Out, 'é😀'), close(Out),
                read_file_to_codes('data.json', Line, []) ), ["\"\\u00e9\\ud83d\\ude00\""]).

% The string "[]" is not the empty array.
answers(Text, ( parsed('["[]", []]', T), atom_json_term(Text, T, []) ), ['["[]",  [] ]']).
answers(V, ( atom_json_dict('{"[]": 1}', D, []), get_dict('[]', D, V) ), [1]).

prints(json_write(current_output, [1]), '[1 ]').

succeeds(is_json_term(json([a=[1, x, @(null)]]))).
succeeds(is_json_term([f(nil)], [null(f(nil))])).
fails(is_json_term([_])).
fails(is_json_term(json([a]))).
fails(is_json_term(@(other))).
fails(( X = [X], is_json_term(X) )).

succeeds(delete_file('data.json')).
