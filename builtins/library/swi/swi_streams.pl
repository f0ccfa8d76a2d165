% What SWI-Prolog does otherwise with streams. The rest follows from DialectTraits.

:- module('$swi_streams', [
    stream_position_data/3, stream_to_lazy_list/2, read_string/3, lazy_read_lines/4, prompt1/1
]).

stream_position_data(Field, Position, Value) :-
    (   \+ place_of_field(Field, _)
    ->  throw(error(domain_error(stream_position_data, Field)))
    ;   place_of_field(Field, Place),
        arg(Place, Position, Value)
    ).

place_of_field(char_count, 1).
place_of_field(line_count, 2).
place_of_field(line_position, 3).
place_of_field(byte_count, 4).

stream_to_lazy_list(Stream, Codes) :-
    must_be(var, Codes),
    'standard:stream_to_lazy_list'(Stream, Codes).

read_string(Stream, Length, String) :-
    '$read_text'(Stream, Length, Text),
    (   var(Length)
    ->  string_length(Text, Length)
    ;   true
    ),
    String = Text.

lazy_read_lines(Stream, Options, Lines, Tail) :-
    (   option(as(string), Options, string)
    ->  'standard:lazy_read_lines'(Stream, [as(codes)|Options], Read, End),
        as_strings(Read, Lines, Tail),
        ( var(End) -> true ; Tail = End )
    ;   'standard:lazy_read_lines'(Stream, Options, Lines, Tail)
    ).

as_strings(Read, Lines, Tail) :-
    (   nonvar(Read), Read = [Codes|Others]
    ->  string_codes(Line, Codes),
        Lines = [Line|Later],
        as_strings(Others, Later, Tail)
    ;   Lines = Tail
    ).

%! prompt1(+Text): Would set the prompt for the next line that is read, but has no effect.
prompt1(_).
