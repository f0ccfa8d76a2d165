% Looking at the program, and loading it.

:- expects_dialect(swi).

load_text(Name, Text) :-
    string_concat(":- expects_dialect(swi).\n", Text, Whole),
    open_string(Whole, Stream),
    load_files(Name, [stream(Stream)]),
    close(Stream).

parent(ann, bob).
parent(bob, cy).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Z) :- parent(X, Y), ancestor(Y, Z).

solve(true) :- !.
solve((First, Rest)) :- !, solve(First), solve(Rest).
solve(Goal) :- predicate_property(Goal, built_in), !, call(Goal).
solve(Goal) :- clause(Goal, Body), solve(Body).

:- dynamic note/1.
:- meta_predicate passed(0, -).

passed(Goal, Goal).
doomed.

answers(Y, solve(ancestor(ann, Y)), [bob, cy]).
answers(X, solve(append(X, _, [1])), [[], [1]]).
raises(clause(atom(_), _), permission_error(access, private_procedure, atom/1)).
prints(solve(( print(a), tab(1), ceiling(1.5, N), write(N) )), 'a 2').
fails(clause(log(_, _), _)).
succeeds(predicate_property(parent(_, _), interpreted)).
succeeds(predicate_property(parent(_, _), number_of_clauses(2))).
succeeds(predicate_property(nowhere, undefined)).
succeeds(current_predicate(atom/1)).
answers(N, ( assertz(note(1), R), assertz(note(2)), erase(R), note(N) ), [2]).
answers(H, ( nth_clause(parent(_, _), 2, R), clause(H, true, R) ), [parent(bob, cy)]).
answers(N, ( clause(ancestor(_, _), (_, _), R), nth_clause(_, N, R) ), [2]).
succeeds(( assertz(note(3), R), erase(R), clause_property(R, erased), \+ erase(R) )).
raises(( clause(parent(_, _), true, R), erase(R) ), permission_error(_, _, _)).
succeeds(( passed(true, Qualified), Qualified = _:true )).
raises(( abolish(doomed/0), doomed ), existence_error(procedure, doomed/0)).

answers(X, ( load_text(a, ":- module(a, [f/1, g/1]). f(1). g(2)."),
             load_text(b, ":- module(b, [h/1]). :- autoload(library(lists), [last/2 as final]).
                           h(X) :- final([1, 2], X)."),
             h(X) ),
        [2]).
succeeds(( load_text(lax, ":- module(lax, []). :- set_prolog_flag(unknown, fail)."),
           \+ lax:missing, catch(missing, error(existence_error(_, _), _), true) )).
answers(X, ( load_text(hooks, "system:term_expansion(double(X), [twice(X), twice(X)]).
                               :- multifile user:goal_expansion/2.
                               user:goal_expansion(next(X, Y), Y is X + 1).
                               user:goal_expansion(older(A, B, C), plus(A, B, C))."),
             load_text(hooked, "double(a). nexts(L) :- maplist(next, [1], M), maplist(older(5), M, L)."),
             ( twice(X) ; nexts(X) ) ),
        [a, a, [7]]).
succeeds(( load_text(named, "user:term_expansion(names(_), kept(Keys)) :-
                                 prolog_load_context(variable_names, Names),
                                 findall(Key, member(Key=_, Names), Keys).
                             names(f(_First, _Second))."),
           kept(['_First', '_Second']) )).
fails(current_prolog_flag(no_such_flag, _)).
succeeds(( set_prolog_flag(my_flag, 3), current_prolog_flag(my_flag, 3) )).

% A unit of tests has its own flags, and leaves the module around it as it was.
succeeds(( '$module_dialect'(user, Dialect, _),
           load_text(units, ":- set_prolog_flag(double_quotes, chars).
                             :- begin_tests(quotes).
                             text(\"a\").
                             :- end_tests(quotes).
                             :- set_prolog_flag(double_quotes, string)."),
           plunit_quotes:text("a"),
           '$module_dialect'(user, Dialect, _) )).
succeeds(prolog_load_context(module, user)).
succeeds(predicate_property(append(_, _, _), imported_from(lists))).
