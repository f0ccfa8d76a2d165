% Module files: their headers, exports and imports.
%
% Imports is `all`, a list, except(List), or reexport(Imports). A list holds indicators, operators
% and `Indicator as Name`.

:- module('$modules', [
    use_module/1, use_module/2, reexport/1, reexport/2, export/1, import/1, autoload/1, autoload/2,
    '$begin_module'/2, '$enter_module'/1, '$leave_module'/1, '$forget_module'/1, 
    '$import_module'/4, '$import_library'/4, '$import_operator'/3,
    '$exported'/2, '$naming_module'/2
]).

:- meta_predicate
    use_module(:), use_module(:, +), reexport(:), reexport(:, +), export(:), import(:),
    autoload(:), autoload(:, +), '$naming_module'(+, 0).

:- dynamic
    '$exported'/2,      % Module, Name/Arity
    wanted_name/1,      % what load_files/2 wants the next module to be called
    exported_before/2,  % the same, by the last load of its file, and not yet by this one
    exported_op/2,      % Module, op(Priority, Specifier, Name), where operators are local
    importer/3,         % Source, a module that uses it, Imports
    outer_quotes/2.     % Source, the flag double_quotes as it was before its module began

%! use_module(:Files): Loads each module file unless it is loaded, and imports what it exports.
use_module(Files) :- '$load'(Files, user, once, all).

%! use_module(:File, +Imports): Imports only a list of indicators, or all except(List); `Indicator as Name` renames.
use_module(File, Imports) :- '$load'(File, user, once, Imports).

%! autoload(:Files): The same as use_module/1.
autoload(Files) :- use_module(Files).

%! autoload(:File, +Imports): The same as use_module/2.
autoload(File, Imports) :- use_module(File, Imports).

%! reexport(:Files): As use_module/1, and exports what it imports.
reexport(Files) :- '$load'(Files, user, once, reexport(all)).

%! reexport(:File, +Imports): As use_module/2, and exports what it imports.
reexport(File, Imports) :- '$load'(File, user, once, reexport(Imports)).

%! export(:Indicator): Adds a predicate to the exports of the calling module.
export(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    add_export(Indicator, Module).

%! import(:Indicator): Imports Module:Name/Arity into the module that is being loaded, or user.
import(Qualified) :-
    strip_module(Qualified, From, Indicator),
    (   '$load_context'(_, _, _, Into)
    ->  true
    ;   Into = user
    ),
    import_one(Indicator, From, Into, all).

'$begin_module'(Name, Exports) :-
    (   atom(Name), is_list(Exports)
    ->  true
    ;   must_be(atom, Name),
        must_be(list, Exports)
    ),
    '$load_context'(Source, _, _, _),
    ( retract(wanted_name(Wanted)) -> free_name(Wanted, Module) ; free_name(Name, Module) ),
    (   '$source_module'(Other, Module), Other \== Source, \+ sub_atom(Other, 0, _, _, 'user://')
    ->  '$load_message'(warning, here, module_redefined(Module, Other))
    ;   true
    ),
    retractall('$source_module'(Source, _)),
    assertz('$source_module'(Source, Module)),
    '$enter_module'(Module),
    current_prolog_flag(double_quotes, Quotes),
    assertz(outer_quotes(Source, Quotes)),
    set_prolog_flag(double_quotes, codes),
    retractall('$exported'(Module, _)),
    add_exports(Exports, Module).

% The first module that Load begins is called Name, whatever its header says.
'$naming_module'(Name, Load) :-
    setup_call_cleanup(asserta(wanted_name(Name)), Load, retractall(wanted_name(Name))).

'$enter_module'(Module) :-
    '$set_load_module'(Module),
    '$renew_syntax'(Module).

% A program may bring its own `lists` or `assoc`; the libraries go on using theirs.
free_name(Name, Module) :-
    (   '$library_module'(Name)
    ->  atom_concat(user_, Name, Module),
        '$load_message'(warning, here, module_renamed(Name, Module))
    ;   Module = Name
    ).

% Its file is about to be loaded again.
'$forget_module'(Module) :-
    retractall(importer(_, Module, _)),
    retractall(exported_op(Module, _)),
    retractall(exported_before(Module, _)),
    forall(retract('$exported'(Module, Indicator)), assertz(exported_before(Module, Indicator))).

'$leave_module'(Source) :-
    (   retract(outer_quotes(Source, Quotes))
    ->  set_prolog_flag(double_quotes, Quotes),
        '$source_module'(Source, Module),
        forall(( '$exported'(Module, Name/Arity),
                 functor(Head, Name, Arity),
                 \+ '$definition'(Module, Head, _, _)
               ),
               '$load_message'(error, Source, undefined_export(Module:Name/Arity)))
    ;   true
    ).

add_exports([], _).
add_exports([Export|Exports], Module) :-
    add_export(Export, Module),
    add_exports(Exports, Module).

add_export(Export, Module) :-
    (   subsumes_term(op(_, _, _), Export)
    ->  define_op(Export, Module),
        (   '$module_dialect'(Module, iso, _)
        ->  true
        ;   assertz(exported_op(Module, Export))
        )
    ;   plain_indicator(Export, Indicator),
        (   '$exported'(Module, Indicator)
        ->  true
        ;   assertz('$exported'(Module, Indicator)),
            offer(Indicator, Module)
        )
    ).

% A dialect in which all operators are global passes over the module.
define_op(op(Priority, Specifier, Names), Module) :-
    (   subsumes_term(_:_, Names)
    ->  Module:op(Priority, Specifier, Names)
    ;   Module:op(Priority, Specifier, Module:Names)
    ).

% A new export also reaches those who imported the module earlier.
offer(Indicator, From) :-
    (   retract(exported_before(From, Indicator))
    ->  true
    ;   forall(( '$source_module'(Source, From),
                 importer(Source, Into, Imports),
                 once(chosen(Imports, [Indicator], Indicator))
               ),
               import_one(Indicator, From, Into, Imports))
    ).

plain_indicator(Term, Name/Arity) :-
    (   Term = Name/Arity, atom(Name), integer(Arity)
    ->  true
    ;   Term = Name//Visible, atom(Name), integer(Visible)
    ->  Arity is Visible + 2
    ;   ground(Term)
    ->  throw(error(type_error(predicate_indicator, Term), _))
    ;   throw(error(instantiation_error, _))
    ).

'$import_module'(Source, From, Into, Imports) :-
    findall(Indicator, '$exported'(From, Indicator), Exports),
    forall(chosen(Imports, Exports, Indicator),
           (   '$exported'(From, Indicator)
           ->  import_one(Indicator, From, Into, Imports)
           ;   '$load_message'(warning, here, not_exported(From:Indicator)),
               import_one(Indicator, From, Into, Imports)
           )),
    import_renamed(Imports, From, Into),
    forall(exported_op(From, Operator), '$import_operator'(Operator, Into, Imports)),
    (   importer(Source, Into, Imports)
    ->  true
    ;   assertz(importer(Source, Into, Imports))
    ).

% Libraries are visible without an import, unless `user` has its own predicate of that name. What a
% program expects of one library may be in another here, so a missing export is no fault.
'$import_library'(Library, Exports, Into, Imports) :-
    forall(( chosen(Imports, Exports, Indicator), element(Exports, Indicator) ),
           import_one(Indicator, Library, Into, Imports)),
    import_renamed(Imports, Library, Into).

'$import_operator'(Operator, Into, Imports) :-
    (   \+ wants_op(Imports, Operator)
    ->  true
    ;   Imports = reexport(_)
    ->  add_export(Operator, Into)
    ;   define_op(Operator, Into)
    ).

wants_op(all, _).
wants_op(reexport(Imports), Operator) :- wants_op(Imports, Operator).
wants_op(except(Excluded), Operator) :- \+ wants_op(Excluded, Operator).
wants_op([Import|Imports], Operator) :- \+ \+ element([Import|Imports], Operator).

% Each `Indicator as Name` gives a predicate of the new name, which calls the old.
import_renamed(Imports, From, Into) :-
    forall(renaming(Imports, Indicator, Name),
           define_alias(From:Indicator, Into:Name, Imports)).

renaming(reexport(Imports), Indicator, Name) :- renaming(Imports, Indicator, Name).
renaming(except(Imports), Indicator, Name) :- renaming(Imports, Indicator, Name).
renaming([Import|Imports], Indicator, Name) :-
    element([Import|Imports], as(Written, Name)),
    plain_indicator(Written, Indicator).

define_alias(From:Old/Arity, Into:New, Imports) :-
    must_be(atom, New),
    functor(Goal, Old, Arity),
    Goal =.. [_|Arguments],
    Head =.. [New|Arguments],
    (   '$definition'(From, Goal, _, [Specifier|Specifiers])
    ->  Declaration =.. [New, Specifier|Specifiers],
        meta_predicate(Into:Declaration)
    ;   true
    ),
    (   '$program_defines'(Into, Head), '$clause'(Into:Head, From:Goal)
    ->  true
    ;   '$load_context'(_, _, _, _)
    ->  '$add_clause'((Into:Head :- From:Goal), _)
    ;   assertz((Into:Head :- From:Goal))
    ),
    (   Imports = reexport(_)
    ->  add_export(New/Arity, Into)
    ;   true
    ).

import_one(Indicator, From, Into, Imports) :-
    '$import'(Into, From, Indicator, Rival),
    (   Rival == From
    ->  true
    ;   '$load_message'(warning, here, import_clash(From:Indicator, Rival))
    ),
    (   Imports = reexport(_)
    ->  add_export(Indicator, Into)
    ;   true
    ).

chosen(Imports, _, _) :- var(Imports), !, throw(error(instantiation_error, use_module/2)).
chosen(all, Exports, Indicator) :- !, element(Exports, Indicator).
chosen(reexport(Imports), Exports, Indicator) :- !, chosen(Imports, Exports, Indicator).
chosen(except(Excluded), Exports, Indicator) :-
    !,
    findall(Each, ( listed(Excluded, Each) ; renaming(Excluded, Each, _) ), Unwanted),
    subtract(Exports, Unwanted, Wanted),
    element(Wanted, Indicator).
chosen(Imports, _, Indicator) :- listed(Imports, Indicator).

listed(Imports, Indicator) :-
    (   is_list(Imports)
    ->  element(Imports, Import),
        \+ subsumes_term(op(_, _, _), Import),
        \+ subsumes_term(as(_, _), Import),
        plain_indicator(Import, Plain),
        Indicator = Plain
    ;   must_be(list, Imports)
    ).

% Not member/2, which would load library(lists) for every program that has a module.
element([Element|_], Element).
element([_|Elements], Element) :- element(Elements, Element).
