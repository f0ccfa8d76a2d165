% Sorting by other orders than the standard one.

:- module(sort, [predsort/3, locale_sort/2]).

:- follows_dialect.

:- meta_predicate predsort(3, +, -).

%! predsort(:Compare, +List, -Sorted): Sorts by call(Compare, Order, X, Y), dropping equal elements.
predsort(Compare, List, Sorted) :-
    (   is_list(List)
    ->  length(List, Length),
        sort_front(Length, Compare, List, _, Result),
        Sorted = Result
    ;   must_be(list, List)
    ).

% Sorts the first Length elements, and leaves Rest.
sort_front(0, _, Rest, Rest, []) :- !.
sort_front(1, _, [X|Rest], Rest, [X]) :- !.
sort_front(Length, Compare, List, Rest, Sorted) :-
    Half is Length // 2,
    Remainder is Length - Half,
    sort_front(Half, Compare, List, Middle, Left),
    sort_front(Remainder, Compare, Middle, Rest, Right),
    merge(Left, Right, Compare, Sorted).

merge([], Ys, _, Ys).
merge([X|Xs], Ys, Compare, Merged) :- merge_with(Ys, X, Xs, Compare, Merged).

merge_with([], X, Xs, _, [X|Xs]).
merge_with([Y|Ys], X, Xs, Compare, Merged) :-
    once(call(Compare, Order, X, Y)),
    (   Order == (<)
    ->  Merged = [X|Others],
        merge(Xs, [Y|Ys], Compare, Others)
    ;   Order == (>)
    ->  Merged = [Y|Others],
        merge_with(Ys, X, Xs, Compare, Others)
    ;   Order == (=),
        merge_with(Ys, X, Xs, Compare, Merged)
    ).

%! locale_sort(+Texts, -Sorted): Sorts texts by their character codes, as the C locale does.
locale_sort(Texts, Sorted) :-
    map_list_to_pairs(atom_codes, Texts, Pairs),
    keysort(Pairs, SortedPairs),
    pairs_values(SortedPairs, Sorted).
