% Trees of files, patterns of names, and temporary files.

:- module(filesex, [
    copy_file/2, copy_directory/2, make_directory_path/1, directory_member/3,
    delete_directory_and_contents/1, delete_directory_contents/1, relative_file_name/3,
    expand_file_name/2, wildcard_match/2, prolog_to_os_filename/2, chdir/1,
    expand_file_search_path/2, tmp_file/2, tmp_file_stream/3
]).

:- follows_dialect.

%! copy_file(+From, +To): Copies a file to a new name, or into a directory.
copy_file(From, To) :-
    (   exists_directory(To)
    ->  file_base_name(From, Name),
        directory_file_path(To, Name, Copy)
    ;   Copy = To
    ),
    (   same_file(From, Copy)
    ->  permission_error(copy, file, From)
    ;   setup_call_cleanup(
            open(From, read, Input, [type(binary)]), copy_to(Copy, Input), close(Input))
    ).

copy_to(File, Input) :-
    setup_call_cleanup(
        open(File, write, Output, [type(binary)]), copy_stream_data(Input, Output), close(Output)).

%! copy_directory(+From, +To): Copies all that From holds into To, which is made if need be.
copy_directory(From, To) :-
    findall(Name-Path, entry(From, Name, Path), Entries),
    ensure_directory(To),
    forall(( member(Name-Path, Entries), directory_file_path(To, Name, Copy) ),
           ( exists_directory(Path) -> copy_directory(Path, Copy) ; copy_file(Path, Copy) )).

entry(Directory, Name, Path) :-
    directory_files(Directory, Names),
    member(Name, Names),
    Name \== '.',
    Name \== '..',
    directory_file_path(Directory, Name, Path).

ensure_directory(Directory) :- ( exists_directory(Directory) -> true ; make_directory(Directory) ).

%! make_directory_path(+Directory): Makes a directory, and those above it that are missing.
make_directory_path(Directory) :-
    (   exists_directory(Directory)
    ->  true
    ;   file_directory_name(Directory, Parent),
        ( Parent == Directory -> true ; make_directory_path(Parent) ),
        ensure_directory(Directory)
    ).

%! directory_member(+Directory, -Path, +Options): Enumerates a directory, with recursive, extensions, file_type, matches, exclude, exclude_directory and hidden.
directory_member(Directory, Path, Options) :-
    entry(Directory, Name, Entry),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, _, _, '.') ),
    (   \+ ( member(Option, Options), rules_out(Option, Name, Entry) ),
        Path = Entry
    ;   option(recursive(true), Options),
        is_real_directory(Entry),
        \+ ( option(exclude_directory(Pattern), Options), wildcard_match(Pattern, Name) ),
        directory_member(Entry, Path, Options)
    ).

rules_out(extensions(Extensions), Name, _) :-
    file_name_extension(_, Extension, Name),
    \+ memberchk(Extension, Extensions).
rules_out(file_type(directory), _, Path) :- \+ exists_directory(Path).
rules_out(file_type(prolog), Name, Path) :- rules_out(extensions([pl, prolog]), Name, Path).
rules_out(access(Mode), _, Path) :- \+ access_file(Path, Mode).
rules_out(matches(Pattern), Name, _) :- \+ wildcard_match(Pattern, Name).
rules_out(exclude(Pattern), Name, _) :- wildcard_match(Pattern, Name).

is_real_directory(Path) :- exists_directory(Path), \+ read_link(Path, _, _).

%! delete_directory_and_contents(+Directory): Deletes a tree of files; a link is not followed.
delete_directory_and_contents(Directory) :-
    (   read_link(Directory, _, _)
    ->  delete_file(Directory)
    ;   delete_directory_contents(Directory),
        delete_directory(Directory)
    ).

%! delete_directory_contents(+Directory): Leaves a directory empty.
delete_directory_contents(Directory) :-
    forall(entry(Directory, _, Path),
           ( is_real_directory(Path) -> delete_directory_and_contents(Path) ; delete_file(Path) )).

%! relative_file_name(?Path, +Origin, ?Relative): Relative leads to Path from the directory of the file Origin.
relative_file_name(Path, Origin, Relative) :-
    (   sub_atom(Origin, _, _, 0, /)
    ->  Directory = Origin
    ;   file_directory_name(Origin, Directory)
    ),
    (   var(Path)
    ->  directory_file_path(Directory, Relative, Joined),
        absolute_file_name(Joined, Path)
    ;   steps_from_root(Directory, From),
        steps_from_root(Path, To),
        steps_between(From, To, Steps),
        atomic_list_concat(Steps, /, Relative)
    ).

steps_from_root(Path, Steps) :-
    absolute_file_name(Path, Absolute),
    atomic_list_concat(Parts, /, Absolute),
    exclude(==(''), Parts, Steps).

steps_between([], To, To).
steps_between([Step|From], To, Steps) :-
    (   To = [Step|Later]
    ->  steps_between(From, Later, Steps)
    ;   findall('..', member(_, [Step|From]), Steps, To)
    ).

%! expand_file_name(+Pattern, -Paths): The sorted paths that match, once $NAME and ~ are replaced; with no wildcard, just that path.
expand_file_name(Pattern, Paths) :-
    string_codes(Pattern, Written),
    (   ( Written = [0'~] ; Written = [0'~, 0'/|_] )
    ->  Written = [_|Rest],
        append("${HOME}", Rest, Full)
    ;   Full = Written
    ),
    phrase(with_variables(Codes), Full),
    atom_codes(Path, Codes),
    (   has_wildcard(Path)
    ->  atomic_list_concat(Steps, /, Path),
        findall(Found, matching_path(Steps, '', Found), Unsorted),
        sort(Unsorted, Paths)
    ;   Paths = [Path]
    ).

with_variables(Codes) -->
    (   "$", variable_name(Name)
    ->  { getenv(Name, Value) -> true ; existence_error(variable, Name) },
        { atom_codes(Value, Own), append(Own, Others, Codes) },
        with_variables(Others)
    ;   [Code]
    ->  { Codes = [Code|Others] },
        with_variables(Others)
    ;   { Codes = [] }
    ).

variable_name(Name) -->
    ( "{" -> string_without("}", Codes), "}" ; word(Codes) ),
    { Codes = [_|_], atom_codes(Name, Codes) }.

word(Codes) --> ( csym(Code) -> { Codes = [Code|Others] }, word(Others) ; { Codes = [] } ).

has_wildcard(Text) :- member(Wildcard, [*, ?, '[', '{']), sub_atom(Text, _, _, _, Wildcard), !.

% Start is empty, or ends with a slash.
matching_path([Step|Steps], Start, Path) :-
    (   has_wildcard(Step)
    ->  atom_concat(Start, '.', Directory),
        exists_directory(Directory),
        entry(Directory, Name, _),
        ( sub_atom(Name, 0, _, _, '.') -> sub_atom(Step, 0, _, _, '.') ; true ),
        wildcard_match(Step, Name)
    ;   Name = Step
    ),
    (   Steps == []
    ->  atom_concat(Start, Name, Path),
        access_file(Path, exist)
    ;   atomic_list_concat([Start, Name, /], Longer),
        matching_path(Steps, Longer, Path)
    ).

%! wildcard_match(+Pattern, +Text): Text matches a pattern with *, ?, [a-z] and {one,other}.
wildcard_match(Pattern, Text) :-
    string_codes(Pattern, PatternCodes),
    (   phrase(pattern("", Items), PatternCodes)
    ->  string_codes(Text, Codes),
        once(phrase(matches(Items), Codes))
    ;   domain_error(pattern, Pattern)
    ).

pattern(Stops, Items) -->
    (   [Code], { \+ memberchk(Code, Stops) }
    ->  item(Code, Item),
        { Items = [Item|Others] },
        pattern(Stops, Others)
    ;   { Items = [] }
    ).

item(0'*, any_text) --> !.
item(0'?, code(_)) --> !.
item(0'[, among(Ranges)) --> !, ranges(Ranges).
item(0'{, one_of(Patterns)) --> !, alternatives(Patterns).
item(0'\\, code(Code)) --> [Code], !.
item(Code, code(Code)) --> [].

ranges([]) --> "]", !.
ranges([Low-High|Ranges]) -->
    [Low],
    ( "-", [High], { High \== 0'] } -> [] ; { High = Low } ),
    ranges(Ranges).

alternatives([Items|Others]) -->
    pattern(",}", Items),
    ( "," -> alternatives(Others) ; "}", { Others = [] } ).

matches([]) --> [].
matches([Item|Items]) --> matches_item(Item), matches(Items).

matches_item(any_text) --> string(_).
matches_item(code(Code)) --> [Code].
matches_item(among(Ranges)) --> [Code], { member(Low-High, Ranges), between(Low, High, Code) }.
matches_item(one_of(Patterns)) --> { member(Items, Patterns) }, matches(Items).

%! prolog_to_os_filename(?Path, ?SystemPath): The two are the same.
prolog_to_os_filename(Path, SystemPath) :-
    (   nonvar(Path)
    ->  atom_string(SystemPath, Path)
    ;   atom_string(Path, SystemPath)
    ).

%! expand_file_search_path(+File, -Path): Enumerates what Alias(Name) stands for, by file_search_path/2.
expand_file_search_path(File, Path) :- '$expand_path'(File, Path).

%! chdir(+Directory): Changes the process's working directory.
chdir(Directory) :- working_directory(_, Directory).

%! tmp_file(+Word, -Path): A name for a temporary file, which no file has yet.
tmp_file(Word, Path) :-
    new_temporary(Word, '', New),
    delete_file(New),
    Path = New.

%! tmp_file_stream(+Encoding, -Path, -Stream): Opens a new temporary file; Encoding may be binary or text. Also takes (-Path, -Stream, +Options), with encoding and extension.
tmp_file_stream(Path, Stream, Options) :-
    is_list(Options),
    !,
    option(encoding(Encoding), Options, binary),
    option(extension(Extension), Options, ''),
    file_name_extension('', Extension, End),
    new_temporary(file, End, Path),
    (   Encoding == binary
    ->  open(Path, write, Stream, [type(binary)])
    ;   open(Path, write, Stream, [encoding(Encoding)])
    ).
tmp_file_stream(Encoding, Path, Stream) :- tmp_file_stream(Path, Stream, [encoding(Encoding)]).

new_temporary(Word, End, Path) :-
    ( getenv('TMPDIR', Directory) -> true ; Directory = '/tmp' ),
    atomic_list_concat([Directory, '/orrery_', Word, '_'], Start),
    '$new_file'(Start, End, Path).
