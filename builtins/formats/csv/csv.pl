% Tables as comma-separated values. A row is a term such as row(ann, 31). docs/csv.md has the
% options.

:- module(csv, [
    csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_stream/3, csv_read_file_row/3,
    csv_options/2, csv_read_row/3, csv_load_file/3,
    csv_write_file/2, csv_write_file/3, csv_write_stream/3
]).

:- follows_dialect.

:- meta_predicate csv_load_file(+, :, +).

%! csv_options(-Format, +Options): Prepares options for csv_read_row/3.
csv_options(Format, Options) :- '$csv_format'(Options, Format).

%! csv(?Rows)//: As csv//2 with no options.
csv(Rows) --> csv(Rows, []).

%! csv(?Rows, +Options)//: Reads the rows of a table, or writes them if they are ground.
csv(Rows, Options, Codes, Rest) :-
    (   ground(Rows)
    ->  with_output_to(codes(Codes, Rest),
                       ( current_output(Out), csv_write_stream(Out, Rows, Options) ))
    ;   all_codes(Codes),
        setup_call_cleanup(open_string(Codes, In), csv_read_stream(In, Rows, Options), close(In)),
        Rest = []
    ).

% A lazy list reads on when its end is unified.
all_codes(Codes) :-
    (   var(Codes), \+ attvar(Codes)
    ->  instantiation_error(Codes)
    ;   Codes = [_|Others]
    ->  all_codes(Others)
    ;   Codes = []
    ).

% Reading

%! csv_read_file(+File, -Rows): As csv_read_file/3 with no options.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

%! csv_read_file(+File, -Rows, +Options): Rows is the list of a file's rows, such as row(ann, 31).
csv_read_file(File, Rows, Options) :-
    file_format(File, Options, Format),
    setup_call_cleanup(opened(File, read, Options, In), all_rows(In, Format, Read), close(In)),
    Rows = Read.

%! csv_read_stream(+Stream, -Rows, +Options): Reads the rest of a stream as a table.
csv_read_stream(In, Rows, Options) :-
    csv_options(Format, Options),
    '$csv_begin'(In, Format, true),
    all_rows(In, Format, Read),
    Rows = Read.

all_rows(In, Format, Rows) :-
    next_row(In, Format, true, Row),
    (   Row == end_of_file
    ->  Rows = []
    ;   Rows = [Row|Others],
        all_rows(In, Format, Others)
    ).

%! csv_read_file_row(+File, -Row, +Options): Gives each row of a file in turn, in constant memory.
csv_read_file_row(File, Row, Options) :-
    file_format(File, Options, Format),
    (   option(line(Number), Options) -> Place = line(Number) ; Place = none ),
    setup_call_cleanup(opened(File, read, Options, In), rows_of(In, Format, Place, Row), close(In)).

% The first row is read outside the loop, so that what it tells the options stays bound.
rows_of(In, Format, Place, Row) :-
    next_row(In, Format, true, First),
    First \== end_of_file,
    each_row(In, Format, First, Read),
    (   Place = line(Number) -> '$csv_place'(In, Number, _) ; true ),
    Row = Read.

each_row(_, _, First, First).
each_row(In, Format, _, Row) :-
    repeat,
    next_row(In, Format, true, Row),
    (   Row == end_of_file -> !, fail ; true ).

%! csv_read_row(+Stream, -Row, +Format): Reads one row, or end_of_file. csv_options/2 makes Format.
csv_read_row(In, Row, Format) :-
    next_row(In, Format, false, Read),
    Row = Read.

% MayWait says that the caller wants all rows, so it does no harm to wait for more than one.
next_row(In, Format, MayWait, Row) :-
    (   '$csv_row'(In, Format, Row, Remark)
    ->  (   var(Remark) -> true ; '$csv_report'(In, Remark) )
    ;   '$csv_begin'(In, Format, MayWait),
        next_row(In, Format, MayWait, Row)
    ).

% Loading

%! csv_load_file(+File, :Name, +Options): Adds each row as a fact of Name, or none if one is faulty. docs/csv.md has the options.
csv_load_file(File, Qualified, Options) :-
    strip_module(Qualified, Module, Name),
    must_be(atom, Name),
    must_be(list, Options),
    (   option(match_arity(false), Options), \+ option(columns(_), Options)
    ->  throw(error(domain_error(csv_option, match_arity(false)),
                    context(csv_load_file/3, 'facts need one arity: give columns(Names) too')))
    ;   true
    ),
    (   option(arity(Arity), Options) -> true ; true ),
    file_format(File, [functor(Name), arity(Arity)|Options], Format),
    setup_call_cleanup(
        opened(File, read, Options, In), load_rows(In, Format, Module, Name/Arity), close(In)).

load_rows(In, Format, Module, Name/Arity) :-
    next_row(In, Format, true, First),
    (   First \== end_of_file
    ->  functor(First, Name, Width),
        functor(Head, Name, Width),
        all_or_nothing(Module:Head, forall(each_row(In, Format, First, Row), assertz(Module:Row)))
    ;   integer(Arity)
    ->  dynamic(Module:Name/Arity)
    ;   '$csv_report'(In, fault(no_rows, 1, 1, 1))
    ).

all_or_nothing(Head, Goal) :-
    (   predicate_property(Head, dynamic)
    ->  clause_count(Head, Before)
    ;   Before = undefined
    ),
    catch(Goal, Ball, ( keep_only(Before, Head), throw(Ball) )).

clause_count(Head, Count) :-
    (   predicate_property(Head, number_of_clauses(Count)) -> true ; Count = 0 ).

keep_only(Count, Module:Head) :-
    (   \+ predicate_property(Module:Head, dynamic)
    ->  true
    ;   Count == undefined
    ->  functor(Head, Name, Arity),
        retractall(Module:Head),
        abolish(Module:Name/Arity)
    ;   forall(offset(Count, clause(Module:Head, _, Reference)), erase(Reference))
    ).

% Writing

%! csv_write_file(+File, +Rows): As csv_write_file/3 with no options.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

%! csv_write_file(+File, +Rows, +Options): Writes a list of rows as a table.
csv_write_file(File, Rows, Options) :-
    file_format(File, Options, Format),
    '$csv_check_rows'(Rows),
    setup_call_cleanup(
        opened(File, write, Options, Out), write_rows(Rows, Out, Format), close(Out)).

%! csv_write_stream(+Stream, +Rows, +Options): Writes rows, each ended by a return and a newline.
csv_write_stream(Out, Rows, Options) :-
    csv_options(Format, Options),
    '$csv_check_rows'(Rows),
    write_rows(Rows, Out, Format).

write_rows([], _, _).
write_rows([Row|Rows], Out, Format) :-
    '$csv_write_row'(Out, Format, Row),
    write_rows(Rows, Out, Format).

% Files

file_format(File, Options, Format) :-
    must_be(list, Options),
    (   atomic(File), file_name_extension(_, Extension, File), downcase_atom(Extension, tsv)
    ->  append(Options, [separator(0'\t)], All)
    ;   All = Options
    ),
    csv_options(Format, All).

% The scanner knows all ends of lines itself, and keeps those inside quotes as they are.
opened(File, Mode, Options, Stream) :-
    findall(Option, ( member(Option, [encoding(_), bom(_)]), option(Option, Options) ), Given),
    open(File, Mode, Stream, [newline(posix)|Given]).
