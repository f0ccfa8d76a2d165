% Every way that we know to take memory without end. `hog(Name)` must raise a resource error.

:- dynamic(stored/1).
:- parallel(branch/1).

% Three workers meet the same hog ahead of their turn. The first error ends them all.
main(Name) :-
    catch(( branch(_), dawdle(300000), hog(Name) ), error(resource_error(Resource), _), true),
    write(Resource).

branch(1).  branch(2).  branch(3).  branch(4).

dawdle(N) :- N > 0 -> M is N - 1, dawdle(M) ; true.

forever(N, Goal) :- between(1, inf, N), call(Goal), fail.
fresh(Name, Goal) :- forever(N, ( atomic_list_concat([name, N], Name), Goal )).
keep(_).

long_list(List) :- numlist(1, 10000, List).
long_atom(Atom) :- repeated(1000000, x, Atom).
repeated(Count, Text, Atom) :-
    (   Count =< 1
    ->  Atom = Text
    ;   atom_concat(Text, Text, Twice), Half is Count // 2, repeated(Half, Twice, Atom)
    ).
% Small in memory, and huge as a tree.
doubled(0, x) :- !.
doubled(N, f(Term, Term)) :- M is N - 1, doubled(M, Term).

% The stacks.
hog(heap) :- grow([]).
hog(list) :- length(List, 10000000000), keep(List).
hog(lists) :- grow_by(length(_, 1000000), []).
hog(compound) :- grow_by(functor(_, f, 2000000), []).
hog(frames) :- deeper(_).
hog(choices) :- wider.
hog(catches) :- guarded.
hog(cleanups) :- cleaned.
hog(trail) :- overwrite(t(0)).
hog(delays) :- delay(_).
hog(backtrackable_globals) :- set_more(0).
hog(assignments) :- long_list(List), extend(link(List, []), List).
hog(spare_machines) :- forall(( branch(_), branch(_), branch(_) ), ( length(_, 600000), dawdle(50000) )), hog(heap).
hog(integer) :- square(3).
hog(integers) :- grow_by(_ is 1 << 1000000, []).
hog(copies) :- copy_twice(f(_)).
hog(sorting) :- sort_twice([b, a]).
hog(ball) :- throw_twice(x).

% Solutions and text.
hog(solutions) :- findall(N, between(1, inf, N), _).
hog(large_solutions) :- long_list(List), findall(List, repeat, _).
hog(nested_solutions) :- nested.
hog(nested_totals) :- nested_count.
hog(sets) :- setof(N, between(1, inf, N), _).
hog(capture) :- with_output_to(atom(_), forever(N, write(N))).
hog(held_text) :- long_atom(Atom), open('/dev/null', write, Stream), forall(( branch(_), between(1, 300, _) ), write(Stream, Atom)), hog(heap).
hog(captures) :- long_atom(Atom), captured(Atom).
hog(written_term) :- doubled(60, Term), term_to_atom(Term, _).
hog(padding) :- format(atom(_), '~*c', [2000000000, 0'x]).
hog(columns) :- format(atom(_), '~tx~2000000000|', []).
hog(codes) :- long_atom(Atom), grow_by(atom_codes(Atom, _), []).

% Atoms.
hog(atom) :- repeated(10000000000, x, _).
hog(atoms) :- long_atom(Atom), grow_atoms(0, Atom, []).
hog(large_atoms) :- repeated(4000000, x, Atom), grow_atoms(0, Atom, []).
hog(small_atoms) :- grow_atoms(0, a, []).

% Reading.
hog(line) :- open('/dev/zero', read, Stream), read_line_to_codes(Stream, _).
hog(term) :- open('/dev/zero', read, Stream), read(Stream, _).
hog(source) :- open('/dev/zero', read, Stream), set_stream(Stream, alias(user_input)), consult(user).
hog(whole_stream) :- open('/dev/zero', read, Stream), read_stream_to_codes(Stream, Codes), keep(Codes).
hog(lines) :- forever(_, ( open('/dev/zero', read, Stream), \+ catch(read(Stream, _), _, fail),
                           assertz(stored(Stream)) )).
hog(brackets) :- repeated(4200000, '(', Text), term_to_atom(_, Text).
hog(variables) :- repeated(2100000, '_,', Text), atom_concat('[', Text, List), term_to_atom(_, List).

% What a program stores.
hog(facts) :- forever(N, assertz(stored(N))).
hog(large_facts) :- long_list(List), forever(_, assertz(stored(List))).
hog(indexed_facts) :- forever(N, ( assertz(wide(N, N, N, N)), wide(N, _, _, _), wide(_, N, _, _),
                                   wide(_, _, N, _), wide(_, _, _, N) )).
hog(erased_facts) :- long_list(List), fresh(_, ( assertz(stored(List)), assertz(stored(List)),
                                                  retract(stored(_)) -> assertz(stored(List)) )).
hog(sparse_tables) :- fresh(Name, ( Head =.. [Name, N], forall(between(1, 4000, N), assertz(Head)),
                                    forall(( between(1, 4000, N), N mod 100 =\= 0 ), retract(Head)) )).
hog(code) :- numlist(1, 300, List), forever(N, ( assertz(( rule(N) :- keep(List) )), rule(N) )).
hog(predicates) :- fresh(Name, assertz(Name)).
hog(declarations) :- fresh(Name, dynamic(Name/1)).
hog(unknown_predicates) :- fresh(Name, catch(Name, error(existence_error(_, _), _), true)).
hog(modules) :- fresh(Name, assertz(Name:fact)).
hog(called_modules) :- fresh(Name, Name:atom(a)).
hog(records) :- forever(N, recordz(key, N)).
hog(globals) :- fresh(Name, nb_setval(Name, 1)).
hog(large_globals) :- long_list(List), fresh(Name, nb_setval(Name, List)).
hog(flags) :- fresh(Name, create_prolog_flag(Name, true, [])).
hog(operators) :- fresh(Name, op(200, xfx, Name)).
hog(environment) :- repeated(10000, x, Stem), forever(N, ( atomic_list_concat([N, Stem], Value), setenv(hog, Value) )).
hog(streams) :- forever(_, open_string(text, _)).
hog(read_streams) :- forever(_, ( open_string('text.', Stream), read(Stream, _) )).
hog(large_streams) :- long_atom(Atom), forever(_, open_string(Atom, _)).
hog(aliases) :- fresh(Name, set_stream(user_input, alias(Name))).

% Fills what a program stores and its indexes, then the atoms, and then the stacks.
all_at_once :-
    catch(hog(indexed_facts), error(_, _), true),
    catch(hog(facts), error(_, _), true),
    current_prolog_flag(memory_limit, Limit),
    Count is Limit // 550000,
    long_atom(Stem),
    findall(Atom, ( between(1, Count, N), atomic_list_concat([Stem, N], Atom) ), Atoms),
    main(sorting),
    keep(Atoms).

grow(List) :- grow([x|List]), keep(List).
grow_by(Goal, Kept) :- copy_term(Goal, Copy), call(Copy), grow_by(Goal, [Copy|Kept]), keep(Kept).
grow_atoms(N, Stem, Kept) :-
    atomic_list_concat([Stem, N], Atom), M is N + 1, grow_atoms(M, Stem, [Atom|Kept]), keep(Kept).
deeper(N) :- deeper(M), N is M + 1.
wider :- ( true ; true ), wider.
guarded :- catch(guarded, never, true).
cleaned :- setup_call_cleanup(true, cleaned, true).
overwrite(T) :- ( true ; true ), setarg(1, T, 1), overwrite(T).
extend(Link, List) :- nb_setarg(2, Link, link(List, [])), arg(2, Link, Next), extend(Next, List), keep(Link).
delay(X) :- freeze(X, keep(X)), delay(X).
set_more(N) :- atomic_list_concat([name, N], Name), b_setval(Name, N), M is N + 1, set_more(M).
square(N) :- M is N * N, square(M).
copy_twice(Term) :- copy_term(Term, Copy), copy_twice(Term-Copy).
sort_twice(List) :- append(List, List, Twice), msort(Twice, Sorted), sort_twice(Sorted).
throw_twice(Term) :- catch(throw(ball(Term)), ball(Copy), true), throw_twice(Term-Copy).
nested :- findall(x, nested, _).
nested_count :- aggregate_all(count, nested_count, _).
captured(Atom) :- with_output_to(atom(_), ( write(Atom), flush_output, captured(Atom) )).
