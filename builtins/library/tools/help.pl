% help/1, apropos/1 and the reference page, all from the one line that describes each predicate.

:- module('$help', [help/0, help/1, apropos/1, '$write_reference'/0]).

%! help: Shows how to use the top level.
help :-
    forall(introduction(Line), format('~a~n', [Line])).

introduction('End each query with a full stop. After an answer, press ; for the next, a for all,').
introduction('or Enter to stop. Tab completes names, and Ctrl-C stops a query.').
introduction('').
introduction('    [file].            load file.pl; `make.` reloads what has changed').
introduction('    [user].            type clauses, and end them with Ctrl-D').
introduction('    listing(name).     show a predicate').
introduction('    help(name).        describe a predicate, or a subject such as lists').
introduction('    help(dialect).     run programs that were written for SWI-Prolog').
introduction('    apropos(word).     search the descriptions').
introduction('    trace, goal.       step through a goal; see also help(spy)').
introduction('    time(goal).        measure a goal').
introduction('    set_prolog_flag(workers, 4).').
introduction('    halt.              leave').

%! help(+What): Describes the predicates with a Name or Name/Arity, or those of a subject.
help(Given) :-
    must_be(nonvar, Given),
    (   Given = [_|_], catch(format(atom(Name), '~s', [Given]), error(_, _), fail)
    ->  What = Name
    ;   What = Given
    ),
    findall(Entry, ( entry(Entry), is_named(What, Entry) ), Named),
    findall(Entry, ( entry(Entry), Entry = entry(_, _, What, _, _) ), OfSubject),
    (   What == dialect
    ->  forall(on_dialects(Line), format('~a~n', [Line]))
    ;   Named \== []
    ->  maplist(describe, Named)
    ;   OfSubject \== []
    ->  maplist(summarize, OfSubject)
    ;   help_missing(What)
    ).

on_dialects('Orrery follows ISO unless you ask for the dialect of SWI-Prolog, with its strings,').
on_dialects('dicts and arithmetic. docs/swi-prolog.md has the details.').
on_dialects('').
on_dialects('    orrery --dialect swi          for one run').
on_dialects('    :- expects_dialect(swi).      for the rest of a file').
on_dialects('    export ORRERY_DIALECT=swi     in your shell\'s profile, makes it the default').

entry(Entry) :-
    '$help_entries'(Entries),
    sort(Entries, Sorted),
    member(Entry, Sorted).

is_named(Name, entry(Name, _, _, _, _)).
is_named(Name/Arity, entry(Name, Arity, _, _, _)).
is_named(Name//Visible, entry(Name, Arity, _, _, _)) :- integer(Visible), Arity =:= Visible + 2.

describe(entry(_, _, Subject, Signature, Sentence)) :-
    format('~a  [~a]~n    ~a~n', [Signature, Subject, Sentence]).

summarize(entry(Name, Arity, _, _, Sentence)) :-
    format('~q ~t~26|~a~n', [Name/Arity, Sentence]).

help_missing(What) :-
    (   What = Name/_
    ->  true
    ;   Name = What
    ),
    (   atom(Name), current_predicate(user:Name/_)
    ->  format('~q belongs to your program. `listing(~q).` shows it.~n', [What, What])
    ;   atom(Name), mentions(Name, Entries), Entries \== []
    ->  format('There is no ~q. These mention it:~n', [What]),
        maplist(summarize, Entries)
    ;   setof(Subject, N^A^S^T^entry(entry(N, A, Subject, S, T)), Subjects),
        format('There is no help on ~q. The subjects are:~n', [What]),
        write_in_fours(Subjects)
    ).

write_in_fours(Words) :-
    forall(nth0(Index, Words, Word),
           (   Column is 20 * (Index mod 4),
               (   Column =:= 0
               ->  format('~N~a', [Word])
               ;   format('~t~*|~a', [Column, Word])
               )
           )),
    nl.

%! apropos(+Word): Lists the predicates whose name or description holds Word, in any case.
apropos(Word) :-
    mentions(Word, Entries),
    (   Entries == []
    ->  format('Nothing mentions ~q.~n', [Word])
    ;   maplist(summarize, Entries)
    ).

mentions(Word, Entries) :-
    must_be(nonvar, Word),
    format(atom(Text), '~s', [Word]),
    downcase_atom(Text, Sought),
    findall(Entry, ( entry(Entry), once(holds_word(Entry, Sought)) ), Entries).

holds_word(entry(Name, _, _, _, Sentence), Word) :-
    member(Text, [Name, Sentence]),
    downcase_atom(Text, Lower),
    sub_atom(Lower, _, _, _, Word).

% docs/predicates.md.

'$write_reference' :-
    findall(Subject-Entry, ( entry(Entry), Entry = entry(_, _, Subject, _, _) ), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    length(Pairs, Count),
    format('# Predicates~n~n\c
            All ~d builtin and library predicates. None needs `use_module`. At the top level,~n\c
            `help(Name)`, `help(Subject)` and `apropos(Word)` show the same lines.~n~n\c
            Before an argument, `+` means that it must be bound, `-` that it is a result, `?` either,~n\c
            `@` that it is left as it is, and `:` that it is read in the caller\'s module.~n~n\c
            `scripts/write-reference` makes this page from the sources.~n~n', [Count]),
    pairs_keys(Groups, Subjects),
    maplist(subject_link, Subjects, Links),
    atomic_list_concat(Links, ',\n', Contents),
    format('Subjects:~n~a.~n', [Contents]),
    maplist(write_subject, Groups).

subject_link(Subject, Link) :- format(atom(Link), '[~a](#~a)', [Subject, Subject]).

write_subject(Subject-Entries) :-
    format('~n## ~a~n~n| Predicate | Meaning |~n| --- | --- |~n', [Subject]),
    forall(member(entry(_, _, _, Signature, Sentence), Entries),
           (   escaped(['|'], Signature, Code),
               escaped([\, '|', *, <], Sentence, Prose),
               format('| `~a` | ~a |~n', [Code, Prose])
           )).

escaped(Specials, Text0, Text) :- foldl(escape, Specials, Text0, Text).

escape(Special, Text0, Text) :-
    atomic_list_concat(Pieces, Special, Text0),
    atom_concat(\, Special, Escape),
    atomic_list_concat(Pieces, Escape, Text).
