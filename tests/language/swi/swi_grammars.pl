% Grammar rules, library(dcg/basics), and the old names.

:- expects_dialect(swi).

answers(C, dcg_translate_rule((a --> [x], {y}), C), [(a(A, B) :- A = [x|M], y, B = M)]).
answers(C, expand_term((new --> b), C),
        [[(:- non_terminal(user:new/2)), (new(A, B) :- b(A, B))]]).
answers(T, phrase([a|T], [a, b]), [[b]]).
raises(phrase([a|b], _), type_error(list_or_partial_list, [a|b])).

answers(N, phrase(number(N), `-1.5e3`), [-1500.0]).
answers(N, phrase(xinteger(N), `-1a`), [-26]).
answers(L, phrase(digits(`12`), L), [`12`]).
fails(phrase(number(_), `1e`, _)).

prints(display([1 + 'A']), '\'[|]\'(+(1,\'A\'),[])').
answers(C, is_digit(C, 16, 11), [0'b]).
answers(S, sformat(S, '~w', [a]), ["a"]).
raises(see("file"), type_error(atom, "file")).
