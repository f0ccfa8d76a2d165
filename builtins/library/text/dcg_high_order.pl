% Grammars made of other grammars: library(dcg/high_order).
%
%     ?- phrase(sequence("[", integer, ",", "]", Numbers), "[1,2,3]").

:- module(dcg_high_order, [
    sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3
]).

:- follows_dialect.

:- meta_predicate
    sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?),
    optional(//, //, ?, ?), foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%! sequence(:Item, ?List)//: call(Item, X) for each element of List, as many as possible first.
sequence(Item, List) --> items(List, Item).

items([Element|Elements], Item) --> call(Item, Element), items(Elements, Item).
items([], _) --> [].

%! sequence(:Item, :Separator, ?List)//: As many items as possible, with Separator between them.
sequence(Item, Separator, List) -->
    (   { List = [Element|Elements] }, call(Item, Element)
    ->  separated_items(Elements, Item, Separator)
    ;   { List = [] }
    ).

separated_items(List, Item, Separator) -->
    (   { List = [Element|Elements] }, phrase(Separator)
    ->  once_item(Item, Element),
        separated_items(Elements, Item, Separator)
    ;   { List = [] }
    ).

once_item(Item, Element) --> call(Item, Element), !.

%! sequence(:Start, :Item, :Separator, :End, ?List)//: As sequence//3, between Start and End.
sequence(Start, Item, Separator, End, List) -->
    phrase(Start), sequence(Item, Separator, List), phrase(End), !.

%! optional(:Match, :Default)//: Match if that applies, or else Default.
optional(Match, Default) --> ( phrase(Match) -> [] ; phrase(Default) ).

%! foreach(:Generator, :Item)//: Item, once for each solution of Generator.
foreach(Generator, Item) --> foreach(Generator, Item, []).

%! foreach(:Generator, :Item, :Separator)//: As foreach//2, with Separator between the items.
foreach(Generator, Item, Separator) -->
    { findall(Item, Generator, Items) },
    sequence(phrase, Separator, Items).
