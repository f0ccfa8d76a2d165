% Other programs: process_create/3, and open/4 on pipe(Command).

text_from(Stream, Text) :- read_stream_to_codes(Stream, Codes), atom_codes(Text, Codes).
drained(Stream, Text) :- call_cleanup(text_from(Stream, Text), close(Stream)).
file_text(File, Text) :- open(File, read, Stream), drained(Stream, Text).
save(File, Text) :- open(File, write, Stream), write(Stream, Text), close(Stream).

output(Program, Words, Options, Text) :-
    process_create(path(Program), Words, [stdout(pipe(Out))|Options]),
    drained(Out, Text).

sh(Line, Options) :- process_create(path(sh), ['-c', Line], Options).
status(Line, Status) :- sh(Line, [process(Id)]), process_wait(Id, Status).
sleeper(Id) :- process_create(path(sleep), [100000], [process(Id)]).
limited(Goal) :- catch(( call_with_time_limit(0.05, Goal), fail ), time_limit_exceeded, true).

% Holds until the process has been waited for, even if it has ended.
is_listed(Id) :- atomic_list_concat(['/proc/', Id], Folder), exists_directory(Folder).

% Returns once the process has ended, without waiting for it.
await_zombie(Id) :-
    atomic_list_concat(['/proc/', Id, '/stat'], File),
    repeat,
    (   is_listed(Id), file_text(File, Stat), \+ sub_atom(Stat, _, _, _, ') Z ')
    ->  sleep(0.001), fail
    ;   !
    ).

leaks_nothing(Goal) :-
    directory_files('/proc/self/fd', Before),
    catch(Goal, error(_, _), true),
    directory_files('/proc/self/fd', Before).

% Arguments are text, and no shell sees them

answers(T, output(printf, ['[%s]', 'a b', '$HOME', '*', '; touch hit', '`x`', '''"', '', 'é\n'],
                  [], T),
        ['[a b][$HOME][*][; touch hit][`x`][''"][][é\n]']).
fails(exists_file(hit)).
answers(T, output(printf, ['[%s]', 12, -1.5, "codes", file('a/b'), ['-I', file(c), 3]], [], T),
        ['[12][-1.5][codes][a/b][-Ic3]']).
raises(process_create(path(true), ['a\0\b'], []), domain_error(text_without_nul, _)).
raises(shell('true\0\; false'), domain_error(text_without_nul, _)).
raises(process_create(path(true), [f(x)], []), type_error(atomic, f(x))).
raises(process_create(path(true), [_], []), instantiation_error).
raises(process_create(path(true), a, []), type_error(list, a)).

% Finding the program

raises(process_create(path(no_such_program), [], []),
       existence_error(source_sink, path(no_such_program))).
raises(process_create(true, [], []), existence_error(source_sink, true)).
raises(( save(plain, ''), process_create(plain, [], []) ),
       permission_error(execute, source_sink, plain)).
raises(( save(broken, '#!/no/such/shell\n'), chmod(broken, +x), process_create(broken, [], []) ),
       permission_error(execute, source_sink, _)).
answers(T, ( save(own, '#!/bin/sh\nprintf own'), chmod(own, +x), make_directory(elsewhere),
             process_create(own, [], [cwd(elsewhere), stdout(pipe(Out))]), drained(Out, T) ),
        [own]).
succeeds(( process_which(path(sh), Path), file_base_name(Path, sh), is_absolute_file_name(Path) )).
fails(process_which(path(no_such_program), _)).

% How it ends

succeeds(sh('exit 0', [])).
raises(sh('exit 3', []), process_error(_, exit(3))).
raises(sh('kill -9 $$', []), process_error(_, killed(9))).
answers(S, ( member(Line, ['exit 0', 'exit 255', 'kill $$']), status(Line, S) ),
        [exit(0), exit(255), killed(15)]).
raises(( sh('exit 4', [stdout(pipe(Out))]), close(Out) ), process_error(_, exit(4))).
succeeds(( sh('exit 4', [stdout(pipe(Out))]), close(Out, [force(true)]) )).
succeeds(( sh('cat > late; echo done >> late', [stdin(pipe(In))]), write(In, 'a\n'), close(In),
           file_text(late, 'a\ndone\n') )).
raises(( sh('exit 0', [process(Id)]), process_wait(Id, _), process_wait(Id, _) ),
       existence_error(process, _)).
raises(( process_id(Own), process_wait(Own, _) ), existence_error(process, _)).

% Signals and time limits

answers(S, ( member(Signal, [kill, 'SIGALRM', 15]), sleeper(Id), process_kill(Id, Signal),
             process_wait(Id, S) ), [killed(9), killed(14), killed(15)]).
answers(A-B-C, ( sleeper(Id), process_wait(Id, A, [timeout(0)]),
                 process_wait(Id, B, [timeout(0.02)]),
                 process_kill(Id), process_wait(Id, C, [timeout(100000)]) ),
        [timeout-timeout-killed(15)]).
raises(setup_call_cleanup(sleeper(Id), process_kill(Id, nothing),
                          ( process_kill(Id), process_release(Id) )),
       domain_error(signal, nothing)).
answers(S, ( sleeper(Id), limited(process_wait(Id, _)), process_kill(Id), process_wait(Id, S) ),
        [killed(15)]).
succeeds(limited(process_create(path(sleep), [100000], []))).
succeeds(( sh('echo $$.; exec sleep 100000', [stdout(pipe(Out))]), read(Out, Id),
           skip(Out, 0'\n), limited(call_cleanup(get_char(Out, _), close(Out))),
           \+ is_listed(Id) )).
succeeds(( sh('echo $$.; exec sleep 100000', [stdout(pipe(Out))]), read(Out, Id),
           limited(close(Out)), \+ is_listed(Id), \+ is_stream(Out) )).
% The pipe ends only once the shell's own child has gone too.
answers(T-S, ( sh('sleep 100000 & echo begun.; wait',
                  [detached(true), stdout(pipe(Out)), process(Id)]),
               read(Out, begun), process_group_kill(Id, kill), drained(Out, T),
               process_wait(Id, S) ),
        ['\n'-killed(9)]).

% Streams

answers(T, ( process_create(path(sort), [], [stdin(pipe(In)), stdout(pipe(Out))]),
             write(In, 'b\na\n'), close(In), drained(Out, T) ), ['a\nb\n']).
answers(O-E, ( sh('printf o; printf e >&2', [stdout(pipe(Out)), stderr(pipe(Err))]),
               drained(Out, O), drained(Err, E) ), [o-e]).
answers(T, ( sh('printf o; printf e >&2', [stdout(pipe(S)), stderr(pipe(S))]), drained(S, T) ),
        [oe]).
answers(T, output(cat, [], [stdin(null)], T), ['']).
answers(T, ( open(log, write, Log), write(Log, 'ours '), sh('printf "its "', [stdout(stream(Log))]),
             write(Log, again), close(Log), file_text(log, T) ), ['ours its again']).
answers(T, ( save(lines, 'one\ntwo\n'), open(lines, read, In), read_line_to_codes(In, _),
             output(cat, [], [stdin(stream(In))], T), close(In) ), ['two\n']).
answers(T, ( process_create(path(printf), ['b\na\n'], [stdout(pipe(Between))]),
             output(sort, [], [stdin(stream(Between))], T), close(Between) ), ['a\nb\n']).
raises(( sh('echo a; echo b', [stdout(pipe(Out))]), peek_char(Out, _),
         call_cleanup(output(cat, [], [stdin(stream(Out))], _), close(Out)) ),
       permission_error(share, stream, _)).
raises(( open_string(a, In), call_cleanup(sh(true, [stdin(stream(In))]), close(In)) ),
       domain_error(file_stream, _)).
answers(B, ( process_create(path(printf), ['\\377'], [stdout(pipe(Out, [type(binary)]))]),
             get_byte(Out, B), close(Out) ), [255]).
answers(T, ( process_create(path(printf), ['\\351'], [stdout(pipe(Out, [encoding(iso_latin_1)]))]),
             drained(Out, T) ), [é]).
raises(sh(true, [stdin(pipe(S)), stdout(pipe(S))]), domain_error(process_stream, _)).
raises(sh(true, [stdout(file)]), domain_error(process_stream, file)).

% A closed pipe is an error for us, and the usual signal for the process.
raises(( sh('exit 0', [stdin(pipe(In))]),
         call_cleanup(( repeat, write(In, text), flush_output(In), fail ),
                      close(In, [force(true)])) ),
       io_error(write, _)).
answers(C, ( process_create(path(yes), [], [stdout(pipe(Out))]), get_char(Out, C), close(Out) ),
        [y]).

% Its surroundings

answers(T, output(env, [], [env(['A' = 'x y', b = 1])], T), ['A=x y\nb=1\n']).
answers(T, ( setenv('KEPT', kept), setenv('CHANGED', old),
             output(sh, ['-c', 'printf "$KEPT $CHANGED"'], [environment(['CHANGED' = new])], T),
             getenv('CHANGED', old) ), ['kept new']).
raises(sh(true, [env(['A=B' = c])]), domain_error(variable_name, 'A=B')).
succeeds(( sh(': > made', [cwd(elsewhere)]), exists_file('elsewhere/made') )).
raises(sh(true, [cwd(nowhere)]), existence_error(directory, nowhere)).
answers(T, output(nice, [], [priority(19)], T), ['19\n']).
raises(sh(true, [colour(red)]), domain_error(process_option, colour(red))).

% Nothing is left behind

answers(T, setup_call_cleanup(open(log, read, S), output(ls, ['/proc/self/fd'], [stdin(null)], T),
                              close(S)),
        ['0\n1\n2\n3\n']).
succeeds(leaks_nothing(sh(true, [stdin(null), stdout(null), stderr(null)]))).
succeeds(leaks_nothing(output(false, [], [stderr(null)], _))).
succeeds(leaks_nothing(process_create(broken, [], [stdin(pipe(_)), stdout(pipe(_))]))).
succeeds(leaks_nothing(sh(true, [stdin(pipe(_)), stdout(pipe(_, [encoding(none)]))]))).
succeeds(( sh('echo $$.', [stdout(pipe(Out))]), read(Out, Id), close(Out), \+ is_listed(Id) )).
% One that nobody waits for is cleared when the next starts, and its status is kept.
answers(S, ( sh('exit 5', [process(Id)]), await_zombie(Id), status(true, _), \+ is_listed(Id),
             process_kill(Id), process_wait(Id, S) ), [exit(5)]).

% A command for the shell

answers(T, ( open(pipe('echo b a | tr " " "\n" | sort'), read, In), drained(In, T) ), ['a\nb\n']).
answers(T, ( open(pipe('sort > sorted'), write, Out), write(Out, 'b\na\n'), close(Out),
             file_text(sorted, T) ), ['a\nb\n']).
answers(B, ( open(pipe('printf A; exit 1'), read, _, [type(binary), alias(piped)]),
             get_byte(piped, B), close(piped) ), [65]).
succeeds(( open(pipe('sleep 100000'), read, In),
           limited(call_cleanup(get_char(In, _), close(In))) )).
raises(open(pipe(_), read, _), instantiation_error).
raises(open(pipe(true), read, _, [reposition(true)]),
       permission_error(open, source_sink, reposition(true))).
