% The MD5 (RFC 1321), SHA-1 and SHA-256 (FIPS 180) digests of a list of bytes.
%
% Each pads the message to blocks of sixteen 32-bit words, and mixes the blocks into a state.

:- module('$digests', ['$digest'/3]).

'$digest'(Algorithm, Message, Digest) :-
    algorithm(Algorithm, Order, Start),
    length(Message, Length),
    Padding is (55 - Length) mod 64,
    length(Zeros, Padding),
    maplist(=(0), Zeros),
    append(Message, [0x80|Zeros], Padded),
    High is Length >> 29,
    Low is (Length << 3) /\ 0xffffffff,
    ( Order == big -> Size = [High, Low] ; Size = [Low, High] ),
    words(Padded, Order, Words, Size),
    blocks(Words, Algorithm, Start, End),
    foldl(word_bytes(Order), End, Digest, []).

algorithm(md5, little, [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476]).
algorithm(sha1, big, [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0]).
algorithm(sha256, big, [
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19
]).

words([], _, Tail, Tail).
words([A, B, C, D|Bytes], Order, [Word|Words], Tail) :-
    (   Order == big
    ->  Word is A << 24 \/ B << 16 \/ C << 8 \/ D
    ;   Word is D << 24 \/ C << 16 \/ B << 8 \/ A
    ),
    words(Bytes, Order, Words, Tail).

word_bytes(Order, Word, Bytes, Tail) :-
    A is Word >> 24, B is Word >> 16 /\ 255, C is Word >> 8 /\ 255, D is Word /\ 255,
    (   Order == big
    ->  Bytes = [A, B, C, D|Tail]
    ;   Bytes = [D, C, B, A|Tail]
    ).

blocks([], _, State, State) :- !.
blocks(Words, Algorithm, State0, State) :-
    length(Block, 16),
    append(Block, Others, Words),
    mixed(Algorithm, Block, State0, Mixed),
    maplist(word_sum, State0, Mixed, State1),
    blocks(Others, Algorithm, State1, State).

word_sum(X, Y, Sum) :- Sum is (X + Y) /\ 0xffffffff.

% To the left. The bits that wrap round are masked first, so that the integers stay small.
rotated(Word, Count, Rotated) :-
    Rotated is (Word /\ (0xffffffff >> Count)) << Count \/ Word >> (32 - Count).

mixed(md5, Block, [A, B, C, D], State) :-
    Words =.. [words|Block],
    sines(Sines),
    md5_steps(Sines, 0, Words, A, B, C, D, State).
mixed(sha1, Block, State0, State) :-
    schedule(64, sha1_word, Block, Words),
    foldl(sha1_step, Words, 0-State0, _-State).
mixed(sha256, Block, State0, State) :-
    schedule(48, sha256_word, Block, Words),
    cube_roots(Roots),
    foldl(sha256_step, Words, Roots, State0, State).

md5_steps([], _, _, A, B, C, D, [A, B, C, D]).
md5_steps([Sine|Sines], Step, Words, A, B, C, D, State) :-
    Round is Step >> 4,
    md5_round(Round, Step, B, C, D, Mix, Index, Shifts),
    Position is Index mod 16 + 1,
    arg(Position, Words, Word),
    Turn is Step mod 4 + 1,
    arg(Turn, Shifts, Shift),
    Sum is (A + Mix + Sine + Word) /\ 0xffffffff,
    rotated(Sum, Shift, Rotated),
    word_sum(B, Rotated, New),
    Next is Step + 1,
    md5_steps(Sines, Next, Words, D, New, B, C, State).

md5_round(0, Step, B, C, D, Mix, Step, shifts(7, 12, 17, 22)) :- Mix is (B /\ C) \/ (\B /\ D).
md5_round(1, Step, B, C, D, Mix, Index, shifts(5, 9, 14, 20)) :-
    Mix is (D /\ B) \/ (\D /\ C),
    Index is 5 * Step + 1.
md5_round(2, Step, B, C, D, Mix, Index, shifts(4, 11, 16, 23)) :-
    Mix is xor(B, xor(C, D)),
    Index is 3 * Step + 5.
md5_round(3, Step, B, C, D, Mix, Index, shifts(6, 10, 15, 21)) :-
    Mix is xor(C, B \/ \D),
    Index is 7 * Step.

% The block and Count more words, each of which is made from the sixteen before it.
schedule(0, _, Window, Window) :- !.
schedule(Count, Make, [Oldest|Others], [Oldest|Words]) :-
    call(Make, [Oldest|Others], Word),
    append(Others, [Word], Window),
    Fewer is Count - 1,
    schedule(Fewer, Make, Window, Words).

sha1_word([W0, _, W2, _, _, _, _, _, W8, _, _, _, _, W13|_], Word) :-
    Mix is xor(xor(W0, W2), xor(W8, W13)),
    rotated(Mix, 1, Word).

sha1_step(Word, Step-[A, B, C, D, E], Next-[New, A, RotatedB, C, D]) :-
    (   Step < 20 -> Mix is ((B /\ C) \/ (\B /\ D)) + 0x5a827999
    ;   Step < 40 -> Mix is xor(B, xor(C, D)) + 0x6ed9eba1
    ;   Step < 60 -> Mix is ((B /\ C) \/ (B /\ D) \/ (C /\ D)) + 0x8f1bbcdc
    ;   Mix is xor(B, xor(C, D)) + 0xca62c1d6
    ),
    rotated(A, 5, RotatedA),
    rotated(B, 30, RotatedB),
    New is (RotatedA + Mix + E + Word) /\ 0xffffffff,
    Next is Step + 1.

sha256_word([W0, W1, _, _, _, _, _, _, _, W9, _, _, _, _, W14, _], Word) :-
    spread(W1, [25, 14], Early),
    spread(W14, [15, 13], Late),
    Word is (W0 + xor(Early, W1 >> 3) + W9 + xor(Late, W14 >> 10)) /\ 0xffffffff.

sha256_step(Word, Root, [A, B, C, D, E, F, G, H], [NewA, A, B, C, NewE, E, F, G]) :-
    spread(E, [26, 21, 7], SpreadE),
    spread(A, [30, 19, 10], SpreadA),
    Sum is H + SpreadE + ((E /\ F) \/ (\E /\ G)) + Root + Word,
    NewA is (Sum + SpreadA + ((A /\ B) \/ (A /\ C) \/ (B /\ C))) /\ 0xffffffff,
    word_sum(D, Sum, NewE).

% The exclusive or of several rotations of a word.
spread(Word, Counts, Spread) :- foldl(add_rotation(Word), Counts, 0, Spread).

add_rotation(Word, Count, Spread0, Spread) :-
    rotated(Word, Count, Rotated),
    Spread is xor(Spread0, Rotated).

% The first 32 bits of the fractions of |sin(1)| to |sin(64)|.
sines([
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391
]).

% The same of the cube roots of the first 64 primes.
cube_roots([
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2
]).
