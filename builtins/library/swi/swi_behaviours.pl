% The dialect's side of dialects/behaviours.pl.

:- module('$swi_behaviours', ['$asked_for'/1, '$first_wins_ties'/0]).

'$asked_for'(_).

'$first_wins_ties' :- fail.
