% What data_fuzzer.cpp asks of the readers of data files. A check that fails, or lets an error
% through, has found a fault. To repeat one: orrery data_checks.pl -g "check_all('crash-...')"

check_all(File) :-
    forall(check(Name, File, Goal), ( Goal -> true ; throw(check_failed(Name)) )).

check(csv(Options), File, csv_reads_back(File, Options)) :-
    member(Options, [[], [match_arity(false), strip(true)], [header(true), thousands(0',)]]).
check(json(Read), File, json_reads_back(File, Read, Convert)) :-
    member(Read-Convert, [json_read-atom_json_term, json_read_dict-atom_json_dict]).
check(regex, File, regex_splits(File)).

% A file is refused with a place, or its table reads back from what the writer makes of it.
csv_reads_back(File, Options) :-
    catch(csv_read_file(File, Rows, Options), error(Fault, Place), true),
    (   var(Fault)
    ->  phrase(csv(Rows), Codes),
        phrase(csv(Again, [match_arity(false)]), Codes),
        ( Again == Rows -> true ; starts_with_digit_texts(Rows) )
    ;   nonvar(Place),
        memberchk(Fault, [syntax_error(_), domain_error(row_arity(_), _)])
    ).

% The one exception, which docs/csv.md names.
starts_with_digit_texts([Row|_]) :-
    forall(( Row =.. [_|Cells], member(Cell, Cells), Cell \== '' ),
           ( atom(Cell), atom_number(Cell, _) )).

:- multifile(message_hook/3).
message_hook(format(_, _), warning, _).

% Each value of a file is refused with a place, or reads back from what the writer makes of it.
json_reads_back(File, Read, Convert) :-
    setup_call_cleanup(open(File, read, In), json_values_read_back(In, Read, Convert), close(In)).

json_values_read_back(In, Read, Convert) :-
    Options = [value_string_as(string), default_tag(tag), end_of_file(end(of_file))],
    catch(call(Read, In, Value, Options), error(Fault, Place), true),
    (   nonvar(Fault)
    ->  memberchk(Fault-Place, [syntax_error(_)-position(_, _, _, _), duplicate_key(_)-context(_, _)])
    ;   Value == end(of_file)
    ->  true
    ;   call(Convert, Text, Value, [as(string)]),
        call(Convert, Text, Again, Options),
        Again == Value,
        json_values_read_back(In, Read, Convert)
    ).

% The first line is a pattern. It is refused, or the parts into which it splits the rest make it up.
regex_splits(File) :-
    setup_call_cleanup(open(File, read, In),
                       ( read_line_to_string(In, Pattern), read_string(In, _, Text) ),
                       close(In)),
    catch(call_with_time_limit(1, re_split(Pattern, Text, Parts)), Ball, true),
    (   var(Ball)
    ->  atomic_list_concat(Parts, Joined),
        atom_codes(Joined, Codes),
        atom_codes(Text, Codes)
    ;   memberchk(Ball, [time_limit_exceeded, error(syntax_error(_), _), error(resource_error(_), _),
                         error(existence_error(re_type_flag, _), _)])
    ).
