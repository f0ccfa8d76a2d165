% What a user may have meant by a predicate that does not exist.

:- module('$suggestions', ['$suggestions'/2, '$suggestions_for_each'/2]).

% At most four indicators, the likeliest first.
'$suggestions'(Missing, Suggestions) :- '$suggestions_for_each'([Missing], [Suggestions]).

'$suggestions_for_each'(Missing, Suggestions) :-
    findall(Module, ( member(Each, Missing), strip_module(user:Each, Module, _) ), Repeated),
    sort(Repeated, Modules),
    findall(Module-Known, ( member(Module, Modules), known_names(Module, Known) ), Pairs),
    list_to_assoc(Pairs, Names),
    maplist(suggestions(Names), Missing, Suggestions).

known_names(Module, Known) :-
    findall(known(Codes, Name/Arity, Penalty),
            ( visible(Module, Name/Arity, Penalty), atom_codes(Name, Codes) ),
            Known).

suggestions(Names, Missing, Suggestions) :-
    strip_module(user:Missing, Module, Indicator),
    (   Indicator = Name/Arity, atom(Name)
    ->  get_assoc(Module, Names, Known),
        findall(Cost-Near, near(Known, Module, Name/Arity, Cost, Near), Pairs),
        sort(Pairs, Ranked),
        pairs_values(Ranked, Repeated),
        list_to_set(Repeated, All),
        findall(Suggestion, limit(4, member(Suggestion, All)), Suggestions)
    ;   Suggestions = []
    ).

near(Known, _, Name/Arity, Cost, Near/NearArity) :-
    atom_codes(Name, Codes),
    length(Codes, Length),
    Allowed is min(2, (Length + 1) // 4),
    member(known(NearCodes, Near/NearArity, Penalty), Known),
    (   NearArity == Arity
    ->  once(within(Codes, NearCodes, Allowed)),
        once(( between(0, Allowed, Edits), within(Codes, NearCodes, Edits) )),
        Cost is 2 * Edits + Penalty
    ;   Near == Name,
        Cost = Penalty
    ).
near(_, Module, Name/Arity, 0, Other:Name/Arity) :-
    '$modules'(Modules),
    member(Other, Modules),
    Other \== Module,
    '$predicate_arities'(Other, Name, Arities),
    memberchk(Arity, Arities).

% The program's own predicates are likelier than the system's.
visible(Module, Indicator, 0) :-
    member(Home, [Module, user]),
    '$predicates'(Home, Indicators),
    member(Indicator, Indicators).
visible(Module, Name/Arity, 0) :-
    '$modules'(Modules),
    member(Other, Modules),
    Other \== Module,
    Other \== user,
    '$predicates'(Other, Indicators),
    member(Name/Arity, Indicators),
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
