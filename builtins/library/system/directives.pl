% The less common ways of loading, and what a directive can ask about the load.

:- module('$directives', [
    (initialization)/2, load_files/1, load_files/2, make/0, prolog_load_context/2,
    source_location/2, source_file/1, exists_source/1, style_check/1, expects_dialect/1,
    require/1, '$required'/1, '$include'/1, '$conditional'/3, '$run_main'/1, '$style_off'/1
]).

:- cold.

:- meta_predicate initialization(0, +), load_files(:), load_files(:, +).

:- dynamic
    '$style_off'/1,
    '$required'/1,  % what require/1 was given
    including/1.    % File

%! initialization(:Goal, +When): Runs Goal `now`, `after_load`, or as the program's `main`.
initialization(Goal, When) :-
    must_be(oneof([now, after_load, main, program]), When),
    initialize(When, Goal).

initialize(now, Goal) :- once(Goal).
initialize(after_load, Goal) :- initialization(Goal).
initialize(program, Goal) :- initialization(Goal).
initialize(main, Goal) :-
    retractall(system:'$main_goal'(_)),
    assertz(system:'$main_goal'(Goal)).

'$run_main'(Goal0) :-
    with_arguments(Goal0, Goal),
    (   catch(Goal, Ball, ( '$note_backtrace'(Goal), print_message(error, unhandled(Ball)), halt(2) ))
    ->  (   '$load_errors'(0, 0)
        ->  halt(0)
        ;   halt(2)
        )
    ;   print_message(warning, goal_failed(Goal)),
        halt(1)
    ).

% A script that defines main/1 and no main/0 is given its arguments.
with_arguments(Module:main, Module:main(Arguments)) :-
    \+ '$program_defines'(Module, main),
    '$program_defines'(Module, main(_)),
    !,
    current_prolog_flag(argv, [_|Arguments]).
with_arguments(Goal, Goal).

%! load_files(:Files): The same as consult/1.
load_files(Files) :- consult(Files).

%! load_files(:Files, +Options): Loads with if(not_loaded), imports(List) or stream(Stream).
load_files(Qualified, Options) :-
    must_be(list, Options),
    (   memberchk(module(Name), Options), '$asked_for'(named_loads)
    ->  must_be(atom, Name),
        '$naming_module'(Name, load_with(Qualified, Options))
    ;   load_with(Qualified, Options)
    ).

load_with(Qualified, Options) :-
    strip_module(Qualified, Module, Files),
    (   memberchk(imports(Imports), Options)
    ->  true
    ;   Imports = all
    ),
    (   memberchk(stream(Stream), Options)
    ->  must_be(atom, Files),
        '$load_found'(stream(Files, Stream), Module, Imports)
    ;   memberchk(if(not_loaded), Options)
    ->  '$load'(Files, Module, once, Imports)
    ;   '$load'(Files, Module, always, Imports)
    ).

%! make: Loads again each file that has changed since it was loaded, and then runs check/0.
make :-
    findall(Source, '$loaded'(Source, _, _), Sources),
    % Each is tested in its turn, since an earlier one may have consulted it.
    '$with_more_to_load'(
        forall(( member(Source, Sources), '$loaded'(Source, Module, Time), is_stale(Source, Time) ),
               reload(Source, Module))),
    check.

% Those who use a module have already said what they want of it.
reload(Source, Module) :-
    (   '$source_module'(Source, _)
    ->  Imports = []
    ;   Imports = all
    ),
    '$load_found'(file(Source), Module, Imports),
    print_message(informational, reloaded(Source)).

is_stale(Source, Time) :-
    Time \== none,
    (   has_changed(Source, Time)
    ->  true
    ;   '$included'(Source, Path, IncludedTime), has_changed(Path, IncludedTime)
    ->  true
    ).

has_changed(Path, Time) :-
    exists_file(Path),
    time_file(Path, Now),
    Now \== Time.

%! source_file(?Path): Path is a file that has been loaded.
source_file(Path) :-
    '$loaded'(Path, _, Time),
    Time \== none.

%! exists_source(+File): consult/1 would find File.
exists_source(File) :-
    catch('$find_source'(File, _), error(existence_error(_, _), _), fail).

%! prolog_load_context(?Key, ?Value): The module, source, file, directory or stream being loaded.
prolog_load_context(Key, Value) :-
    '$load_context'(Source, File, _, Module),
    load_property(Key, Source, File, Module, Value).

load_property(module, _, _, Module, Module).
load_property(source, Source, _, _, Source).
load_property(file, _, File, _, File).
load_property(directory, _, File, _, Directory) :- file_directory_name(File, Directory).
load_property(stream, _, File, _, Stream) :-
    once(( stream_property(Stream, file_name(File)), stream_property(Stream, input) )).
load_property(dialect, _, _, _, Dialect) :-
    '$load_dialect'(_, View),
    View:current_prolog_flag(dialect, Dialect).
load_property(term, _, _, _, Term) :- '$global'('$expanding', Term-_).
load_property(variable_names, _, _, _, Names) :- '$global'('$expanding', _-Names).

%! expects_dialect(+Dialect): The rest of the file that is being loaded is in `swi` or in `iso`.
expects_dialect(Dialect) :-
    must_be(atom, Dialect),
    (   \+ '$load_context'(_, _, _, _)
    ->  Advice = 'it is a directive; elsewhere, start Orrery with --dialect',
        throw(error(permission_error(change, dialect, Dialect), context(expects_dialect/1, Advice)))
    ;   '$load_dialect'(Dialect, _)
    ->  true
    ;   '$set_load_dialect'(Dialect)
    ->  '$load_context'(Source, File, _, Module),
        (   Source == File, '$source_module'(Source, Module)
        ->  '$enter_module'(Module)
        ;   true
        )
    ;   domain_error(oneof([iso, swi]), Dialect)
    ).

%! source_location(-File, -Line): Where the term that is being loaded starts.
source_location(File, Line) :- '$load_context'(_, File, Line, _).

%! style_check(+Change): Turns a warning off or on: -singleton, +discontiguous and so on.
style_check(Change) :-
    must_be(ground, Change),
    (   Change = -Style
    ->  retractall('$style_off'(Style)),
        assertz('$style_off'(Style))
    ;   Change = +Style
    ->  retractall('$style_off'(Style))
    ;   domain_error(style_change, Change)
    ).

%! require(+Indicators): Tells check/0 that some other file will define these predicates.
require(Indicators) :-
    must_be(nonvar, Indicators),
    ( '$required'(Indicators) -> true ; assertz('$required'(Indicators)) ).

'$include'(File) :-
    '$load_context'(Source, _, _, Module),
    '$find_source'(File, Found),
    (   '$source_name'(Found, Name), Name \== Source, \+ including(Name)
    ->  note_included(Found, Source),
        setup_call_cleanup(
            ( '$open_source'(Found, Input), asserta(including(Name)) ),
            ( arg(1, Input, Stream), '$load_terms'(Stream, Source-Name, Module) ),
            ( retractall(including(Name)), '$close_source'(Input) ))
    ;   permission_error(include, source_being_loaded, File)
    ).

note_included(Found, Source) :-
    (   Found = file(Path)
    ->  time_file(Path, Time),
        retractall('$included'(Source, Path, _)),
        assertz('$included'(Source, Path, Time))
    ;   true
    ).

% The loader only ever sees branches that are taken: the others are skipped here.
'$conditional'(if(Test), Module, Stream) :-
    !,
    '$load_context'(_, File, Line, _),
    asserta('$open_conditional'(Stream, File:Line)),
    choose_branch(if(Test), Module, Stream).
'$conditional'(Directive, _, Stream) :-
    (   '$open_conditional'(Stream, _)
    ->  skip_branches(Directive, Stream)
    ;   functor(Directive, Name, _),
        '$load_message'(error, here, unopened_conditional(Name))
    ).

choose_branch(Directive, Module, Stream) :-
    (   branch_test(Directive, Test)
    ->  (   catch(Module:Test, Ball, ( '$load_exception'(here, Ball), fail ))
        ->  true
        ;   skip_branch(Stream, 0, Next),
            choose_branch(Next, Module, Stream)
        )
    ;   Directive == else
    ->  true
    ;   skip_branches(Directive, Stream)
    ).

branch_test(if(Test), Test).
branch_test(elif(Test), Test).

skip_branches(endif, Stream) :- !, once(retract('$open_conditional'(Stream, _))).
skip_branches(end_of_file, _) :- !.
skip_branches(_, Stream) :-
    skip_branch(Stream, 0, Next),
    skip_branches(Next, Stream).

% Text for another system need not be our syntax.
skip_branch(Stream, Depth, End) :-
    '$load_dialect'(_, View),
    catch(View:read_term(Stream, Term, []), error(syntax_error(_), _), Term = skipped),
    (   Term == end_of_file
    ->  End = end_of_file
    ;   subsumes_term((:- if(_)), Term)
    ->  Deeper is Depth + 1,
        skip_branch(Stream, Deeper, End)
    ;   Depth > 0, Term == (:- endif)
    ->  Shallower is Depth - 1,
        skip_branch(Stream, Shallower, End)
    ;   Depth =:= 0, ends_branch(End), subsumes_term((:- End), Term)
    ->  Term = (:- End)
    ;   skip_branch(Stream, Depth, End)
    ).

ends_branch(elif(_)).
ends_branch(else).
ends_branch(endif).
