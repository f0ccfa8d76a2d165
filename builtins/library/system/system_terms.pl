% The nondeterministic modes of the standard predicates on terms. Each first calls a builtin that
% checks the arguments and solves the deterministic modes.

:- module('$system_terms', [length/2, atom_concat/3, sub_atom/5]).

:- follows_dialect.

%! length(?List, ?Length): List has this many elements.
length(List, Length) :-
    '$length'(List, Length),
    (   nonvar(Length)
    ->  true
    ;   '$skip_list'(List, Counted, Tail),
        '$longer_lists'(Tail, Counted, Length)
    ).

'$longer_lists'([], Length, Length).
'$longer_lists'([_|Tail], Counted, Length) :-
    Next is Counted + 1,
    '$longer_lists'(Tail, Next, Length).

%! atom_concat(?Start, ?End, ?Whole): Whole is Start followed by End; enumerates the splits of Whole.
atom_concat(Start, End, Whole) :-
    '$atom_concat'(Start, End, Whole),
    (   nonvar(Start)
    ->  true
    ;   sub_atom(Whole, 0, Length, _, Start),
        '$sub_atom'(Whole, Length, _, 0, End)
    ).

%! sub_atom(+Atom, ?Before, ?Length, ?After, ?Sub): Sub is a part of Atom, with so many characters before, in and after it.
sub_atom(Atom, Before, Length, After, Sub) :-
    atom(Sub), atom(Atom), var(Before), var(Length), var(After),
    !,
    '$occurrences'(Atom, Sub, -1, -1, Places),
    atom_length(Sub, Length),
    '$occurrence'(Places, Atom, Sub, Before, After).
sub_atom(Atom, Before, Length, After, Sub) :-
    '$sub_atom'(Atom, Before, Length, After, Sub),
    (   nonvar(Before), nonvar(Sub)
    ->  true
    ;   nonvar(Sub)
    ->  '$occurrences'(Atom, Sub, -1, -1, Places),
        '$occurrence'(Places, Atom, Sub, Before, After)
    ;   atom_length(Atom, Size),
        '$choose_count'(Before, Length, After, Size),
        '$choose_count'(Length, Before, After, Size),
        '$sub_atom'(Atom, Before, Length, After, Sub)
    ).

'$occurrence'(@(Here, Left, Places), Atom, Sub, Before, After) :-
    (   Places == []
    ->  Before = Here, After = Left
    ;   (   Before = Here, After = Left
        ;   '$occurrence'(Places, Atom, Sub, Before, After)
        )
    ).
'$occurrence'(more(Byte, Last), Atom, Sub, Before, After) :-
    '$occurrences'(Atom, Sub, Byte, Last, Places),
    '$occurrence'(Places, Atom, Sub, Before, After).

% Enumerates one of three counts that add up to Size, unless it is known or the others fix it.
'$choose_count'(Count, Second, Third, Size) :-
    (   nonvar(Count) -> true
    ;   nonvar(Second), nonvar(Third) -> true
    ;   nonvar(Second) -> Most is Size - Second, between(0, Most, Count)
    ;   nonvar(Third) -> Most is Size - Third, between(0, Most, Count)
    ;   between(0, Size, Count)
    ).

%! current_prolog_flag(?Flag, ?Value): Flag has this value.
current_prolog_flag(Flag, Value) :-
    (   var(Flag)
    ->  '$flag_names'(Flags), member(Flag, Flags)
    ;   true
    ),
    '$current_prolog_flag'(Flag, Value).
