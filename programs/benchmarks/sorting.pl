% sort/2, msort/2 and keysort/2 on integers, atoms and compounds, in long lists and in short ones.
% Answer: [30015-30942,17363-30286,29078-30361]

:- include('support/rounds.pl').
:- include('support/numbers.pl').

main :-
    random_numbers(20000, 50000, 11, Numbers),
    findall(Name, ( member(Number, Numbers), name_of(Number, Name) ), Names),
    findall(Part, ( member(Number, Numbers), part_of(Number, Part) ), Parts),
    rounds(3, sort_all([Numbers, Names, Parts])).

name_of(Number, Name) :-
    First is 0'a + Number mod 26,
    Rest is Number // 26,
    number_codes(Rest, Digits),
    atom_codes(Name, [First, 0'_|Digits]).

part_of(Number, part(Name, Size, [Grade])) :-
    Kind is Number mod 40,
    name_of(Kind, Name),
    Size is Number // 40 mod 100,
    Grade is Number // 4000.

sort_all([], []).
sort_all([Items|Lists], [Long-Short|Results]) :-
    sort_three_ways(Items, Long),
    sort_in_pieces(Items, 0, Short),
    sort_all(Lists, Results).

% The result depends on the number of distinct items, and on where the least of them stood.
sort_three_ways(Items, Result) :-
    sort(Items, Distinct),
    length(Distinct, Count),
    msort(Items, [Least|_]),
    numbered(Items, 1, Pairs),
    keysort(Pairs, [Least-Place|_]),
    Result is Count + Place.

numbered([], _, []).
numbered([Item|Items], Place, [Item-Place|Pairs]) :-
    Next is Place + 1,
    numbered(Items, Next, Pairs).

sort_in_pieces([], Sum, Sum) :- !.
sort_in_pieces(Items, Sum0, Sum) :-
    piece(40, Items, Piece, Rest),
    sort_three_ways(Piece, Result),
    Sum1 is Sum0 + Result,
    sort_in_pieces(Rest, Sum1, Sum).

piece(0, Rest, [], Rest) :- !.
piece(Size, [Item|Items], [Item|Piece], Rest) :-
    Left is Size - 1,
    piece(Left, Items, Piece, Rest).
