% What programs for Quintus Prolog, SICStus and early SWI-Prolog call by other names.

:- module('$quintus', [
    prolog_flag/2, prolog_flag/3, unknown/2, no_style_check/1, raise_exception/1, on_exception/3,
    'C'/3, simple/1, genarg/3, skip_line/0, skip_line/1, write_ln/1, concat/3, atomic_concat/3,
    nth/3, nth/4, suffix/2, nonmember/2, remove_dups/2, remove_duplicates/2, substitute/4,
    keys_and_values/3, samsort/2, checklist/2
]).

:- meta_predicate on_exception(?, 0, 0), checklist(1, ?).

%! prolog_flag(?Flag, ?Value): The same as current_prolog_flag/2.
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

%! prolog_flag(+Flag, ?Old, +New): Reads a flag and then sets it.
prolog_flag(Flag, Old, New) :-
    must_be(atom, Flag),
    current_prolog_flag(Flag, Old),
    set_prolog_flag(Flag, New).

%! unknown(?Old, +New): Reads and sets the flag `unknown`; `trace` stands for `error`.
unknown(Old, New) :-
    (   New == trace
    ->  prolog_flag(unknown, Old, error)
    ;   prolog_flag(unknown, Old, New)
    ).

%! no_style_check(+Style): Turns off the warning single_var, discontiguous, or all.
no_style_check(Style) :-
    must_be(oneof([all, single_var, discontiguous, multiple]), Style),
    forall(covers(Style, Warning), style_check(-Warning)).

covers(all, singleton).
covers(all, discontiguous).
covers(single_var, singleton).
covers(discontiguous, discontiguous).

%! raise_exception(+Ball): The old name of throw/1.
raise_exception(Ball) :- call(throw, Ball).  % so that no backtrace takes it for a handler of ours

%! on_exception(?Catcher, :Goal, :Recovery): The old form of catch/3.
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).

%! 'C'(?List, ?Head, ?Tail): List is [Head|Tail], as in old translations of grammar rules.
'C'([Head|Tail], Head, Tail).

%! simple(@Term): Term is not a compound.
simple(Term) :- \+ compound(Term).

%! genarg(?Position, +Compound, ?Argument): As arg/3, but enumerates the positions.
genarg(Position, Compound, Argument) :-
    must_be(compound, Compound),
    functor(Compound, _, Arity),
    between(1, Arity, Position),
    arg(Position, Compound, Argument).

%! skip_line: Reads up to and including the end of the line.
skip_line :- skip(0'\n).

%! skip_line(+Stream): As skip_line/0, from a stream.
skip_line(Stream) :- skip(Stream, 0'\n).

%! write_ln(@Term): The old name of writeln/1.
write_ln(Term) :- writeln(Term).

%! concat(?Start, ?End, ?Whole): As atom_concat/3, for any text.
concat(Start, End, Whole) :- string_concat(Start, End, Whole).

%! atomic_concat(+Start, +End, -Atom): Joins two atoms or numbers.
atomic_concat(Start, End, Atom) :- atomic_list_concat([Start, End], Atom).

%! nth(?Index, ?List, ?Element): The old name of nth1/3.
nth(Index, List, Element) :- nth1(Index, List, Element).

%! nth(?Index, ?List, ?Element, ?Rest): The old name of nth1/4.
nth(Index, List, Element, Rest) :- nth1(Index, List, Element, Rest).

%! suffix(?Back, ?List): List ends with Back.
suffix(Back, List) :- append(_, Back, List).

%! nonmember(@Element, +List): Element unifies with no element of List.
nonmember(Element, List) :- \+ memberchk(Element, List).

%! remove_dups(+List, -Set): The same as list_to_set/2.
remove_dups(List, Set) :- list_to_set(List, Set).

%! remove_duplicates(+List, -Set): The same as list_to_set/2.
remove_duplicates(List, Set) :- list_to_set(List, Set).

%! substitute(@Old, +Olds, ?New, -News): Replaces each element that is identical to Old.
substitute(Old, Olds, New, News) :- maplist(replaced(Old, New), Olds, News).

replaced(Old, New, Element, Result) :-
    (   Element == Old
    ->  Result = New
    ;   Result = Element
    ).

%! keys_and_values(?Pairs, ?Keys, ?Values): The same as pairs_keys_values/3.
keys_and_values(Pairs, Keys, Values) :- pairs_keys_values(Pairs, Keys, Values).

%! samsort(+List, -Sorted): The same as msort/2.
samsort(List, Sorted) :- msort(List, Sorted).

%! checklist(:Goal, ?List): The old name of maplist/2.
checklist(Goal, List) :- maplist(Goal, List).
