% Trees of files, their modes and times, and temporary files.

:- module(filesex, [
    copy_file/2, copy_directory/2, make_directory_path/1, directory_member/3, chmod/2,
    set_time_file/3, relative_file_name/3, prolog_to_os_filename/2, chdir/1,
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
%
% The tree is listed first, so To may lie inside it.
copy_directory(From, To) :-
    findall(Place-Kind-Path, below(From, [recursive(true), file_errors(error)], Place, Kind, Path),
            Entries),
    ensure_directory(To),
    forall(member(Place-Kind-Path, Entries),
           ( reverse(Place, Names), foldl(inside, Names, To, Copy), copy_as(Kind, Path, Copy) )).

copy_as(directory, _, Copy) :- ensure_directory(Copy).
copy_as(file, Path, Copy) :- copy_file(Path, Copy).
copy_as(link, Path, Copy) :-
    ( read_link(Path, Target, _) -> link_file(Target, Copy, symbolic) ; copy_file(Path, Copy) ).

ensure_directory(Directory) :- ( exists_directory(Directory) -> true ; make_directory(Directory) ).

%! make_directory_path(+Directory): Makes a directory, and those above it that are missing.
make_directory_path(Directory) :-
    (   exists_directory(Directory)
    ->  true
    ;   file_directory_name(Directory, Parent),
        ( Parent == Directory -> true ; make_directory_path(Parent) ),
        ensure_directory(Directory)
    ).

%! directory_member(+Directory, -Path, +Options): Enumerates a directory in sorted order; takes recursive, follow_links, extensions, file_type, access, matches, exclude, exclude_directory, hidden and file_errors.
directory_member(Directory, Path, Options) :-
    must_be(list, Options),
    below(Directory, Options, [Name|_], _, Entry),
    \+ ( member(Option, Options), rules_out(Option, Name, Entry) ),
    Path = Entry.

rules_out(extensions(Extensions), Name, _) :-
    \+ ( member(Extension, Extensions), has_extension(Name, Extension) ).
rules_out(file_type(directory), _, Path) :- \+ exists_directory(Path).
rules_out(file_type(regular), _, Path) :- \+ exists_file(Path).
rules_out(file_type(Type), Name, Path) :-
    memberchk(Type, [prolog, source]),
    rules_out(extensions([pl, prolog]), Name, Path).
rules_out(access(Mode), _, Path) :- \+ access_file(Path, Mode).
rules_out(matches(Pattern), Name, _) :- \+ wildcard_match(Pattern, Name).
rules_out(exclude(Pattern), Name, _) :- wildcard_match(Pattern, Name).

has_extension(Name, Extension) :-
    (   Extension == ''
    ->  file_name_extension(_, Found, Name), Found == ''
    ;   file_name_extension('', Extension, End), sub_atom(Name, _, _, 0, End)
    ).

% Place has the names that lead to Path, last first. Kind is `directory`, `file`, or `link` for one
% that is not followed: because it leads nowhere or round in a circle, or the options say so.
below(Given, Options, Place, Kind, Path) :-
    % This raises the errors that file_errors/1 must not hide, such as that there is no system access.
    access_file(Given, none),
    text_to_string(Given, Text),
    atom_string(Top, Text),
    below([Top], [], Options, Place, Kind, Path).

below([Directory|Above], Start, Options, Place, Kind, Path) :-
    catch(directory_files(Directory, Names), error(Formal, Context),
          unreadable(error(Formal, Context), Options)),
    member(Name, Names),
    \+ memberchk(Name, ['.', '..']),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, _, _, '.') ),
    inside(Name, Directory, Entry),
    kind(Entry, [Directory|Above], Options, Own),
    (   Place = [Name|Start], Kind = Own, Path = Entry
    ;   Own == directory,
        option(recursive(true), Options),
        \+ ( option(exclude_directory(Pattern), Options), wildcard_match(Pattern, Name) ),
        below([Entry, Directory|Above], [Name|Start], Options, Place, Kind, Path)
    ).

% A path that starts with ~/ would lead to the home directory.
inside(Name, Directory, Path) :-
    (   Directory == (~)
    ->  atom_concat('./~/', Name, Path)
    ;   directory_file_path(Directory, Name, Path)
    ).

kind(Path, Above, Options, Kind) :-
    (   exists_file(Path)
    ->  Kind = file
    ;   exists_directory(Path),
        \+ ( option(follow_links(false), Options), read_link(Path, _, _) ),
        \+ ( member(Directory, Above), same_file(Directory, Path) )
    ->  Kind = directory
    ;   Kind = link
    ).

unreadable(Error, Options) :-
    option(file_errors(Action), Options, warning),
    (   Action == error
    ->  throw(Error)
    ;   Action == warning
    ->  print_message(warning, Error),
        fail
    ).

%! chmod(+File, +Mode): Sets, with +Mode adds, or with -Mode removes permissions: bits, or names such as ugx and [urw, gr].
chmod(File, Change) :-
    must_be(nonvar, Change),
    (   Change = +Mode -> mode_bits(Mode, Added), Removed = 0
    ;   Change = -Mode -> mode_bits(Mode, Removed), Added = 0
    ;   mode_bits(Change, Added), Removed = 0o7777
    ),
    '$change_mode'(File, Removed, Added).

mode_bits(Mode, Bits) :-
    (   integer(Mode)
    ->  ( between(0, 0o7777, Mode) -> Bits = Mode ; domain_error(posix_file_mode, Mode) )
    ;   atom(Mode), Mode \== []
    ->  with_mode(Mode, 0, Bits)
    ;   must_be(list(atom), Mode),
        foldl(with_mode, Mode, 0, Bits)
    ).

with_mode(Name, Before, After) :-
    (   memberchk(Name-Bits, [suid-0o4000, sgid-0o2000, svtx-0o1000])
    ->  After is Before \/ Bits
    ;   atom_chars(Name, Letters),
        phrase(( letters([u-0o100, g-0o10, o-1], Whom), letters([r-4, w-2, x-1], What) ), Letters)
    ->  ( Whom =:= 0 -> After is Before \/ (0o111 * What) ; After is Before \/ (Whom * What) )
    ;   domain_error(posix_file_mode, Name)
    ).

letters(Values, Bits) -->
    (   [Letter], { memberchk(Letter-Own, Values) }
    ->  letters(Values, Others),
        { Bits is Own \/ Others }
    ;   { Bits = 0 }
    ).

%! set_time_file(+File, ?Old, +New): Reads access(T), modified(T) and changed(T), and sets the first two to a stamp or to now.
set_time_file(File, Old, New) :-
    must_be(list, New),
    maplist(new_time(New), [access(_), modified(_)], [NewAccess, NewModified]),
    '$file_times'(File, Access, Modified, Changed),
    Times = [access(Access), modified(Modified), changed(Changed)],
    ( var(Old) -> Old = Times ; must_be(list, Old), maplist(old_time(Times), Old) ),
    '$set_file_times'(File, NewAccess, NewModified).

old_time(Times, Time) :-
    ( memberchk(Time, [access(_), modified(_), changed(_)]) -> memberchk(Time, Times) ; true ).

new_time(New, Option, Time) :-
    (   option(Option, New)
    ->  arg(1, Option, Given),
        (   number(Given) -> Time is float(Given)
        ;   Given == now -> Time = now
        ;   must_be(nonvar, Given), type_error(time, Given)
        )
    ;   Time = unchanged
    ).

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
        (   Steps == []
        ->  Relative = '.'
        ;   sub_atom(Path, _, _, 0, /)
        ->  append(Steps, [''], All),
            atomic_list_concat(All, /, Relative)
        ;   atomic_list_concat(Steps, /, Relative)
        )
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

%! tmp_file(+Word, -Path): A name that no file has yet; a file of that name is deleted when the program ends.
tmp_file(Word, Path) :- new_temporary(Word, '', false, Path).

%! tmp_file_stream(+Encoding, -Path, -Stream): Opens a new private file, which is deleted when the program ends; Encoding may be binary or text. Also takes (-Path, -Stream, +Options), with encoding and extension.
tmp_file_stream(Path, Stream, Options) :-
    is_list(Options),
    !,
    option(encoding(Encoding), Options, utf8),
    option(extension(Extension), Options, ''),
    file_name_extension('', Extension, End),
    new_temporary(file, End, true, Path),
    (   Encoding == binary
    ->  open(Path, write, Stream, [type(binary)])
    ;   open(Path, write, Stream, [encoding(Encoding)])
    ).
tmp_file_stream(Encoding, Path, Stream) :- tmp_file_stream(Path, Stream, [encoding(Encoding)]).

new_temporary(Word, End, IsCreated, Path) :-
    ( getenv('TMPDIR', Directory), Directory \== '' -> true ; Directory = '/tmp' ),
    atomic_list_concat([Directory, '/orrery_', Word, '_'], Start),
    '$new_file'(Start, End, IsCreated, Path).
