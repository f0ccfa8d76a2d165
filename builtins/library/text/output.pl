% Output to memory, and output that the program shapes with its own portray/1.

:- module('$output', [
    with_output_to/2, print/1, print/2, tab/1, tab/2, ansi_format/3, write_length/3,
    message_to_string/2, '$write_portrayed'/3, '$format_texts'/2
]).

:- follows_dialect.

:- meta_predicate with_output_to(?, 0), ansi_format(+, :, +).

%! with_output_to(?Sink, :Goal): Runs Goal once, writing to atom(A), codes(Cs) or chars(Cs).
with_output_to(Sink, Goal) :-
    current_output(Outer),
    setup_call_cleanup(
        ( '$open_capture'(Sink, Stream), set_output(Stream) ),
        ( once(Goal), '$captured'(Stream, Sink) ),
        end_capture(Stream, Outer)).

% The goal may have closed either stream.
end_capture(Stream, Outer) :-
    (   is_stream(Outer)
    ->  set_output(Outer)
    ;   true
    ),
    (   is_stream(Stream)
    ->  close(Stream, [force(true)])
    ;   true
    ).

%! print(@Term): As writeq/1, but offers each subterm to the program's portray/1 first.
print(Term) :-
    current_output(Stream),
    print(Stream, Term).

%! print(+Stream, @Term): As print/1, to a stream.
print(Stream, Term) :- '$write_portrayed'(Stream, Term, [quoted(true), numbervars(true)]).

%! tab(+Count): Writes as many spaces as the expression gives.
tab(Count) :-
    current_output(Stream),
    tab(Stream, Count).

%! tab(+Stream, +Count): As tab/1, to a stream.
tab(Stream, Count) :-
    Spaces is max(Count, 0),
    format(Stream, '~*c', [Spaces, 0'\s]).

%! ansi_format(+Style, +Format, +Arguments): As format/2; the colours of Style are not shown.
ansi_format(_, Format, Arguments) :- format(Format, Arguments).

%! write_length(@Term, -Length, +Options): How many characters write_term/2 would write; fails if that is over max_length(Most).
write_length(Term, Length, Options) :-
    (   is_list(Options), select_option(max_length(Most), Options, Style)
    ->  true
    ;   Style = Options
    ),
    format(string(Text), '~W', [Term, Style]),
    string_length(Text, Found),
    (   var(Most)
    ->  true
    ;   Found =< Most
    ),
    Length = Found.

%! message_to_string(+Message, -String): The text that print_message/2 would write, without a heading.
message_to_string(Message, String) :-
    '$message_text'(Message, Text),
    text_to_string(Text, String).

'$write_portrayed'(Stream, Term, Options) :-
    portrayed(Term, Options, Shown, Plain),
    write_term(Stream, Shown, Plain).

% Shown is Term with the text that portray/1 writes in place of each subterm that it accepts, and
% Plain holds the options that write it.
portrayed(Term, Options, Shown, Plain) :-
    (   portrayer(Options, Portrayer), acyclic_term(Term)
    ->  portray_subterms(Portrayer, Term, Shown),
        append(Options, ['$portrayed'(true), '$verbatim'(true)], Plain)
    ;   Shown = Term,
        append(Options, ['$portrayed'(true)], Plain)
    ).

portrayer(Options, Portrayer) :-
    (   memberchk(portray_goal(Goal), Options)
    ->  Portrayer = goal(Goal, Options)
    ;   ( '$program_defines'(user, portray(_)) ; '$is_text_portrayed' )
    ->  Portrayer = hooks
    ).

portray_subterms(Portrayer, Term, Shown) :-
    (   var(Term)
    ->  Shown = Term
    ;   portrayal(Portrayer, Term, Text)
    ->  Shown = '$verbatim'(Text)
    ;   Term = [_|_]
    ->  portray_elements(Portrayer, Term, Shown)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        portray_elements(Portrayer, Arguments, ShownArguments),
        compound_name_arguments(Shown, Name, ShownArguments)
    ;   Shown = Term
    ).

portray_elements(Portrayer, List, Shown) :-
    (   List == []
    ->  Shown = []
    ;   nonvar(List), List = [Element|Elements]
    ->  Shown = [ShownElement|ShownElements],
        portray_subterms(Portrayer, Element, ShownElement),
        portray_elements(Portrayer, Elements, ShownElements)
    ;   portray_subterms(Portrayer, List, Shown)
    ).

portrayal(goal(Goal, Options), Term, Text) :-
    with_output_to(atom(Text), \+ \+ call(user:Goal, Term, Options)).
portrayal(hooks, Term, Text) :-
    '$program_defines'(user, portray(_)),
    with_output_to(atom(Text), \+ \+ user:portray(Term)).
portrayal(hooks, [Code|Codes], Text) :-
    '$is_text_portrayed',
    '$text_portrayal'([Code|Codes], Text).

% What format/2's directives ~p, ~W and ~@ write.
'$format_texts'([], []).
'$format_texts'([Call|Calls], [Text|Texts]) :-
    call_text(Call, Text),
    '$format_texts'(Calls, Texts).

call_text(print(Term), Text) :-
    call_text(write_term(Term, [quoted(true), numbervars(true)]), Text).
call_text(write_term(Term, Options), Text) :-
    portrayed(Term, Options, Shown, Plain),
    format(atom(Text), '~W', [Shown, Plain]).
call_text(Module:Goal, Text) :-
    '$view'(Module, View),
    with_output_to(atom(Text), \+ \+ ignore(View:Goal)).
