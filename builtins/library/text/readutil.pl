% Reading more than a character at a time.

:- module(readutil, [
    read_stream_to_codes/2, read_stream_to_codes/3, read_file_to_codes/3, read_file_to_string/3,
    read_file_to_terms/3, read_string/3, read_string/5, read_line/1, read_line/2,
    read_line_to_codes/3, copy_stream_data/2, copy_stream_data/3, fill_buffer/1, read_clause/3,
    get_single_char/1
]).

:- follows_dialect.

%! read_stream_to_codes(+Stream, -Codes): Reads all that is left of a stream.
read_stream_to_codes(Stream, Codes) :-
    read_rest(Stream, Text),
    string_codes(Text, Own),
    Codes = Own.

%! read_stream_to_codes(+Stream, -Codes, ?Tail): As read_stream_to_codes/2, before Tail.
read_stream_to_codes(Stream, Codes, Tail) :-
    read_stream_to_codes(Stream, Own),
    append(Own, Tail, Codes).

%! read_file_to_codes(+File, -Codes, +Options): Reads a whole file, with tail(Tail) and the options of open/4 and absolute_file_name/3.
read_file_to_codes(File, Codes, Options) :-
    setup_call_cleanup(
        open_found(File, Options, Stream), read_stream_to_codes(Stream, Own), close(Stream)),
    with_tail(Options, Own, Codes).

%! read_file_to_terms(+File, -Terms, +Options): Reads every term of a file.
read_file_to_terms(File, Terms, Options) :-
    setup_call_cleanup(
        open_found(File, Options, Stream),
        read_terms(Stream, Options, Own),
        close(Stream)),
    with_tail(Options, Own, Terms).

read_terms(Stream, Options, Terms) :-
    include(is_for(reading), Options, ForReading),
    read_all(Stream, ForReading, Terms).

read_all(Stream, Options, Terms) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term|Rest],
        read_all(Stream, Options, Rest)
    ).

open_found(File, Options, Stream) :-
    (   is_list(Options)
    ->  true
    ;   catch(must_be(list, Options), error(Formal, _), throw(error(Formal, open/4)))
    ),
    include(is_for(searching), Options, ForSearching),
    exclude(is_for(_), Options, ForOpening),
    (   ( compound(File) ; ForSearching \== [] )
    ->  absolute_file_name(File, Path, [access(read)|ForSearching])
    ;   Path = File
    ),
    open(Path, read, Stream, ForOpening).

is_for(Step, Option) :- nonvar(Option), \+ \+ option_of(Option, Step).

option_of(extensions(_), searching).
option_of(file_type(_), searching).
option_of(relative_to(_), searching).
option_of(file_errors(_), searching).
option_of(double_quotes(_), reading).
option_of(module(_), reading).
option_of(syntax_errors(_), reading).
option_of(tail(_), ending).

with_tail(Options, Own, List) :-
    (   memberchk(tail(Tail), Options)
    ->  append(Own, Tail, List)
    ;   List = Own
    ).

%! read_file_to_string(+File, -Atom, +Options): As read_file_to_codes/3, but gives an atom.
read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open_found(File, Options, Stream), read_rest(Stream, Text), close(Stream)),
    given_as(Text, String).

%! read_string(+Stream, ?Length, -Atom): Reads at most Length characters, or all if that is unbound.
read_string(Stream, Length, String) :-
    (   var(Length)
    ->  read_rest(Stream, Text),
        string_length(Text, Length)
    ;   must_be(nonneg, Length),
        check_readable(Stream),
        '$read_text'(Stream, Length, Text)
    ),
    given_as(Text, String).

read_rest(Stream, Text) :-
    (   stream_property(Stream, type(binary))
    ->  true
    ;   check_readable(Stream)
    ),
    '$read_text'(Stream, _, Text).

% Leaves it to get_code/2 to say what is wrong.
check_readable(Stream) :-
    (   is_stream(Stream), stream_property(Stream, input)
    ->  true
    ;   get_code(Stream, _)
    ).

% An atom is compared as atom_codes/2 compares it.
given_as(Text, Given) :-
    (   ( var(Given) ; \+ atom(Text) )
    ->  Given = Text
    ;   atom_codes(Text, Codes),
        atom_codes(Given, Codes)
    ).

%! read_string(+Stream, +Separators, +Padding, -End, -Atom): Reads a field, less its padding; End is the separator's code, or -1.
read_string(Stream, Separators, Padding, End, String) :-
    '$read_field'(Stream, Separators, Padding, End, String).

%! read_line_to_codes(+Stream, -Codes, ?Tail): Reads a line with its newline; without one, Tail is [].
read_line_to_codes(Stream, Codes, Tail) :-
    '$read_field'(Stream, '\n', '', End, Line),
    string_codes(Line, Own),
    (   End =:= -1
    ->  Codes = Own,
        Tail = []
    ;   append(Own, [End|Tail], Codes)
    ).

%! read_clause(+Stream, -Term, +Options): As read_term/3, but reports a faulty clause and reads the next.
read_clause(Stream, Term, Options) :-
    Error = error(syntax_error(_), _),
    (   memberchk(syntax_errors(Action), Options), Action \== dec10
    ->  read_term(Stream, Term, Options)
    ;   catch(read_term(Stream, Term, Options), Error,
              ( print_message(error, Error), read_clause(Stream, Term, Options) ))
    ).

%! get_single_char(-Code): Reads a character from the terminal, which hands it over once the line is complete.
get_single_char(Code) :- get_code(user_input, Code).

%! fill_buffer(+Stream): Waits until Stream has something to read, or ends.
fill_buffer(Stream) :- peek_string(Stream, 1, _).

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

%! copy_stream_data(+Input, +Output, +Length): As copy_stream_data/2, for at most Length characters.
copy_stream_data(Input, Output, Length) :-
    read_string(Input, Length, Text),
    (   stream_property(Output, type(binary))
    ->  string_codes(Text, Bytes),
        maplist(put_byte(Output), Bytes)
    ;   write(Output, Text)
    ).

copy_all(Get, Put) :-
    call(Get, Item),
    (   Item =:= -1
    ->  true
    ;   call(Put, Item),
        copy_all(Get, Put)
    ).
