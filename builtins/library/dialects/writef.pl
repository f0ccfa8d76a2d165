% The formatted output of older textbooks.

:- module(writef, [writef/1, writef/2, swritef/2, swritef/3]).

:- follows_dialect.

%! writef(+Template): As writef/2 with no arguments.
writef(Template) :- writef(Template, []).

%! writef(+Template, +Arguments): Writes Template, filling in %w, %t, %p, %q, %d, %s, %n, %r and columns such as %8L, %8R and %8C.
writef(Template, Arguments) :-
    must_be(list, Arguments),
    string_codes(Template, Codes),
    write_pieces(Codes, Arguments).

%! swritef(-Atom, +Template): As swritef/3 with no arguments.
swritef(Atom, Template) :- swritef(Atom, Template, []).

%! swritef(-Atom, +Template, +Arguments): Atom is what writef/2 would write.
swritef(Atom, Template, Arguments) :- with_output_to(string(Atom), writef(Template, Arguments)).

% A directive that is unknown, or has too few arguments left, is written as it stands.
write_pieces([], _).
write_pieces([Code|Codes], Arguments) :-
    (   Code == 0'%, directive(Arguments, Others, Goal, Codes, Rest)
    ->  call(Goal),
        write_pieces(Rest, Others)
    ;   Code == 0'\\, escape(Meant, Codes, Rest)
    ->  put_code(Meant),
        write_pieces(Rest, Arguments)
    ;   put_code(Code),
        write_pieces(Codes, Arguments)
    ).

escape(0'\n) --> [0'n].
escape(0'\n) --> [0'l].
escape(0'\r) --> [0'r].
escape(0'\t) --> [0't].
escape(0'%) --> [0'%].
escape(0'\\) --> [0'\\].
escape(Code) --> decimal(3, 0, Code), !, { Code < 256 }.

directive([Term|Rest], Rest, write(Term)) --> [0'w].
directive([Term|Rest], Rest, print(Term)) --> [0't].
directive([Term|Rest], Rest, print(Term)) --> [0'p].
directive([Term|Rest], Rest, writeq(Term)) --> [0'q].
directive([Term|Rest], Rest, write_without_operators(Term)) --> [0'd].
directive([Codes|Rest], Rest, format('~s', [Codes])) --> [0's].
directive([Char|Rest], Rest, put_char(Char)) --> [0'n], { atom(Char) }.
directive([Code|Rest], Rest, put(Code)) --> [0'n].
directive([Term, Times|Rest], Rest, forall(between(1, Times, _), write(Term))) --> [0'r].
directive(Rest, Rest, flush_output) --> [0'f].
directive([Term|Rest], Rest, write_padded(Term, Width, Share)) -->
    decimal(9, 0, Width), [Letter], { share_before(Letter, Share) }.

write_without_operators(Term) :- write_term(Term, [quoted(true), ignore_ops(true)]).

% From one to Most digits, as many as there are.
decimal(Most, Value0, Value) -->
    [Digit],
    { code_type(Digit, digit(Weight)), Value1 is Value0 * 10 + Weight, Fewer is Most - 1 },
    (   { Fewer > 0 }, decimal(Fewer, Value1, Value)
    ->  []
    ;   { Value = Value1 }
    ).

% How many halves of the padding go before the text.
share_before(0'L, 0).
share_before(0'l, 0).
share_before(0'C, 1).
share_before(0'c, 1).
share_before(0'R, 2).
share_before(0'r, 2).

write_padded(Term, Width, Share) :-
    (   is_printable_text(Term)
    ->  atom_codes(Text, Term)
    ;   format(atom(Text), '~w', [Term])
    ),
    atom_length(Text, Length),
    Padding is max(0, Width - Length),
    Before is Padding * Share // 2,
    tab(Before),
    write(Text),
    tab(Padding - Before).

% So "Name" is text in a column, and [1, 2, 3] is a list.
is_printable_text(Term) :-
    is_of_type(codes, Term),
    Term \== [],
    forall(member(Code, Term), code_type(Code, print)).
