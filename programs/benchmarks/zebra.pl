% Unification of partly known structures: who lives where in a street of five houses.
% Answer: [potter]

:- include('support/rounds.pl').

main :- rounds(270, owners).

owners(Owners) :-
    findall(Owner, ( street(Street), in(house(_, Owner, zebra, _, _), Street) ), Owners).

% house(Colour, Owner, Pet, Drink, Instrument)
street(Street) :-
    Street = [_, _, _, _, _],
    in(house(red, baker, _, _, _), Street),
    in(house(_, smith, dog, _, _), Street),
    in(house(green, _, _, coffee, _), Street),
    in(house(_, tailor, _, tea, _), Street),
    left_of(house(ivory, _, _, _, _), house(green, _, _, _, _), Street),
    in(house(_, _, snails, _, oboe), Street),
    in(house(yellow, _, _, _, cello), Street),
    Street = [_, _, house(_, _, _, milk, _), _, _],
    Street = [house(_, miller, _, _, _)|_],
    beside(house(_, _, _, _, flute), house(_, _, fox, _, _), Street),
    beside(house(_, _, _, _, cello), house(_, _, horse, _, _), Street),
    in(house(_, _, _, juice, harp), Street),
    in(house(_, potter, _, _, piano), Street),
    beside(house(_, miller, _, _, _), house(blue, _, _, _, _), Street).

in(House, [House|_]).
in(House, [_|Street]) :- in(House, Street).

left_of(Left, Right, [Left, Right|_]).
left_of(Left, Right, [_|Street]) :- left_of(Left, Right, Street).

beside(A, B, Street) :- left_of(A, B, Street).
beside(A, B, Street) :- left_of(B, A, Street).
