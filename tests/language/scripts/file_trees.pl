% library(filesex), patterns of file names, and temporary files.

save(File, Text) :- open(File, write, Stream), write(Stream, Text), close(Stream).
file_text(File, Text) :- read_file_to_codes(File, Codes, []), atom_codes(Text, Codes).
members(Options, Paths) :- findall(Path, directory_member(t, Path, Options), Paths).

mode(File, Mode) :-
    process_create(path(stat), ['-c', '%a.', File], [stdout(pipe(Out))]),
    read(Out, Mode),
    close(Out).

succeeds(( make_directory_path('t/sub/deep'), make_directory_path('t/sub'),
           forall(member(File, ['t/a.pl', 't/.hidden', 't/b c.txt', 't/sub/d.pl']),
                  save(File, File)) )).

% Walking

answers(P, members([], P), [['t/.hidden', 't/a.pl', 't/b c.txt', 't/sub']]).
answers(P, members([recursive(true), extensions([pl])], P), [['t/a.pl', 't/sub/d.pl']]).
answers(P, members([recursive(true), file_type(directory)], P), [['t/sub', 't/sub/deep']]).
answers(P, members([recursive(true), hidden(false), exclude('*.txt'), exclude_directory(sub)], P),
        [['t/a.pl', 't/sub']]).
raises(directory_member(none, _, [file_errors(error)]), existence_error(_, none)).
fails(directory_member(none, _, [file_errors(fail)])).

% Patterns

answers(P, expand_file_name('t/*', P), [['t/a.pl', 't/b c.txt', 't/sub']]).
answers(P, expand_file_name('t/.*', P), [['t/.hidden']]).
answers(P, expand_file_name('t/{sub/?,[a-c]}.pl', P), [['t/a.pl', 't/sub/d.pl']]).
answers(P, expand_file_name('t/*/*.pl', P), [['t/sub/d.pl']]).
answers(P, expand_file_name('none/*', P), [[]]).
answers(P, expand_file_name('t/none', P), [['t/none']]).
answers(P, ( setenv('PLACE', t), expand_file_name('${PLACE}/*.pl', P) ), [['t/a.pl']]).
answers(P, ( setenv('PLACE', '*'), expand_file_name('$PLACE/*.pl', P) ), [[]]).
answers(P, ( setenv('HOME', '/home/x'), expand_file_name('~/a', P) ), [['/home/x/a']]).
raises(expand_file_name('$NO_SUCH_VARIABLE/a', _), existence_error(variable, 'NO_SUCH_VARIABLE')).
raises(expand_file_name('[a', _), syntax_error(_)).
succeeds(wildcard_match('a\\*', 'a*')).
fails(wildcard_match('a\\*', ab)).
succeeds(wildcard_match('A*', ab, [case_sensitive(false)])).
% Trying every place for every star would not end.
fails(wildcard_match('*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b',
                     aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa)).

% Links

answers(L-T, ( link_file('a.pl', 't/soft', symbolic), read_link('t/soft', L, _),
               file_text('t/soft', T) ),
        ['a.pl'-'t/a.pl']).
succeeds(( link_file('t/a.pl', hard, hard), same_file('t/a.pl', hard) )).
raises(link_file('t/a.pl', hard, hard), permission_error(create, file, hard)).
raises(link_file('t/a.pl', other, loose), domain_error(link_type, loose)).
succeeds(( make_directory(outside), save('outside/e.pl', kept),
           link_file('../outside', 't/out', symbolic), link_file('..', 't/sub/up', symbolic) )).
answers(P, members([recursive(true), matches('*.pl')], P),
        [['t/a.pl', 't/out/e.pl', 't/sub/d.pl']]).
answers(P, members([recursive(true), matches('*.pl'), follow_links(false)], P),
        [['t/a.pl', 't/sub/d.pl']]).

% Copying and deleting

answers(T, ( copy_file('t/a.pl', outside), file_text('outside/a.pl', T) ), ['t/a.pl']).
raises(copy_file('t/a.pl', hard), permission_error(copy, file, 't/a.pl')).
answers(T-L, ( copy_directory(t, 't/sub/copy'), file_text('t/sub/copy/sub/d.pl', T),
               read_link('t/sub/copy/sub/up', L, _) ), ['t/sub/d.pl'-'..']).
succeeds(( link_file(outside, way, symbolic), delete_directory_and_contents('way/'),
           \+ read_link(way, _, _) )).
answers(N, ( delete_directory_contents(t), directory_files(t, N) ), [['.', '..']]).
succeeds(( delete_directory_and_contents(t), \+ exists_directory(t) )).
answers(T, file_text('outside/e.pl', T), [kept]).
raises(delete_directory_and_contents(t), existence_error(_, t)).
raises(delete_directory_and_contents(hard), existence_error(_, hard)).

% Modes and times

answers(M, ( member(Change, [0o640, +ugx, -gr, [urw, or]]), chmod(hard, Change), mode(hard, M) ),
        [640, 750, 710, 604]).
raises(chmod(hard, +z), domain_error(posix_file_mode, z)).
raises(chmod(none, +x), existence_error(_, none)).
answers(M-A, ( set_time_file(hard, _, [modified(1000.5), access(2000)]),
               set_time_file(hard, [access(A)], []), time_file(hard, M) ), [1000.5-2000.0]).
raises(set_time_file(hard, _, [modified(soon)]), type_error(time, soon)).

% Temporary files

succeeds(( make_directory(temporary), setenv('TMPDIR', temporary) )).
succeeds(( tmp_file(a, One), tmp_file(a, Other), One \== Other, \+ exists_file(One),
           file_directory_name(One, Folder), same_file(Folder, temporary) )).
answers(E-M-T, ( tmp_file_stream(File, Out, [extension(csv)]), write(Out, é), close(Out),
                 file_name_extension(_, E, File), mode(File, M), file_text(File, T) ), [csv-600-é]).
raises(( setenv('TMPDIR', none), tmp_file(a, _) ), existence_error(_, _)).
