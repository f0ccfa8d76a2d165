% Tables as comma-separated values. A row is a term such as row(ann, 31).
%
% The options are separator(Code), functor(Name), arity(Count), match_arity(Boolean),
% convert(Boolean), strip(Boolean), ignore_quotes(Boolean), case(preserve, up or down) and
% skip_header(Start).

:- module(csv, [
    csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_stream/3, csv_read_file_row/3,
    csv_options/2, csv_read_row/3, csv_write_file/2, csv_write_file/3, csv_write_stream/3
]).

:- follows_dialect.

%! csv(?Rows)//: As csv//2 with no options.
csv(Rows) --> csv(Rows, []).

%! csv(?Rows, +Options)//: Reads the rows of a table, or writes them if they are ground.
csv(Rows, Options) -->
    { csv_options(Format, Options) },
    (   { ground(Rows) }
    ->  written_rows(Rows, Format)
    ;   ( { option(skip_header(Start), Options) } -> header(Start) ; [] ),
        rows(Format, Read),
        { Rows = Read }
    ).

%! csv_options(-Format, +Options): Prepares options for csv_read_row/3.
csv_options(format(Separator, Quotes, cell(Strip, Convert, Case), row(Name, Arity)), Options) :-
    option(separator(Separator), Options, 0',),
    ( option(ignore_quotes(true), Options) -> Quotes = false ; Quotes = true ),
    option(strip(Strip), Options, false),
    option(convert(Convert), Options, true),
    option(case(Case), Options, preserve),
    option(functor(Name), Options, row),
    (   option(match_arity(false), Options)
    ->  Arity = any
    ;   option(arity(Arity), Options, _)
    ).

%! csv_read_file(+File, -Rows): As csv_read_file/3 with no options.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

%! csv_read_file(+File, -Rows, +Options): Reads a table; in a .tsv file the separator is the tab.
csv_read_file(File, Rows, Options) :-
    options_for(File, Options, ForTable, ForOpening),
    read_file_to_codes(File, Codes, ForOpening),
    phrase(csv(Read, ForTable), Codes),
    Rows = Read.

%! csv_read_stream(+Stream, -Rows, +Options): Reads the rest of a stream as a table.
csv_read_stream(Stream, Rows, Options) :-
    read_stream_to_codes(Stream, Codes),
    phrase(csv(Read, Options), Codes),
    Rows = Read.

%! csv_read_file_row(+File, -Row, +Options): Enumerates the rows of a file; line(Number) counts them.
csv_read_file_row(File, Row, Options) :-
    options_for(File, Options, ForTable, ForOpening),
    csv_options(Format, [match_arity(false)|ForTable]),
    option(line(Number), Options, _),
    setup_call_cleanup(
        open(File, read, Stream, ForOpening), each_row(Stream, Format, 1, Number, Row),
        close(Stream)).

each_row(Stream, Format, Here, Number, Row) :-
    csv_read_row(Stream, Read, Format),
    Read \== end_of_file,
    (   Number = Here,
        Row = Read
    ;   Next is Here + 1,
        each_row(Stream, Format, Next, Number, Row)
    ).

%! csv_read_row(+Stream, -Row, +Format): Reads one row, or end_of_file.
csv_read_row(Stream, Row, Format) :-
    (   at_end_of_stream(Stream)
    ->  Row = end_of_file
    ;   read_line_to_codes(Stream, Codes, Tail),
        whole_row(Stream, Format, Codes, Tail, Read),
        Row = Read
    ).

% A quoted field may go on over several lines.
whole_row(Stream, Format, Codes, Tail, Row) :-
    (   Tail = [], phrase(row(Format, Row), Codes)
    ->  true
    ;   var(Tail),
        read_line_to_codes(Stream, Tail, Later),
        whole_row(Stream, Format, Codes, Later, Row)
    ).

%! csv_write_file(+File, +Rows): As csv_write_file/3 with no options.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

%! csv_write_file(+File, +Rows, +Options): Writes a table to a file.
csv_write_file(File, Rows, Options) :-
    options_for(File, Options, ForTable, ForOpening),
    setup_call_cleanup(
        open(File, write, Stream, ForOpening), csv_write_stream(Stream, Rows, ForTable),
        close(Stream)).

%! csv_write_stream(+Stream, +Rows, +Options): Writes rows, each ended by a return and a newline.
csv_write_stream(Stream, Rows, Options) :-
    must_be(list, Rows),
    csv_options(Format, Options),
    forall(member(Row, Rows),
           ( phrase(written_rows([Row], Format), Codes), format(Stream, '~s', [Codes]) )).

options_for(File, Options, ForTable, ForOpening) :-
    (   file_name_extension(_, tsv, File)
    ->  append(Options, [separator(0'\t)], ForTable)
    ;   ForTable = Options
    ),
    (   option(encoding(Encoding), Options)
    ->  ForOpening = [encoding(Encoding)]
    ;   ForOpening = []
    ).

% Reading

header(Start) -->
    (   { string_codes(Start, Codes) }, Codes
    ->  string_without("\n", _),
        row_end,
        header(Start)
    ;   []
    ).

rows(Format, Rows) -->
    (   eos
    ->  { Rows = [] }
    ;   row(Format, Row),
        { Rows = [Row|Others] },
        rows(Format, Others)
    ).

row(Format, Row) -->
    fields(Format, Fields),
    { Format = format(_, _, _, row(Name, Arity)), Row =.. [Name|Fields], length(Fields, Count) },
    { ( Arity = Count ; Arity == any ) -> true ; domain_error(row_arity(Arity), Count) }.

fields(Format, [Value|Values]) -->
    { Format = format(Separator, Quotes, Cell, _) },
    padding(Cell, Separator),
    (   { Quotes == true }, "\""
    ->  quoted(Codes),
        padding(Cell, Separator)
    ;   bare(Separator, Padded),
        { without_padding(Cell, Padded, Codes) }
    ),
    { value(Cell, Codes, Value) },
    (   [Separator]
    ->  fields(Format, Values)
    ;   row_end,
        { Values = [] }
    ).

row_end --> ( "\r\n" ; "\n" ; "\r" ; eos ), !.

padding(Cell, Separator) -->
    (   { Cell = cell(true, _, _) }, \+ [Separator], white
    ->  padding(Cell, Separator)
    ;   []
    ).

without_padding(cell(Strip, _, _), Padded, Codes) :-
    (   Strip == true
    ->  split_string(Padded, "", " \t", [Text]),
        string_codes(Text, Codes)
    ;   Codes = Padded
    ).

bare(Separator, Codes) -->
    (   [Code], { Code \== Separator, Code \== 0'\n, Code \== 0'\r }
    ->  { Codes = [Code|Others] },
        bare(Separator, Others)
    ;   { Codes = [] }
    ).

quoted(Codes) -->
    [Code],
    (   ( { Code \== 0'" } ; "\"" )
    ->  { Codes = [Code|Others] },
        quoted(Others)
    ;   { Codes = [] }
    ).

value(cell(_, Convert, Case), Codes, Value) :-
    atom_codes(Atom, Codes),
    (   Convert == true, Codes = [First|_], First > 0'\s, atom_number(Atom, Number)
    ->  Value = Number
    ;   Case == up -> upcase_atom(Atom, Value)
    ;   Case == down -> downcase_atom(Atom, Value)
    ;   Value = Atom
    ).

% Writing

written_rows([], _) --> [].
written_rows([Row|Rows], Format) -->
    { Row =.. [_|Values], arg(1, Format, Separator) },
    written_fields(Values, Separator),
    "\r\n",
    written_rows(Rows, Format).

written_fields([], _) --> [].
written_fields([Value|Values], Separator) -->
    { format(codes(Codes), '~w', [Value]) },
    (   { member(Code, [Separator, 0'", 0'\n, 0'\r]), memberchk(Code, Codes) }
    ->  "\"", doubling_quotes(Codes), "\""
    ;   Codes
    ),
    ( { Values == [] } -> [] ; [Separator] ),
    written_fields(Values, Separator).

doubling_quotes([]) --> [].
doubling_quotes([Code|Codes]) --> ( { Code == 0'" } -> "\"\"" ; [Code] ), doubling_quotes(Codes).
