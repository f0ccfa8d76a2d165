% Code of both dialects in one process: a goal means what it does where it was written.

:- expects_dialect(iso).

:- use_module('../program/support/in_iso').
:- use_module('../program/support/in_swi').

:- dynamic(asserted/1).
:- discontiguous(both/1).

early(Half, "ab") :- Half is 4 / 2.
both(Half) :- Half is 4 / 2.
iso_asserts :- assertz((asserted(Half) :- Half is 4 / 2)).
iso_closure(Halves) :- maplist([N, Half]>>(Half is N / 2), [4], Halves).
iso_sorted(List) :- msort([1, 2.0], List).
iso_passes(Half) :- swi_call(Half is 4 / 2).

:- expects_dialect(swi).

late(Half, "ab") :- Half is 4 / 2.
both(Half) :- Half is 4 / 2.
swi_asserts :- assertz((asserted(Half) :- Half is 4 / 2)).
swi_closure(Halves) :- maplist([N, Half]>>(Half is N / 2), [4], Halves).

% Fills an assoc by turns.
filled(Assoc) :- numlist(1, 20, Keys), empty_assoc(Empty), foldl(put_by_turns, Keys, Empty, Assoc).

put_by_turns(Key, Assoc0, Assoc) :-
    (   Key mod 6 < 3
    ->  iso_put(Key, Assoc0, Assoc)
    ;   swi_put(Key, Assoc0, Assoc)
    ).

succeeds(iso_half(4, 2.0)).
succeeds(swi_half(4, 2)).
succeeds(iso_round(4, 2)).
succeeds(swi_round(4, 2.0)).
succeeds(iso_text([97, 98])).
succeeds(swi_text("ab")).
succeeds(iso_call(2 is 4 / 2)).
succeeds(iso_passes(2.0)).
succeeds(early(2.0, [97, 98])).
succeeds(late(2, "ab")).
answers(Half, both(Half), [2.0, 2]).
answers(Half, ( iso_asserts, swi_asserts, asserted(Half) ), [2.0, 2]).
succeeds(iso_closure([2.0])).
succeeds(swi_closure([2])).
succeeds(iso_sorted([2.0, 1])).
succeeds(msort([2.0, 1], [1, 2.0])).
succeeds(( filled(Assoc), is_assoc(Assoc), assoc_to_keys(Assoc, Keys), numlist(1, 20, Keys) )).

succeeds(current_op(700, xfx, shown)).
fails(current_op(_, _, hidden)).
succeeds(current_op(700, xfx, in_swi:hidden)).
succeeds(swi_rule(hidden(a, b))).
succeeds(current_prolog_flag(dialect, swi)).
succeeds(iso_call(in_iso:current_prolog_flag(dialect, orrery))).
raises(expects_dialect(swi), permission_error(change, dialect, swi)).

% '[]' is an atom of its own, which ISO code takes as any other.
succeeds(( atom('[]'), '[]' \== [], \+ is_list('[]') )).
succeeds(( format(atom(Text), "~w", [[]]), Text == '[]', atom_concat(Text, x, '[]x') )).
succeeds(( sub_atom('a[]', 1, 2, _, Part), atom_length(Part, 2), term_to_atom([], Part) )).
prints(writeq(['[]', []]), '[\'[]\',[]]').
succeeds(iso_call(in_iso:sort(['[]', [], '[]'], [[], '[]']))).

by_name(Text, Most, Half) :-
    system:string_concat(a, b, Text),
    lists:max_member(Most, [2, 3.0]),
    apply:foldl([A, B, C]>>(C is B / A), [2], 4, Half).

succeeds(by_name("ab", 3.0, 2)).
prints(format("~@", [( X is 4 / 2, write(X) )]), '2').
