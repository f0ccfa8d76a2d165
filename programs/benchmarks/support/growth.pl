% What the growth benchmarks share. A fact size(Name, N) says that Name/1 does N steps, each of
% which should take constant time, and succeeds only if its results are right.

:- discontiguous(size/2).

:- meta_predicate(each(+, -, 0)).

%! each(+Count, -Index, :Goal): Goal succeeds for every Index from 1 to Count.
each(Count, Index, Goal) :- forall(between(1, Count, Index), Goal).

%! numbered_atom(+Stem, +Number, -Atom)
numbered_atom(Stem, Number, Atom) :- atomic_list_concat([Stem, Number], Atom).

%! copies(+Count, +Item, -Items)
copies(Count, Item, Items) :-
    length(Items, Count),
    maplist(=(Item), Items).

%! scattered(+Index, +Count, -Place): Places from 0 to Count - 1, each far from the one before.
scattered(Index, Count, Place) :- Place is Index * 104729 mod Count.

:- meta_predicate(write_file(+, 0)).

%! write_file(+File, :Goal): File holds what Goal writes.
write_file(File, Goal) :-
    current_output(Outer),
    setup_call_cleanup(
        ( open(File, write, Stream), set_output(Stream) ),
        once(Goal),
        ( set_output(Outer), close(Stream) )).
