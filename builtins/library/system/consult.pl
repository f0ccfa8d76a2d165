% The loader's core. It is parsed on every run that loads a file, so whatever a plain file does not
% need lives in other libraries: modules, expansion, directives and messages.
%
% A source is what clauses belong to: a file's absolute name, library(Name) as an atom, or the name
% of a text.

:- module('$consult', [
    consult/1, ensure_loaded/1, '.'/2, compile/1, reconsult/1, (initialization)/1,
    '$load_file'/2, '$load_text'/3, '$load'/4, '$load_found'/3, '$find_source'/2, '$load_terms'/3,
    '$open_source'/2, '$close_source'/1, '$source_name'/2, '$run_directive'/2, '$loaded'/3,
    '$included'/3, '$source_module'/2, '$open_conditional'/2, '$ignoring_parallel'/0,
    '$expect_files'/1, '$encoded'/3, '$call_directive'/2, '$only_checking'/0,
    '$with_more_to_load'/1
]).

:- cold.

:- meta_predicate
    consult(:), ensure_loaded(:), compile(:), reconsult(:), '.'(+, :), initialization(0),
    '$with_more_to_load'(0).

:- dynamic
    '$ignoring_parallel'/0, % holds while `orrery lab` puts other declarations in their place
    '$only_checking'/0,     % holds under `orrery --check`
    '$loaded'/3,            % Source, the module that asked, the file's time or `none`
    '$included'/3,          % Source, a file that it includes, that file's time
    '$encoded'/3,           % File, the line of an `:- encoding` in it, the encoding
    '$source_module'/2,     % Source, the module that it defines
    '$open_conditional'/2,  % Stream, the place of an `:- if` that awaits its `:- endif`
    file_to_come/0,         % one for each that the command line or a list has yet to load
    pending_goal/3.         % Source, Place, Goal

%! consult(:Files): Loads a file or a list of files, replacing what they defined before.
consult(Files) :- '$load'(Files, user, always, all).

%! compile(:Files): The same as consult/1: all code is compiled.
compile(Files) :- consult(Files).

%! reconsult(:Files): The same as consult/1.
reconsult(Files) :- consult(Files).

%! ensure_loaded(:Files): Loads each of the files unless it is loaded already.
ensure_loaded(Files) :- '$load'(Files, user, once, all).

%! '.'(+File, +Files): A list as a goal consults its files; [user] reads from the terminal.
[File|Module:Files] :- consult(Module:[File|Files]).

%! initialization(:Goal): Runs Goal once the file that is being loaded has loaded.
initialization(Goal) :-
    (   '$load_context'(Source, File, Line, _)
    ->  assertz(pending_goal(Source, File:Line, Goal))
    ;   once(Goal)
    ).

% The next so many calls of '$load_file'/2 load one program.
'$expect_files'(Count) :- forall(between(1, Count, _), assertz(file_to_come)).

'$with_more_to_load'(Goal) :- setup_call_cleanup(assertz(file_to_come), Goal, retract(file_to_come)).

'$load_file'(Files, Errors) :-
    ignore(retract(file_to_come)),
    counting_errors(consult(Files), Errors).

'$load_text'(Name, Text, Errors) :-
    counting_errors('$load_found'(text(Name, Text), user, all), Errors).

counting_errors(Goal, Errors) :-
    '$load_errors'(0, Before),
    once(Goal),
    '$load_errors'(0, After),
    Errors is After - Before.

% '$load'(+Files, +Module, +When, +Imports): When is `always` or `once`.
'$load'(Files, _, _, _) :- var(Files), !, throw(error(instantiation_error, consult/1)).
'$load'(Module:Files, _, When, Imports) :- atom(Module), !, '$load'(Files, Module, When, Imports).
'$load'([], _, _, _) :- !.
'$load'([File|Files], Module, When, Imports) :-
    \+ integer(File),
    !,
    (   Files == []
    ->  '$load'(File, Module, When, Imports)
    ;   '$with_more_to_load'('$load'(File, Module, When, Imports))
    ),
    '$load'(Files, Module, When, Imports).
'$load'(File, Module, When, Imports) :-
    '$find_source'(File, Found),
    (   Found = module(Library, Exports)
    ->  (   Module == user, Imports == all
        ->  true
        ;   '$import_library'(Library, Exports, Module, Imports)
        ),
        (   import_hook(Library, Hook)
        ->  call(Hook, Module, Imports)
        ;   true
        )
    ;   When == once, '$source_name'(Found, Source), '$loaded'(Source, _, _)
    ->  import_from(Source, Module, Imports)
    ;   '$load_found'(Found, Module, Imports)
    ).

% Of a library that may be deleted, and has more to do than offer its exports.
import_hook(clpfd, '$import_clpfd').

% Found is file(Path), text(Name, Text), stream(Name, Stream) or module(Library, Exports).
'$find_source'(File, Found) :-
    (   atom(File), File \== user, \+ '$load_context'(_, _, _, _),
        \+ '$library_file'(File, _),
        (   atom_concat(File, '.pl', Name)
        ;   Name = File
        ),
        exists_file(Name)
    ->  absolute_file_name(Name, Path),
        Found = file(Path)
    ;   '$search_source'(File, Found)
    ).

'$source_name'(file(Path), Path).
'$source_name'(text(Name, _), Name).
'$source_name'(stream(Name, _), Name).

'$open_source'(file(Path), owned(Stream)) :- open(Path, read, Stream, []).
'$open_source'(text(_, Text), owned(Stream)) :- open_string(Text, Stream).
'$open_source'(stream(_, Stream), borrowed(Stream)).

'$close_source'(owned(Stream)) :- close(Stream).
'$close_source'(borrowed(_)).

'$load_found'(Found, Module, Imports) :-
    '$source_name'(Found, Source),
    (   Found = file(Path)
    ->  time_file(Path, Time)
    ;   Time = none
    ),
    setup_call_cleanup(
        '$open_source'(Found, Input),
        load_source(Source, Input, Module, Time),
        '$close_source'(Input)),
    import_from(Source, Module, Imports),
    check_declarations(Source),
    forall(retract(pending_goal(Source, Place, Goal)), '$run_directive'(Goal, Place)).

% Once the whole program is there, and before its initialization goals, which may halt.
check_declarations(Source) :-
    (   \+ '$load_context'(_, _, _, _), \+ file_to_come,
        '$idle_declarations'(new, Idle), Idle \== []
    ->  findall(Goal, pending_goal(Source, _, Goal), Goals),
        '$warn_of_idle_declarations'(Idle, Goals)
    ;   true
    ).

load_source(Source, Input, Module, Time) :-
    (   '$load_context'(Source, _, _, _)
    ->  throw(error(permission_error(load, source_being_loaded, Source), consult/1))
    ;   forget(Source),
        assertz('$loaded'(Source, Module, Time)),
        arg(1, Input, Stream),
        '$load_terms'(Stream, Source-Source, Module)
    ).

% '$begin_load'/3 removes the clauses.
forget(Source) :-
    (   retract('$loaded'(Source, _, _))
    ->  retractall('$included'(Source, _, _)),
        retractall(pending_goal(Source, _, _)),
        forall(retract('$source_module'(Source, Module)), '$forget_module'(Module))
    ;   true
    ).

import_from(Source, Module, Imports) :-
    (   '$source_module'(Source, From)
    ->  '$import_module'(Source, From, Module, Imports)
    ;   true
    ).

'$load_terms'(Stream, Source-File, Module) :-
    retractall('$encoded'(File, _, _)),
    setup_call_cleanup('$begin_load'(Source, File, Module), read_all(Stream), leave(Stream)).

leave(Stream) :-
    '$load_context'(Source, File, _, _),
    '$end_load',
    (   Source == File, '$source_module'(Source, _)
    ->  '$leave_module'(Source)
    ;   true
    ),
    forall(retract('$open_conditional'(Stream, Place)),
           '$load_message'(error, Place, unclosed_conditional)).

read_all(Stream) :-
    repeat,
    '$load_clauses'(Stream, Item),
    catch(item(Item, Stream), Ball, '$load_exception'(here, Ball)),
    ( Item == term(end_of_file, []) ; Item == expand(end_of_file, [], []) ),
    !.

item(more, _).
item(message(Kind, Message), _) :- '$load_message'(Kind, here, Message).
item(expand(Term, Singletons, Names), Stream) :-
    '$load_dialect'(_, View),
    View:'$expand_source_term'(Term, Names, Terms),
    item(term(Terms, Singletons), Stream).
item(term(Terms, Singletons), Stream) :-
    (   ( Singletons == [] ; Terms == [] )
    ->  true
    ;   '$load_message'(warning, here, singletons(Singletons))
    ),
    term(Terms, Stream).

term(Term, _) :- var(Term), !, throw(error(instantiation_error, _)).
term([], _) :- !.
term([Term|Terms], Stream) :- !, term(Term, Stream), term(Terms, Stream).
term(end_of_file, _) :- !.
term((?- Goal), Stream) :- !, term((:- Goal), Stream).
term((:- Goal), Stream) :-
    !,
    '$load_dialect'(_, Module),
    (   nonvar(Goal), directive(Goal, Module, Stream, Action)
    ->  '$call_directive'(Action, here)
    ;   '$run_directive'(Module:Goal, here)
    ).
term(Clause, Stream) :-
    '$add_clause'(Clause, Item),
    item(Item, Stream).

% These mean the same even in a program that has predicates of their names.
directive(parallel(_), _, _, true) :- '$ignoring_parallel'.
directive(parallel(Indicators), Module, _, parallel(Module:Indicators)).
directive(block(Heads), Module, _, block(Module:Heads)).
directive(wait(Indicators), Module, _, '$wait'(Module:Indicators)).
directive(table(Predicates), Module, _, '$declare_tables'(Module:Predicates)) :-
    '$program_defines'(Module, table(_)),
    \+ '$clause'(Module:table(Predicates), _).
directive(mode(_), _, _, true).
directive(public(_), _, _, true).
directive(volatile(_), _, _, true).
directive(module(Name, Exports), _, _, '$begin_module'(Name, Exports)).
directive(module(Name, Exports, _), _, _, '$begin_module'(Name, Exports)).
directive(include(File), _, _, '$include'(File)).
directive(encoding(Encoding), _, Stream, set_encoding(Stream, Encoding)).
directive(at_halt(Goal), Module, _, '$at_halt_last'(Module:Goal)) :-
    \+ '$only_checking',
    \+ '$program_defines'(Module, at_halt(_)).
directive(if(Test), Module, Stream, '$conditional'(if(Test), Module, Stream)).
directive(elif(Test), Module, Stream, '$conditional'(elif(Test), Module, Stream)).
directive(else, Module, Stream, '$conditional'(else, Module, Stream)).
directive(endif, Module, Stream, '$conditional'(endif, Module, Stream)).

set_encoding(Stream, Encoding) :-
    set_stream(Stream, encoding(Encoding)),
    '$load_context'(_, File, Line, _),
    assertz('$encoded'(File, Line, Encoding)).

'$run_directive'(Goal, Place) :-
    (   '$only_checking'
    ->  '$vetted_directive'(Goal, Place)
    ;   '$call_directive'(Goal, Place)
    ).

'$call_directive'(Goal, Place) :-
    '$note_assignments'(Goal),
    (   catch(Goal, Ball, ( '$note_backtrace'(Goal), '$load_exception'(Place, Ball) ))
    ->  true
    ;   '$load_message'(warning, Place, goal_failed(Goal))
    ).
