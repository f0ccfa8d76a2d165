% Patterns of file names.
%
% A pattern is a list of code(Code), any_code, any_text, among(Ranges) and one_of(Patterns).

:- module('$wildcards', [expand_file_name/2, wildcard_match/2, wildcard_match/3]).

:- follows_dialect.

%! wildcard_match(+Pattern, +Text): Text matches a pattern with *, ?, [a-z] and {one,other}.
wildcard_match(Pattern, Text) :- wildcard_match(Pattern, Text, []).

%! wildcard_match(+Pattern, +Text, +Options): As wildcard_match/2, with case_sensitive(false).
wildcard_match(Pattern, Text, Options) :-
    option(case_sensitive(Sensitive), Options, true),
    must_be(boolean, Sensitive),
    maplist(compared_codes(Sensitive), [Pattern, Text], [Written, Codes]),
    parsed(Written, plain, Items),
    once(( without_braces(Items, Simple), matches(Simple, Codes) )).

compared_codes(true, Text, Codes) :- string_codes(Text, Codes).
compared_codes(false, Text, Codes) :- string_lower(Text, Lower), string_codes(Lower, Codes).

%! expand_file_name(+Pattern, -Paths): The sorted paths that match, once $NAME and ~ are replaced; with no wildcard, just that path.
expand_file_name(Pattern, Paths) :-
    string_codes(Pattern, Written),
    phrase(home(Items, Others), Written, Rest),
    parsed(Rest, with_variables, Others),
    (   literal(Items, Path)
    ->  Paths = [Path]
    ;   findall(Found, ( without_braces(Items, Simple), matching_path(Simple, '', Found) ), All),
        sort(All, Paths)
    ).

home(Items, Tail) -->
    (   "~", string_without("/", Codes), { atom_codes(User, Codes), home_of(User, Home) }
    ->  { verbatim(Home, Items, Tail) }
    ;   { Items = Tail }
    ).

home_of(User, Home) :- ( User == '' -> value_of('HOME', Home) ; '$home_of'(User, Home) ).

value_of(Name, Value) :- ( getenv(Name, Value) -> true ; existence_error(variable, Name) ).

% No character of a variable's value is a wildcard.
verbatim(Text, Items, Tail) :-
    atom_codes(Text, Codes),
    findall(code(Code), member(Code, Codes), Items, Tail).

literal(Items, Text) :- maplist(plain_code, Items, Codes), atom_codes(Text, Codes).

plain_code(code(Code), Code).

parsed(Codes, Syntax, Items) :- once(phrase(pattern(Syntax, [], Items), Codes)).

pattern(Syntax, Stops, Items) -->
    (   { Syntax == with_variables }, "$", variable_name(Name)
    ->  { value_of(Name, Value), verbatim(Value, Items, Others) },
        pattern(Syntax, Stops, Others)
    ;   [Code], { \+ memberchk(Code, Stops) }
    ->  item(Code, Syntax, Item),
        { Items = [Item|Others] },
        pattern(Syntax, Stops, Others)
    ;   { Items = [] }
    ).

variable_name(Name) -->
    ( "{" -> string_without("}", Codes), "}" ; word(Codes) ),
    { Codes = [_|_], atom_codes(Name, Codes) }.

word(Codes) --> ( csym(Code) -> { Codes = [Code|Others] }, word(Others) ; { Codes = [] } ).

item(0'*, _, any_text) --> !.
item(0'?, _, any_code) --> !.
item(0'[, _, among(Ranges)) --> !, ( ranges(Ranges) -> [] ; { unmatched('[') } ).
item(0'{, Syntax, one_of(Patterns)) -->
    !,
    ( alternatives(Syntax, Patterns) -> [] ; { unmatched('{') } ).
item(0'\\, _, code(Code)) --> [Code], !.
item(Code, _, code(Code)) --> [].

unmatched(Bracket) :-
    format(atom(Text), 'Unmatched \'~a\'', [Bracket]),
    throw(error(syntax_error(Text), _)).

ranges([]) --> "]", !.
ranges([Low-High|Ranges]) -->
    bound(Low),
    ( "-", \+ "]" -> bound(High) ; { High = Low } ),
    ranges(Ranges).

bound(Code) --> ( "\\" -> [Code] ; [Code] ).

alternatives(Syntax, [Items|Others]) -->
    pattern(Syntax, ",}", Items),
    ( "," -> alternatives(Syntax, Others) ; "}", { Others = [] } ).

without_braces([], []).
without_braces([Item|Items], Simple) :-
    (   Item = one_of(Patterns)
    ->  member(Chosen, Patterns),
        append(Chosen, Items, Rest),
        without_braces(Rest, Simple)
    ;   Simple = [Item|Others],
        without_braces(Items, Others)
    ).

% What lies between two stars is best matched as early as it can be, so no star is tried twice.
matches([], []).
matches([Item|Items], Codes) :-
    (   Item == any_text
    ->  once(( append(_, Later, Codes), up_to_star(Items, Later, Others, Rest) ))
    ;   up_to_star([Item|Items], Codes, Others, Rest)
    ),
    matches(Others, Rest).

up_to_star([], [], [], []).
up_to_star([Item|Items], Codes, Others, Rest) :-
    (   Item == any_text
    ->  Others = [Item|Items],
        Rest = Codes
    ;   Codes = [Code|Later],
        accepts(Item, Code),
        up_to_star(Items, Later, Others, Rest)
    ).

accepts(any_code, _).
accepts(code(Code), Code).
accepts(among(Ranges), Code) :- once(( member(Low-High, Ranges), between(Low, High, Code) )).

% Start is empty, or ends with a slash.
matching_path(Items, Start, Path) :-
    (   append(Step, [code(0'/)|Rest], Items)
    ->  matching_name(Step, Start, Name),
        ( Start-Name == ''-(~) -> Longer = './~/' ; atomic_list_concat([Start, Name, /], Longer) ),
        matching_path(Rest, Longer, Path)
    ;   matching_name(Items, Start, Name),
        atom_concat(Start, Name, Path),
        once(( access_file(Path, exist) ; read_link(Path, _, _) ))
    ).

% A name that starts with a dot matches only if the pattern does too.
matching_name(Step, Start, Name) :-
    (   literal(Step, Literal)
    ->  Name = Literal
    ;   atom_concat(Start, '.', Directory),
        access_file(Directory, read),
        directory_files(Directory, Names),
        member(Name, Names),
        \+ memberchk(Name, ['.', '..']),
        atom_codes(Name, Codes),
        ( Codes = [0'.|_] -> Step = [code(0'.)|_] ; true ),
        matches(Step, Codes)
    ).
