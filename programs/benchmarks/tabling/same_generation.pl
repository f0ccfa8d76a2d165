% The pairs of people who are equally far below a common ancestor, where each has two parents.
% Answer: 623880

:- include('../support/graphs.pl').

:- dynamic(parent/2).

:- table same_generation/2.

same_generation(Person, Person) :- person(Person).
same_generation(One, Other) :-
    parent(One, Parent),
    same_generation(Parent, Relative),
    parent(Other, Relative).

generations(24).
width(175).

person(Person) :-
    generations(Generations),
    width(Width),
    Count is Generations * Width,
    between(1, Count, Person).

add_parents(Person) :-
    width(Width),
    Above is ((Person - 1) // Width - 1) * Width,
    forall(( Above >= 0, between(0, 1, Which) ),
           (   Key is 2 * Person + Which,
               scattered(Key, Width, Place),
               Parent is Above + Place,
               assertz(parent(Person, Parent))
           )).

main :-
    forall(person(Person), add_parents(Person)),
    aggregate_all(count, same_generation(_, _), Count),
    write(Count), nl.
