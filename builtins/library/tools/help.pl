% help/1 and apropos/1, from the one line that describes each predicate, and from the examples in
% builtins/help/.

:- module('$help', [help/0, help/1, apropos/1, '$help_entry'/1]).

%! help: Shows how to use the top level.
help :-
    forall(introduction(Line), format('~a~n', [Line])).

introduction('End each query with a full stop. After an answer, press ; for the next, a for all,').
introduction('or Enter to stop. Tab completes names, and Ctrl-C stops a query.').
introduction('').
introduction('    [file].            load file.pl; `make.` reloads what has changed').
introduction('    [user].            type clauses, and end them with Ctrl-D').
introduction('    listing(name).     show a predicate').
introduction('    edit(name).        open it in your editor; `check.` finds misspelt calls').
introduction('    help(name).        describe a predicate, with examples, or a subject such as lists').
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
    findall(Entry, ( '$help_entry'(Entry), is_named(What, Entry) ), Named),
    findall(Entry, ( '$help_entry'(Entry), Entry = entry(_, _, What, _, _) ), OfSubject),
    (   What == dialect
    ->  forall(on_dialects(Line), format('~a~n', [Line]))
    ;   Named \== []
    ->  maplist(describe, Named),
        show_examples(Named)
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

'$help_entry'(Entry) :-
    '$help_entries'(Entries),
    sort(Entries, Sorted),
    member(Entry, Sorted).

is_named(Name, entry(Name, _, _, _, _)).
is_named(Name/Arity, entry(Name, Arity, _, _, _)).
is_named(Name//Visible, entry(Name, Arity, _, _, _)) :- integer(Visible), Arity =:= Visible + 2.

describe(entry(_, _, Subject, Signature, Sentence)) :-
    format('~a  [~a]~n    ~a~n', [Signature, Subject, Sentence]).

show_examples(Entries) :-
    forall(( '$help_page'(_, _, Sections),
             member(section(Indicators, Lines), Sections),
             once(( member(entry(Name, Arity, _, _, _), Entries),
                    memberchk(Name/Arity, Indicators) ))
           ),
           '$show_help_section'(Lines)).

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
    ;   atom(Name),
        findall(Name/Arity, between(0, 5, Arity), Guesses),
        '$suggestions_for_each'(Guesses, Lists),
        once(member([Near/_|_], Lists))
    ->  format('There is no help on ~q. Did you mean ~q?~n', [What, Near])
    ;   setof(Subject, N^A^S^T^'$help_entry'(entry(N, A, Subject, S, T)), Subjects),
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
    findall(Entry, ( '$help_entry'(Entry), once(holds_word(Entry, Sought)) ), Entries).

holds_word(entry(Name, _, _, _, Sentence), Word) :-
    member(Text, [Name, Sentence]),
    downcase_atom(Text, Lower),
    sub_atom(Lower, _, _, _, Word).
