% Processes and trees of files in the branches of a parallel search: each case has the outcome that
% one worker gives.

:- parallel step/1.

step(1). step(2). step(3). step(4). step(5). step(6).

spin(0) :- !.
spin(N) :- M is N - 1, spin(M).

% Branches to the left take longer, so those to the right get there first.
slow(Step) :- step(Step), Count is (7 - Step) * 1500, spin(Count).

sh(Line, Words, Options) :- process_create(path(sh), ['-c', Line, sh|Words], Options).
log(Step) :- sh('echo "$1." >> log', [Step], []).
logged(Terms) :- read_file_to_terms(log, Terms, []), delete_file(log).

% The steps that find the file f, when the third first does this.
finders(Change, Steps) :-
    findall(Step, ( slow(Step), ( Step =:= 3 -> call(Change) ; true ), exists_file(f) ), Steps),
    delete_file(f).

% A process that makes f once it is told to, and then says so.
maker(In, Out, Options) :-
    sh('read line; : > f; echo made.', [], [stdin(pipe(In)), stdout(pipe(Out))|Options]).

go(In) :- nl(In), flush_output(In).

% Processes start in order, and only in the branches that one worker reaches.
answers(T, ( forall(slow(Step), log(Step)), logged(T) ), [[1, 2, 3, 4, 5, 6]]).
answers(T, ( once(( slow(Step), log(Step), Step =:= 2 )), logged(T) ), [[1, 2]]).
answers(T, ( catch(( slow(Step), log(Step), Step =:= 3, throw(stop) ), stop, true), logged(T) ),
        [[1, 2, 3]]).
succeeds(( once(( slow(Step), ( Step > 1 -> open(pipe(': > f'), read, In), close(In) ; true ) )),
           \+ exists_file(f) )).
answers(S, ( process_create(path(sleep), [100000], [process(Id)]),
             once(( slow(Step), Step > 1,
                    ( Step > 2 -> process_kill(Id, kill) ; process_kill(Id, term) ) )),
             process_wait(Id, S) ), [killed(15)]).

% Pipes that the branches share.
answers(T, ( sh('cat > log', [], [stdin(pipe(In))]),
             forall(slow(Step), format(In, '~d.~n', [Step])),
             close(In), logged(T) ), [[1, 2, 3, 4, 5, 6]]).
answers(R, ( process_create(path(cat), [], [stdin(pipe(In)), stdout(pipe(Out))]),
             findall(Step-Echo,
                     ( slow(Step), format(In, '~d.~n', [Step]), flush_output(In), read(Out, Echo) ),
                     R),
             close(In), close(Out) ), [[1-1, 2-2, 3-3, 4-4, 5-5, 6-6]]).

% What a process has done is seen after whatever waits for it.
succeeds(finders(sh(': > f', [], []), [3, 4, 5, 6])).
succeeds(( maker(In, Out, []), finders(( go(In), read(Out, made) ), [3, 4, 5, 6]), close(In),
           close(Out) )).
succeeds(( maker(In, Out, [process(Id)]),
           finders(( go(In), process_wait(Id, exit(0)) ), [3, 4, 5, 6]),
           close(In), close(Out) )).
succeeds(( open(pipe('cat; : > f'), write, In), finders(close(In), [3, 4, 5, 6]) )).

% Trees of files.
succeeds(( sh(': > g', [], []), finders(link_file(g, f, symbolic), [3, 4, 5, 6]) )).
succeeds(finders(copy_file(g, f), [3, 4, 5, 6])).
answers(Step, ( slow(Step), ( Step =:= 5 -> chmod(g, +x) ; true ), access_file(g, execute) ),
        [5, 6]).
answers(Count, ( make_directory(d), slow(Step), atomic_list_concat(['d/', Step], File),
                 ( Step =:= 4 -> delete_directory_contents(d) ; copy_file(g, File) ),
                 expand_file_name('d/*', Files), length(Files, Count) ), [1, 2, 3, 0, 1, 2]).
answers(Hour, ( setenv('TZ', 'AAA0'), slow(Step), ( Step =:= 4 -> setenv('TZ', 'BBB-2') ; true ),
                stamp_date_time(0, Date, local), arg(4, Date, Hour) ), [0, 0, 0, 2, 2, 2]).
