% Eight files, each parsed by one call of concurrent_maplist/3.
% Answer: 40080000
% Share: 85

main :-
    setup_call_cleanup(
        ( make_scratch_folder(Folder), findall(File, file_in(Folder, File), Files) ),
        ( write_files(Files), concurrent_maplist(parse, Files, Totals) ),
        ( include(exists_file, Files, Written), maplist(delete_file, Written),
          delete_directory(Folder) )),
    sum_list(Totals, Total),
    write(Total), nl.

file_in(Folder, File) :- between(1, 8, Index), format(atom(File), '~w/~d.pl', [Folder, Index]).

% Two runs that start in the same microsecond must not share it.
make_scratch_folder(Folder) :-
    (   getenv('TMPDIR', Place) -> true ; Place = '/tmp' ),
    repeat,
    get_time(Now),
    format(atom(Folder), '~w/orrery-parsing-~6f', [Place, Now]),
    catch(make_directory(Folder), Error, ( \+ exists_directory(Folder), throw(Error) )),
    !.

% One block of text is written many times, which takes little time beside reading it.
write_files(Files) :-
    with_output_to(atom(Block), forall(between(1, 500, Number), write_rule(Number))),
    forall(member(File, Files),
           setup_call_cleanup(open(File, write, Out),
                              forall(between(1, 40, _), format(Out, '~a', [Block])),
                              close(Out))).

write_rule(Number) :-
    format('r(~d,[A,B|C],f(A,D)):-A>1,B is A*2+D-3,(g(C,[1,2,3])->h(D);\\+k(B,x)).~n', [Number]).

parse(File, Total) :- setup_call_cleanup(open(File, read, In), sum_rules(In, 0, Total), close(In)).

sum_rules(In, Total0, Total) :-
    read(In, Term),
    (   Term = (r(Number, _, _) :- _)
    ->  Total1 is Total0 + Number,
        sum_rules(In, Total1, Total)
    ;   Total = Total0
    ).
