% Work that must not be quadratic. The cases are those of `scripts/bench growth`.

:- forall(member(Subject, [delays, libraries, streams, text]),
          (   atom_concat('../../programs/benchmarks/growth/', Subject, File),
              atom_concat(growth_, Subject, Module),
              load_files(Module:File, [])
          )).

inferences(Case, Size, Count) :-
    statistics(inferences, Before),
    \+ \+ call(Case, Size),
    statistics(inferences, After),
    Count is After - Before.

% The margin leaves room for the depth of a tree.
is_linear(Case) :-
    inferences(Case, 300, Few),
    inferences(Case, 3000, Many),
    Many < 20 * Few.

answers(Case, ( growth_delays:size(Case, _), \+ is_linear(growth_delays:Case) ), []).
answers(Case, ( member(Case, [set_operations, known_key_of_tree, variables_from_numbers,
                              deleting_vertices, recorded_keys, predicates_by_name,
                              modules_by_name]),
                \+ is_linear(growth_libraries:Case) ), []).

% Inferences do not show the work of a builtin. At these sizes a quadratic one would not end.
succeeds(forall(growth_text:size(Case, _), call(growth_text:Case, 1000000))).
succeeds(growth_streams:errors_on_one_line(300000)).
succeeds(growth_streams:many_aliases(100000)).
succeeds(growth_streams:many_columns(1000000)).
succeeds(growth_streams:repositioning_dos_text(200000)).
