% Says what is wrong with a table, where, and which option would put it right.

:- module('$csv_faults', ['$csv_report'/2]).

'$csv_report'(In, [Warning|Warnings]) :-
    !,
    source_name(In, Source),
    forall(member(warning(Kind, Text, Row, Cell), [Warning|Warnings]),
           ( warning(Kind, Template, Advice),
             atomic_list_concat(['~w: row ~d: cell ~d ', Template, '~n    ~w'], Whole),
             print_message(warning, format(Whole, [Source, Row, Cell, Text, Advice])) )).
'$csv_report'(In, fault(Cause, Row, Line, Column)) :-
    source_name(In, Source),
    once(explanation(Cause, Template-Arguments, Advice)),
    format(atom(What), Template, Arguments),
    (   Cause = row_arity(Expected, Found, _)
    ->  format(atom(Text), '~w:~d: row ~d ~w. ~w', [Source, Line, Row, What, Advice]),
        throw(error(domain_error(row_arity(Expected), Found), context(_, Text)))
    ;   format(atom(Text), 'row ~d: ~w', [Row, What]),
        atom_concat('    ', Advice, Indented),
        throw(error(syntax_error(csv(Cause)), position(Source, Line, Column, Text-Indented)))
    ).

source_name(In, Name) :-
    (   stream_property(In, file_name(Name)) -> true
    ;   stream_property(In, alias(Name)) -> true
    ;   Name = text
    ).

% warning(+Kind, -Template, -Advice): the template takes the text of the cell.
warning(lookalike, 'is read as the text ~q, which looks like a number',
        'Give types(Types), and thousands(Code) if digits are grouped.').
warning(apostrophe, 'is ~q, and is read without its first apostrophe',
        'Give formulas(escape) if Orrery wrote the file, or formulas(keep) to keep it.').
warning(last_empty, 'is ~q, as the rows end with a separator',
        'Give header(true) to leave that column out, or arity(Count) to keep it.').

% explanation(+Cause, -What, -Advice)
explanation(unclosed_quote, 'this quote is never closed'-[],
            'The file may be cut short. If its quotes are plain text, give ignore_quotes(true).').
explanation(text_after_quote, 'there is text after a closing quote'-[],
            'Write a quote inside quotes twice, or give separator(Code), strip(true) or \c
             ignore_quotes(true).').
explanation(nul_character, 'there is a NUL character'-[],
            'For UTF-16, give encoding(utf16le) or encoding(utf16be). Save a workbook as CSV.').
explanation(row_too_long, 'the row has over 64 MB or a million cells'-[],
            'A quote may have been left open. If quotes are plain text, give ignore_quotes(true).').
explanation(row_arity(Expected, Found, Separator),
            'has ~d ~w, not ~d, when divided at ~q'-[Found, Cells, Expected, Separator],
            'Give skip_lines(Count) for a title, separator(Code), or match_arity(false)') :-
    (   Found =:= 1 -> Cells = cell ; Cells = cells ).
explanation(unclear_separator(One, Other), 'the separator could be ~q or ~q'-[First, Second],
            Advice) :-
    maplist(char_code, [First, Second], [One, Other]),
    maplist(code_text, [One, Other], Codes),
    format(atom(Advice), 'Give separator(~w) or separator(~w).', Codes).
explanation(title(Lines), 'this looks like a title above the table'-[], Advice) :-
    format(atom(Advice), 'Give skip_lines(~d) to pass it, or skip_lines(0) if it is a row.',
           [Lines]).
explanation(no_rows, 'the file has no rows'-[],
            'Give arity(Count) if an empty table is right.').
explanation(no_header, 'the file ends before its header'-[],
            'It may be empty, or skip_lines(Count) may pass too much.').
explanation(other_header(Wanted, Names), 'the header is ~q, not ~q'-[Names, Wanted],
            'Give skip_lines(Count) for a title, or columns(Names) to choose columns by name.').
explanation(no_column(Name, Names), 'there is no column ~q among ~q'-[Name, Names],
            'Correct columns(Names), or give skip_lines(Count) for a title.').
explanation(column_twice(Name), 'several columns are called ~q'-[Name],
            'Rename one, or give header(true) in place of columns(Names).').
explanation(type_count(Given, Count), 'there are ~d types for ~d columns'-[Given, Count],
            'Give one type for each column in types(Types); `auto` leaves a column as it is.').
explanation(cell(Column, Text, Reason), 'cell ~d ~w'-[Column, What], Advice) :-
    cell_explanation(Reason, Text, Template-Arguments, Advice),
    format(atom(What), Template, Arguments).

cell_explanation(expected(Type), '', 'is empty, but its type is ~w'-[Type],
                 'Give empty(Value) to say what an empty cell stands for.').
cell_explanation(expected(Type), Text, 'is ~q, but its type is ~w'-[Text, Type],
                 'Correct it, or give header(true), decimal(Code), thousands(Code) or other types.').
cell_explanation(unnamed, Text, 'is ~q, but the header has no name for it'-[Text],
                 'Name the column, or give columns(Names), or skip_lines(Count) for a title.').
cell_explanation(unclear_comma, Text, 'is ~q, whose comma could mean several things'-[Text],
                 'Give decimal(0\',) or thousands(0\',) for a number, or decimal(0\'.) for text.').
cell_explanation(mixed_marks, Text, 'is ~q, but earlier numbers have another decimal mark'-[Text],
                 'Give decimal(0\',) or decimal(0\'.), and thousands(Code) if digits are grouped.').
cell_explanation(grouped, Text, 'is ~q, whose digits are in groups'-[Text],
                 'Give thousands(Code) for a number, or decimal(0\'.) for text.').

code_text(0'\t, '0\'\\t') :- !.
code_text(Code, Text) :- format(atom(Text), '0\'~c', [Code]).
