% Lists, ordered sets, options and type checks, where SWI-Prolog differs from the standard.

:- expects_dialect(swi).

raises(memberchk(b, [a|b]), type_error(list, b)).
answers(List, memberchk(a, List), [[a|_]]).
raises(sum_list([1|_], _), existence_error(matching_rule, lists:sum_list(_, 1, _))).
raises(max_member(_, foo), existence_error(matching_rule, _)).
raises(subtract(_, [a], _), existence_error(matching_rule, _)).
raises(subtract([a, b], [a|b], _), type_error(list, b)).
answers(Rest, subtract([a, b, c], [b], Rest), [[a, c]]).
raises(permutation(foo, _), type_error(list, foo)).
fails(nth0(-1, [a], _)).
raises(nth1(0, [a], _, _), type_error(positive_integer, 0)).
fails(proper_length([a], 1.5)).

answers(Sorted, sort([1, 1], @>, [f(g(1)), f(g(2))], Sorted), [[f(g(2)), f(g(1))]]).
answers(Sorted, sort(k, @<, [t{k: 2}, t{k: 1}], Sorted), [[t{k: 1}, t{k: 2}]]).
raises(sort(j, @<, [t{k: 2}], _), existence_error(key, j, _)).
raises(sort(k, @<, [f(1)], _), type_error(dict, f(1))).
raises(sort(1.5, @<, [], _), type_error(sort_key, 1.5)).

answers(Set, ord_union([[a, c], [b], [a, d]], Set), [[a, b, c, d]]).
raises(ord_union([a], foo, _), existence_error(matching_rule, _)).
answers(X-Set, ord_selectchk(f(X), [a, f(1)], Set), [1-[a]]).
fails(ord_intersection([], _)).

answers(X, option(a(X), [a = 1, a(2)]), [2]).
answers(X, option(a(X), _{a: 1}, 0), [1]).
answers(Rest, select_option(a(_), t{a: 1, b: 2}, Rest), [t{b: 2}]).
answers(All, merge_options([a(1)], _{a: 2, b: 2}, All), [[a(1), b(2)]]).
answers(Options, dict_options(t{b: 1, a: 2}, Options), [[a(2), b(1)]]).

raises(must_be(nonneg, a), type_error(nonneg, a)).
raises(must_be(between(1, 3), 5), type_error(between(1, 3), 5)).
raises(must_be(list(integer), foo), type_error(list(integer), foo)).
raises(must_be(text, f(_)), instantiation_error).
raises(must_be(colour, red), existence_error(type, colour)).
fails(is_of_type(colour, red)).
