% What a user may have meant by a predicate that does not exist.

:- module('$suggestions', ['$suggestions'/2]).

% At most four indicators, the likeliest first.
'$suggestions'(Missing, Suggestions) :-
    strip_module(user:Missing, Module, Indicator),
    (   Indicator = Name/Arity, atom(Name)
    ->  atom_codes(Name, Codes),
        findall(Cost-Known, near(Module, Codes, Arity, Cost, Known), Pairs),
        sort(Pairs, Ranked),
        pairs_values(Ranked, Repeated),
        list_to_set(Repeated, All),
        findall(Suggestion, limit(4, member(Suggestion, All)), Suggestions)
    ;   Suggestions = []
    ).

near(Module, Codes, Arity, Cost, Name/KnownArity) :-
    length(Codes, Length),
    Allowed is min(2, (Length + 1) // 4),
    visible(Module, Name/KnownArity, Penalty),
    atom_codes(Name, KnownCodes),
    once(( between(0, Allowed, Edits), within(Codes, KnownCodes, Edits) )),
    (   KnownArity == Arity
    ->  Cost is 2 * Edits + Penalty
    ;   Edits =:= 0,
        Cost = Penalty
    ).
near(Module, Codes, Arity, 0, Other:Name/Arity) :-
    atom_codes(Name, Codes),
    '$modules'(Modules),
    member(Other, Modules),
    Other \== Module,
    '$predicates'(Other, Indicators),
    memberchk(Name/Arity, Indicators).

% The program's own predicates are likelier than the system's.
visible(Module, Indicator, 0) :-
    member(Home, [Module, user]),
    '$predicates'(Home, Indicators),
    member(Indicator, Indicators).
visible(Module, Name/Arity, 0) :-
    '$exported'(_, Name/Arity),
    functor(Head, Name, Arity),
    '$program_defines'(Module, Head).
visible(_, Name/Arity, 1) :-
    '$help_entries'(Entries),
    member(entry(Name, Arity, Subject, _, _), Entries),
    Subject \== swi_dialect_only.

% An edit drops, adds or replaces a character, or swaps two neighbours.
within([], [], _) :- !.
within([Same|Xs], [Same|Ys], Edits) :- !, within(Xs, Ys, Edits).
within(Xs0, Ys0, Edits) :-
    Edits > 0,
    Fewer is Edits - 1,
    edit(Xs0, Ys0, Xs, Ys),
    within(Xs, Ys, Fewer).

edit([_|Xs], Ys, Xs, Ys).
edit(Xs, [_|Ys], Xs, Ys).
edit([_|Xs], [_|Ys], Xs, Ys).
edit([A, B|Xs], [B, A|Ys], Xs, Ys).
