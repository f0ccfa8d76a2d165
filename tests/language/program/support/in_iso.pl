:- module(in_iso, [iso_half/2, iso_text/1, iso_call/1, iso_put/3, iso_round/2]).
:- expects_dialect(iso).

:- meta_predicate iso_call(0).

iso_half(N, Half) :- Half is N / 2.
iso_text("ab").
iso_call(Goal) :- call(Goal).
iso_put(Key, Assoc0, Assoc) :- put_assoc(Key, Assoc0, iso, Assoc).
iso_round(N, Half) :- in_swi:swi_half(N, Half).
