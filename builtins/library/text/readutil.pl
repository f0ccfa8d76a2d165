% Reading more than a character at a time.

:- module(readutil, [
    read_stream_to_codes/2, read_file_to_codes/3, read_file_to_string/3, read_file_to_terms/3,
    read_string/3, read_string/5, read_line/1, read_line/2, copy_stream_data/2
]).

:- follows_dialect.

%! read_stream_to_codes(+Stream, -Codes): Reads all that is left of a stream.
read_stream_to_codes(Stream, Codes) :-
    (   stream_property(Stream, type(binary))
    ->  read_all(get_byte(Stream), -1, Codes)
    ;   read_all(get_code(Stream), -1, Codes)
    ).

%! read_file_to_codes(+File, -Codes, +Options): Reads a whole file; the options are open/4's.
read_file_to_codes(File, Codes, Options) :-
    setup_call_cleanup(
        open_found(File, Options, Stream), read_stream_to_codes(Stream, Codes), close(Stream)).

%! read_file_to_terms(+File, -Terms, +Options): Reads every term of a file.
read_file_to_terms(File, Terms, Options) :-
    setup_call_cleanup(
        open_found(File, Options, Stream),
        read_all(read(Stream), end_of_file, Terms),
        close(Stream)).

open_found(File, Options, Stream) :-
    (   compound(File)
    ->  absolute_file_name(File, Path, [access(read)])
    ;   Path = File
    ),
    open(Path, read, Stream, Options).

read_all(Read, End, Items) :-
    call(Read, Item),
    (   Item == End
    ->  Items = []
    ;   Items = [Item|Rest],
        read_all(Read, End, Rest)
    ).

%! read_file_to_string(+File, -Atom, +Options): As read_file_to_codes/3, but gives an atom.
read_file_to_string(File, Atom, Options) :-
    read_file_to_codes(File, Codes, Options),
    atom_codes(Atom, Codes).

%! read_string(+Stream, ?Length, -Atom): Reads at most Length characters, or all if that is unbound.
read_string(Stream, Length, Atom) :-
    (   var(Length)
    ->  read_stream_to_codes(Stream, Codes),
        length(Codes, Length)
    ;   must_be(nonneg, Length),
        read_at_most(Length, Stream, Codes)
    ),
    atom_codes(Atom, Codes).

read_at_most(Count, Stream, Codes) :-
    (   Count > 0, get_code(Stream, Code), Code >= 0
    ->  Codes = [Code|Others],
        Fewer is Count - 1,
        read_at_most(Fewer, Stream, Others)
    ;   Codes = []
    ).

%! read_string(+Stream, +Separators, +Padding, -End, -Atom): Reads a field, less its padding; End is the separator's code, or -1.
read_string(Stream, Separators, Padding, End, Atom) :-
    string_codes(Separators, Stops),
    read_until(Stream, [-1|Stops], End, Codes),
    split_string(Codes, "", Padding, [Atom]).

read_until(Stream, Stops, End, Codes) :-
    get_code(Stream, Code),
    (   memberchk(Code, Stops)
    ->  End = Code,
        Codes = []
    ;   Codes = [Code|Others],
        read_until(Stream, Stops, End, Others)
    ).

%! read_line(-Codes): As read_line/2, from the current input.
read_line(Codes) :-
    current_input(Stream),
    read_line(Stream, Codes).

%! read_line(+Stream, -Codes): Reads a line without its end, or gives end_of_file.
read_line(Stream, Codes) :-
    read_line_to_codes(Stream, Line),
    (   Line == -1
    ->  Codes = end_of_file
    ;   Codes = Line
    ).

%! copy_stream_data(+Input, +Output): Writes all that is left of one stream to another.
copy_stream_data(Input, Output) :-
    (   stream_property(Input, type(binary))
    ->  copy_all(get_byte(Input), put_byte(Output))
    ;   copy_all(get_code(Input), put_code(Output))
    ).

copy_all(Get, Put) :-
    call(Get, Item),
    (   Item =:= -1
    ->  true
    ;   call(Put, Item),
        copy_all(Get, Put)
    ).
