% Strings: writes lines of prose, splits them into words, counts those, and formats a report.
% Answer: [144,3233,2300]

:- expects_dialect(swi).

:- include('../support/rounds.pl').
:- include('../support/numbers.pl').

main :- rounds(30, concordance).

concordance([Distinct, Mentions, Length]) :-
    numlist(1, 1500, Seeds),
    maplist(line, Seeds, Lines),
    foldl(words, Lines, Words, []),
    msort(Words, Sorted),
    clumped(Sorted, Counts),
    length(Counts, Distinct),
    aggregate_all(count, ( member(Line, Lines), sub_string(Line, _, _, _, "or") ), Mentions),
    maplist(report, Counts, Reports),
    atomics_to_string(Reports, "\n", Text),
    string_length(Text, Length).

line(Seed, Line) :-
    random_numbers(24, 12, Seed, Numbers),
    sentence(Numbers, "", Line).

sentence([], Line, Line).
sentence([First, Second|Numbers], Start, Line) :-
    syllable(First, Front),
    syllable(Second, Back),
    string_concat(Front, Back, Word),
    (   First > Second
    ->  Gap = ", "
    ;   Gap = " "
    ),
    string_concat(Word, Gap, Spaced),
    string_concat(Start, Spaced, Longer),
    sentence(Numbers, Longer, Line).

syllable(0, "An").  syllable(1, "or").   syllable(2, "bit").  syllable(3, "Sol").
syllable(4, "lu").  syllable(5, "na").   syllable(6, "ter").  syllable(7, "ra").
syllable(8, "MA").  syllable(9, "rs").   syllable(10, "io").  syllable(11, "vé").

words(Line, Words, Rest) :-
    split_string(Line, " ", ",", Pieces),
    exclude(==(""), Pieces, Spelled),
    maplist(string_lower, Spelled, Lower),
    append(Lower, Rest, Words).

report(Word-Count, Report) :-
    sub_string(Word, 0, 1, _, Initial),
    sub_string(Word, 1, _, 0, Others),
    string_upper(Initial, Capital),
    format(string(Report), "~s~s~t~12|~d", [Capital, Others, Count]).
