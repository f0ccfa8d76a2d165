% `orrery --check`: loads files without starting the program that they hold, and checks them.
%
% A directive may build the program, or start it. Its text tells which: one that can reach input,
% output, halt/0,1, main/0,1 or a goal that the text does not show is checked but not run. Nor is
% one that calls the program's own predicates and can add nothing to it.

:- module('$checked_loading', ['$check_files'/2, '$vetted_directive'/2, '$note_load_warning'/0]).

:- dynamic
    load_warned/0,
    incomplete/0,   % a goal that was not run might have added to the program
    piece/1,        % of a directive or a library, as check.pl describes them
    section/3,      % Name, Arity, the subject under which help/1 has it
    reached/3.      % Name, Arity, Module

% '$check_files'(+Files, -Status): Status is for the process to exit with.
'$check_files'(Files, Status) :-
    '$help_entries'(Entries),
    forall(member(entry(Name, Arity, Section, _, _), Entries), assertz(section(Name, Arity, Section))),
    exclude(read_library, Files, Program),
    assertz('$consult':'$only_checking'),
    '$with_more_to_load'(maplist(load_or_report, Program)),
    findall(Piece, piece(Piece), Pieces),
    findall(View:Goal, member(piece(_, directive, View, Goal), Pieces), Directives),
    '$idle_declarations'(all, Idle),
    '$warn_of_idle_declarations'(Idle, Directives),
    '$check_calls'(Pieces, Warnings),
    (   \+ '$load_errors'(0, 0)
    ->  Status = 2
    ;   ( Warnings > 0 ; load_warned )
    ->  Status = 1
    ;   Status = 0
    ).

load_or_report(File) :-
    catch('$load'(File, user, always, all), Ball,
          ( print_message(error, unhandled(Ball)), '$load_errors'(1, _) )).

'$note_load_warning' :- assertz(load_warned).

% '$vetted_directive'(+Goal, +Place): Runs as much of it as is safe.
'$vetted_directive'(Qualified, here) :-
    !,
    strip_module(Qualified, View, Goal),
    source_location(File, Line),
    copy_term(piece(written(File:Line), directive, View, Goal), Piece),
    '$load_errors'(0, Errors),
    run_safe_part(Goal, View, here),
    % An error that it has raised need not be foretold too.
    ( '$load_errors'(0, Errors) -> assertz(piece(Piece)) ; true ).
% This is an initialization goal, which is checked as a part of the directive that named it.
'$vetted_directive'(Qualified, Place) :-
    strip_module(Qualified, View, Goal),
    (   '$goal_in'(View:Goal, Module:Call), \+ '$definition'(Module, Call, _, _)
    ->  true
    ;   run_safe_part(Goal, View, Place)
    ).

run_safe_part(Goal, View, Place) :- var(Goal), !, '$call_directive'(View:Goal, Place).
run_safe_part(Goal, View, Place) :-
    comma_list(Goal, Goals),
    safe_goals(Goals, Goal, View, [], Safe),
    (   Safe = [_|_], comma_list(Body, Safe), is_worth_running(Safe, View)
    ->  '$call_directive'(View:Body, Place)
    ;   true
    ).

% A goal cannot do without an earlier one that shares a variable with it.
safe_goals([], _, _, _, []).
safe_goals([Goal|Goals], Whole, View, Unbound, Safe) :-
    term_variables(Goal, Variables),
    (   \+ ( member(Variable, Variables), contains_var(Variable, Unbound) ),
        (   is_postponed(Goal)
        ;   \+ ( reaches(Goal, View, Call), starts_program(Call) ),
            \+ ( once(reaches(Goal, View, undefined)), may_define_more(Whole, View) )
        )
    ->  Safe = [Goal|Others],
        safe_goals(Goals, Whole, View, Unbound, Others)
    ;   ( \+ incomplete, can_build(Goal, View) -> assertz(incomplete) ; true ),
        safe_goals(Goals, Whole, View, Variables-Unbound, Safe)
    ).

% If so, a predicate that is not defined now may be, and may do anything, when the program calls it.
may_define_more(Directive, View) :-
    (   incomplete
    ;   reaches(Directive, View, library(Call)),
        section_of(Call, Section),
        memberchk(Section, [consult, directives, modules])
    ).

can_build(Goal, View) :- reaches(Goal, View, library(Call)), section_of(Call, Section), builds(Section).

% Its goal is vetted when its time comes.
is_postponed(Goal) :-
    nonvar(Goal),
    ( Goal = initialization(_) ; Goal = initialization(_, When), When \== now ).

is_worth_running(Goals, View) :-
    (   \+ ( member(Goal, Goals), \+ is_postponed(Goal), reaches(Goal, View, own(_)) )
    ->  true
    ;   member(Goal, Goals),
        can_build(Goal, View)
    ->  true
    ).

% Call is own(Goal), library(Goal), `undefined` or `unknown`, for all that Body may call, directly or
% not.
reaches(Body, View, Call) :-
    retractall(reached(_, _, _)),
    reached_from(directive, Body, View, Call).

reached_from(Head, Body, View, Call) :-
    '$call_in'(Body, View, Each, _),
    (   Each = unknown(Variable, _)
    ->  \+ '$is_wrapped_argument'(Variable, View, Head),
        Call = unknown
    ;   Each = goal(Module:Goal), \+ '$definition'(Module, Goal, _, _)
    ->  Call = undefined
    ;   Each = goal(Module:Goal),
        '$definition'(Module, Goal, Home, _),
        functor(Goal, Name, Arity),
        (   '$library_module'(Home)
        ->  Call = library(Goal)
        ;   \+ reached(Name, Arity, Home),
            assertz(reached(Name, Arity, Home)),
            functor(Callee, Name, Arity),
            (   Call = own(Callee)
            ;   '$rule_of'(Home:Callee, Inner, InnerView, _),
                reached_from(Callee, Inner, InnerView, Call)
            )
        )
    ).

starts_program(unknown).
starts_program(own(main)).
starts_program(own(main(_))).
starts_program(library(Goal)) :-
    \+ is_harmless(Goal),
    (   functor(Goal, Name, _),
        memberchk(Name, [
            halt, at_halt, abort, break, sleep, thread_create, make, displayq, flush, read_clause,
            read_variables, skip_line, write_ln
        ])
    ;   Goal == [user]
    ;   Goal == consult(user)
    ;   section_of(Goal, Section), \+ builds(Section), \+ computes(Section)
    ).

section_of(Goal, Section) :-
    functor(Goal, Name, Arity),
    section(Name, Arity, Section).

% A subject that is in neither list is taken to reach outside the process.
computes(Section) :-
    memberchk(Section, [
        aggregate, apply, arithmetic, assoc, atoms, backcomp, bags, base64, block, broadcast,
        character_types, clocks, codesio, comparison, continuations, control, crypto, ctypes, date,
        dcg, dcg_basics, dcg_high_order, debug, dict_access, dicts, dif, engines, error, expansion,
        expansion_layouts, floats, freeze, game_search, gensym, grammars, hashtable, heaps, integers,
        lambda_terms, limits, lists, messages, nb_rbtrees, nb_set, occurs, one_thread, option,
        ordsets, oset, pairs, pcre, portray_text, prolog_code, propagation, quintus,
        quintus_functions, random, rare_types, rbtrees, references, reflection, residuals,
        solution_sequences, sort, sorting, statistics, strings, subterms, term_details, terms, text,
        text_lines, thread, tries, tuning, types, ugraphs, utf8, variables, varnumbers, when,
        wide_folds, yall
    ]).

builds(Section) :-
    memberchk(Section, [
        blackboard, consult, directives, flags, globals, modules, operators, program,
        program_changes, record, recorded, syntax, tabling
    ]).

is_harmless(format(Sink, _, _)) :- compound(Sink).
is_harmless(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [
        absolute_file_name, atom_to_term, begin_tests, current_op, directory_file_path,
        directory_files, end_tests, exists_directory, exists_file, expand_file_name, file_base_name,
        file_directory_name, file_name_extension, getenv, load_test_files, set_test_options,
        term_string, term_to_atom, working_directory
    ]).

% One of Orrery's own libraries is there already, and has directives that no program may use. So its
% text is checked against the copy that is built in.
read_library(File) :-
    catch('$find_source'(File, file(Path)), error(_, _), fail),
    file_base_name(Path, Base),
    file_name_extension(Name, pl, Base),
    '$library_source'(Name, Text, View),
    catch(read_file_to_string(Path, Written, []), error(_, _), fail),
    atom_string(Text, Written),
    setup_call_cleanup(open_string(Text, Stream),
                       findall(Term-Line, library_term(Stream, View, Term, Line), Terms),
                       close(Stream)),
    library_module(Name, Terms, View, Module),
    forall(( member(Term-Line, Terms), library_rule(Term, (Head :- Body)) ),
           (   functor(Head, Predicate, Arity),
               assertz(piece(piece(written(Path:Line), Module:Predicate/Arity, Module, Body)))
           )).

library_term(Stream, View, Term, Line) :-
    repeat,
    View:read_term(Stream, Term, [line(Line)]),
    (   Term == end_of_file
    ->  !,
        fail
    ;   Term = (:- op(Priority, Specifier, Names))
    ->  op(Priority, Specifier, Names)
    ;   true
    ).

% To look for one of its exports loads it.
library_module(Name, Terms, View, Module) :-
    (   sub_atom(Name, 0, _, _, system_)
    ->  Module = system
    ;   Terms = [(:- module(Module, Exports))-_|_],
        member(Export, Exports),
        pi_head(Export, Head),
        '$definition'(View, Head, Module, _)
    ->  true
    ).

library_rule((Head :- Body), (Head :- Body)).
library_rule((Head --> Body), Clause) :- dcg_translate_rule((Head --> Body), Clause).
