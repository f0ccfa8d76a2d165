% Lists whose elements are computed when a unification first needs them.
%
% The end of what is known is a variable whose attribute is '$lazy'(Producer, Known). Known is
% unbound until the producer has run, and backtracking leaves it, so the producer runs only once.

:- module('$lazy_lists', [
    lazy_list/2, lazy_list/3, lazy_list_materialize/1, lazy_list_length/2, lazy_findall/3,
    lazy_findall/4, lazy_get_codes/4, lazy_read_terms/4, lazy_read_lines/4, lazy_engine_next/4,
    '$lazy_tail'/2, '$lazy_producer'/2
]).

:- meta_predicate
    lazy_list(2, -), lazy_list(3, ?, -), lazy_findall(?, 0, -), lazy_findall(+, ?, 0, -),
    '$lazy_tail'(1, -).

% Tail will be what call(Producer, List) gives: [], or a list that may have a lazy tail of its own.
% The codes of a text before such a tail can be given more cheaply, as '$codes'(Text, Tail,
% Deadline), with a deadline to restore once they are stored.
'$lazy_tail'(Producer, Tail) :-
    put_attr(Variable, '$lazy_lists', '$lazy'(Producer, _)),
    Tail = Variable.

'$lazy_producer'(Tail, Producer) :- get_attr(Tail, '$lazy_lists', '$lazy'(_:Producer, _)).

attr_unify_hook(State, Value) :- known(State, Value).

known(State, List) :-
    State = '$lazy'(Producer, Known),
    (   var(Known)
    ->  once(call(Producer, Produced)),
        (   nonvar(Produced), Produced = '$codes'(Text, Tail, Deadline)
        ->  '$nb_set_codes'(2, State, Tail, Text),
            '$restore_deadline'(Deadline)
        ;   nb_setarg(2, State, Produced)
        )
    ;   true
    ),
    arg(2, State, Stored),
    List = Stored.

attribute_goals(Tail) -->
    { get_attr(Tail, '$lazy_lists', '$lazy'(Producer, _)) },
    ['$lazy_tail'(Producer, Tail)].

%! lazy_list(:Next, -List): call(Next, Elements, Tail) gives each stretch of List, and at the end binds Tail to [].
lazy_list(Next, List) :- '$lazy_tail'(stretch(Next), List).

stretch(Next, List) :-
    call(Next, List, Tail),
    (   Tail == []
    ->  true
    ;   Tail == List
    ->  stretch(Next, List)
    ;   lazy_list(Next, Tail)
    ).

%! lazy_list(:Next, ?State, -List): call(Next, Before, After, Element) gives each element of List, and at the end fails.
lazy_list(Next, State, List) :- '$lazy_tail'(step(Next, State), List).

step(Next, State0, List) :-
    (   call(Next, State0, State, Element)
    ->  List = [Element|Tail],
        lazy_list(Next, State, Tail)
    ;   List = []
    ).

%! lazy_list_materialize(?List): Computes all of a lazy list.
lazy_list_materialize(List) :-
    '$skip_list'(List, _, Tail),
    (   Tail == []
    ->  true
    ;   get_attr(Tail, '$lazy_lists', State)
    ->  known(State, Rest),
        Tail = Rest,
        lazy_list_materialize(Rest)
    ;   must_be(list, List)
    ).

%! lazy_list_length(?List, -Length): Computes all of a lazy list, and counts it.
lazy_list_length(List, Length) :-
    lazy_list_materialize(List),
    length(List, Length).

%! lazy_findall(?Template, :Goal, -List): As findall/3, lazily. Goal starts again for twice as many solutions each time, so it must have no effects.
lazy_findall(Template, Goal, List) :- lazy_findall(1, Template, Goal, List).

%! lazy_findall(+Count, ?Template, :Goal, -List): As lazy_findall/3, with Count solutions at first.
lazy_findall(Count, Template, Goal, List) :-
    must_be(positive_integer, Count),
    copy_term(Template-Goal, Query),
    '$lazy_tail'(solutions(0, Count, Query), List).

solutions(Skipped, Count, Template-Goal, List) :-
    findall(Template, limit(Count, offset(Skipped, Goal)), Found),
    (   length(Found, Count)
    ->  Seen is Skipped + Count,
        append(Found, Tail, List),
        '$lazy_tail'(solutions(Seen, Seen, Template-Goal), Tail)
    ;   List = Found
    ).

%! lazy_get_codes(+Stream, +Count, -Codes, -Tail): For lazy_list/2: reads Count codes at a time.
lazy_get_codes(Stream, Count, Codes, Tail) :- read_some(Count, get_code(Stream), -1, Codes, Tail).

%! lazy_read_terms(+Stream, +Options, -Terms, -Tail): For lazy_list/2: reads terms, with chunk(Count) and the options of read_term/3.
lazy_read_terms(Stream, Options, Terms, Tail) :-
    select_option(chunk(Count), Options, ReadOptions, 10),
    read_some(Count, next_term(Stream, ReadOptions), end_of_file, Terms, Tail).

next_term(Stream, Options, Term) :- read_term(Stream, Term, Options).

%! lazy_read_lines(+Stream, +Options, -Lines, -Tail): For lazy_list/2: reads lines, with chunk(Count) and as(Type): string, atom, codes or chars.
lazy_read_lines(Stream, Options, Lines, Tail) :-
    option(chunk(Count), Options, 10),
    option(as(Type), Options, string),
    must_be(oneof([string, atom, codes, chars]), Type),
    read_some(Count, next_line(Stream, Type), -1, Lines, Tail).

next_line(Stream, Type, Line) :-
    read_line_to_codes(Stream, Codes),
    (   atomic(Codes), Codes \== []
    ->  Line = -1
    ;   Sink =.. [Type, Line],
        format(Sink, '~s', [Codes])
    ).

%! lazy_engine_next(+Engine, +Count, -Answers, -Tail): For lazy_list/2: Count answers at a time.
lazy_engine_next(Engine, Count, Answers, Tail) :-
    (   Count =< 0
    ->  Answers = Tail
    ;   engine_next(Engine, Answer)
    ->  Answers = [Answer|Others],
        Fewer is Count - 1,
        lazy_engine_next(Engine, Fewer, Others, Tail)
    ;   Answers = [],
        Tail = []
    ).

read_some(0, _, _, Tail, Tail) :- !.
read_some(Count, Read, End, Items, Tail) :-
    call(Read, Item),
    (   Item == End
    ->  Items = [],
        Tail = []
    ;   Items = [Item|Others],
        Fewer is Count - 1,
        read_some(Fewer, Read, End, Others, Tail)
    ).
