% Texts of several lines, and templates. Programs know this as library(strings).

:- module('$text_lines', [
    string_lines/2, split_lines/2, dedent_lines/3, indent_lines/3, indent_lines/4,
    interpolate_string/4
]).

:- follows_dialect.

:- meta_predicate indent_lines(1, +, +, -), interpolate_string(:, -, +, +).

%! string_lines(?Text, ?Lines): Text is Lines, each ended by a newline; the last newline may be missing.
string_lines(Text, Lines) :-
    (   var(Text)
    ->  must_be(list, Lines),
        append(Lines, [''], Ended),
        atomics_to_string(Ended, '\n', Text)
    ;   split_lines(Text, Lines)
    ).

%! split_lines(+Text, -Lines): The lines of Text, without their newlines.
split_lines(Text, Lines) :-
    split_string(Text, '\n', '', Pieces),
    (   append(Ended, [Last], Pieces), string_length(Last, 0)
    ->  Lines = Ended
    ;   Lines = Pieces
    ).

%! dedent_lines(+Text, -String, +Options): Removes the indentation that all lines share. Takes tab(Width), and chars(Text) for what indents.
dedent_lines(Text, String, Options) :-
    option(tab(Width), Options, 0),
    option(chars(Indenting), Options, ' \t'),
    string_chars(Indenting, Blanks),
    split_string(Text, '\n', '', Lines),
    maplist(indented_line(Blanks, Width), Lines, Indented),
    findall(Indent, member(Indent-[_|_], Indented), Indents),
    (   Indents = [First|Others]
    ->  foldl(shared_start, Others, First, Shared)
    ;   Shared = []
    ),
    maplist(without_indent(Shared), Indented, Dedented),
    atomics_to_string(Dedented, '\n', String).

indented_line(Blanks, Width, Line, Indent-Rest) :-
    string_chars(Line, Chars),
    indentation(Chars, Blanks, Width, 0, Indent, Rest).

% With a Width, a tab becomes the spaces that lead to the next multiple of it.
indentation(Chars, Blanks, Width, Column, Indent, Rest) :-
    (   Chars = [Char|Others], memberchk(Char, Blanks)
    ->  Next is Column + 1,
        (   Char == '\t', Width > 0
        ->  Indent = [' '|More],
            ( Next mod Width =:= 0 -> Left = Others ; Left = Chars )
        ;   Indent = [Char|More],
            Left = Others
        ),
        indentation(Left, Blanks, Width, Next, More, Rest)
    ;   Indent = [],
        Rest = Chars
    ).

shared_start(Xs, Ys, Shared) :-
    (   Xs = [X|LaterXs], Ys = [X|LaterYs]
    ->  Shared = [X|More],
        shared_start(LaterXs, LaterYs, More)
    ;   Shared = []
    ).

% Only a blank line can have less than the shared indentation.
without_indent(Shared, Indent-Rest, Line) :-
    shared_start(Shared, Indent, Removed),
    append(Removed, Kept, Indent),
    append(Kept, Rest, Chars),
    string_chars(Line, Chars).

%! indent_lines(+Prefix, +Text, -String): Puts Prefix before each line that is not blank.
indent_lines(Prefix, Text, String) :- indent_lines(has_words, Prefix, Text, String).

has_words(Line) :-
    split_string(Line, '', ' \t', [Words]),
    \+ string_length(Words, 0).

%! indent_lines(:Test, +Prefix, +Text, -String): Puts Prefix before each line that passes Test.
indent_lines(Test, Prefix, Text, String) :-
    split_string(Text, '\n', '', Lines),
    prefixed_lines(Lines, Test, Prefix, Indented),
    atomics_to_string(Indented, '\n', String).

% What follows the last newline is a line only if it is not empty.
prefixed_lines([], _, _, []).
prefixed_lines([Line|Lines], Test, Prefix, [Indented|Others]) :-
    (   \+ ( Lines == [], string_length(Line, 0) ),
        call(Test, Line)
    ->  atomics_to_string([Prefix, Line], Indented)
    ;   Indented = Line
    ),
    prefixed_lines(Lines, Test, Prefix, Others).

%! interpolate_string(:Template, -String, +Values, +Options): Fills in {Name} and {Name,Default} from a list of Name = Value, and with goals(true) also {@Goal}.
interpolate_string(Module:Template, String, Values, Options) :-
    string_codes(Template, Codes),
    option(goals(RunsGoals), Options, false),
    with_output_to(string(String), write_filled(Codes, Module, Values, RunsGoals)).

write_filled([], _, _, _).
write_filled([Code|Codes], Module, Values, RunsGoals) :-
    (   Code == 0'{, placeholder(RunsGoals, Placeholder, Codes, Rest)
    ->  fill(Placeholder, Module, Values)
    ;   put_code(Code),
        Rest = Codes
    ),
    write_filled(Rest, Module, Values, RunsGoals).

placeholder(true, goal(Goal)) -->
    "@", up_to_brace(Codes),
    { catch(read_term_from_atom(Codes, Goal, []),
            error(syntax_error(_), _),
            fail) }.
placeholder(_, value(Name, Default)) -->
    [First],
    { code_type(First, prolog_var_start) },
    rest_of_name(Others),
    { atom_codes(Name, [First|Others]) },
    (   "}"
    ->  { Default = none }
    ;   ",", up_to_brace(Default)
    ).

rest_of_name([Code|Codes]) --> [Code], { code_type(Code, csym) }, !, rest_of_name(Codes).
rest_of_name([]) --> [].

up_to_brace([]) --> "}".
up_to_brace([Code|Codes]) --> [Code], up_to_brace(Codes).

fill(goal(Goal), Module, _) :- once(Module:Goal).
fill(value(Name, Default), _, Values) :-
    (   memberchk(Name = Value, Values)
    ->  write(Value)
    ;   Default \== none
    ->  format('~s', [Default])
    ;   existence_error(template_var, Name)
    ).
