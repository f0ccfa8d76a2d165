% The part of the prelude that is in the dialect of SWI-Prolog. Programs of both dialects call it.

:- module(modern, [worded/2, piece/2, kinds/3, ledger/2, entered/3, balance/3, share/3, graded/2,
                   as_json/2, json_copy/2, next_json/2, matched/2]).

:- expects_dialect(swi).

worded(N, Words) :- format(string(Words), "~d·é ~d", [N, N]).

% Each character of the words in turn.
piece(Words, Code) :- sub_string(Words, _, 1, _, Char), string_code(1, Char, Code).

% Terms of each new kind, to be kept across other goals, stored and sorted.
kinds(N, Variable, [Words, Fraction, k{n: N, later: Variable}, none(), "fixed", 2r3, Float]) :-
    worded(N, Words),
    Fraction is N rdiv 7,
    Float is N / 4.

ledger(N, ledger{total: N, notes: []}).

entered(Ledger, N, Ledger.put(_{total: Total, notes: [N|Ledger.notes]})) :-
    Total is (Ledger.total * 3 + N) mod 101.

balance(Ledger, In, Out) :- Out is (Ledger.total + In) mod 101.

share(A, B, Out) :- Sum is A rdiv 3 + B / 2 + 2 ** (A mod 70), Out is truncate(Sum) mod 101.

graded([First|_], Grade), string(First) => string_length(First, Grade).
graded([First|_], Grade), integer(First), First mod 5 =\= 0 => Grade is First mod 101.
graded([_, Second|Others], Grade) => graded([Second|Others], Grade).

% Without builtins/formats these raise existence errors, which must be the same on every schedule.

as_json(N, _{n: N, words: [Words, null], half: Half}) :- worded(N, Words), Half is N / 2.

json_copy(N, Copy) :-
    as_json(N, Dict),
    atom_json_dict(Text, Dict, [width(N)]),
    atom_json_dict(Text, Copy, [default_tag(copy)]).

next_json(Stream, Value) :-
    catch(json_read(Stream, Value, [end_of_file(end)]), error(syntax_error(Value), _), true).

% Each number has a pattern of its own, which every worker has to compile.
matched(N, [Groups, Parts, Replaced]) :-
    worded(N, Words),
    format(string(Pattern), "(?<n_I>~d)|é", [N]),
    re_matchsub(Pattern, Words, Groups),
    re_split(Pattern, Words, Parts),
    re_replace("\\d"/g, "<$0>", Words, Replaced).
