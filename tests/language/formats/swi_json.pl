% JSON as dicts, and the hooks of the writer.

:- expects_dialect(swi).

:- use_module(library(http/json)).

written(Term, Options) :- current_output(Out), json_write_dict(Out, Term, Options).

answers(D, atom_json_dict('{"b": [true, null], "a": "x", "1": {}}', D, []),
        [_{a: "x", b: [true, null], '1': _{}}]).
answers(D, atom_json_dict("[\"true\", \"[]\", []]", D, [value_string_as(atom)]), [[true, '[]', []]]).
answers(D, atom_json_dict('[{"type": "point", "x": 1}, {"type": 2}, {}]', D, [tag(type), default_tag(t)]),
        [[point{x: 1}, t{type: 2}, t{}]]).
answers(V, atom_json_dict('{"[]": 1, "a": 2}', _{a: 2, '[]': V}, []), [1]).
raises(atom_json_dict('{"a": 1, "b": 2, "a": 3}', _, []), duplicate_key(a)).

% Keys that differ only late, or outside ASCII, are in the order that every other dict has.
succeeds(( atom_json_dict('{"long_prefix_b": 1, "é": 2, "long_prefix_a": 3, "z": 4, "": 5}', D, []),
           D = _{long_prefix_b: 1, é: 2, long_prefix_a: 3, z: 4, '': 5} )).

prints(written(t{b: "x", a: [null, true], 1: 1r4}, []), '{"1":0.25, "a": [null, true ], "b":"x"}').
prints(written([point{x: 1}, _{}], [tag(type)]), '[ {"type":"point", "x":1},  {} ]').
prints(written(["null", '[]'], []), '["null", "[]" ]').
answers(T, atom_json_dict(T, _{a: 1}, [as(string)]), ["{\"a\":1}"]).
raises(written(_{a: f(x)}, []), type_error(json_term, f(x))).

:- dynamic([json:json_write_hook/4, json:json_dict_pairs/2]).

succeeds(assertz((json:json_write_hook(cents(N), Out, _, _) :- format(Out, '~2d', [N])))).
prints(written(_{price: [cents(1250)]}, []), '{"price": [12.50 ]}').
succeeds(assertz(json:json_dict_pairs(span{from: From, by: By}, [from-From, by-By]))).
prints(written([span{from: 1, by: 2}, t{from: 1, by: 2}], []), '[ {"from":1, "by":2},  {"by":2, "from":1} ]').
raises(written([f(x)], []), type_error(json_term, f(x))).
