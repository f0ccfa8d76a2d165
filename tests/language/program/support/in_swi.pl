:- module(in_swi, [
    swi_half/2, swi_text/1, swi_call/1, swi_put/3, swi_round/2, swi_rule/1, op(700, xfx, shown)
]).
:- expects_dialect(swi).

:- op(700, xfx, hidden).

:- meta_predicate swi_call(0).

swi_half(N, Half) :- Half is N / 2.
swi_text("ab").
swi_call(Goal) :- call(Goal).
swi_put(Key, Assoc0, Assoc) :- put_assoc(Key, Assoc0, swi, Assoc).
swi_round(N, Half) :- in_iso:iso_half(N, Half).
swi_rule(a hidden b).
