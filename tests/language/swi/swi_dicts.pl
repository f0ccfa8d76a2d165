% Dicts, and the dots that reach into them.

:- expects_dialect(swi).

age(Person, Person.age).
path(Dict, Value) :- Value = Dict.get(a/b).
default(Dict, Value) :- Value = Dict.get(z, none).
deep_put(Dict, Changed) :- Changed = Dict.put(b/c, 2).
chained(Dict, Value) :- Value = Dict.put(k, _{v: 7}).k.v.
keys(Dict, Key) :- _ = Dict.Key.
guarded(Dict, Value) :- ( Value = Dict.get(k) -> true ; Value = absent ).
negated(Dict) :- \+ atom(Dict.k).
collected(Dicts, Values) :- findall(Value, ( member(Dict, Dicts), Value = Dict.k ), Values).
set_of(Dicts, Keys) :- setof(Key, Dict^( member(Dict, Dicts), Key = Dict.k ), Keys).
greeting(Dict) --> "hi ", { atom_codes(Dict.name, Codes) }, Codes.
large(Dict), Dict.k > 9 => true.
large(_) => fail.

Point.scaled(Factor) := user{x: X} :- X is Point.x * Factor.
Point.x_of() := Point.x.

scaled(Point, X) :- X = Point.scaled(3).x_of().

succeeds(age(_{age: 3}, 3)).
raises(age(_{name: x}, _), existence_error(key, age, _)).
raises(age(nobody, _), type_error(dict, nobody)).
raises(age(_, _), instantiation_error).
succeeds(path(_{a: _{b: 1}}, 1)).
fails(path(_{a: _{c: 1}}, _)).
succeeds(default(_{a: 1}, none)).
answers(D, deep_put(t{a: 1}, D), [t{a: 1, b: _{c: 2}}]).
succeeds(chained(_{}, 7)).
answers(Key, keys(_{b: 1, a: 2, 3: c}, Key), [3, a, b]).
succeeds(guarded(_{j: 1}, absent)).
succeeds(negated(_{k: 1})).
succeeds(collected([_{k: 1}, _{k: 2}], [1, 2])).
answers(Keys, set_of([_{k: 2}, _{k: 1}], Keys), [[1, 2]]).
succeeds(phrase(greeting(_{name: bo}), `hi bo`)).
succeeds(large(_{k: 10})).
fails(large(_{k: 1})).
succeeds(scaled(user{x: 2}, 6)).

succeeds(_{a: 1, b: 2} = _{b: 2, a: 1}).
fails(t{a: 1} = u{a: 1}).
fails(_{a: 1} = _{a: 1, b: 2}).
succeeds(_{a: 1} :< _{a: 1, b: 2}).
prints(print(t{b: "x", a: [1]}), 't{a:[1],b:"x"}').
raises(dict_pairs(_, t, [a-1, a-2]), duplicate_key(a)).
succeeds(( dict_pairs(D, t, [a-1]), ( nb_set_dict(a, D, f(x)), fail ; D == t{a: f(x)} ) )).
succeeds(( dict_pairs(D, t, [a-1]), ( b_set_dict(a, D, 2), fail ; D == t{a: 1} ) )).

raises(put_dict(a, foo, 1, _), type_error('dict-data', foo)).
raises(get_dict(a, [a = 1], _), type_error(dict, [a = 1])).
raises(dict_pairs(_, t, [a = 1]), type_error(pair, a = 1)).

answers(Keys-Size, ( dict_keys(t{b: 1, a: 2}, Keys), dict_size(t{a: 1}, Size) ), [[a, b]-1]).
answers(Dicts, dicts_join(k, [t{k: 2}, t{k: 1, a: 1}, t{k: 1, b: 2}], Dicts),
        [[t{k: 1, a: 1, b: 2}, t{k: 2}]]).
fails(dicts_join(k, [t{k: 1, a: 1}], [t{k: 1, a: 2}], _)).
answers(Dicts, dicts_slice([a], [t{a: 1, b: 2}, t{b: 3}], Dicts), [[t{a: 1}, t{}]]).
answers(Dicts, dicts_to_same_keys([t{a: 1}, t{b: 2}], dict_fill(0), Dicts),
        [[t{a: 1, b: 0}, t{a: 0, b: 2}]]).
answers(Rows, dicts_to_compounds([_{a: 1}], [b, a], dict_fill(0), Rows), [[row(0, 1)]]).
answers(Dict, mapdict([Key, Value, Key-Value]>>true, t{a: 1}, Dict), [t{a: a-1}]).

% A dot that is kept as data has the name '.', in hot code too.
name_of(Term, Name) :- Term =.. [Name, _, _].

answers(Names, ( Dot =.. ['.', a, b], forall(between(1, 3000, _), name_of(f(a, b), _)),
                 maplist(name_of, [f(a, b), Dot, [a], g(a, b)], Names) ),
        [[f, '.', '[|]', g]]).
