% The formatted output of older textbooks.

:- module(writef, [writef/1, writef/2]).

%! writef(+Template): As writef/2 with no arguments.
writef(Template) :- writef(Template, []).

%! writef(+Template, +Arguments): Writes Template, filling in %w, %d, %p, %q, %s, %n and columns such as %8L, %8R and %8C.
writef(Template, Arguments) :-
    must_be(list, Arguments),
    string_codes(Template, Codes),
    write_pieces(Codes, Arguments).

% A directive that is unknown, or has no argument left, is written as it stands.
write_pieces([], _).
write_pieces([Code|Codes], Arguments) :-
    (   Code == 0'%, Arguments = [Argument|Others], directive(Argument, Goal, Codes, Rest)
    ->  call(Goal),
        write_pieces(Rest, Others)
    ;   Code == 0'\\, Codes = [Letter|Rest], escape(Letter, Meant)
    ->  put_code(Meant),
        write_pieces(Rest, Arguments)
    ;   put_code(Code),
        write_pieces(Codes, Arguments)
    ).

escape(0'n, 0'\n).
escape(0'l, 0'\n).
escape(0'r, 0'\r).
escape(0't, 0'\t).
escape(0'%, 0'%).
escape(0'\\, 0'\\).

directive(Term, write(Term)) --> [0'w].
directive(Term, write(Term)) --> [0'd].
directive(Term, print(Term)) --> [0'p].
directive(Term, writeq(Term)) --> [0'q].
directive(Codes, format('~s', [Codes])) --> [0's].
directive(Code, put(Code)) --> [0'n].
directive(Term, write_padded(Term, Width, Share)) -->
    width(0, Width), [Letter], { share_before(Letter, Share) }.

width(Width0, Width) -->
    [Digit],
    { code_type(Digit, digit(Weight)), Width1 is Width0 * 10 + Weight },
    (   width(Width1, Width)
    ->  []
    ;   { Width = Width1 }
    ).

% How many halves of the padding go before the text.
share_before(0'L, 0).
share_before(0'l, 0).
share_before(0'C, 1).
share_before(0'c, 1).
share_before(0'R, 2).
share_before(0'r, 2).

write_padded(Term, Width, Share) :-
    format(atom(Text), '~w', [Term]),
    atom_length(Text, Length),
    Padding is max(0, Width - Length),
    Before is Padding * Share // 2,
    tab(Before),
    write(Text),
    tab(Padding - Before).
