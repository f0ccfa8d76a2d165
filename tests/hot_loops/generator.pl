% Draws the text of a program from grammar.pl.

% The predicates that a program may have. Each calls only later ones, so every program ends.
% Their names differ from one program to the next, since `parallel` and `dynamic` outlast a reload.
roster(Seed, [loop-loop|Roster]) :-
    Number is Seed mod 1000,
    findall(Name-Role,
            (   member(Stem-Role, [r-step, s-step, c-generator, f-function, g-function, t-guard]),
                atomic_list_concat([Stem, Number], Name)
            ),
            Roster).

arity(loop, 6).
arity(step, 4).
arity(generator, 4).
arity(function, 3).
arity(guard, 2).

% What stands for a call where the roster has no later predicate of that role.
stand_in(step, [X, Y, _, Z], ?call(function, [X, Y, Z])).
stand_in(generator, [X, Y, _, Z], ?library_choice(X, Y, Z)).
stand_in(function, [X, Y, Z], Z is ?expression(X, Y)).
stand_in(guard, [X, Y], ?comparison(X, Y)).

program(Seed, Text) :-
    set_random(seed(Seed)),
    random_member(Type, [integer, integer, float]),
    roster(Seed, Roster),
    once(append(_, [Function-function, _], Roster)),
    Used = [loop/6, Function/3|_],
    Scope = scope(main, Roster, 0, Type, Used),
    fill(start(?constant, ?closure, ?first_sum), Scope, Start),
    definitions(Roster, Type, Used, Clauses, Changes0),
    once(length(Used, _)),
    findall(Change, overriding(Scope, Change), Overrides),
    append(Changes0, Overrides, Changes),
    findall(( change(Number) :- Change ), nth1(Number, Changes, Change), ChangeClauses),
    findall(Name-Role, ( member(Name-Role, Roster), memberchk(Name/_, Used) ), Defined),
    length(Changes, Count),
    findall(Round, rounds(Count, scope(main, Defined, 0, Type, _), Round), Rounds),
    (   Rounds = [shared_round(_)|_] -> Sharing = [( :- parallel(shared_round/1) )] ; Sharing = [] ),
    (   Seed mod 3 =:= 0 -> Dialect = [( :- expects_dialect(swi) )] ; Dialect = [] ),
    append([Dialect, Clauses, ChangeClauses, [Start], Sharing, Rounds], Program),
    with_output_to(atom(Text), forall(member(Clause, Program), write_clause(Clause, '\n    '))).

% A scope is scope(Name, Later, Depth, Type, Used): the predicate that is being defined, those that
% it may call, how deep goals may yet nest, the type of the hot data, and an open list of the
% predicates that have been called.

fill(Term, _, Term) :- \+ compound(Term), !.
fill(?Kind, Scope, Filled) :- !, draw(Kind, Scope, Filled).
fill(Term, Scope, Filled) :-
    Term =.. [Name0|Arguments0],
    fill_each(Arguments0, Scope, Arguments),
    finished(Name0, Arguments, Scope, Filled).

fill_each([], _, []).
fill_each([Term|Terms], Scope, [Filled|Rest]) :-
    fill(Term, Scope, Filled),
    fill_each(Terms, Scope, Rest).

finished(Declaration, [Name0/Arity], Scope, Term) :-
    memberchk(Declaration, [parallel, dynamic]),
    !,
    renamed(Name0, Scope, Name),
    Term =.. [Declaration, Name/Arity].
finished(Name0, Arguments, Scope, Term) :-
    renamed(Name0, Scope, Name),
    Term =.. [Name|Arguments],
    (   overridable(Term)
    ->  functor(Term, Name, Arity),
        note_use(Name/Arity, Scope)
    ;   true
    ).

renamed(self, scope(Name, _, _, _, _), Name) :- !.
renamed(Local, scope(Owner, _, _, _, _), Name) :-
    atom_concat(my, Suffix, Local),
    !,
    atom_concat(Owner, Suffix, Name).
renamed(Name, _, Name).

:- dynamic(overridable/1).
:- forall(choices(override(Name/Arity), _),
          ( functor(Head, Name, Arity), assertz(overridable(Head)) )).

note_use(Indicator, scope(_, _, _, _, Used)) :- memberchk(Indicator, Used).

draw(call(Role, Arguments0), Scope, Goal) :-
    !,
    arg(2, Scope, Later),
    findall(Name, member(Name-Role, Later), Names),
    (   random_member(Name, Names)
    ->  arity(Role, Arity),
        note_use(Name/Arity, Scope),
        fill_each(Arguments0, Scope, Arguments),
        Goal =.. [Name|Arguments]
    ;   stand_in(Role, Arguments0, StandIn),
        fill(StandIn, Scope, Goal)
    ).
draw(goal(X, Y, Env, Z), scope(Name, Later, Depth, Type, Used), Goal) :-
    !,
    (   Depth > 0, maybe(0.4)
    ->  Rest is Depth - 1,
        draw(compound(X, Y, Env, Z), scope(Name, Later, Rest, Type, Used), Goal)
    ;   draw(simple(X, Y, Env, Z), scope(Name, Later, Depth, Type, Used), Goal)
    ).
draw(Kind0, Scope, Filled) :-
    arg(4, Scope, Type),
    typed(Kind0, Type, Kind),
    choose(Kind, Template),
    fill(Template, Scope, Filled).

typed(expression(X, Y), Type, expression(Type, X, Y)) :- !.
typed(whole(X), Type, whole(Type, X)) :- !.
typed(input(N), Type, input(Type, N)) :- !.
typed(constant, Type, constant(Type)) :- !.
typed(Kind, _, Kind).

choose(Kind, Template) :- choices(Kind, Templates), !, random_member(Template, Templates).

% Definitions, and the goals that will change them.

definitions([], _, _, [], []).
definitions([Name-Role|Later], Type, Used, Clauses, Changes) :-
    arity(Role, Arity),
    (   is_used(Name/Arity, Used)
    ->  choose(Role, Template),
        fate(Role, Fate),
        definition(Fate, Name/Arity, Role, Template, scope(Name, Later, 1, Type, Used), Own, Its),
        append(Own, Clauses1, Clauses),
        append(Its, Changes1, Changes)
    ;   Clauses = Clauses1,
        Changes = Changes1
    ),
    definitions(Later, Type, Used, Clauses1, Changes1).

is_used(Indicator, Used) :- \+ \+ ( once(length(Used, _)), memberchk(Indicator, Used) ).

fate(loop, Fate) :- !, ( maybe(0.12) -> Fate = redrawn ; Fate = stays ).
fate(generator, parallel) :- maybe(0.3), !.
fate(_, stays) :- maybe(0.65), !.
fate(_, Fate) :-
    random_member(Fate, [redrawn, redrawn, replaced, replaced, taken_over, removed, made_dynamic,
                         made_parallel, dynamic, dynamic, dynamic]).

definition(stays, _, _, Template, Scope, Clauses, []) :- clauses(Template, Scope, Clauses).
definition(parallel, Indicator, _, Template, Scope, [( :- parallel(Indicator) )|Clauses], []) :-
    clauses(Template, Scope, Clauses).
definition(made_parallel, Indicator, _, Template, Scope, Clauses, [parallel(Indicator)]) :-
    clauses(Template, Scope, Clauses).
definition(redrawn, Name/_, _, Template, Scope, [( :- Old )], [New]) :-
    loading(Name, Template, Scope, Old),
    loading(Name, Template, Scope, New).
definition(replaced, Name/_, Role, Template, Scope, [( :- Old )], [New]) :-
    loading(Name, Template, Scope, Old),
    choose(Role, Other),
    loading(Name, Other, Scope, New).
definition(taken_over, Name/_, _, Template, Scope, Clauses, [New]) :-
    clauses(Template, Scope, Clauses),
    loading(Name, Template, Scope, New).
definition(removed, Name/_, _, Template, Scope, [( :- Old )], [load(Name, ''), Old]) :-
    loading(Name, Template, Scope, Old).
definition(made_dynamic, Name/Arity, Role, Template, Scope, [( :- Old )], [( New, Update )]) :-
    loading(Name, Template, Scope, Old),
    loading(Name, [( :- dynamic(Name/Arity) )|Template], Scope, New),
    update(Name/Arity, Role, Scope, Update).
definition(dynamic, Indicator, Role, Template, Scope, [( :- dynamic(Indicator) )|Clauses],
           [Update]) :-
    clauses(Template, Scope, Clauses),
    update(Indicator, Role, Scope, Update).

update(Name/Arity, Role, Scope, Update) :-
    draw(asserted(Role), Scope, Clause),
    functor(Head, Name, Arity),
    random_member(Update, [
        asserta(Clause), asserta(Clause), assertz(Clause),
        ( retract(( Head :- _ )), assertz(Clause) ), ( retractall(Head), assertz(Clause) ),
        ( abolish(Name/Arity), assertz(Clause) ), abolish(Name/Arity)
    ]).

overriding(Scope, Change) :-
    arg(5, Scope, Used),
    member(Name/Arity, Used),
    choices(override(Name/Arity), [Clauses]),
    maybe(0.3),
    atomic_list_concat([own_, Name, Arity], Source),
    loading(Source, Clauses, Scope, Change).

% The clauses of a template have variables of the same names, which they do not share.
clauses(Template, Scope, Clauses) :-
    maplist(copy_term, Template, Apart),
    fill_each(Apart, Scope, Clauses).

loading(Source, Template, Scope, load(Source, Text)) :-
    clauses(Template, Scope, Clauses),
    with_output_to(atom(Text), forall(member(Clause, Clauses), write_clause(Clause, ' '))).

% Rounds. Either the first change or odd data is the first to meet the hot code.

rounds(Changes, Scope, Fact) :-
    random_member(Fact, [round(Round), shared_round(Round)]),
    findall(change(Number), between(1, Changes, Number), Changing),
    random_member(Before, [[], [odd], [odd, probe, odd], [odd, odd, probe, probe]]),
    random_member(After, [[odd, probe], [probe, odd, odd], [odd, odd], [probe, odd], [hot, probe]]),
    append([Before, Changing, After], Plan),
    nth1(Place, Plan, Kind),
    (   ( Place =:= 1 ; Kind == hot )
    ->  Length = hot
    ;   Length = short
    ),
    round(Kind, Length, Scope, Template),
    fill(Template, Scope, Round).

round(change(Number), Length, _, loop(Length, Data, ?closure, change(Number))) :-
    !,
    Data = data(?constant, ?constant, none).
round(probe, _, scope(_, [_|Defined], _, _, _), probe(Goal, X, Y, Env, Z, ?data(Result))) :-
    !,
    random_member(Name-Role, Defined),
    arity(Role, Arity),
    memberchk(Arity-Arguments, [2-[X, Y], 3-[X, Y, Z], 4-[X, Y, Env, Z]]),
    Goal =.. [Name|Arguments],
    random_member(Result, [_, _, _, ?constant, ?odd, frozen]).
round(_, Length, _, loop(Length, Data, Closure, Action)) :-
    random_member(Data-Closure, [
        ?data(none) - ?closure, ?data(none) - ?closure, ?data(none) - ?odd_closure,
        data(?constant, ?constant, ?odd) - ?odd_closure
    ]),
    random_member(Action, [true, true, true, true, true, collect, collect, litter, throw]).

% Text. With a line for each goal of a body, a program can be shrunk by leaving out lines.

write_clause(Clause, Break) :-
    term_singletons(Clause, Singletons),
    maplist(anonymous, Singletons, Names),
    term_variables(Singletons-Clause, Variables),
    append(Singletons, Others, Variables),
    numbervars(Others, 0, _),
    Options = [quoted(true), numbervars(true), variable_names(Names), spacing(next_argument),
               priority(999)],
    (   Clause = ( Head :- Body )
    ->  format('~W :-', [Head, Options]),
        write_body(Body, Break, Options)
    ;   Clause = ( :- Goal )
    ->  format(':- ~W', [Goal, Options])
    ;   write_term(Clause, Options)
    ),
    write('.\n').

anonymous(Variable, '_' = Variable).

write_body(( First, Second ), Break, Options) :-
    !,
    write_body(First, Break, Options),
    write(','),
    write_body(Second, Break, Options).
write_body(Goal, Break, Options) :- write(Break), write_term(Goal, Options).
