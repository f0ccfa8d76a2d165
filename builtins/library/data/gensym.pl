% Fresh atoms.

:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic last_number/2.

%! gensym(+Base, -Atom): Atom is Base followed by the next number for that base, from 1.
gensym(Base, Atom) :-
    must_be(atomic, Base),
    (   retract(last_number(Base, Last))
    ->  Number is Last + 1
    ;   Number = 1
    ),
    assertz(last_number(Base, Number)),
    atomic_list_concat([Base, Number], Atom).

%! reset_gensym: Starts every base of gensym/2 from 1 again.
reset_gensym :- retractall(last_number(_, _)).

%! reset_gensym(+Base): Starts one base of gensym/2 from 1 again.
reset_gensym(Base) :- retractall(last_number(Base, _)).
