% Writes the manual's reference from what help/1 shows: predicates.md, with a line for each
% predicate, and in reference/ the pages of builtins/help/, with those lines under each heading.

:- module('$reference', ['$write_reference'/1]).

'$write_reference'(Folder) :-
    findall(Entry, '$help_entry'(Entry), Entries),
    findall(page(Name, Opening, Sections), '$help_page'(Name, Opening, Sections), Pages),
    write_file(Folder, predicates, write_index(Entries, Pages)),
    forall(( member(Page, Pages), arg(1, Page, Name) ),
           write_file(Folder, reference/Name, write_page(Entries, Page))).

write_file(Folder, Name, Goal) :-
    format(atom(Path), '~w/~w.md', [Folder, Name]),
    setup_call_cleanup(tell(Path), once(Goal), told).

% predicates.md

write_index(Entries, Pages) :-
    length(Entries, Count),
    format('# Predicates~n~n\c
            All ~d builtin and library predicates. None needs `use_module`. At the top level,~n\c
            `help(Name)`, `help(Subject)` and `apropos(Word)` show the same lines.~n~n\c
            The most used ones also have examples, and a list of their errors. `help(Name)` shows~n\c
            those too, and so do these pages:~n~n', [Count]),
    forall(( member(page(Name, [Heading|_], _), Pages), atom_concat('# ', Title, Heading) ),
           format('- [~a](reference/~a.md)~n', [Title, Name])),
    format('~nBefore an argument, `+` means that it must be bound, `-` that it is a result, `?` either,~n\c
            `@` that it is left as it is, and `:` that it is read in the caller\'s module.~n~n\c
            `scripts/write-reference` makes this page from the sources.~n~n'),
    map_list_to_pairs(arg(3), Entries, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_keys(Groups, Subjects),
    maplist(subject_link, Subjects, Links),
    atomic_list_concat(Links, ',\n', Contents),
    format('Subjects:~n~a.~n', [Contents]),
    maplist(write_subject(Pages), Groups).

subject_link(Subject, Link) :- format(atom(Link), '[~a](#~a)', [Subject, Subject]).

write_subject(Pages, Subject-Entries) :-
    format('~n## ~a~n', [Subject]),
    write_table(Pages, Entries).

% A row links to its predicate's section, if one of Pages has it.
write_table(Pages, Entries) :-
    format('~n| Predicate | Meaning |~n| --- | --- |~n'),
    forall(member(entry(Name, Arity, _, Signature, Sentence), Entries),
           (   escaped(['|'], Signature, Code),
               escaped([\, '|', *, <], Sentence, Prose),
               format('| `~a` | ~a~@ |~n', [Code, Prose, write_link(Pages, Name/Arity)])
           )).

write_link(Pages, Indicator) :-
    (   member(page(Name, _, Sections), Pages),
        member(section(Indicators, _), Sections),
        memberchk(Indicator, Indicators)
    ->  heading(Indicators, Heading),
        atom_chars(Heading, Characters),
        convlist(in_anchor, Characters, Anchor),
        format(' [Example](reference/~a.md#~s)', [Name, Anchor])
    ;   true
    ).

% As GitHub makes an anchor from a heading.
in_anchor(' ', -).
in_anchor(Character, Character) :- ( Character == (-) ; char_type(Character, csym) ), !.

escaped(Specials, Text0, Text) :- foldl(escape, Specials, Text0, Text).

escape(Special, Text0, Text) :-
    atomic_list_concat(Pieces, Special, Text0),
    atom_concat(\, Special, Escape),
    atomic_list_concat(Pieces, Escape, Text).

% reference/

write_page(Entries, page(Name, Opening, Sections)) :-
    write_lines(Opening),
    format('~nPart of the [reference](../predicates.md). \c
            `scripts/write-reference` makes this page from~n`builtins/help/~a.md`.~n', [Name]),
    maplist(write_section(Entries), Sections).

write_section(Entries, section(Indicators, Lines)) :-
    heading(Indicators, Heading),
    format('~n## ~a~n', [Heading]),
    convlist(entry_of(Entries), Indicators, Own),
    write_table([], Own),
    nl,
    Lines = [''|Body],
    write_lines(Body).

entry_of(Entries, Name/Arity, Entry) :-
    Entry = entry(Name, Arity, _, _, _),
    memberchk(Entry, Entries).

heading(Indicators, Heading) :-
    maplist([Name/Arity, Code]>>format(atom(Code), '`~a/~d`', [Name, Arity]), Indicators, Codes),
    atomic_list_concat(Codes, ', ', Heading).

write_lines(Lines) :-
    atomic_list_concat(Lines, '\n', Text),
    write(Text).
