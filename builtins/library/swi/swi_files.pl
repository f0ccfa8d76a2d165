% The names of files as SWI-Prolog treats them: any text will do, and a final slash is kept.

:- module('$swi_files', [
    absolute_file_name/2, absolute_file_name/3, is_absolute_file_name/1, directory_file_path/3,
    file_name_extension/3, file_base_name/2
]).

absolute_file_name(File, Path) :-
    (   compound(File)
    ->  once(( is_specification(File), absolute_file_name(File, Path, [file_errors(fail)]) ))
    ;   plain_absolute(File, Path)
    ).

is_specification(_/_).
is_specification(File) :- functor(File, _, 1).

plain_absolute(File, Path) :-
    'standard:absolute_file_name'(File, Bare),
    (   Bare \== /, ( File == '' ; sub_string(File, _, _, 0, "/") )
    ->  atom_concat(Bare, /, Path)
    ;   Path = Bare
    ).

absolute_file_name(File, Options, Path) :-
    is_list(Options),
    \+ is_list(Path),
    !,
    absolute_file_name(File, Path, Options).
absolute_file_name(File, Path, Options) :-
    (   is_list(Options)
    ->  true
    ;   var(Options)
    ->  instantiation_error(Options)
    ;   type_error(options, Options)
    ),
    (   option(solutions(all), Options)
    ->  findall(Each, found(File, Options, Each), Paths),
        list_to_set(Paths, Distinct),
        ( Distinct == [] -> not_found(File, Options) ; member(Path, Distinct) )
    ;   found(File, Options, Path)
    ->  true
    ;   not_found(File, Options)
    ).

not_found(File, Options) :-
    \+ option(file_errors(fail), Options),
    throw(error(existence_error(source_sink, File), context(absolute_file_name/3, _))).

found(File, Options, Path) :-
    (   compound(File)
    ->  '$expand_path'(File, Name)
    ;   file_atom(File, Name)
    ),
    (   option(expand(true), Options)
    ->  expand_file_name(Name, Names),
        member(Relative, Names)
    ;   Relative = Name
    ),
    '$base_directory'(Options, Directory),
    directory_file_path(Directory, Relative, Base),
    extension(Options, Extension),
    file_name_extension(Base, Extension, Candidate),
    is_acceptable(Candidate, Options),
    plain_absolute(Candidate, Path).

extension(Options, Extension) :-
    (   option(extensions(Extensions), Options)
    ->  member(Extension, Extensions)
    ;   option(file_type(Type), Options), memberchk(Type, [prolog, source])
    ->  member(Extension, [pl, prolog, ''])
    ;   Extension = ''
    ).

is_acceptable(Path, Options) :-
    findall(Mode, ( member(access(Mode), Options), Mode \== none ), Modes),
    (   option(file_type(directory), Options)
    ->  exists_directory(Path)
    ;   Modes == []
    ->  true
    ;   \+ exists_directory(Path)
    ),
    maplist(access_file(Path), Modes).

is_absolute_file_name(File) :-
    file_atom(File, Name),
    sub_atom(Name, 0, _, _, /).

directory_file_path(Directory, File, Path) :-
    (   nonvar(Directory), nonvar(File)
    ->  ( compound(Directory) -> type_error(atom, Directory) ; true ),
        atom_if_bound(Directory, DirectoryName),
        file_atom(File, FileName),
        'standard:directory_file_path'(DirectoryName, FileName, Path)
    ;   var(Path)
    ->  throw(error(instantiation_error(_), _))
    ;   nonvar(Directory)
    ->  directory_file_path(Directory, '', Start),
        atom_concat(Start, File, Path)
    ;   'standard:directory_file_path'(Directory, File, Path)
    ).

file_name_extension(Base, Extension, Name) :-
    maplist(atom_if_bound, [Base, Extension, Name], [BaseAtom, ExtensionAtom, NameAtom]),
    'standard:file_name_extension'(BaseAtom, ExtensionAtom, NameAtom).

file_base_name(Path, Name) :-
    (   ( Path == / ; Path == "/" )
    ->  Name = /
    ;   'standard:file_base_name'(Path, Name)
    ).

atom_if_bound(Text, Atom) :-
    (   var(Text) -> Atom = Text
    ;   number(Text) -> format(atom(Atom), '~w', [Text])
    ;   file_atom(Text, Atom)
    ).

file_atom(Text, Atom) :-
    (   atom(Text) -> Atom = Text
    ;   var(Text) -> instantiation_error(Text)
    ;   is_of_type(text, Text) -> text_to_string(Text, String), atom_string(Atom, String)
    ;   type_error(text, Text)
    ).
