% Reading and writing terms that are long, deep, shared or cyclic.

round_trip(Term) :-
    open('big.txt', write, Out), writeq(Out, Term), write(Out, '.\n'), close(Out),
    open('big.txt', read, In), read(In, Copy), close(In),
    delete_file('big.txt'),
    Copy == Term.

% Wraps Inner in the shape Hole-Outer this many times.
nested(0, _, Term, Term) :- !.
nested(Count, Shape, Inner, Term) :-
    copy_term(Shape, Inner-Outer),
    Left is Count - 1,
    nested(Left, Shape, Outer, Term).

doubled(0, Term, Term) :- !.
doubled(Count, Inner, Term) :- Left is Count - 1, doubled(Left, f(Inner, Inner), Term).

succeeds(\+ \+ ( numlist(1, 10000000, List), round_trip(List) )).
succeeds(forall(member(Shape, [X-f(X), X-[X], X-{X}, X-(X+a), X-(a, X), X-(-X), X-(a-X)]),
                ( nested(1000000, Shape, z, Term), round_trip(Term) ))).
succeeds(\+ \+ ( length(Variables, 200000), term_to_atom(Variables, Text),
                 atom_to_term(Text, _, Names), length(Names, 200000) )).
succeeds(\+ \+ ( numlist(1, 1000000, List), append(List, Cycle, Cycle), term_to_atom(Cycle, Text),
                 sub_atom(Text, _, _, 0, '1000000|_S1]])') )).
raises(( doubled(100, z, Term), term_to_atom(Term, _) ), resource_error(_)).
raises(with_output_to(atom(_), ( repeat, format('~1000000c', [0'x]), fail )), resource_error(_)).
