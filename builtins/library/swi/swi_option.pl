% SWI-Prolog's library(option) on lists: Name(Value) comes before Name = Value wherever it stands,
% a partial list is extended, and merging keeps the repeated options of one list.

:- module('$swi_option', [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

option(Option, Options) :-
    (   ( is_list(Options) ; is_dict(Options) )
    ->  look_up(Option, Options, Found),
        Option = Found
    ;   '$reject_call'(swi_option:option(Option, Options))
    ).

option(Option, Options, Default) :-
    (   look_up(Option, Options, Found)
    ->  Option = Found
    ;   arg(1, Option, Default)
    ).

look_up(Option, Options, Found) :-
    same_name(Option, Found),
    (   is_dict(Options)
    ->  'standard:option'(Found, Options)
    ;   spelling(Found, Given),
        memberchk(Given, Options)
    ->  true
    ).

select_option(Option, Options, Rest) :-
    take(Option, Options, Found, Others),
    Option = Found,
    Rest = Others.

select_option(Option, Options, Rest, Default) :-
    (   take(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

take(Option, Options, Found, Others) :-
    same_name(Option, Found),
    (   is_dict(Options)
    ->  'standard:select_option'(Found, Options, Others)
    ;   spelling(Found, Given),
        selectchk(Given, Options, Others)
    ->  true
    ).

same_name(Option, General) :-
    functor(Option, Name, Arity),
    functor(General, Name, Arity).

spelling(Option, Option).
spelling(Option, Name = Value) :- Option =.. [Name, Value].

merge_options(New, Old, Merged) :-
    (   New = []
    ->  as_list(Old, Merged)
    ;   Old = []
    ->  as_list(New, Merged)
    ;   ordered(New, News),
        ordered(Old, Olds),
        overlaid(News, Olds, Merged)
    ).

as_list(Options, List) :-
    (   is_dict(Options)
    ->  dict_options(Options, List)
    ;   Options == []
    ->  List = []
    ;   nonvar(Options), Options = [Given|Others]
    ->  ( Given = (Name = Value) -> Option =.. [Name, Value] ; Option = Given ),
        List = [Option|Rest],
        as_list(Others, Rest)
    ;   must_be(list, Options)
    ).

ordered(Options, Sorted) :-
    as_list(Options, List),
    sort(List, Sorted).

overlaid([], Olds, Olds) :- !.
overlaid(News, [], News) :- !.
overlaid([New|News], [Old|Olds], Merged) :-
    functor(New, NewName, _),
    functor(Old, OldName, _),
    compare(Order, NewName, OldName),
    (   Order == (<)
    ->  Merged = [New|Rest],
        overlaid(News, [Old|Olds], Rest)
    ;   Order == (>)
    ->  Merged = [Old|Rest],
        overlaid([New|News], Olds, Rest)
    ;   Merged = [New|Rest],
        overlaid(News, Olds, Rest)
    ).
