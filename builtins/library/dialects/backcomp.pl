% Names that SWI-Prolog has retired, and that old programs still call.

:- module('$backcomp', [
    sformat/2, sformat/3, string_to_list/2, substring/4, displayq/1, displayq/2, flush/0,
    read_clause/1, read_clause/2, read_variables/2, read_variables/3, merge/3, merge_set/3,
    sublist/3, proper_list/1, free_variables/2, hash_term/2, feature/2, set_feature/2,
    setup_and_call_cleanup/3, at_initialization/1, current_module/2, export_list/2, index/1, hash/1,
    lock_predicate/2, unlock_predicate/2
]).

:- follows_dialect.

:- meta_predicate
    sformat(-, :, +), sublist(1, +, -), setup_and_call_cleanup(0, 0, 0), at_initialization(0).

%! sformat(-String, +Format): As sformat/3 with no arguments.
sformat(String, Format) :- format(string(String), Format, []).

%! sformat(-String, +Format, +Arguments): String is what format/2 would write.
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%! string_to_list(?String, ?Codes): The old name of string_codes/2.
string_to_list(String, Codes) :- string_codes(String, Codes).

%! substring(+Text, +Start, +Length, -Part): As sub_string/5, counting from 1.
substring(Text, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(Text, Before, Length, _, Part).

%! displayq(@Term): Writes a term quoted and without operators.
displayq(Term) :-
    current_output(Stream),
    displayq(Stream, Term).

%! displayq(+Stream, @Term): As displayq/1, to a stream.
displayq(Stream, Term) :-
    with_output_to(atom(Text), write_prefixed(Term)),
    write(Stream, Text).

% ignore_ops(true) would also take lists apart.
write_prefixed(Term) :-
    (   \+ compound(Term)
    ->  writeq(Term)
    ;   Term = [First|Others]
    ->  write('['), write_elements(Others, First), write(']')
    ;   Term =.. [Name, First|Others]
    ->  writeq(Name), write('('), write_elements(Others, First), write(')')
    ;   writeq(Term)
    ).

write_elements(Others, First) :-
    write_prefixed(First),
    (   Others == []
    ->  true
    ;   nonvar(Others), Others = [Next|Later]
    ->  write(','), write_elements(Later, Next)
    ;   write('|'), write_prefixed(Others)
    ).

%! flush: The old name of flush_output/0.
flush :- flush_output.

%! read_clause(-Term): The same as read/1.
read_clause(Term) :- read(Term).

%! read_clause(+Stream, -Term): The same as read/2.
read_clause(Stream, Term) :- read(Stream, Term).

%! read_variables(-Term, -Names): As read/1, with a list of Name = Variable.
read_variables(Term, Names) :- read_term(Term, [variable_names(Names)]).

%! read_variables(+Stream, -Term, -Names): As read_variables/2, from a stream.
read_variables(Stream, Term, Names) :- read_term(Stream, Term, [variable_names(Names)]).

%! merge(+Sorted1, +Sorted2, -Merged): Merges two sorted lists, keeping duplicates.
merge(Xs, Ys, Merged) :-
    (   Xs = [X|LaterXs], Ys = [Y|LaterYs]
    ->  (   X @=< Y
        ->  Merged = [X|Others],
            merge(LaterXs, Ys, Others)
        ;   Merged = [Y|Others],
            merge(Xs, LaterYs, Others)
        )
    ;   Xs == []
    ->  Merged = Ys
    ;   Ys == [],
        Merged = Xs
    ).

%! merge_set(+Set1, +Set2, -Union): The old name of ord_union/3.
merge_set(Set1, Set2, Union) :- ord_union(Set1, Set2, Union).

%! sublist(:Test, +List, -Included): The old name of include/3.
sublist(Test, List, Included) :- include(Test, List, Included).

%! proper_list(@Term): The old name of is_list/1.
proper_list(Term) :- is_list(Term).

%! free_variables(@Term, -Variables): The old name of term_variables/2.
free_variables(Term, Variables) :- term_variables(Term, Variables).

%! hash_term(@Term, -Hash): The old name of term_hash/2.
hash_term(Term, Hash) :- term_hash(Term, Hash).

%! feature(?Flag, ?Value): The old name of current_prolog_flag/2.
feature(Flag, Value) :- current_prolog_flag(Flag, Value).

%! set_feature(+Flag, +Value): The old name of set_prolog_flag/2.
set_feature(Flag, Value) :- set_prolog_flag(Flag, Value).

%! setup_and_call_cleanup(:Setup, :Goal, :Cleanup): The old name of setup_call_cleanup/3.
setup_and_call_cleanup(Setup, Goal, Cleanup) :- setup_call_cleanup(Setup, Goal, Cleanup).

%! at_initialization(:Goal): Does nothing: Goal is for a restored state, and there are none.
at_initialization(_).

%! current_module(?Module, ?File): File defines Module.
current_module(Module, File) :- '$source_module'(File, Module).

%! export_list(+Module, -Indicators): What Module exports.
export_list(Module, Indicators) :- module_property(Module, exports(Indicators)).

%! index(+Head): Does nothing: indexing is automatic.
index(_).

%! hash(+Head): Does nothing: indexing is automatic.
hash(_).

%! lock_predicate(+Name, +Arity): Does nothing.
lock_predicate(_, _).

%! unlock_predicate(+Name, +Arity): Does nothing.
unlock_predicate(_, _).
