% Running other programs: library(process). Its other half is in builtins/io/system/.

:- module('$process', [
    process_create/3, process_which/2, process_wait/2, process_wait/3, process_release/1,
    process_id/2, is_process/1, process_set_method/1
]).

:- follows_dialect.

%! process_create(+Program, +Arguments, +Options): Runs a file or path(Name), with no shell; takes stdin, stdout, stderr, cwd, env, environment, process, detached and priority.
process_create(Program, Arguments, Options) :-
    must_be(list, Arguments),
    must_be(list, Options),
    program_file(Program, File),
    maplist(word, Arguments, Words),
    maplist(plain_option, Options, Plain),
    one_environment(Plain),
    convlist(setting, Plain, Settings),
    ends(Plain, Ends, Pipes),
    (   memberchk(process(Id), Plain)
    ->  must_be(var, Id)
    ;   Id = none
    ),
    distinct_outputs([Id|Pipes]),
    '$process_create'(File, Words, Settings, Ends, Pipes, Id).

%! process_which(+Program, -Path): The file that process_create/3 would run; fails if there is none.
process_which(Program, Path) :-
    once(( '$expand_path'(Program, File), exists_file(File), access_file(File, execute) )),
    from_root(File, Path).

% absolute_file_name/2 would take `link/..` for the directory that holds the link.
from_root(File, Path) :-
    (   sub_atom(File, _, _, _, '../'), \+ is_absolute_file_name(File)
    ->  absolute_file_name('.', Here),
        directory_file_path(Here, File, Path)
    ;   sub_atom(File, _, _, _, '../')
    ->  Path = File
    ;   absolute_file_name(File, Path)
    ).

program_file(Program, File) :-
    (   process_which(Program, File)
    ->  true
    ;   '$expand_path'(Program, Found), exists_file(Found)
    ->  refuse(permission_error(execute, source_sink, Found), 'It is not executable')
    ;   atom(Program), process_which(path(Program), _)
    ->  format(atom(Advice), 'To look on the PATH, write ~q', [path(Program)]),
        refuse(existence_error(source_sink, Program), Advice)
    ;   refuse(existence_error(source_sink, Program), 'There is no such program')
    ).

refuse(Formal, Reason) :- throw(error(Formal, context(process_create/3, Reason))).

% The pieces of a list are joined, unless they are codes: "abc" may be read as such a list.
word(Argument, Word) :-
    (   is_list(Argument), \+ is_of_type(codes, Argument)
    ->  maplist(piece, Argument, Pieces),
        atomic_list_concat(Pieces, Word)
    ;   piece(Argument, Word)
    ).

piece(Argument, Piece) :-
    (   var(Argument)
    ->  instantiation_error(Argument)
    ;   Argument = file(File)
    ->  file_word(File, Piece)
    ;   is_of_type(codes, Argument)
    ->  atom_codes(Piece, Argument)
    ;   atomic(Argument)
    ->  atomic_list_concat([Argument], Piece)
    ;   type_error(atomic, Argument)
    ).

% Alias(Name) stands for the first of its files that exists, or else the first of all.
file_word(File, Word) :-
    findall(Path, '$expand_path'(File, Path), Paths),
    (   Paths = [Only]
    ->  Word = Only
    ;   ( member(Path, Paths), access_file(Path, exist) ; Paths = [Path|_] )
    ->  Word = Path
    ;   existence_error(source_sink, File)
    ).

plain_option(Option, Plain) :-
    (   var(Option)
    ->  instantiation_error(Option)
    ;   ( Option = (Name = Value), atom(Name) ; compound(Option), Option =.. [Name, Value] )
    ->  Plain =.. [Name, Value],
        ( is_option(Name) -> true ; domain_error(process_option, Option) )
    ;   type_error(option, Option)
    ).

is_option(Name) :-
    memberchk(Name, [stdin, stdout, stderr, cwd, env, environment, process, detached, priority,
                     window]).

one_environment(Options) :-
    (   include(is_environment, Options, [_, Second|_])
    ->  refuse(permission_error(redefine, process_option, Second), 'Give env or environment once')
    ;   true
    ).

is_environment(env(_)).
is_environment(environment(_)).

setting(cwd(Given), cwd(Directory)) :-
    file_word(Given, Directory),
    (   \+ exists_directory(Directory)
    ->  refuse(existence_error(directory, Given), 'It is the cwd of the process')
    ;   \+ access_file(Directory, execute)
    ->  refuse(permission_error(access, directory, Given), 'It is the cwd of the process')
    ;   true
    ).
setting(env(Variables), env(Entries)) :- entries(Variables, Entries).
setting(environment(Variables), environment(Entries)) :- entries(Variables, Entries).
setting(detached(Flag), detached(Flag)) :-
    must_be(nonvar, Flag),
    ( is_of_type(boolean, Flag) -> true ; type_error(bool, Flag) ).
setting(priority(Niceness), priority(Niceness)) :-
    must_be(integer, Niceness),
    ( between(-20, 19, Niceness) -> true ; domain_error(priority_option, Niceness) ).

entries(Variables, Entries) :-
    must_be(list, Variables),
    maplist(entry, Variables, Entries).

entry(Variable, Entry) :-
    ( Variable = (Name = Value) -> true ; type_error(env_variable, Variable) ),
    piece(Name, NameWord),
    (   ( NameWord == '' ; sub_atom(NameWord, _, _, _, =) )
    ->  domain_error(variable_name, Name)
    ;   word(Value, ValueWord),
        atomic_list_concat([NameWord, =, ValueWord], Entry)
    ).

% What the three standard streams of the process lead to, and the variables for the pipes.
ends(Options, [Input, Output, Errors], Pipes) :-
    end(stdin, user_input, Options, Input, Pipes, Later),
    end(stdout, user_output, Options, Output, Later, Last),
    end(stderr, user_error, Options, Own, ErrorPipes, []),
    (   Output = pipe(_), Later = [Pipe|_], ErrorPipes == [Pipe]
    ->  Errors = output,
        Last = []
    ;   Errors = Own,
        Last = ErrorPipes
    ).

end(Name, Alias, Options, End) -->
    { Option =.. [Name, Given], ( memberchk(Option, Options) -> true ; Given = std ) },
    { must_be(nonvar, Given) },
    ( given_end(Given, Alias, End) -> [] ; { domain_error(process_stream, Given) } ).

given_end(std, Alias, std(Alias)) --> [].
given_end(null, _, null) --> [].
given_end(stream(Stream), _, stream(Stream)) --> [].
given_end(pipe(Stream), _, pipe([])) --> [Stream], { must_be(var, Stream) }.
given_end(pipe(Stream, Options), _, pipe(Options)) --> [Stream], { must_be(var, Stream) }.

% Otherwise the call would fail once the process had started.
distinct_outputs(Outputs) :-
    (   append(_, [One|Others], Outputs), member(Other, Others), One == Other
    ->  refuse(domain_error(process_stream, pipe(One)), 'Only stdout and stderr can share a pipe')
    ;   true
    ).

%! process_wait(+Id, -Status): Waits for a process to end with exit(Code) or killed(Signal).
process_wait(Id, Status) :- '$process_wait'(Id, infinite, Status).

%! process_wait(+Id, -Status, +Options): With timeout(Seconds), Status is timeout if the process still runs by then.
process_wait(Id, Status, Options) :-
    must_be(list, Options),
    option(release(Release), Options, true),
    ( Release == true -> true ; domain_error(true, Release) ),
    option(timeout(Timeout), Options, infinite),
    (   Timeout == infinite -> Seconds = infinite
    ;   number(Timeout) -> Seconds is float(Timeout)
    ;   must_be(nonvar, Timeout), type_error(timeout, Timeout)
    ),
    '$process_wait'(Id, Seconds, Status).

%! process_release(+Id): Waits for a process, and ignores how it ends.
process_release(Id) :- process_wait(Id, _).

%! process_id(+Process, -Id): The two are the same, since a process is known by its id.
process_id(Id, Id).

%! is_process(@Term): Term could be the id of a process: a positive integer.
is_process(Id) :- integer(Id), Id > 0.

%! process_set_method(+Method): Accepts spawn, fork or vfork, and changes nothing.
process_set_method(Method) :-
    must_be(atom, Method),
    (   memberchk(Method, [spawn, fork, vfork])
    ->  true
    ;   domain_error(process_create_method, Method)
    ).
