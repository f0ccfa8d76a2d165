% UTF-8, as a grammar over bytes.

:- module('$utf8', [utf8_codes//1]).

%! utf8_codes(?Codes)//: The bytes that encode Codes; decodes as many as possible if Codes is unbound.
utf8_codes(Codes) -->
    (   { Codes = [Code|Others] }, character(Code)
    ->  utf8_codes(Others)
    ;   { Codes = [] }
    ).

character(Code) --> { nonvar(Code) }, !, encoded(Code).
character(Code) -->
    [First],
    (   { First < 0x80 }
    ->  { Code = First }
    ;   { once(( form(Following, Mark, _), Bits is First - Mark, Bits >> (6 - Following) =:= 0 )) },
        decoded(Following, Bits, Code)
    ).

% form(BytesAfterTheFirst, MarkOfTheFirst, FirstCodeTooLarge)
form(1, 0xC0, 0x800).
form(2, 0xE0, 0x10000).
form(3, 0xF0, 0x200000).
form(4, 0xF8, 0x4000000).
form(5, 0xFC, 0x80000000).

encoded(Code) -->
    (   { Code < 0x80 }
    ->  [Code]
    ;   { once(( form(Following, Mark, Limit), Code < Limit )) },
        { First is Mark \/ (Code >> (6 * Following)) },
        [First],
        continuation(Following, Code)
    ).

continuation(0, _) --> !.
continuation(Count, Code) -->
    { Fewer is Count - 1, Byte is 0x80 \/ ((Code >> (6 * Fewer)) /\ 0x3F) },
    [Byte],
    continuation(Fewer, Code).

decoded(0, Code, Code) --> !.
decoded(Count, Bits0, Code) -->
    [Byte],
    { Byte /\ 0xC0 =:= 0x80, Bits is (Bits0 << 6) \/ (Byte /\ 0x3F), Fewer is Count - 1 },
    decoded(Fewer, Bits, Code).
