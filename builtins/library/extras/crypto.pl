% Digests of text, and bytes as hexadecimal digits. It is also library(md5) and library(sha).

:- module('$crypto', [
    hex_bytes/2, crypto_data_hash/3, md5_hash/3, sha_hash/3, hash_atom/2, '$text_bytes'/3
]).

:- follows_dialect.

%! hex_bytes(?Hex, ?Bytes): Hex is text with two hexadecimal digits for each byte.
hex_bytes(Hex, Bytes) :-
    (   ground(Hex)
    ->  ( atomic(Bytes) -> must_be(list, Bytes) ; true ),
        string_chars(Hex, Digits),
        (   digit_pairs(Digits, Found)
        ->  Bytes = Found
        ;   domain_error(hex_encoding, Hex)
        )
    ;   must_be(list(between(0, 255)), Bytes),
        foldl(byte_digits, Bytes, Codes, []),
        atom_codes(Hex, Codes)
    ).

digit_pairs([], []).
digit_pairs([First, Second|Digits], [Byte|Bytes]) :-
    char_type(First, xdigit(High)),
    char_type(Second, xdigit(Low)),
    Byte is High << 4 \/ Low,
    digit_pairs(Digits, Bytes).

byte_digits(Byte) --> { High is Byte >> 4, Low is Byte /\ 15 }, hex_digit(High), hex_digit(Low).

hex_digit(Weight) --> [Code], { Weight < 10 -> Code is 0'0 + Weight ; Code is 0'a + Weight - 10 }.

%! crypto_data_hash(+Text, -Hex, +Options): Takes algorithm(sha256), sha1 or md5, and encoding/1.
crypto_data_hash(Text, Hex, Options) :-
    digest(Text, Options, sha256, Bytes),
    hash_atom(Bytes, Hex).

%! md5_hash(+Text, -Hex, +Options): The MD5 digest as an atom, with encoding(utf8) or octet.
md5_hash(Text, Hex, Options) :-
    (   nonvar(Options), Options = [First|_], atom(First)
    ->  type_error(option, First)
    ;   must_be(list, Options)
    ),
    crypto_data_hash(Text, Hex, [algorithm(md5)|Options]).

%! sha_hash(+Text, -Bytes, +Options): As crypto_data_hash/3, in bytes; sha1 is the default.
sha_hash(Text, Bytes, Options) :- digest(Text, Options, sha1, Bytes).

%! hash_atom(+Bytes, -Hex): Hex is an atom with two hexadecimal digits for each byte.
hash_atom(Bytes, Hex) :-
    hex_bytes(Atom, Bytes),
    Hex = Atom.

digest(Text, Options, Default, Digest) :-
    must_be(list, Options),
    option(algorithm(Algorithm), Options, Default),
    ( var(Algorithm) -> Algorithm = Default ; true ),
    ( memberchk(Algorithm, [md5, sha1, sha256]) -> true ; domain_error(algorithm, Algorithm) ),
    option(encoding(Encoding), Options, utf8),
    '$text_bytes'(Text, Encoding, Bytes),
    '$digest'(Algorithm, Bytes, Found),
    Digest = Found.

'$text_bytes'(Text, Encoding, Bytes) :-
    (   Text == []
    ->  Codes = []
    ;   must_be(text, Text),
        text_to_string(Text, String),
        string_codes(String, Codes)
    ),
    must_be(atom, Encoding),
    (   Encoding == utf8
    ->  once(phrase(utf8_codes(Codes), Bytes))
    ;   Encoding \== octet
    ->  domain_error(encoding, Encoding)
    ;   member(Code, Codes), Code > 255
    ->  throw(error(representation_error(encoding), _))
    ;   Bytes = Codes
    ).
