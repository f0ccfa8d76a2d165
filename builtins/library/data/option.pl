% Lists of options, each written Name(Value) or Name = Value. A dict will do for such a list.

:- module(option, [
    option/2, option/3, select_option/3, select_option/4, merge_options/3, meta_options/3,
    dict_options/2
]).

:- follows_dialect.

:- meta_predicate meta_options(1, :, -).

%! option(?Option, +Options): Option unifies with the first option of its name.
option(Option, Options) :- select_option(Option, Options, _).

%! option(?Option, +Options, +Default): As option/2, but a missing option has the value Default.
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%! select_option(?Option, +Options, -Rest): As option/2, and Rest holds the other options.
select_option(Option, Options, Rest) :-
    first_named(Option, Options, Found, Others),
    Option = Found,
    Rest = Others.

%! select_option(?Option, +Options, -Rest, +Default): As option/3, and Rest holds the other options.
select_option(Option, Options, Rest, Default) :-
    (   first_named(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

%! merge_options(+New, +Old, -Merged): The options of both, sorted; of two with one name, New's wins.
merge_options(NewOptions, OldOptions, Merged) :-
    as_list(NewOptions, New),
    as_list(OldOptions, Old),
    must_be(list(callable), New),
    must_be(list(callable), Old),
    append(New, Old, Options),
    maplist(named_option, Options, Pairs),
    sort(1, @<, Pairs, Firsts),
    pairs_values(Firsts, Merged).

as_list(Options, List) :- ( is_dict(Options) -> dict_options(Options, List) ; List = Options ).

named_option(Given, Name-Option) :-
    (   Given = (Name = Value)
    ->  Option =.. [Name, Value]
    ;   functor(Given, Name, _),
        Option = Given
    ).

first_named(Option, Dict, Found, Others) :-
    is_dict(Dict),
    !,
    functor(Option, Name, 1),
    del_dict(Name, Dict, Value, Others),
    Found =.. [Name, Value].
first_named(Option, Options, Found, Others) :-
    must_be(callable, Option),
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    select(Given, Options, Others),
    nonvar(Given),
    (   Given = Found
    ;   Arity =:= 1, Given = (Name = Value), arg(1, Found, Value)
    ),
    !.

%! meta_options(+IsMeta, :Options, -Qualified): Gives the caller's module to the value of each option for which call(IsMeta, Name) holds.
meta_options(IsMeta, Given, Qualified) :-
    strip_module(Given, Module, Options),
    (   is_dict(Options)
    ->  mapdict(qualified_value(IsMeta, Module), Options, Qualified)
    ;   must_be(list, Options),
        maplist(qualified_option(IsMeta, Module), Options, Qualified)
    ).

qualified_value(IsMeta, Module, Name, Value, Qualified) :-
    qualified_option(IsMeta, Module, Name = Value, Name = Qualified).

qualified_option(IsMeta, Module, Option, Qualified) :-
    (   (   Option = (Name = Value), New = (Name = Home:Plain)
        ;   Option =.. [Name, Value], New =.. [Name, Home:Plain]
        ),
        call(IsMeta, Name)
    ->  strip_module(Module:Value, Home, Plain),
        Qualified = New
    ;   Qualified = Option
    ).

%! dict_options(?Dict, ?Options): Options has Name(Value) for each entry; of two with one name, the first counts.
dict_options(Dict, Options) :-
    (   nonvar(Dict)
    ->  dict_pairs(Dict, _, Pairs),
        maplist(pair_option, Pairs, Options)
    ;   must_be(list(callable), Options),
        maplist(named_option, Options, Named),
        sort(1, @<, Named, Firsts),
        pairs_values(Firsts, Distinct),
        dict_create(Dict, _, Distinct)
    ).

pair_option(Name-Value, Option) :- Option =.. [Name, Value].
