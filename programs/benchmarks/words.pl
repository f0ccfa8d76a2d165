% Atoms and text: makes words from syllables, then finds palindromes and classes of anagrams.
% Answer: [70,210,972]

:- include('support/rounds.pl').

main :- rounds(40, census).

census([Palindromes, Classes, Stutters]) :-
    findall(Word, word(Word), Words),
    findall(Word, ( member(Word, Words), palindrome(Word) ), Found),
    length(Found, Palindromes),
    signatures(Words, Signatures),
    sort(Signatures, Distinct),
    length(Distinct, Classes),
    findall(At, ( member(Word, Words), sub_atom(Word, At, _, _, ana) ), Places),
    length(Places, Stutters).

word(Word) :-
    syllable(A), syllable(B), atom_concat(A, B, Front),
    syllable(C), syllable(D), atom_concat(C, D, Back),
    atom_concat(Front, Back, Word).

syllable(a).   syllable(an).  syllable(na).  syllable(lev).  syllable(el).
syllable(ro).  syllable(tor). syllable(t).   syllable(or).

palindrome(Word) :-
    atom_chars(Word, Letters),
    reverse(Letters, Letters).

signatures([], []).
signatures([Word|Words], [Signature|Signatures]) :-
    atom_codes(Word, Codes),
    msort(Codes, Sorted),
    atom_codes(Signature, Sorted),
    signatures(Words, Signatures).
