% Priority queues, as pairing heaps. The least priority in the standard order comes out first.
%
% A heap is heap(Tree, Size). A tree is `nil` or t(Item, Priority, Trees), where no priority in
% Trees is less than Priority.

:- module(heaps, [
    empty_heap/1, singleton_heap/3, add_to_heap/4, get_from_heap/4, min_of_heap/3, heap_size/2,
    delete_from_heap/4, merge_heaps/3, list_to_heap/2, heap_to_list/2, is_heap/1, min_of_heap/5
]).

:- follows_dialect.

%! empty_heap(?Heap): Heap has no items.
empty_heap(heap(nil, 0)).

%! singleton_heap(?Heap, ?Priority, ?Item): Heap has just this item.
singleton_heap(heap(t(Item, Priority, []), 1), Priority, Item).

%! add_to_heap(+Heap0, +Priority, ?Item, -Heap): Adds an item, in constant time.
add_to_heap(Heap0, Priority, Item, Heap) :-
    singleton_heap(Single, Priority, Item),
    merge_heaps(Heap0, Single, Heap).

%! get_from_heap(+Heap0, ?Priority, ?Item, -Heap): Takes out an item of the least priority.
get_from_heap(heap(t(Item, Priority, Trees), Size0), Priority, Item, heap(Tree, Size)) :-
    Size is Size0 - 1,
    meld_pairs(Trees, [], Melded),
    foldl(meld, Melded, nil, Tree).

meld_pairs([], Melded, Melded).
meld_pairs([First|Trees], Melded0, Melded) :-
    (   Trees = [Second|Others]
    ->  meld(First, Second, Tree),
        meld_pairs(Others, [Tree|Melded0], Melded)
    ;   Melded = [First|Melded0]
    ).

%! delete_from_heap(+Heap0, ?Priority, ?Item, -Heap): Takes out the first item that unifies.
delete_from_heap(Heap0, Priority, Item, Heap) :-
    get_from_heap(Heap0, Least, First, Rest0),
    (   Least-First = Priority-Item
    ->  Heap = Rest0
    ;   delete_from_heap(Rest0, Priority, Item, Rest),
        add_to_heap(Rest, Least, First, Heap)
    ).

%! min_of_heap(+Heap, ?Priority, ?Item): The item that get_from_heap/4 would take.
min_of_heap(heap(t(Item, Priority, _), _), Priority, Item).

%! heap_size(+Heap, ?Size): Heap has this many items.
heap_size(heap(_, Size), Size).

%! merge_heaps(+Left, +Right, -Heap): Heap has the items of both.
merge_heaps(heap(Left, LeftSize), heap(Right, RightSize), heap(Tree, Size)) :-
    Size is LeftSize + RightSize,
    meld(Left, Right, Tree).

meld(nil, Tree, Tree).
meld(t(Item, Priority, Trees), Other, Tree) :-
    (   Other = t(OtherItem, OtherPriority, OtherTrees)
    ->  (   ( Priority @< OtherPriority ; Priority == OtherPriority, '$first_wins_ties' )
        ->  Tree = t(Item, Priority, [Other|Trees])
        ;   Tree = t(OtherItem, OtherPriority, [t(Item, Priority, Trees)|OtherTrees])
        )
    ;   Tree = t(Item, Priority, Trees)
    ).

%! list_to_heap(+Pairs, -Heap): Makes a heap from a list of Priority-Item.
list_to_heap(Pairs, Heap) :-
    must_be(list, Pairs),
    empty_heap(Empty),
    foldl(add_pair, Pairs, Empty, Heap).

add_pair(Pair, Heap0, Heap) :-
    must_be(pair, Pair),
    Pair = Priority-Item,
    add_to_heap(Heap0, Priority, Item, Heap).

%! heap_to_list(+Heap, -Pairs): The items as Priority-Item, least first.
heap_to_list(Heap, Pairs) :-
    must_be(nonvar, Heap),
    (   get_from_heap(Heap, Priority, Item, Smaller)
    ->  Pairs = [Priority-Item|Others],
        heap_to_list(Smaller, Others)
    ;   empty_heap(Heap),
        Pairs = []
    ).

%! min_of_heap(+Heap, ?Priority1, ?Item1, ?Priority2, ?Item2): The two items that would come out first.
min_of_heap(Heap, Priority1, Item1, Priority2, Item2) :-
    get_from_heap(Heap, Priority1, Item1, Rest),
    min_of_heap(Rest, Priority2, Item2).

%! is_heap(@Term): Term is a heap.
is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    (   Tree == nil
    ->  Size == 0
    ;   nonvar(Tree),
        Tree = t(_, Least, _),
        count_ordered(Least, Tree, 0, Count),
        Size == Count
    ).

count_ordered(Least, Tree, Count0, Count) :-
    nonvar(Tree),
    Tree = t(_, Priority, Trees),
    Least @=< Priority,
    is_list(Trees),
    Count1 is Count0 + 1,
    foldl(count_ordered(Priority), Trees, Count1, Count).
