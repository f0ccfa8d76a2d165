% The I/O builtins that enumerate, or that may have to call Prolog.

:- module('$system_io', [
    stream_property/2, current_op/3, current_char_conversion/2, write_term/2, write_term/3,
    format/1, format/2, format/3
]).

:- follows_dialect.

% Format carries the module for the goals of ~@, so that an argument Key:Value stays as it is.
:- meta_predicate format(:, +), format(+, :, +).

%! stream_property(?Stream, ?Property): Enumerates the open streams and their properties.
stream_property(Stream, Property) :-
    '$stream_properties'(Stream, Property, [Pair|Pairs]),
    '$one_of'(Pairs, Pair, Stream-Property).

%! current_op(?Priority, ?Specifier, ?Name): Enumerates the operators.
current_op(Priority, Specifier, Name) :-
    '$operators'(Priority, Specifier, Name, [Operator|Operators]),
    '$one_of'(Operators, Operator, op(Priority, Specifier, Name)).

%! current_char_conversion(?From, ?To): Enumerates what char_conversion/2 has set.
current_char_conversion(From, To) :-
    '$char_conversions'(From, To, [Pair|Pairs]),
    '$one_of'(Pairs, Pair, From-To).

'$one_of'(_, Item, Item).
'$one_of'([Next|Rest], _, Item) :- '$one_of'(Rest, Next, Item).

%! write_term(@Term, +Options): As write_term/3 on the current output.
write_term(Term, Options) :-
    (   '$write_term'(Term, Options)
    ->  true
    ;   current_output(Stream),
        '$write_portrayed'(Stream, Term, Options)
    ).

%! write_term(+Stream, @Term, +Options): Takes quoted, ignore_ops, numbervars, max_depth and more.
write_term(Stream, Term, Options) :-
    (   '$write_term'(Stream, Term, Options)
    ->  true
    ;   '$write_portrayed'(Stream, Term, Options)
    ).

%! format(+Format): As format/2 with no arguments.
format(Format) :- format(Format, []).

%! format(+Format, +Arguments): Writes Format, with each ~ directive filled in from Arguments.
format(Format, Arguments) :-
    '$format'(Format, Arguments, [], Calls),
    (   Calls == []
    ->  true
    ;   '$format_texts'(Calls, Texts),
        '$format'(Format, Arguments, Texts, _)
    ).

%! format(+Output, +Format, +Arguments): Writes to a stream, or to atom(A), codes(Cs) or chars(Cs).
format(Output, Format, Arguments) :-
    '$format'(Output, Format, Arguments, [], Calls),
    (   Calls == []
    ->  true
    ;   '$format_texts'(Calls, Texts),
        '$format'(Output, Format, Arguments, Texts, _)
    ).
