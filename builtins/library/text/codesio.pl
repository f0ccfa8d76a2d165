% Reading from and writing to lists of codes. The older library(charsio) says `chars` for codes.

:- module(codesio, [
    format_to_codes/3, write_to_codes/2, write_term_to_codes/3, with_output_to_codes/2,
    read_from_codes/2, read_term_from_codes/3, open_codes_stream/2, format_to_chars/3,
    write_to_chars/2, with_output_to_chars/2, read_from_chars/2, open_chars_stream/2,
    format_to_codes/4, write_to_codes/3, write_term_to_codes/4, with_output_to_codes/3,
    with_output_to_codes/4, format_to_chars/4, write_to_chars/3, with_output_to_chars/3,
    with_output_to_chars/4, read_term_from_chars/3, atom_to_chars/2, atom_to_chars/3,
    number_to_chars/2, number_to_chars/3
]).

:- follows_dialect.

:- meta_predicate
    with_output_to_codes(0, -), with_output_to_chars(0, -), format_to_codes(:, +, -),
    format_to_chars(:, +, -), format_to_codes(:, +, -, ?), format_to_chars(:, +, -, ?),
    with_output_to_codes(0, -, ?), with_output_to_codes(0, -, -, ?), with_output_to_chars(0, -, ?),
    with_output_to_chars(0, -, -, ?).

%! format_to_codes(+Format, +Arguments, -Codes): What format/2 would write.
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).

%! write_to_codes(@Term, -Codes): What write/1 would write.
write_to_codes(Term, Codes) :- format(codes(Codes), '~w', [Term]).

%! write_term_to_codes(@Term, -Codes, +Options): What write_term/2 would write.
write_term_to_codes(Term, Codes, Options) :- format(codes(Codes), '~W', [Term, Options]).

%! with_output_to_codes(:Goal, -Codes): What Goal writes.
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).

%! read_from_codes(+Codes, -Term): Reads the one term of a text.
read_from_codes(Codes, Term) :- read_term_from_atom(Codes, Term, []).

%! read_term_from_codes(+Codes, -Term, +Options): As read_from_codes/2, with read_term/2's options.
read_term_from_codes(Codes, Term, Options) :- read_term_from_atom(Codes, Term, Options).

%! open_codes_stream(+Codes, -Stream): The same as open_string/2.
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).

%! format_to_chars(+Format, +Arguments, -Codes): The old name of format_to_codes/3.
format_to_chars(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes).

%! write_to_chars(@Term, -Codes): The old name of write_to_codes/2.
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).

%! with_output_to_chars(:Goal, -Codes): The old name of with_output_to_codes/2.
with_output_to_chars(Goal, Codes) :- with_output_to_codes(Goal, Codes).

%! read_from_chars(+Codes, -Term): The old name of read_from_codes/2.
read_from_chars(Codes, Term) :- read_from_codes(Codes, Term).

%! open_chars_stream(+Codes, -Stream): The old name of open_codes_stream/2.
open_chars_stream(Codes, Stream) :- open_string(Codes, Stream).

%! format_to_codes(+Format, +Arguments, -Codes, ?Tail): As format_to_codes/3, before Tail.
format_to_codes(Format, Arguments, Codes, Tail) :- format(codes(Codes, Tail), Format, Arguments).

%! write_to_codes(@Term, -Codes, ?Tail): As write_to_codes/2, before Tail.
write_to_codes(Term, Codes, Tail) :- format(codes(Codes, Tail), '~w', [Term]).

%! write_term_to_codes(@Term, -Codes, ?Tail, +Options): As write_term_to_codes/3, before Tail.
write_term_to_codes(Term, Codes, Tail, Options) :-
    format(codes(Codes, Tail), '~W', [Term, Options]).

%! with_output_to_codes(:Goal, -Codes, ?Tail): As with_output_to_codes/2, before Tail.
with_output_to_codes(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).

%! with_output_to_codes(:Goal, -Stream, -Codes, ?Tail): As with_output_to_codes/3; Goal may also write to Stream.
with_output_to_codes(Goal, Stream, Codes, Tail) :-
    with_output_to(codes(Codes, Tail), ( current_output(Stream), Goal )).

%! format_to_chars(+Format, +Arguments, -Codes, ?Tail): The old name of format_to_codes/4.
format_to_chars(Format, Arguments, Codes, Tail) :- format_to_codes(Format, Arguments, Codes, Tail).

%! write_to_chars(@Term, -Codes, ?Tail): The old name of write_to_codes/3.
write_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).

%! with_output_to_chars(:Goal, -Codes, ?Tail): The old name of with_output_to_codes/3.
with_output_to_chars(Goal, Codes, Tail) :- with_output_to_codes(Goal, Codes, Tail).

%! with_output_to_chars(:Goal, -Stream, -Codes, ?Tail): The old name of with_output_to_codes/4.
with_output_to_chars(Goal, Stream, Codes, Tail) :- with_output_to_codes(Goal, Stream, Codes, Tail).

%! read_term_from_chars(+Codes, -Term, +Options): The old name of read_term_from_codes/3.
read_term_from_chars(Codes, Term, Options) :- read_term_from_codes(Codes, Term, Options).

%! atom_to_chars(+Atom, -Codes): The codes of an atom.
atom_to_chars(Atom, Codes) :- atom_to_chars(Atom, Codes, []).

%! atom_to_chars(+Atom, -Codes, ?Tail): As atom_to_chars/2, before Tail.
atom_to_chars(Atom, Codes, Tail) :-
    must_be(atomic, Atom),
    write_to_codes(Atom, Codes, Tail).

%! number_to_chars(+Number, -Codes): The codes of a number.
number_to_chars(Number, Codes) :- number_to_chars(Number, Codes, []).

%! number_to_chars(+Number, -Codes, ?Tail): As number_to_chars/2, before Tail.
number_to_chars(Number, Codes, Tail) :-
    must_be(number, Number),
    write_to_codes(Number, Codes, Tail).
