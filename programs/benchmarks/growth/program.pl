% Big clauses, many modules, and files that are large, many, or loaded again.

:- include('../support/growth.pl').

:- dynamic((checked/1, in_table/2)).

% A clause of N subterms is called 10 N times, and never takes the branch that has them.
size(big_clause, 10000).
big_clause(N) :-
    numlist(1, N, Allowed),
    assertz(( checked(Value) :- ( Value > 0 -> true ; throw(not_among(Allowed)) ) )),
    Calls is 10 * N,
    each(Calls, I, checked(I)).

size(big_clause_not_chosen, 10000).
big_clause_not_chosen(N) :-
    numlist(1, N, Rows),
    assertz(( in_table(Key, Found) :- Key < 0, !, Found = Rows )),
    assertz(in_table(_, none)),
    Calls is 10 * N,
    each(Calls, I, ( in_table(I, Found), Found == none )).

size(many_modules, 5000).
many_modules(N) :-
    each(N, I, ( numbered_atom(agent, I, Agent), assertz(Agent:belief(I)) )),
    each(N, I, ( numbered_atom(agent, I, Agent), Agent:belief(I), Agent:atom_length(abc, 3) )).

size(many_predicates, 10000).
many_predicates(N) :-
    each(N, I, ( numbered_atom(slot, I, Name), Fact =.. [Name, I], assertz(Fact) )),
    each(N, I, ( numbered_atom(slot, I, Name), current_predicate(Name/1), call(Name, I) )).

size(called_while_growing, 3000).
called_while_growing(N) :- growing_rules(N, 1).

% The same, with predicates small enough to be compiled whole.
size(small_while_growing, 40).
small_while_growing(N) :- growing_rules(N, 50).

growing_rules(Clauses, Predicates) :-
    write_file('rules.pl',
               each(Predicates, P,
                    each(Clauses, I,
                         format('above~d(~d, X) :- X > ~d.~n:- above~d(~d, 1.0e9).~n',
                                [P, I, I, P, I])))),
    consult('rules.pl'),
    \+ above1(Clauses, 0).

size(reload_predicates, 5000).
reload_predicates(N) :-
    write_file('settings.pl', each(N, I, format('setting~d(on).~n', [I]))),
    each(3, _, consult('settings.pl')),
    findall(Value, setting1(Value), [on]).

size(reload_often, 500).
reload_often(N) :-
    write_file('rates.pl', format(':- multifile(rate/1).~nrate(1).~nbase(2).~n')),
    each(N, _, consult('rates.pl')),
    findall(Rate, rate(Rate), [1]).

% Each file adds to one multifile predicate, and is loaded twice.
size(many_files, 500).
many_files(N) :-
    each(N, I, ( plugin_file(I, File),
                 write_file(File, format(':- multifile(plugin/1).~nplugin(~d).~n', [I])) )),
    each(2, _, each(N, I, ( plugin_file(I, File), consult(File) ))),
    aggregate_all(count, plugin(_), N).

plugin_file(Number, File) :- atomic_list_concat([plugin, Number, '.pl'], File).

size(many_exports, 3000).
many_exports(N) :-
    findall(Name/0, ( between(1, N, I), numbered_atom(offer, I, Name) ), Exports),
    write_file('offers.pl',
               ( format(':- module(offers, ~q).~n', [Exports]),
                 forall(member(Name/0, Exports), format('~q.~n', [Name])) )),
    use_module('offers.pl', except(Exports)),
    use_module('offers.pl', Exports),
    forall(member(Name/0, Exports), Name).
