% Standard predicates of which SWI-Prolog checks the arguments in a way of its own.

:- module('$swi_checks', [
    random/3, maybe/1, sleep/1, set_random/1, nb_current/2, numbervars/4, create_prolog_flag/3,
    engine_create/4, concurrent/3, concurrent_maplist/2, apply/2, list_to_heap/2,
    heap_to_list/2, call_with_depth_limit/3, call_with_inference_limit/3
]).

:- meta_predicate
    engine_create(?, 0, -, +), concurrent(+, 0, +), concurrent_maplist(1, ?),
    apply(0, +), call_with_depth_limit(0, +, -), call_with_inference_limit(0, +, -).

random(Low, High, Number) :-
    (   integer(Low), integer(High)
    ->  Number is Low + random(High - Low)
    ;   'standard:random'(Low, High, Number)
    ).

maybe(Probability) :-
    must_be(between(0.0, 1.0), Probability),
    'standard:maybe'(Probability).

sleep(Seconds) :-
    (   number(Seconds)
    ->  'standard:sleep'(Seconds)
    ;   must_be(float, Seconds)
    ).

set_random(Option) :-
    (   atomic(Option)
    ->  type_error(random_option, Option)
    ;   'standard:set_random'(Option)
    ).

nb_current(Key, Value) :-
    (   ( var(Key) ; atom(Key) )
    ->  'standard:nb_current'(Key, Value)
    ;   type_error(atom, Key)
    ).

numbervars(Term, Start, End, Options) :-
    check_size(Start, long),
    check_options(Options),
    'standard:numbervars'(Term, Start, End, Options).

create_prolog_flag(Flag, Value, Options) :-
    check_options(Options),
    (   memberchk(type(Type), Options), memberchk(Type, [atom, boolean, integer])
    ->  must_be(Type, Value)
    ;   true
    ),
    'standard:create_prolog_flag'(Flag, Value, Options).

engine_create(Template, Goal, Engine, Options) :-
    check_options(Options),
    'standard:engine_create'(Template, Goal, Engine, Options).

% The first option is looked at before the end of the list is.
check_options(Options) :-
    (   \+ is_list(Options), nonvar(Options), Options = [First|_], atomic(First)
    ->  type_error(option, First)
    ;   true
    ).

concurrent(Threads, Qualified, Options) :-
    must_be(positive_integer, Threads),
    strip_module(Qualified, _, Goals),
    must_be(list(callable), Goals),
    'standard:concurrent'(Threads, Qualified, Options).

concurrent_maplist(Goal, Xs) :-
    (   atomic(Xs)
    ->  must_be(list, Xs)
    ;   'standard:concurrent_maplist'(Goal, Xs)
    ).

call_with_depth_limit(Goal, Limit, Result) :-
    check_size(Limit, size_t),
    'standard:call_with_depth_limit'(Goal, Limit, Result).

call_with_inference_limit(Goal, Limit, Result) :-
    check_size(Limit, int64_t),
    'standard:call_with_inference_limit'(Goal, Limit, Result).

check_size(Term, Type) :-
    (   integer(Term), Term >= 1 << 64
    ->  representation_error(Type)
    ;   true
    ).

list_to_heap(Pairs, Heap) :-
    maplist(is_pair, Pairs),
    'standard:list_to_heap'(Pairs, Heap).

is_pair(_-_).

heap_to_list(Heap, Pairs) :-
    ignore(empty_heap(Heap)),
    'standard:heap_to_list'(Heap, Pairs).

apply(Qualified, Arguments) :-
    (   \+ is_of_type(list_or_partial_list, Arguments), strip_module(Qualified, _, Closure),
        callable(Closure)
    ->  Closure =.. [_|Front],
        append(Front, Arguments, All),
        type_error(list, All)
    ;   'standard:apply'(Qualified, Arguments)
    ).
