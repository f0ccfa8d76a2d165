% Constraints that several puzzles use. Each narrows a list of domains, which are sets of bits.
%
% For a cell that is 0 or 1, the domains are 0b01 (it is 0), 0b10 (it is 1) and 0b11 (undecided).

:- module(puzzle_constraints,
          [binary_cells/2, same_totals/1, exactly/3, one_of/3, all_differ/2, covering/3]).

%! binary_cells(+Variables, -Cells): Cells declares each of Variables to be 0 or 1.
binary_cells(Variables, Cells) :-
    maplist(binary_cell, Variables, Cells).

binary_cell(Variable, Variable-[0, 1]).

%! same_totals(+Lists): Lists all add up to the same. One mistyped clue breaks this, and a search
% would have to try nearly everything to notice.
same_totals(Lists) :-
    maplist(sum_list, Lists, Totals),
    sort(Totals, [_]).

%! exactly(+Count, +Domains0, -Domains): Count of these binary cells are 1.
exactly(Count, Domains0, Domains) :-
    bounds(Domains0, 0, Least, 0, Most),
    (   Count =:= Least
    ->  decide(Domains0, 0b01, Domains)
    ;   Count =:= Most
    ->  decide(Domains0, 0b10, Domains)
    ;   Least < Count, Count < Most,
        Domains = Domains0
    ).

bounds([], Least, Least, Most, Most).
bounds([Domain|Domains], Least0, Least, Most0, Most) :-
    Least1 is Least0 + 1 - (Domain /\ 1),
    Most1 is Most0 + (Domain >> 1),
    bounds(Domains, Least1, Least, Most1, Most).

decide([], _, []).
decide([Domain0|Domains0], Rest, [Domain|Domains]) :-
    (   Domain0 =:= 0b11
    ->  Domain = Rest
    ;   Domain = Domain0
    ),
    decide(Domains0, Rest, Domains).

%! one_of(+Tuples, +Domains0, -Domains): The values of the cells are one of the lists in Tuples.
one_of(Tuples, Domains0, Domains) :-
    maplist(no_values, Domains0, Nothing),
    supported(Tuples, Domains0, Nothing, Domains).

no_values(_, 0).

supported([], _, Support, Support).
supported([Tuple|Tuples], Domains, Support0, Support) :-
    (   support(Tuple, Domains, Support0, Support1)
    ->  supported(Tuples, Domains, Support1, Support)
    ;   supported(Tuples, Domains, Support0, Support)
    ).

support([], [], [], []).
support([Value|Values], [Domain|Domains], [Old|Olds], [New|News]) :-
    Bit is 1 << Value,
    Domain /\ Bit =\= 0,
    New is Old \/ Bit,
    support(Values, Domains, Olds, News).

%! all_differ(+Domains0, -Domains): No two cells are equal, so a decided value leaves the others.
all_differ(Domains0, Domains) :-
    taken(Domains0, 0, Taken),
    without(Domains0, Taken, Domains).

taken([], Taken, Taken).
taken([Domain|Domains], Taken0, Taken) :-
    (   Domain /\ (Domain - 1) =:= 0
    ->  Taken0 /\ Domain =:= 0,
        Taken1 is Taken0 \/ Domain
    ;   Taken1 = Taken0
    ),
    taken(Domains, Taken1, Taken).

without([], _, []).
without([Domain0|Domains0], Taken, [Domain|Domains]) :-
    (   Domain0 /\ (Domain0 - 1) =:= 0
    ->  Domain = Domain0
    ;   Domain is Domain0 /\ \ Taken
    ),
    without(Domains0, Taken, Domains).

%! covering(+Needed, +Domains0, -Domains): Each value in Needed occurs, so its only place takes it.
covering(Needed, Domains0, Domains) :-
    occurrences(Domains0, 0, Anywhere, 0, Repeated),
    Needed /\ \ Anywhere =:= 0,
    Lonely is Needed /\ \ Repeated,
    place(Domains0, Lonely, Domains).

occurrences([], Anywhere, Anywhere, Repeated, Repeated).
occurrences([Domain|Domains], Anywhere0, Anywhere, Repeated0, Repeated) :-
    Repeated1 is Repeated0 \/ (Anywhere0 /\ Domain),
    Anywhere1 is Anywhere0 \/ Domain,
    occurrences(Domains, Anywhere1, Anywhere, Repeated1, Repeated).

place([], _, []).
place([Domain0|Domains0], Lonely, [Domain|Domains]) :-
    Own is Domain0 /\ Lonely,
    (   Own =:= 0
    ->  Domain = Domain0
    ;   Own /\ (Own - 1) =:= 0,
        Domain = Own
    ),
    place(Domains0, Lonely, Domains).
