% Opens the user's editor at a definition.

:- module('$edit', [edit/0, edit/1]).

:- meta_predicate edit(:).

%! edit: Opens the editor on the first file that was loaded, and then runs make/0.
edit :-
    (   current_prolog_flag(argv, [First|_]), loaded_file(First, File)
    ->  edit_at(File:1)
    ;   source_file(File)
    ->  edit_at(File:1)
    ;   throw(error(existence_error(source_file, edit), context(edit/0, 'no file is loaded')))
    ).

%! edit(:What): Opens $VISUAL or $EDITOR at Name, Name/Arity, module(Name), file(File) or File:Line, and then runs make/0.
edit(Qualified) :-
    strip_module(Qualified, Module, What),
    must_be(ground, What),
    (   place(What, Module, Place)
    ->  edit_at(Place)
    ;   named(What, Name, Arity), '$help_entries'(Entries),
        memberchk(entry(Name, Arity, _, _, _), Entries)
    ->  refuse(permission_error(edit, built_in_predicate, Name/Arity), 'help/1 describes it')
    ;   named(What, Name, Arity), current_predicate(_:Name/Arity)
    ->  refuse(existence_error(source_file, Name/Arity), 'none of its clauses is from a file')
    ;   What = module(Name)
    ->  refuse(existence_error(module, Name), _)
    ;   named(What, _, _), \+ atom(What)
    ->  refuse(existence_error(procedure, What), _)
    ;   ( atom(What) ; string(What) )
    ->  refuse(existence_error(predicate_or_file, What), 'edit(file(Name)) starts a new file')
    ;   refuse(domain_error(edit_specification, What), _)
    ).

refuse(Formal, Advice) :- throw(error(Formal, context(edit/1, Advice))).

% The first solution is the likeliest. strip_module/3 has taken the File of File:Line as a module.
place(Line, Name, File:Line) :-
    integer(Line),
    Line > 0,
    existing_file(Name, File).
place(What, Module, File:Line) :-
    named(What, Name, Arity),
    ( Home = Module ; Module == user, current_module(Home) ),
    current_predicate(Home:Name/Arity),
    ( atom_concat('$unblocked ', Name, Holder) ; Holder = Name ),
    functor(Head, Holder, Arity),
    '$program_defines'(Home, Head),
    \+ predicate_property(Home:Head, foreign),
    '$clause'(Home:Head, _, Reference),
    clause_property(Reference, file(File)),
    exists_file(File),
    clause_property(Reference, line_count(Line)).
place(What, _, File:1) :-
    ( What = module(Name) ; Name = What ),
    module_property(Name, file(File)),
    exists_file(File).
place(What, _, File:1) :-
    What \= module(_),
    ( What = file(Name) -> true ; Name = What ),
    existing_file(Name, File).
place(file(Name), _, File:1) :- absolute_file_name(Name, File).

named(Name, Name, _) :- atom(Name).
named(Name/Arity, Name, Arity) :- atom(Name), integer(Arity).
named(Name//Written, Name, Arity) :- atom(Name), integer(Written), Arity is Written + 2.

existing_file(Name, File) :-
    (   loaded_file(Name, File)
    ;   atom(Name),
        ( source_file(File) ; '$included'(_, File, _) ),
        file_base_name(File, Base),
        ( Base == Name ; file_name_extension(Name, pl, Base) )
    ).

loaded_file(Name, File) :-
    Name \== user,
    catch('$find_source'(Name, file(File)), error(Formal, Context),
          ( Formal = permission_error(_, _, _), throw(error(Formal, Context)) )).

% The variable holds a command, perhaps with options, so the shell reads it. The file's name is
% absolute, so that it is no option, and quoted, so that it is only a name.
edit_at(File:Line) :-
    (   member(Variable, ['VISUAL', 'EDITOR']), getenv(Variable, Editor), Editor \== ''
    ->  true
    ;   refuse(existence_error(environment_variable, 'EDITOR'), 'set it to a command such as nano')
    ),
    atomic_list_concat(Parts, '\'', File),
    atomic_list_concat(Parts, '\'\\\'\'', Quoted),
    format(atom(Command), '~a +~d \'~a\'', [Editor, Line, Quoted]),
    shell(Command, Status),
    (   Status =:= 0
    ->  make
    ;   format(atom(Reason), 'the editor `~a` ended with status ~d; make/0 loads what it saved',
               [Editor, Status]),
        refuse(system_error(Reason), _)
    ).
