% Reads the Markdown pages of builtins/help/, and shows their sections as plain text.
%
% A page has a title, and then sections. A section's heading names its predicates, as in
% "## `nth0/3` `nth1/3`". Below it are paragraphs, tables, dialogues and lists of errors.

:- module('$help_pages', ['$help_page'/3, '$show_help_section'/1]).

% '$help_page'(?Name, -Opening, -Sections): Opening is the lines before the first section, and each
% section is section(Indicators, Lines).
'$help_page'(Name, Opening, Sections) :-
    '$help_pages'(Pages),
    member(Name-Text, Pages),
    atomic_list_concat(Parts, '\n## ', Text),
    maplist(lines_of, Parts, [Opening|Rest]),
    maplist(section, Rest, Sections).

lines_of(Text, Lines) :- atomic_list_concat(Lines, '\n', Text).

section([Heading|Lines], section(Indicators, Lines)) :-
    words_of(Heading, Words),
    maplist(indicator, Words, Indicators).

indicator(Word, Name/Arity) :-
    atomic_list_concat(Pieces, /, Word),
    once(append(NamePieces, [Digits], Pieces)),
    atomic_list_concat(NamePieces, /, Name),
    atom_number(Digits, Arity).

words_of(Markdown, Words) :-
    replaced('`', '', Markdown, Text),
    atomic_list_concat(Pieces, ' ', Text),
    exclude(==(''), Pieces, Words).

replaced(Old, New, Text0, Text) :-
    atomic_list_concat(Pieces, Old, Text0),
    atomic_list_concat(Pieces, New, Text).

starts_with(Start, Line) :- sub_atom(Line, 0, _, _, Start).

'$show_help_section'(Lines) :- once(append(Shown, [''], Lines)), show(Shown).

show([]).
show([Line|Lines]) :-
    once(show(Line, Lines, Rest)),
    show(Rest).

% show(+Line, +Lines, -Rest): shows the part that starts at Line, and ends before Rest.
show('', Lines, Lines) :- nl.
show(Line, Lines, Lines) :-
    ( starts_with('<!--', Line) ; starts_with('| ---', Line) ).
show(Line, Lines, Rest) :-
    starts_with('```', Line),
    append(Code, ['```'|Rest], Lines),
    maplist(show_code, Code).
show(Line, Lines, Lines) :-
    atom_concat('| ', Row, Line),
    atom_concat(Cells, ' |', Row),
    atomic_list_concat([Term, Meaning], ' | ', Cells),
    replaced('\\|', '|', Term, Plain),
    fill(Plain, 4, 4, ''),
    fill(Meaning, 17, 17, '\n').
show(Line, Lines, Rest) :-
    append(More, Rest, Lines),
    \+ ( Rest = [Next|_], Next \== '', \+ starts_with('- ', Next) ),
    atomic_list_concat([Line|More], ' ', Paragraph),
    (   starts_with('- ', Line)
    ->  fill(Paragraph, 4, 6, '\n')
    ;   fill(Paragraph, 4, 4, '\n')
    ).

show_code('') :- !, nl.
show_code(Line) :- format('    ~a~n', [Line]).

% Writes the words from column First, and from column Indent on the lines after that.
fill(Markdown, First, Indent, Ending) :-
    words_of(Markdown, [Word|Words]),
    format('~t~*|~a', [First, Word]),
    atom_length(Word, Length),
    Column is First + Length,
    foldl(fill_word(Indent), Words, Column, _),
    write(Ending).

fill_word(Indent, Word, Column0, Column) :-
    atom_length(Word, Length),
    (   Column0 + Length < 80
    ->  format(' ~a', [Word]),
        Column is Column0 + 1 + Length
    ;   format('~n~t~*|~a', [Indent, Word]),
        Column is Indent + Length
    ).
