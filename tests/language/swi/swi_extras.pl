% What programs for SWI-Prolog call without loading it, and the libraries that they only mention.

:- expects_dialect(swi).

:- use_module(library(prolog_stack)).
:- use_module(library(pldoc)).
:- use_module(library(md5)).
:- use_module(library(quintus), [ceiling/2]).

load_text(Name, Text, Options) :-
    setup_call_cleanup(open_string(Text, Stream),
                       load_files(Name, [stream(Stream)|Options]),
                       close(Stream)).

answers(X, ceiling(2.5, X), [3]).
answers(Fringes, midstring(abcb, b, Fringes), [acb, abc]).

:- module_transparent twice/1.
twice(Goal) :- call(Goal), call(Goal).
prints(twice(write(a)), aa).

% A program's own predicate has the first claim to a name.
rule(wet, rain).
answers(X, rule(wet, X), [rain]).
answers(X, ( assertz(date(today)), date(X) ), [today]).

answers(Hex, md5_hash("abc", Hex, []), ['900150983cd24fb0d6963f7d28e17f72']).
answers(Hex, crypto_data_hash(abc, Hex, [algorithm(sha1)]),
        [a9993e364706816aba3e25717850c26c9cd0d89d]).
answers(Hex, crypto_data_hash(abc, Hex, []),
        [ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad]).
raises(hex_bytes(abc, _), domain_error(hex_encoding, abc)).
answers(Plain, ( base64url('día', Encoded), base64url(Plain, Encoded) ), ['día']).

answers(Value, ( trie_new(Trie), trie_insert(Trie, f(_, _), two), trie_insert(Trie, f(X, X), one),
                 trie_lookup(Trie, f(Y, Y), Value) ),
        [one]).
raises(( trie_new(Trie), trie_destroy(Trie), trie_gen(Trie, _) ), existence_error(trie, _)).

succeeds(( freeze(Kept, fail), copy_term([X], f(X, Kept), [Y], f(Z, Same)),
           Y == Z, Y \== X, Same == Kept )).
answers(Class, ( member(Name, [nan, inf]), X is Name, float_class(X, Class) ), [nan, infinite]).

double(Before, After) :- After is 2 * Before.
answers(State, call_dcg((double, double), 3, State), [12]).

prints(print_term(pair([one, two], three), [right_margin(18)]), 'pair([one,two],\n     three)').

succeeds(( tmp_file(unloaded, File),
           setup_call_cleanup(open(File, write, Out), portray_clause(Out, passing(1)), close(Out)),
           consult(File),
           passing(1),
           unload_file(File),
           delete_file(File),
           \+ source_file(File),
           \+ catch(passing(_), error(existence_error(_, _), _), fail) )).

fails(( in_temporary_module(Module, assertz(brief(1)), Module:brief(1)),
        catch(Module:brief(_), error(existence_error(_, _), _), fail) )).

goal_expansion(constant(X), expanded_constant(X)) :- compile_aux_clauses([expanded_constant(7)]).
uses_constant(X) :- constant(X).
answers(X, uses_constant(X), [7]).

term_expansion(named(Variable), named_as(Name)) :- var_property(Variable, name(Name)).
named(_Spelling).
answers(Name, named_as(Name), ['_Spelling']).

:- load_text(renamed, ":- module(own_name, []). inside(1).", [module(given_name)]).
answers(X, given_name:inside(X), [1]).

% A unit of tests is read with the operators of the module around it.
succeeds(( load_text(logic, ":- module(logic, []). :- op(200, fy, neg).
                             :- begin_tests(negation).
                             test(read) :- functor(neg a, neg, 1).
                             :- end_tests(negation).", []),
           current_test(negation, read, _, _, _) )).
