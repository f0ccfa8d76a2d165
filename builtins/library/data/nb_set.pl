% Sets that backtracking leaves as they are. Two terms are one element if they are variants.
%
% A set is '$nb_set'(Slots, Capacity, Size), a hash table with open addressing, so that adding an
% element copies only that element. A slot is unbound, or Hash-Element.

:- module('$nb_set', [
    empty_nb_set/1, add_nb_set/2, add_nb_set/3, gen_nb_set/2, size_nb_set/2, nb_set_to_list/2,
    '$variant_hash'/2
]).

:- follows_dialect.

%! empty_nb_set(?Set): Set is a new set, or one that has no elements.
empty_nb_set(Set) :-
    (   var(Set)
    ->  functor(Slots, '$slots', 8),
        Set = '$nb_set'(Slots, 8, 0)
    ;   size_nb_set(Set, 0)
    ).

%! add_nb_set(+Element, +Set): Adds a copy of Element, unless Set has a variant of it.
add_nb_set(Element, Set) :- add_nb_set(Element, Set, _).

%! add_nb_set(+Element, +Set, ?New): As add_nb_set/2; New is true if it was missing. With false, only tests.
add_nb_set(Element, Set, New) :-
    ( Set = '$nb_set'(Slots, Capacity, Size0) -> true ; '$reject_set'(Set) ),
    '$variant_hash'(Element, Hash),
    Start is Hash /\ (Capacity - 1) + 1,
    (   vacancy(Start, Slots, Capacity, Hash, Element, Index)
    ->  New = true,
        nb_setarg(Index, Slots, Hash-Element),
        Size is Size0 + 1,
        nb_setarg(3, Set, Size),
        (   2 * Size > Capacity
        ->  grow(Set)
        ;   true
        )
    ;   New = false
    ).

% Fails if it meets the element first.
vacancy(Here, Slots, Capacity, Hash, Element, Index) :-
    arg(Here, Slots, Slot),
    (   var(Slot)
    ->  Index = Here
    ;   \+ ( Slot = Hash-Other, Other =@= Element ),
        Next is Here /\ (Capacity - 1) + 1,
        vacancy(Next, Slots, Capacity, Hash, Element, Index)
    ).

grow(Set) :-
    Set = '$nb_set'(Old, OldCapacity, _),
    Capacity is 4 * OldCapacity,
    functor(Slots, '$slots', Capacity),
    move(OldCapacity, Old, Slots, Capacity),
    nb_setarg(1, Set, Slots),
    nb_setarg(2, Set, Capacity).

move(0, _, _, _) :- !.
move(From, Old, Slots, Capacity) :-
    arg(From, Old, Slot),
    (   nonvar(Slot), Slot = Hash-_
    ->  place(Hash, Slots, Capacity, Slot)
    ;   true
    ),
    Next is From - 1,
    move(Next, Old, Slots, Capacity).

place(Before, Slots, Capacity, Entry) :-
    Index is Before /\ (Capacity - 1) + 1,
    arg(Index, Slots, Slot),
    (   var(Slot)
    ->  Slot = Entry
    ;   place(Index, Slots, Capacity, Entry)
    ).

'$variant_hash'(Term, Hash) :-
    term_hash(Term, Hash),
    (   nonvar(Hash)
    ->  true
    ;   copy_term_nat(Term, Copy),
        numbervars(Copy, 0, _),
        term_hash(Copy, Hash)
    ).

%! gen_nb_set(+Set, ?Element): Gives the elements in the standard order.
gen_nb_set(Set, Element) :-
    nb_set_to_list(Set, Elements),
    member(Element, Elements).

%! size_nb_set(+Set, ?Size): Set has this many elements.
size_nb_set('$nb_set'(_, _, Size), Size).

%! nb_set_to_list(+Set, -Elements): The elements, in the standard order.
nb_set_to_list('$nb_set'(Slots, _, _), Elements) :-
    Slots =.. [_|List],
    elements(List, Unsorted),
    sort(Unsorted, Elements).

elements([], []).
elements([Slot|Slots], Elements) :-
    (   var(Slot)
    ->  Elements = Others
    ;   Slot = _-Element,
        Elements = [Element|Others]
    ),
    elements(Slots, Others).
