% Showing lists of codes as text, in print/1 and format/2's ~p.

:- module('$portray_text', [
    portray_text/1, set_portray_text/2, set_portray_text/3, '$is_text_portrayed'/0,
    '$text_portrayal'/2
]).

:- dynamic changed/2.  % Key, Value

setting(enabled, boolean, false).
setting(min_length, nonneg, 3).
setting(ellipsis, nonneg, 30).

value(Key, Value) :-
    (   changed(Key, Changed)
    ->  Value = Changed
    ;   setting(Key, _, Value)
    ).

%! portray_text(+Boolean): Whether print/1 writes a list of printable codes in back quotes.
portray_text(Enabled) :- set_portray_text(enabled, Enabled).

%! set_portray_text(+Key, +Value): Sets `enabled`, `min_length`, or the length beyond which there is an `ellipsis`.
set_portray_text(Key, Value) :- set_portray_text(Key, _, Value).

%! set_portray_text(+Key, ?Old, +New): As set_portray_text/2, and Old is the value until now.
set_portray_text(Key, Old, New) :-
    must_be(atom, Key),
    (   setting(Key, Type, _)
    ->  true
    ;   domain_error(portray_text_option, Key)
    ),
    value(Key, Old),
    must_be(Type, New),
    retractall(changed(Key, _)),
    assertz(changed(Key, New)).

'$is_text_portrayed' :- changed(enabled, true).

'$text_portrayal'(List, Text) :-
    printable_prefix(List, Codes, Tail),
    length(Codes, Length),
    value(min_length, Least),
    Length >= max(Least, 1),
    shortened(Codes, Length, Shown),
    foldl(escaped, Shown, Escaped, []),
    (   var(Tail)
    ->  format(atom(Text), '`~s|~w`', [Escaped, Tail])
    ;   format(atom(Text), '`~s`', [Escaped])
    ).

printable_prefix(List, Codes, Tail) :-
    (   ( var(List) ; List == [] )
    ->  Codes = [],
        Tail = List
    ;   List = [Code|Rest],
        integer(Code),
        once(( between(32, 126, Code) ; escape(Code, _) )),
        Codes = [Code|Others],
        printable_prefix(Rest, Others, Tail)
    ).

shortened(Codes, Length, Shown) :-
    value(ellipsis, Most),
    (   Length > max(Most, 5)
    ->  Kept is max(Most - 5, 0),
        length(Front, Kept),
        append(Front, _, Codes),
        length(Back, 5),
        once(append(_, Back, Codes)),
        append([Front, "...", Back], Shown)
    ;   Shown = Codes
    ).

escaped(Code) --> ( { escape(Code, Letter) } -> [0'\\, Letter] ; [Code] ).

escape(0'\n, 0'n).
escape(0'\r, 0'r).
escape(0'\t, 0't).
escape(0'`, 0'`).
