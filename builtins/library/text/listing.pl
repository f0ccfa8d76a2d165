% Clauses laid out as a programmer would write them.

:- module('$listing', [
    listing/0, listing/1, listing/2, portray_clause/1, portray_clause/2, portray_clause/3,
    '$named_clause'/4, '$list_declarations'/3
]).

:- follows_dialect.

:- meta_predicate listing(:), listing(:, +).

%! listing: Writes the clauses of every predicate in `user`.
listing :- list_matching(user, _, _, []).

%! listing(:Specification): Writes the clauses of Name, Name/Arity, Name//Arity or a list of these.
listing(Specification) :- listing(Specification, []).

%! listing(:Specification, +Options): As listing/1, with variable_names(source) or variable_names(generated).
listing(Qualified, Options) :-
    must_be(list, Options),
    strip_module(Qualified, Module, Specification),
    (   is_list(Specification)
    ->  forall(member(Each, Specification), listing(Module:Each, Options))
    ;   specified(Specification, Name, Arity),
        list_matching(Module, Name, Arity, Options),
        (   current_predicate(Module:Name/Arity)
        ->  true
        ;   format(user_error, '% The program does not define ~q.~n', [Specification])
        )
    ).

specified(Specification, Name, Arity) :-
    (   var(Specification)
    ->  throw(error(instantiation_error, listing/1))
    ;   atom(Specification)
    ->  Name = Specification
    ;   Specification = Name/Arity
    ->  true
    ;   Specification = Name//Written, integer(Written)
    ->  Arity is Written + 2
    ;   throw(error(type_error(predicate_indicator, Specification), listing/1))
    ).

list_matching(Module, Name, Arity, Options) :-
    findall(Name/Arity, current_predicate(Module:Name/Arity), Found),
    sort(Found, Indicators),
    forall(member(Indicator, Indicators), list_predicate(Module, Indicator, Options)).

list_predicate(Module, Name/Arity, Options) :-
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, foreign)
    ->  format('% ~q is defined outside Prolog.~n', [Name/Arity])
    ;   '$list_declarations'(Module:Head, Name/Arity, []),
        current_output(Stream),
        forall('$named_clause'(Module:Head, Options, Clause, Names),
               write_clause(Stream, Clause, Names, false))
    ),
    nl.

% Each clause of the predicate, with what its file calls its variables. By default a dynamic one has
% no such names, so that data saved with listing/1 reads the same wherever each clause came from.
'$named_clause'(Module:Head, Options, Clause, Names) :-
    '$definition'(Module, Head, Home, _),
    ( predicate_property(Module:Head, dynamic) -> Default = generated ; Default = source ),
    (   option(variable_names(Naming), Options, Default), Naming == source,
        \+ '$library_module'(Home)
    ->  '$clause'(Home:Head, Body, Reference),
        Clause = (Head :- Body),
        ( ground(Clause) -> Names = [] ; '$clause_names'(Reference, Clause, Names) )
    ;   '$clause'(Module:Head, Body),
        Clause = (Head :- Body),
        Names = []
    ).

% More has further declarations, each as Kind-Subject.
'$list_declarations'(Head, Indicator, More) :-
    findall(Kind-Subject, declaration(Head, Indicator, Kind, Subject), Declarations, More),
    forall(member(Kind-Subject, Declarations), list_declaration(Kind, Subject)),
    (   Declarations == []
    ->  true
    ;   nl
    ).

declaration(Head, _, table, Declaration) :-
    predicate_property(Head, tabled),
    '$table_declaration'(Head, Declaration).
declaration(Head, Indicator, Kind, Subject) :-
    member(Kind, [dynamic, multifile, parallel]),
    predicate_property(Head, Kind),
    (   Kind == (dynamic), predicate_property(Head, incremental)
    ->  Subject = as(Indicator, incremental)
    ;   Subject = Indicator
    ).

list_declaration(Kind, Subject) :-
    term_variables(Subject, Variables),
    maplist(anonymous, Variables, Names),
    Options = [quoted(true), variable_names(Names)],
    (   Subject = as(Declared, Option)
    ->  format(':- ~w ~W as ~w.~n', [Kind, Declared, Options, Option])
    ;   format(':- ~w ~W.~n', [Kind, Subject, Options])
    ).

anonymous(Variable, '_' = Variable).

%! portray_clause(@Clause): Writes a term as a clause, with layout, variable names and a full stop.
portray_clause(Clause) :-
    current_output(Stream),
    portray_clause(Stream, Clause).

%! portray_clause(+Stream, @Clause): As portray_clause/1, to a stream.
portray_clause(Stream, Clause) :- write_clause(Stream, Clause, [], true).

%! portray_clause(+Stream, @Clause, +Options): As portray_clause/2; takes variable_names(Bindings).
portray_clause(Stream, Clause, Options) :-
    option(variable_names(Bindings), Options, []),
    write_clause(Stream, Clause, Bindings, true).

write_clause(Stream, Clause, Bindings, NumberVars) :-
    Style = [quoted(true), spacing(next_argument), numbervars(NumberVars), '$verbatim'(true)],
    \+ \+ ( copy_term_nat(Clause-Bindings, Copy-Names),
            name_variables(Copy, Names),
            clause_pieces(Copy, Style, Pieces, []),
            atomic_list_concat(Pieces, Text),
            write_term(Stream, '$verbatim'(Text), [fullstop(true), nl(true)|Style]) ).

name_variables(Term, Names) :-
    maplist(give_name, Names),
    term_singletons(Term, Singletons),
    maplist(=('$verbatim'('_')), Singletons),
    term_variables(Term, Variables),
    name_in_turn(Variables, Names, 0).

give_name(Name = Variable) :- ignore(Variable = '$verbatim'(Name)).

name_in_turn([], _, _).
name_in_turn(['$verbatim'(Name)|Variables], Taken, Number) :-
    format(atom(Letter), '~w', ['$VAR'(Number)]),
    Next is Number + 1,
    (   memberchk(Letter = _, Taken)
    ->  name_in_turn(['$verbatim'(Name)|Variables], Taken, Next)
    ;   Name = Letter,
        name_in_turn(Variables, Taken, Next)
    ).

clause_pieces(Clause, Style) -->
    (   { \+ acyclic_term(Clause) }
    ->  term(Clause, 1200, Style)
    ;   { Clause = (Head :- true) }
    ->  term(Head, 999, Style)
    ;   { rule(Clause, Head, Neck, Body) }
    ->  term(Head, 1199, Style), [Neck], line(4), body(Body, 4, Style)
    ;   { Clause = (:- Body) }
    ->  [':- '], body(Body, 3, Style)
    ;   term(Clause, 1200, Style)
    ).

rule((Head :- Body), Head, ' :-', Body).
rule((Head --> Body), Head, ' -->', Body).

body(Body, Indent, Style) -->
    (   { Body = (First, Rest) }
    ->  goal(First, Indent, Style), [','], line(Indent), body(Rest, Indent, Style)
    ;   goal(Body, Indent, Style)
    ).

goal(Goal, Indent, Style) -->
    (   { Goal = (_, _) }
    ->  { Inner is Indent + 2 },
        ['( '], body(Goal, Inner, Style), line(Indent), [')']
    ;   { Goal = (_ ; _) ; conditional(Goal, _, _, _) }
    ->  ['(   '], alternatives(Goal, Indent, Style), line(Indent), [')']
    ;   { Goal = (\+ Negated) }
    ->  { Inner is Indent + 3 },
        ['\\+ '], negated(Negated, Inner, Style)
    ;   term(Goal, 999, Style)
    ).

negated(Goal, Indent, Style) -->
    (   { Goal = (_, _) ; Goal = (_ ; _) ; conditional(Goal, _, _, _) }
    ->  goal(Goal, Indent, Style)
    ;   term(Goal, 900, Style)
    ).

alternatives(Goal, Indent, Style) -->
    (   { Goal = (Either ; Or) }
    ->  alternative(Either, Indent, Style), line(Indent), [';   '], alternatives(Or, Indent, Style)
    ;   alternative(Goal, Indent, Style)
    ).

alternative(Goal, Indent, Style) -->
    { Inner is Indent + 4 },
    (   { conditional(Goal, Condition, Arrow, Then) }
    ->  body(Condition, Inner, Style), line(Indent), [Arrow], body(Then, Inner, Style)
    ;   body(Goal, Inner, Style)
    ).

conditional((Condition -> Then), Condition, '->  ', Then).
conditional((Condition *-> Then), Condition, '*-> ', Then).

term(Term, Priority, Style) -->
    {   atom(Term), current_op(_, _, Term)
    ->  format(atom(Text), '(~q)', [Term])
    ;   format(atom(Text), '~W', [Term, [priority(Priority)|Style]])
    },
    [Text].

line(Indent) -->
    { format(atom(Text), '~n~*c', [Indent, 0'\s]) },
    [Text].
