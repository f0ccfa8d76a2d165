% Declarations and settings that tune or document a program for other systems. Orrery sizes its
% stacks, collects garbage and compiles without being told, so most only check their arguments.

:- module('$tuning', [
    set_prolog_stack/2, set_prolog_gc_thread/1, garbage_collect_atoms/0, garbage_collect_clauses/0,
    trim_stacks/0, trim_heap/0, compile_predicates/1, compiling/0, noprofile/1,
    (mode)/1, (public)/1, (volatile)/1, license/1, license/2, leash/1, visible/1,
    notrace/1, sig_atomic/1
]).

:- cold.

:- meta_predicate notrace(0), sig_atomic(0).

%! set_prolog_stack(+Stack, +Setting): Accepts limit(N), min_free(N) and the like; no effect.
set_prolog_stack(_Stack, Setting) :-
    must_be(nonvar, Setting),
    functor(Setting, _, 1).

%! set_prolog_gc_thread(+Status): No effect: garbage is not collected by a thread of its own.
set_prolog_gc_thread(Status) :- must_be(oneof([true, false, stop]), Status).

%! garbage_collect_atoms: No effect: atoms are collected when there are enough of them.
garbage_collect_atoms.

%! garbage_collect_clauses: No effect: erased clauses are freed when no goal needs them.
garbage_collect_clauses.

%! trim_stacks: No effect.
trim_stacks.

%! trim_heap: No effect.
trim_heap.

%! compile_predicates(+Indicators): No effect: dynamic predicates are compiled, and stay dynamic.
compile_predicates(Indicators) :- must_be(list, Indicators).

%! compiling: Fails: programs are never compiled to a file.
compiling :- fail.

%! noprofile(+Indicators): No effect.
noprofile(Indicators) :- must_be(nonvar, Indicators).

%! mode(+Heads): No effect.
mode(_).

%! public(+Indicators): No effect.
public(Indicators) :- must_be(nonvar, Indicators).

%! volatile(+Indicators): No effect.
volatile(Indicators) :- must_be(nonvar, Indicators).

%! license(+License): No effect.
license(License) :- must_be(nonvar, License).

%! license(+License, +Component): No effect.
license(License, _Component) :- license(License).

%! leash(+Ports): Accepts +Port, -Port or a list of them; no effect on the tracer.
leash(Ports) :- port_changes(Ports).

%! visible(+Ports): Accepts +Port, -Port or a list of them; no effect on the tracer.
visible(Ports) :- port_changes(Ports).

port_changes(Changes) :-
    must_be(nonvar, Changes),
    (   is_list(Changes)
    ->  maplist(port_changes, Changes)
    ;   ( Changes = +Port ; Changes = -Port )
    ->  must_be(atom, Port)
    ;   type_error('+|-|?(Flag)', Changes)
    ).

%! notrace(:Goal): The same as once/1.
notrace(Goal) :- once(Goal).

%! sig_atomic(:Goal): As once/1; a time limit waits until Goal is over.
sig_atomic(Goal) :- setup_call_cleanup(Goal, true, true).
