% Adding, finding and removing clauses, and the logical update view.

:- dynamic(legs/2).
legs(Animal, 6) :- insect(Animal).
legs(spider, 8).
legs(Animal, 4) :- mammal(Animal), \+ biped(Animal).

:- dynamic((empty/0, item/1)).
:- dynamic([listed/1, rule//0]).

fixed(1).

items(List) :- retractall(item(_)), forall(member(X, List), assertz(item(X))).
all_items(List) :- findall(X, item(X), List).

% clause/2.
answers(A-B, clause(legs(A, 6), B), [X-insect(X)]).
answers(N-B, clause(legs(spider, N), B),
        [6-insect(spider), 8-true, 4-(mammal(spider), \+ biped(spider))]).
answers(N, clause(legs(_, N), true), [8]).
fails(clause(empty, _)).
fails(clause(never_heard_of, _)).
raises(clause(_, _), instantiation_error).
raises(clause(4, _), type_error(callable, 4)).
raises(clause(legs(_, _), 5), type_error(callable, 5)).
raises(clause(fixed(_), _), permission_error(access, private_procedure, fixed/1)).
raises(clause(atom(_), _), permission_error(access, private_procedure, atom/1)).
raises(clause((_, _), _), permission_error(access, private_procedure, (',')/2)).
raises(clause(bagof(_, _, _), _), permission_error(access, private_procedure, bagof/3)).

% asserta/1 and assertz/1.
answers(L, (items([]), assertz(item(b)), asserta(item(a)), assert(item(c)), all_items(L)),
        [[a, b, c]]).
answers(B, (assertz((meta(G) :- G)), clause(meta(x), B)), [call(x)]).
answers(B, (assertz((nested(G) :- a, (G ; b))), clause(nested(x), B)), [(a, (call(x) ; b))]).
answers(B, (assertz((leaning :- (a, b), c)), clause(leaning, B)), [((a, b), c)]).
answers(Y, (assertz(copied(X)), X = 1, copied(Y)), [_]).
answers(X, (assertz(boxed(1.5, 123456789012345678901234567890)), boxed(1.5, X)),
        [123456789012345678901234567890]).
answers(X, (assertz((cuts(Y) :- member(Y, [1, 2]), !)), assertz(cuts(3)), cuts(X)), [1]).
succeeds((\+ (assertz(survives), fail), survives)).
raises(asserta(_), instantiation_error).
raises(assertz(_), instantiation_error).
raises(assertz((_ :- true)), instantiation_error).
raises(asserta(4), type_error(callable, 4)).
raises(assertz((4 :- true)), type_error(callable, 4)).
raises(asserta((head :- 4)), type_error(callable, 4)).
raises(assertz((head :- a, 4)), type_error(callable, _)).
raises(head, existence_error(procedure, head/0)).
raises(asserta(fixed(2)), permission_error(modify, static_procedure, fixed/1)).
raises(assertz(fixed(2)), permission_error(modify, static_procedure, fixed/1)).
raises(assertz((atom(_) :- true)), permission_error(modify, static_procedure, atom/1)).
raises(assertz((a, b)), permission_error(modify, static_procedure, (',')/2)).
raises(assertz(!), permission_error(modify, static_procedure, !/0)).
raises(assertz(setof(_, _, _)), permission_error(modify, static_procedure, setof/3)).

% retract/1 and retractall/1.
answers(X, (items([a, b, c]), retract(item(X))), [a, b, c]).
answers(L, (items([a, b, a]), once(retract(item(a))), all_items(L)), [[b, a]]).
answers(B, (assertz((ruled :- a, b)), assertz(ruled), retract((ruled :- B))), [(a, b), true]).
fails((assertz((only_rule :- a)), retract(only_rule))).
fails(retract(empty)).
fails(retract(never_heard_of)).
raises(retract(_), instantiation_error).
raises(retract((_ :- true)), instantiation_error).
raises(retract((4 :- _)), type_error(callable, 4)).
raises(retract(fixed(_)), permission_error(_, _, fixed/1)).
fails(retract(subtract(_, _, _))).
fails(clause(subtract(_, _, _), _)).
raises(retract((atom(_) :- _)), permission_error(modify, static_procedure, atom/1)).
answers(L, (items([f(1), g(2), f(3)]), retractall(item(f(_))), all_items(L)), [[g(2)]]).
answers(X, (items([a]), retractall(item(X))), [_]).
fails((assertz((gone :- a)), retractall(gone), gone)).
fails((retractall(made_dynamic(_)), made_dynamic(_))).
raises(retractall(_), instantiation_error).
raises(retractall(3), type_error(callable, 3)).
raises(retractall(fixed(_)), permission_error(modify, static_procedure, fixed/1)).
raises(retractall(retractall(_)), permission_error(modify, static_procedure, retractall/1)).

% A call sees the clauses as they were when it began.
answers(X, (items([1, 2]), item(X), Y is X + 2, assertz(item(Y))), [1, 2]).
answers(X, (items([1, 2]), item(X), asserta(item(0))), [1, 2]).
answers(X, (items([1, 2, 3]), item(X), retractall(item(_))), [1, 2, 3]).
answers(X, (items([1, 2]), clause(item(X), true), assertz(item(3))), [1, 2]).
answers(X, (items([1, 2]), retract(item(X)), assertz(item(X))), [1, 2]).
answers(X-L, (items([1, 2]), item(X), retract(item(X)), all_items(L)), [1-[2], 2-[]]).
answers(X, (assertz(doomed(1)), assertz(doomed(2)), doomed(X), abolish(doomed/1)), [1, 2]).
prints((assertz((erases_itself :- retract((erases_itself :- _)), write(on))), erases_itself), on).

% Any argument selects, whatever the order of asserts and look-ups.
answers(Ks, ( forall(between(1, 40, K), ( V is K mod 10, assertz(entry(K, V)) )), once(entry(_, 3)),
             assertz(entry(any, _)), asserta(entry(0, 3)), retract(entry(13, _)),
             findall(K, entry(K, 3), Ks) ), [[0, 3, 23, 33, any]]).

% abolish/1.
raises((assertz(brief(1)), abolish(brief/1), brief(_)), existence_error(procedure, brief/1)).
answers(X, (assertz(brief(2)), brief(X)), [2]).
succeeds(abolish(never_heard_of/3)).
raises(abolish(_), instantiation_error).
raises(abolish(_/1), instantiation_error).
raises(abolish(brief/_), instantiation_error).
raises(abolish(brief), type_error(predicate_indicator, brief)).
raises(abolish(brief/a), type_error(integer, a)).
raises(abolish(5/1), type_error(atom, 5)).
raises(abolish(brief/(-1)), domain_error(not_less_than_zero, -1)).
raises((current_prolog_flag(max_arity, M), N is M + 1, abolish(brief/N)), representation_error(_)).
raises(abolish(fixed/1), permission_error(modify, static_procedure, fixed/1)).
raises(abolish(abolish/1), permission_error(modify, static_procedure, abolish/1)).

% dynamic/1.
fails(empty).
fails(listed(_)).
fails(phrase(rule, _)).
fails((dynamic(late/1), late(_))).
raises(dynamic(_), instantiation_error).
raises(dynamic([a/1|_]), instantiation_error).
raises(dynamic(name), type_error(predicate_indicator, name)).
raises(dynamic(fixed/1), permission_error(modify, static_procedure, fixed/1)).
raises(dynamic(write/1), permission_error(modify, static_procedure, write/1)).

% current_predicate/1,2.
succeeds(current_predicate(fixed/1)).
succeeds(current_predicate(empty/0)).
answers(A, current_predicate(legs/A), [2]).
answers(M, current_predicate(M:legs/2), [user]).
answers(H, current_predicate(legs, H), [legs(_, _)]).
succeeds((current_predicate(N/2), N == legs)).
succeeds((current_predicate(I), I == fixed/1)).
fails(current_predicate(fixed/2)).
fails(current_predicate(doomed/_)).
fails(current_predicate(current_predicate/_)).
fails(current_predicate(write/1)).
fails(current_predicate(append/3)).
raises(current_predicate(4), type_error(predicate_indicator, 4)).
raises(current_predicate(legs), type_error(predicate_indicator, legs)).
raises(current_predicate(0/1), type_error(predicate_indicator, 0/1)).
raises(current_predicate(legs/two), type_error(predicate_indicator, legs/two)).

% predicate_property/2.
succeeds(predicate_property(legs(_, _), dynamic)).
succeeds(predicate_property(fixed(_), static)).
succeeds(predicate_property(atom(_), built_in)).
succeeds(predicate_property(bagof(_, _, _), built_in)).
succeeds((predicate_property(H, dynamic), H == empty)).
answers(N, predicate_property(legs(_, _), number_of_clauses(N)), [3]).
answers(N, predicate_property(legs(_, _), number_of_rules(N)), [2]).
answers(L, predicate_property(legs(_, _), line_count(L)), [4]).
answers(M, predicate_property(append(_, _, _), imported_from(M)), [lists]).
answers(D, predicate_property(maplist(_, _), meta_predicate(D)), [maplist(1, ?)]).
fails(predicate_property(fixed(_), dynamic)).
fails(predicate_property(fixed(_), built_in)).
fails(predicate_property(never_heard_of, _)).

% The recorded database.
answers(T, (recordz(k, b), recorda(k, a), recordz(k, c(_)), recorded(k, T)), [a, b, c(_)]).
answers(T, (recorded(k, b, R), erase(R), recorded(k, T)), [a, c(_)]).
answers(T, (recordz(key(1), one), recorded(key(2), T)), [one]).
answers(K-T, (recordz(other, x, R), recorded(K, T, R)), [other-x]).
answers(T, (recorda(other, y, R), instance(R, T)), [y]).
answers(K, current_key(K), [other, k, key(_)]).
raises(recorda(_, x), instantiation_error).
raises(recordz(k, x, taken), uninstantiation_error(taken)).
raises(erase(_), instantiation_error).
raises(erase(k), type_error(db_reference, k)).
raises((recordz(k, x, R), erase(R), erase(R)), existence_error(db_reference, _)).

answers(A-B, (flag(counter, A, A + 5), flag(counter, B, B)), [0-5]).
answers(V, (flag(mode, _, quiet), get_flag(mode, V)), [quiet]).
answers(A-B-C, (gensym(n, A), gensym(n, B), reset_gensym(n), gensym(n, C)), [n1-n2-n1]).

% The arities of one name come in order of first definition.
answers(N, ( assertz(several(a, b)), assertz(several), functor(Wide, several, 255), assertz(Wide),
             assertz(several(a)), abolish(several/0), current_predicate(several/N) ), [2, 255, 1]).
