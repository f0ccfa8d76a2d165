% Bytes as printable text, four characters for each three bytes (RFC 4648).

:- module('$base64', [base64/2, base64url/2, base64//1]).

:- follows_dialect.

%! base64(?Plain, ?Encoded): Converts text whose characters are bytes; the result is an atom.
base64(Plain, Encoded) :- convert(+/, octet, Plain, Encoded).

%! base64url(?Plain, ?Encoded): As base64/2, of UTF-8, with - and _ in the place of + and /.
base64url(Plain, Encoded) :- convert('-_', utf8, Plain, Encoded).

%! base64(?Bytes, ?Codes, ?Rest): The nonterminal for the encoding of a list of bytes.
base64(Bytes) -->
    { alphabet(+/, Alphabet) },
    ( { nonvar(Bytes) } -> encoded(Bytes, Alphabet) ; decoded(Bytes, Alphabet) ).

convert(Signs, Encoding, Plain, Encoded) :-
    alphabet(Signs, Alphabet),
    (   nonvar(Plain)
    ->  '$text_bytes'(Plain, Encoding, Bytes),
        phrase(encoded(Bytes, Alphabet), Codes),
        atom_codes(Atom, Codes),
        ( string(Encoded) -> atom_string(Atom, Encoded) ; Encoded = Atom )
    ;   atom_codes(Encoded, Codes),
        phrase(decoded(Bytes, Alphabet), Codes),
        ( Encoding == utf8 -> once(phrase(utf8_codes(Text), Bytes)) ; Text = Bytes ),
        atom_codes(Plain, Text)
    ).

alphabet(Signs, Alphabet) :-
    atom_concat('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789', Signs, Alphabet).

encoded([], _) --> !.
encoded([A], Alphabet) --> !, digits([A >> 2, A << 4], Alphabet), "==".
encoded([A, B], Alphabet) --> !, digits([A >> 2, A << 4 \/ B >> 4, B << 2], Alphabet), "=".
encoded([A, B, C|Bytes], Alphabet) -->
    digits([A >> 2, A << 4 \/ B >> 4, B << 2 \/ C >> 6, C], Alphabet),
    encoded(Bytes, Alphabet).

digits([], _) --> [].
digits([Bits|Others], Alphabet) -->
    { Weight is Bits /\ 63, sub_atom(Alphabet, Weight, 1, _, Digit), char_code(Digit, Code) },
    [Code],
    digits(Others, Alphabet).

decoded(Bytes, Alphabet) -->
    (   weight(Alphabet, P), weight(Alphabet, Q), { A is P << 2 \/ Q >> 4 },
        (   "=="
        ->  { Bytes = [A] }
        ;   weight(Alphabet, R), { B is (Q /\ 15) << 4 \/ R >> 2 },
            (   "="
            ->  { Bytes = [A, B] }
            ;   weight(Alphabet, S), { C is (R /\ 3) << 6 \/ S, Bytes = [A, B, C|Others] }
            )
        )
    ->  ( { nonvar(C) } -> decoded(Others, Alphabet) ; [] )
    ;   { Bytes = [] }
    ).

weight(Alphabet, Weight) -->
    [Code],
    { char_code(Digit, Code), once(sub_atom(Alphabet, Weight, 1, _, Digit)) }.
