% What data_fuzzer.cpp asks of the readers of data files. A check that fails, or lets an error
% through, has found a fault. To repeat one: orrery data_checks.pl -g "check_all('crash-...')"

check_all(File) :-
    forall(check(Name, File, Goal), ( Goal -> true ; throw(check_failed(Name)) )).

check(csv(Options), File, csv_reads_back(File, Options)) :-
    member(Options, [[], [match_arity(false), strip(true)], [header(true), thousands(0',)]]).

% A file is refused with a place, or its table reads back from what the writer makes of it.
csv_reads_back(File, Options) :-
    catch(csv_read_file(File, Rows, Options), error(Fault, Place), true),
    (   var(Fault)
    ->  phrase(csv(Rows), Codes),
        phrase(csv(Again, [match_arity(false)]), Codes),
        Again == Rows
    ;   nonvar(Place),
        memberchk(Fault, [syntax_error(_), domain_error(row_arity(_), _)])
    ).
