% memberchk/2, which in SWI-Prolog raises an error for what is not a list. It is apart from
% swi_lists.pl because most programs need it, and few need the rest.

:- module('$swi_memberchk', [memberchk/2]).

memberchk(Element, List) :-
    (   List = [Head|Tail]
    ->  (   Element = Head
        ->  true
        ;   memberchk(Element, Tail)
        )
    ;   List \== [],
        type_error(list, List)
    ).
