% Grammar rules and phrase/2,3.

greeting --> [hello], who.
who --> [world].
who --> "me".

letters([L|Ls]) --> [L], { atom(L) }, !, letters(Ls).
letters([]) --> [].

sign(S) --> ( [-] -> { S = negative } ; { S = positive } ).
either --> [a] | [b].
not_a --> \+ [a], [_].
peek(X), [X] --> [X].
anything(Body) --> Body.
pair(Item) --> call(Item, 1), call(Item, 2).
token(X) --> [X].
stop --> !.
soft(X) --> ( token(X) *-> [] ; { X = none } ).

succeeds(phrase(greeting, [hello, world])).
succeeds(phrase(greeting, [hello|"me"])).
fails(phrase(greeting, [hello])).
fails(phrase(greeting, [hello, world, again])).
answers(R, phrase(greeting, [hello, world, again], R), [[again]]).
answers(L, phrase(either, L), [[a], [b]]).
answers(Ls-R, phrase(letters(Ls), [a, b, 1], R), [[a, b]-[1]]).
answers(S-R, phrase(sign(S), [-, 1], R), [negative-[1]]).
answers(S-R, phrase(sign(S), [1], R), [positive-[1]]).
answers(X-R, phrase(peek(X), [a, b], R), [a-[a, b]]).
answers(L, phrase(pair(token), L), [[1, 2]]).
answers(L, phrase(anything(([a], either)), L), [[a, a], [a, b]]).
answers(X, phrase(soft(X), []), [none]).
answers(L, phrase((either, !), L), [[a]]).
answers(L, phrase(user:either, L), [[a], [b]]).
answers(L, phrase(({ member(X, [1, 2]) }, [X]), L), [[1], [2]]).
succeeds(phrase(not_a, [b])).
fails(phrase(not_a, [a])).
succeeds(phrase([], [])).
succeeds(phrase({}, [])).

% A rule commits before it looks at what is to be left.
fails(phrase(letters(_), [a], [a])).
fails(stop([a], [])).

raises(phrase(_, []), instantiation_error).
raises(phrase(1, []), type_error(callable, 1)).
raises(phrase(([a], 1), []), type_error(callable, 1)).
raises(phrase([a|_], []), instantiation_error).
raises(phrase([a|b], []), type_error(list, [a|b])).
raises(phrase(who, text), type_error(list, text)).
raises(phrase(who, [], text), type_error(list, text)).
raises(phrase(missing, []), existence_error(procedure, missing/2)).

answers(C, dcg_translate_rule((a --> b, c), C), [(a(S0, S) :- b(S0, S1), c(S1, S))]).
answers(C, dcg_translate_rule((a --> [x], b), C), [(a([x|S0], S) :- b(S0, S))]).
answers(C, dcg_translate_rule((a --> b, {g}), C), [(a(S0, S) :- b(S0, S1), g, S1 = S)]).
answers(C, dcg_translate_rule((m:a --> n:b), C), [(m:a(S0, S) :- n:b(S0, S))]).
answers(C, expand_term((a --> b), C), [(a(S0, S) :- b(S0, S))]).
raises(dcg_translate_rule((_ --> a), _), instantiation_error).
raises(dcg_translate_rule((1 --> a), _), type_error(callable, 1)).
raises(dcg_translate_rule((a, b --> c), _), type_error(list, b)).
raises(dcg_translate_rule(([a] --> c), _), permission_error(_, _, _)).

% library(dcg/basics).
succeeds(use_module(library(dcg/basics))).
answers(N-U, phrase((integer(N), blanks, nonblanks(U), eos), "-12 \t kg"), [-12-"kg"]).
answers(N, (member(T, ["7", "+2.5", "-1.5e2", "1E3"]), phrase(number(N), T)),
        [7, 2.5, -150.0, 1000.0]).
answers(N-R, phrase(number(N), "3.x", R), [3-".x"]).
answers(T, phrase((integer(12), " ", number(0.5)), T), ["12 0.5"]).
answers(N, phrase(xinteger(N), "fF"), [255]).
answers(K-V, phrase((string_without("=", K), "=", whites, remainder(V)), "a= b"), ["a"-"b"]).
answers(S, phrase((string(S), ",", remainder(_)), "a,b,c"), ["a", "a,b"]).
answers(R, phrase(blanks_to_nl, " \n x", R), [" x"]).
fails(phrase(integer(_), "-")).
