% Names of files, and positions in them.

:- module('$files', [
    absolute_file_name/3, directory_file_path/3, file_name_extension/3, is_absolute_file_name/1,
    stream_position_data/3, seek/4, '$base_directory'/2
]).

:- follows_dialect.

%! absolute_file_name(+File, -Path, +Options): Finds a file by extensions, relative_to and access.
%
% File may be Folder/Name or Alias(Name). It also takes file_type(prolog), file_type(directory) and
% file_errors(fail).
absolute_file_name(File, Path, Options) :-
    must_be(list, Options),
    (   candidate(File, Options, Candidate),
        acceptable(Candidate, Options)
    ->  absolute_file_name(Candidate, Path)
    ;   \+ memberchk(file_errors(fail), Options),
        throw(error(existence_error(source_sink, File), absolute_file_name/3))
    ).

candidate(File, Options, Candidate) :-
    '$expand_path'(File, Path),
    '$base_directory'(Options, Directory),
    directory_file_path(Directory, Path, Base),
    (   memberchk(extensions(Extensions), Options)
    ->  true
    ;   memberchk(file_type(Type), Options), memberchk(Type, [prolog, source])
    ->  Extensions = [pl, '']
    ;   Extensions = ['']
    ),
    member(Extension, Extensions),
    file_name_extension(Base, Extension, Candidate).

'$base_directory'(Options, Directory) :-
    (   option(relative_to(Place), Options)
    ->  (   exists_directory(Place)
        ->  Directory = Place
        ;   file_directory_name(Place, Directory)
        )
    ;   prolog_load_context(directory, Directory)
    ;   Directory = '.'
    ).

acceptable(Path, Options) :-
    (   memberchk(file_type(directory), Options)
    ->  exists_directory(Path)
    ;   true
    ),
    forall(member(access(Mode), Options), access_file(Path, Mode)).

%! is_absolute_file_name(+Path): Path starts at the root or at the home directory.
is_absolute_file_name(Path) :-
    atom(Path),
    (   sub_atom(Path, 0, _, _, /)
    ->  true
    ;   sub_atom(Path, 0, _, _, '~/')
    ).

%! directory_file_path(?Directory, ?File, ?Path): Joins a directory and a file, or splits a path.
directory_file_path(Directory, File, Path) :-
    (   nonvar(Path), ( var(Directory) ; var(File) )
    ->  file_directory_name(Path, Directory),
        file_base_name(Path, File)
    ;   ( is_absolute_file_name(File) ; Directory == '.' )
    ->  Path = File
    ;   sub_atom(Directory, _, _, 0, /)
    ->  atom_concat(Directory, File, Path)
    ;   atomic_list_concat([Directory, /, File], Path)
    ).

%! file_name_extension(?Base, ?Extension, ?Name): Adds an extension that is missing, or splits one.
file_name_extension(Base, Extension, Name) :-
    (   nonvar(Name), ( var(Base) ; var(Extension) )
    ->  split_extension(Name, Base, Found),
        (   var(Extension)
        ->  Extension = Found
        ;   without_dot(Extension, Found)
        )
    ;   without_dot(Extension, Bare),
        (   ( Bare == '' ; split_extension(Base, _, Bare) )
        ->  Name = Base
        ;   atomic_list_concat([Base, '.', Bare], Name)
        )
    ).

without_dot(Extension, Bare) :-
    must_be(atom, Extension),
    (   atom_concat('.', Rest, Extension)
    ->  Bare = Rest
    ;   Bare = Extension
    ).

split_extension(Name, Base, Extension) :-
    (   sub_atom(Name, Before, 1, After, '.'),
        sub_atom(Name, _, After, 0, Last),
        \+ sub_atom(Last, _, _, _, '.'),
        \+ sub_atom(Last, _, _, _, /)
    ->  sub_atom(Name, 0, Before, _, Base),
        Extension = Last
    ;   Base = Name,
        Extension = ''
    ).

%! stream_position_data(?Field, +Position, ?Value): The line_count or another count of a position.
stream_position_data(char_count, '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count, '$stream_position'(_, Line, _, _), Line).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count, '$stream_position'(_, _, _, Count), Count).

%! seek(+Stream, +Offset, +Origin, -Place): Moves to a byte, counted from bof, current or eof.
seek(Stream, Offset, Origin, Place) :-
    must_be(integer, Offset),
    must_be(atom, Origin),
    stream_property(Stream, position('$stream_position'(_, Line, Column, Here))),
    (   Origin == bof -> Start = 0
    ;   Origin == current -> Start = Here
    ;   Origin == eof -> stream_size(Stream, Start)
    ;   domain_error(seek_method, Origin)
    ),
    Target is Start + Offset,
    (   Target =:= Here -> true
    ;   Target =:= 0 -> set_stream_position(Stream, '$stream_position'(0, 1, 0, 0))
    ;   set_stream_position(Stream, '$stream_position'(Target, Line, Column, Target))
    ),
    Place = Target.

stream_size(Stream, Size) :-
    (   stream_property(Stream, file_name(File))
    ->  ( stream_property(Stream, output) -> flush_output(Stream) ; true ),
        size_file(File, Size)
    ;   read_string(Stream, _, _),
        byte_count(Stream, Size)
    ).
