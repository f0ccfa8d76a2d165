% The pairing heaps of library(heaps) in the form that SWI-Prolog prints, and with its order of
% equal priorities: when two trees are melded, the second wins a tie.
%
% A heap is heap(Tree, Size). A tree is `nil` or t(Item, Priority, Trees).

:- module('$swi_heaps', [
    empty_heap/1, singleton_heap/3, add_to_heap/4, get_from_heap/4, min_of_heap/3, heap_size/2,
    delete_from_heap/4, merge_heaps/3, list_to_heap/2, heap_to_list/2, is_heap/1, min_of_heap/5
]).

empty_heap(heap(nil, 0)).

singleton_heap(heap(t(Item, Priority, []), 1), Priority, Item).

heap_size(heap(_, Size), Size).

add_to_heap(Heap0, Priority, Item, Heap) :-
    singleton_heap(Single, Priority, Item),
    merge_heaps(Heap0, Single, Heap).

merge_heaps(heap(Left, LeftSize), heap(Right, RightSize), heap(Tree, Size)) :-
    Size is LeftSize + RightSize,
    meld(Left, Right, Tree).

meld(nil, Tree, Tree).
meld(t(Item, Priority, Trees), Other, Tree) :-
    (   Other = t(OtherItem, OtherPriority, OtherTrees)
    ->  (   Priority @< OtherPriority
        ->  Tree = t(Item, Priority, [Other|Trees])
        ;   Tree = t(OtherItem, OtherPriority, [t(Item, Priority, Trees)|OtherTrees])
        )
    ;   Tree = t(Item, Priority, Trees)
    ).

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

delete_from_heap(Heap0, Priority, Item, Heap) :-
    get_from_heap(Heap0, Least, First, Rest0),
    (   Least-First = Priority-Item
    ->  Heap = Rest0
    ;   delete_from_heap(Rest0, Priority, Item, Rest),
        add_to_heap(Rest, Least, First, Heap)
    ).

min_of_heap(heap(t(Item, Priority, _), _), Priority, Item).

min_of_heap(Heap, Priority1, Item1, Priority2, Item2) :-
    get_from_heap(Heap, Priority1, Item1, Rest),
    min_of_heap(Rest, Priority2, Item2).

list_to_heap(Pairs, Heap) :- foldl(add_pair, Pairs, heap(nil, 0), Heap).

add_pair(Priority-Item, Heap0, Heap) :- add_to_heap(Heap0, Priority, Item, Heap).

heap_to_list(Heap, Pairs) :-
    (   empty_heap(Heap)
    ->  Pairs = []
    ;   get_from_heap(Heap, Priority, Item, Smaller),
        Pairs = [Priority-Item|Others],
        heap_to_list(Smaller, Others)
    ).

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
