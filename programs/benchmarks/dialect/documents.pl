% Strings and dicts: writes nested dicts as JSON, and reads that back a character at a time.
% Answer: [104010,15816129]

:- expects_dialect(swi).

:- include('../support/rounds.pl').

% The documents are short, so that this does not measure whether indexing takes constant time.
main :- rounds(20, round_trips).

round_trips([Length, Weight]) :-
    numlist(1, 200, Numbers),
    maplist(round_trip, Numbers, Lengths, Weights),
    sum_list(Lengths, Length),
    sum_list(Weights, Weight).

round_trip(Number, Length, Weight) :-
    document(2, Number, Document),
    phrase(json(Document), Pieces),
    atomics_to_string(Pieces, Text),
    string_length(Text, Length),
    value(Text, 1, _, Read),
    Read == Document,
    weight(Read, Weight).

document(Depth, Number, json{id: Number, name: Name, parts: Parts}) :-
    number_string(Number, Digits),
    string_concat("part ", Digits, Name),
    (   Depth =:= 0
    ->  Parts = []
    ;   Lower is Depth - 1,
        First is 3 * Number,
        Last is First + 2,
        findall(Part, ( between(First, Last, Next), document(Lower, Next, Part) ), Parts)
    ).

weight(Document, Weight) :-
    maplist(weight, Document.parts, Weights),
    sum_list(Weights, Below),
    string_length(Document.name, Letters),
    Weight is (Below + Letters * Document.id) mod 1000003.

% Writing.

json(Value) -->
    (   { integer(Value) }
    ->  [Value]
    ;   { string(Value) }
    ->  ["\"", Value, "\""]
    ;   { is_dict(Value) }
    ->  { dict_pairs(Value, _, Pairs) },
        ["{"], items(Pairs, entry), ["}"]
    ;   ["["], items(Value, json), ["]"]
    ).

entry(Key-Value) --> ["\"", Key, "\":"], json(Value).

items([], _) --> [].
items([Item|Items], Write) -->
    call(Write, Item),
    (   { Items == [] }
    ->  []
    ;   [","], items(Items, Write)
    ).

% Reading. Each predicate takes the position of its first character, and gives that after its last.

value(Text, From, To, Value) :-
    string_code(From, Text, Code),
    Next is From + 1,
    (   Code =:= 0'{
    ->  members(Text, Next, To, 0'}, pair, Pairs),
        dict_pairs(Value, json, Pairs)
    ;   Code =:= 0'[
    ->  members(Text, Next, To, 0'], value, Value)
    ;   Code =:= 0'"
    ->  closing_quote(Text, Next, Quote),
        Length is Quote - Next,
        sub_string(Text, From, Length, _, Value),
        To is Quote + 1
    ;   digits(Text, From, To, 0, Value)
    ).

pair(Text, From, To, Key-Value) :-
    value(Text, From, Colon, Name),
    atom_string(Key, Name),
    Next is Colon + 1,
    value(Text, Next, To, Value).

members(Text, From, To, Close, Read, Members) :-
    string_code(From, Text, Code),
    (   Code =:= Close
    ->  To is From + 1,
        Members = []
    ;   Code =:= 0',
    ->  Next is From + 1,
        members(Text, Next, To, Close, Read, Members)
    ;   Members = [Member|Others],
        call(Read, Text, From, Next, Member),
        members(Text, Next, To, Close, Read, Others)
    ).

closing_quote(Text, From, Quote) :-
    (   string_code(From, Text, 0'")
    ->  Quote = From
    ;   Next is From + 1,
        closing_quote(Text, Next, Quote)
    ).

digits(Text, From, To, Number0, Number) :-
    (   string_code(From, Text, Code), Code >= 0'0, Code =< 0'9
    ->  Number1 is 10 * Number0 + Code - 0'0,
        Next is From + 1,
        digits(Text, Next, To, Number1, Number)
    ;   To = From,
        Number = Number0
    ).
