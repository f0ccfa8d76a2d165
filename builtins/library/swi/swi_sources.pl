% How SWI-Prolog checks the arguments of the predicates that load programs and ask about them.

:- module('$swi_sources', [
    consult/1, compile/1, reconsult/1, ensure_loaded/1, load_files/1, load_files/2, use_module/1,
    use_module/2, reexport/1, reexport/2, import/1, exists_source/1, source_file/1, source_file/2,
    module_property/2, (initialization)/1, (initialization)/2, style_check/1, no_style_check/1,
    prolog_load_context/2, '.'/2
]).

:- cold.

:- meta_predicate
    consult(:), compile(:), reconsult(:), ensure_loaded(:), load_files(:), load_files(:, +),
    use_module(:), use_module(:, +), reexport(:), reexport(:, +), import(:), source_file(:, ?),
    initialization(0), initialization(0, +), '[|]'(+, :).

consult(Qualified) :-
    strip_module(Qualified, Module, Files),
    (   atomic(Files), Files \== []
    ->  format(atom(File), '~w', [Files]),
        'standard:consult'(Module:File)
    ;   load_files(Qualified)
    ).

compile(Files) :- consult(Files).
reconsult(Files) :- consult(Files).

% A file that is missing is reported, and the others still load.
[File|Module:Files] :-
    '$skip_list'(Files, _, Tail),
    (   var(Tail)
    ->  'standard:consult'(Module:[File|Files])
    ;   check_tail(Tail),
        Missing = error(existence_error(source_sink, _), _),
        forall(member(Each, [File|Files]),
               catch(consult(Module:Each), Missing, '$load_message'(error, here, Missing)))
    ).

ensure_loaded(Files) :- check_files(Files), 'standard:ensure_loaded'(Files).
load_files(Files) :- check_files(Files), 'standard:load_files'(Files).
use_module(Files) :- check_files(Files), 'standard:use_module'(Files).
reexport(Files) :- check_files(Files), 'standard:reexport'(Files).
exists_source(File) :- check_files(File), 'standard:exists_source'(File).

load_files(Files, Options) :-
    check_files(Files),
    check_tail(Options),
    'standard:load_files'(Files, Options).

use_module(File, Imports) :-
    check_files(File),
    are_imports(Imports),
    'standard:use_module'(File, Imports).

reexport(File, Imports) :-
    check_files(File),
    are_imports(Imports),
    'standard:reexport'(File, Imports).

% Outside a load, terms are read and expanded for `user`.
prolog_load_context(Key, Value) :-
    (   Key == module, \+ '$load_context'(_, _, _, _)
    ->  Value = user
    ;   'standard:prolog_load_context'(Key, Value)
    ).

check_files(Qualified) :-
    strip_module(Qualified, _, Files),
    (   number(Files) -> type_error(text, Files)
    ;   Files = [_|_] -> check_tail(Files)
    ;   true
    ).

check_tail(List) :-
    '$skip_list'(List, _, Tail),
    (   Tail == [] -> true
    ;   must_be(list, Tail)
    ).

are_imports(Imports) :-
    ( is_list(Imports) ; var(Imports) ; Imports == all ; Imports = except(_) ),
    !.

import(Qualified) :-
    strip_module(Qualified, Module, Predicate),
    (   callable(Predicate), Predicate \= _/_, Predicate \= _//_
    ->  functor(Predicate, Name, Arity),
        'standard:import'(Module:Name/Arity)
    ;   'standard:import'(Qualified)
    ).

source_file(Path) :-
    (   number(Path) -> type_error(text, Path)
    ;   'standard:source_file'(Path)
    ).

source_file(Qualified, Path) :-
    strip_module(Qualified, _, Head),
    ( var(Head) -> true ; must_be(callable, Head) ),
    'standard:source_file'(Qualified, Path).

module_property(Module, Property) :-
    (   nonvar(Module), ( subsumes_term(class(_), Property) ; subsumes_term(exports(_), Property) )
    ->  must_be(atom, Module)
    ;   true
    ),
    (   nonvar(Property), Property = class(Class)
    ->  current_module(Module),
        module_class(Module, Class)
    ;   'standard:module_property'(Module, Property)
    ).

module_class(Module, Class) :-
    (   Module == system -> Class = system
    ;   Module \== user, '$library_module'(Module) -> Class = library
    ;   Class = user
    ).

initialization(Goal) :- initialization(Goal, after_load).

% A goal that runs at once is treated as a directive is: it binds nothing, and only warns.
initialization(Goal, When) :-
    (   When == after_load, '$load_context'(_, _, _, _)
    ->  'standard:initialization'(Goal)
    ;   must_be(atom, When),
        initialize(When, Goal)
    ).

initialize(When, Goal) :-
    (   ( When == now ; When == after_load )
    ->  \+ \+ '$run_directive'(Goal, initialization)
    ;   ( When == main ; When == program )
    ->  'standard:initialization'(Goal, When)
    ;   memberchk(When, [restore, restore_state, prepare_state])
    ->  true
    ;   domain_error(initialization_type, When)
    ).

style_check(Change) :-
    (   var(Change) -> instantiation_error(Change)
    ;   is_list(Change) -> maplist(style_check, Change)
    ;   Change = ?(Style) -> style(Style), \+ '$style_off'(Style)
    ;   ( Change = +Style ; Change = -Style )
    ->  must_be(atom, Style),
        ( style(Style) -> 'standard:style_check'(Change) ; domain_error(style_name, Style) )
    ;   type_error('+|-|?(Flag)', Change)
    ).

style(singleton).
style(discontiguous).
style(no_effect).
style(var_branches).
style(charset).

no_style_check(Style) :-
    (   memberchk(Style, [all, single_var, discontiguous, multiple])
    ->  'standard:no_style_check'(Style)
    ;   style_check(-Style)
    ).
