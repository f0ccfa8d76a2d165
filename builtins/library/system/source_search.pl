% From what a program calls a file to where its text is.

:- module('$source_search', ['$search_source'/2, '$expand_path'/2]).

:- cold.

% Found is as for '$find_source'/2. A plain name is looked for beside the file that is being loaded,
% then in the working directory, then in the library.
'$search_source'(File, _) :-
    \+ ground(File),
    !,
    throw(error(instantiation_error, consult/1)).
'$search_source'(user, stream(Name, user_input)) :-
    !,
    flag('$user_sources', Earlier, Earlier + 1),
    Number is Earlier + 1,
    atomic_list_concat(['user://', Number], Name).
'$search_source'(File, Found) :-
    (   path_text(File, Path)
    ->  Search = plain(Path)
    ;   File =.. [Alias, Relative], path_text(Relative, Path)
    ->  Search = aliased(Alias, Path)
    ;   throw(error(domain_error(source_sink, File), consult/1))
    ),
    (   found(Search, Found0)
    ->  Found = Found0
    ;   throw(error(existence_error(source_sink, File), consult/1))
    ).

% Path is each name that File may stand for.
'$expand_path'(File, Path) :-
    must_be(ground, File),
    (   path_text(File, Text)
    ->  Path = Text
    ;   File =.. [Alias, Relative], path_text(Relative, Text)
    ->  alias_folder(Alias, Folder),
        directory_file_path(Folder, Text, Path)
    ;   domain_error(source_sink, File)
    ).

path_text(Path, Path) :- atom(Path).
path_text(String, Path) :- string(String), text_to_string(String, Path).
path_text([First|Others], Path) :- text_to_string([First|Others], Path).
path_text(Folder/Name, Path) :-
    path_text(Folder, FolderText),
    path_text(Name, NameText),
    atomic_list_concat([FolderText, NameText], /, Path).

found(plain(Path), Found) :-
    (   embedded(Path, Embedded)
    ->  (   catch(nearby(Path, Found), error(permission_error(_, _, _), _), fail)
        ;   Found = Embedded
        )
    ;   nearby(Path, Found)
    ).
found(aliased(library, Path), Found) :- embedded(Path, Found).
found(aliased('$library', Name), Found) :- '$library_file'(Name, Found).
found(aliased(library, Path), module(system, [])) :- always_present(Path).
found(aliased(Alias, Path), Found) :-
    alias_folder(Alias, Folder),
    in_folder(Folder, Path, Found).
found(aliased(library, Path), module(system, [])) :- development_aid(Path).

nearby(Path, Found) :-
    (   '$load_context'(_, File, _, _),
        file_directory_name(File, Folder)
    ;   Folder = '.'
    ),
    in_folder(Folder, Path, Found).

in_folder(Folder, Path, file(Absolute)) :-
    (   ( sub_atom(Path, 0, _, _, /) ; sub_atom(Path, 0, _, _, '~/') )
    ->  Base = Path
    ;   atomic_list_concat([Folder, Path], /, Base)
    ),
    (   atom_concat(Base, '.pl', Name)
    ;   Name = Base
    ),
    exists_file(Name),
    absolute_file_name(Name, Absolute).

embedded(Path, Found) :-
    (   other_name(Path, Name)
    ->  true
    ;   atom_concat(Stem, '.pl', Path)
    ->  Name = Stem
    ;   Name = Path
    ),
    '$library_file'(Name, Content),
    (   library_text(Name, Content, Text)
    ->  atomic_list_concat(['library(', Name, ')'], Source),
        Found = text(Source, Text)
    ;   Found = Content
    ).

% Loading a library runs no Prolog. So one whose import has an effect is found as a module file that
% runs the goals of on_import/2 and exports the library again.
library_text(_, text(Text), Text).
library_text(Name, module(_, _), Text) :-
    on_import(Name, Goal),
    ( Goal = op(_, _, _) -> Exports = [Goal] ; Exports = [] ),
    format(atom(Text), ':- module(\'$import_~a\', ~q). :- ~q. :- reexport(\'$library\'(~q)).',
           [Name, Exports, Goal, Name]).

on_import(nb_rbtrees, '$ask_for'(changeable_trees)).
on_import(prolog_stack, '$ask_for'(stack_in_errors)).
on_import(pure_input, '$ask_for'(lazy_files)).
on_import(record, op(1150, fx, record)).

other_name('dcg/basics', dcg_basics).
other_name('dcg/high_order', dcg_high_order).
other_name('http/json', json).
other_name(basics, lists).
other_name(charsio, codesio).
other_name('clp/clpfd', clpfd).
other_name(clpz, clpfd).
other_name(lambda, yall).
other_name(md5, crypto).
other_name(samsort, quintus).
other_name(sha, crypto).

alias_folder(library, Folder) :-
    '$program_defines'(user, library_directory(_)),
    user:library_directory(Folder).
alias_folder(Alias, Folder) :-
    '$program_defines'(user, file_search_path(_, _)),
    user:file_search_path(Alias, Target),
    (   path_text(Target, Folder)
    ->  true
    ;   Target =.. [Outer, Relative],
        Outer \== Alias,
        alias_folder(Outer, OuterFolder),
        path_text(OuterFolder/Relative, Folder)
    ).
alias_folder(path, Folder) :-
    ( getenv('PATH', Path) -> true ; Path = '/usr/bin:/bin' ),
    atomic_list_concat(Entries, :, Path),
    member(Entry, Entries),
    ( Entry == '' -> Folder = '.' ; Folder = Entry ).

% Libraries of other systems whose everyday predicates need no loading here.
always_present(ansi_term).
always_present(apply_macros).
always_present(atoms).
always_present(between).
always_present(dcgs).
always_present(dialect).
always_present(format).
always_present(iso_ext).
always_present(main).
always_present(statistics).
always_present(system).
always_present(time).
always_present(types).

% Libraries that a program loads for its author's sake, and runs as well without.
development_aid(explain).
development_aid(make).
development_aid(pldoc).
development_aid(predicate_options).
development_aid(prolog_autoload).
development_aid(prolog_clause).
development_aid(prolog_codewalk).
development_aid(prolog_debug).
development_aid(prolog_source).
development_aid(prolog_stack).
development_aid(prolog_xref).
development_aid(test_cover).
