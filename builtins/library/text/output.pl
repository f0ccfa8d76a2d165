% Output to memory, and output that the program shapes with its own portray/1.

:- module('$output', [
    with_output_to/2, print/1, print/2, tab/1, tab/2, ansi_format/3, '$write_portrayed'/3,
    '$format_texts'/2, '$set_text_portrayed'/1
]).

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

'$write_portrayed'(Stream, Term, Options) :-
    portrayed(Term, Options, Shown, Plain),
    write_term(Stream, Shown, Plain).

% Shown is Term with the text that portray/1 writes in place of each subterm that it accepts, and
% Plain holds the options that write it.
portrayed(Term, Options, Shown, Plain) :-
    (   ( '$program_defines'(user, portray(_)) ; text_portrayed ), acyclic_term(Term)
    ->  portray_subterms(Term, Shown),
        append(Options, [portray(false), '$verbatim'(true)], Plain)
    ;   Shown = Term,
        append(Options, [portray(false)], Plain)
    ).

portray_subterms(Term, Shown) :-
    (   var(Term)
    ->  Shown = Term
    ;   portrayal(Term, Text)
    ->  Shown = '$verbatim'(Text)
    ;   Term = [_|_]
    ->  portray_elements(Term, Shown)
    ;   Term =.. [Name|Arguments],
        portray_elements(Arguments, ShownArguments),
        Shown =.. [Name|ShownArguments]
    ).

portray_elements(List, Shown) :-
    (   List == []
    ->  Shown = []
    ;   nonvar(List), List = [Element|Elements]
    ->  Shown = [ShownElement|ShownElements],
        portray_subterms(Element, ShownElement),
        portray_elements(Elements, ShownElements)
    ;   portray_subterms(List, Shown)
    ).

portrayal(Term, Text) :-
    '$program_defines'(user, portray(_)),
    with_output_to(atom(Text), \+ \+ user:portray(Term)).
portrayal([Code|Codes], Text) :-
    text_portrayed,
    '$text_portrayal'([Code|Codes], Text).

:- dynamic text_portrayed/0.  % see portray_text/1

'$set_text_portrayed'(Enabled) :-
    retractall(text_portrayed),
    (   Enabled == true
    ->  assertz(text_portrayed)
    ;   true
    ).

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
    with_output_to(atom(Text), \+ \+ ignore(Module:Goal)).
