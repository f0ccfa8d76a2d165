% What `orrery lab` needs from inside an engine.
:- module('$lab', ['$declare_for_lab'/1, '$replace_for_lab'/1]).

% In a source a declaration may come before its predicate. Here all has been loaded, so one that
% names nothing is a mistake.
'$declare_for_lab'(Indicators) :-
    parallel(user:Indicators),
    forall(declared(Indicators, user, Module, Name/Arity), require_defined(Module, Name, Arity)).

declared(Module:Indicators, _, Home, Indicator) :- declared(Indicators, Module, Home, Indicator).
declared((First, Rest), Module, Home, Indicator) :- declared([First, Rest], Module, Home, Indicator).
declared([First|Rest], Module, Home, Indicator) :-
    (   declared(First, Module, Home, Indicator)
    ;   declared(Rest, Module, Home, Indicator)
    ).
declared(Name/Arity, Module, Module, Name/Arity).
declared(Name//Visible, Module, Module, Name/Arity) :- Arity is Visible + 2.

require_defined(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, defined)
    ->  true
    ;   throw(error(existence_error(procedure, Name/Arity), _))
    ).

% The clauses are loaded as a source of their own, which takes a static predicate from its file.
'$replace_for_lab'(Clauses) :-
    maplist(replacement, Clauses, Replacements),
    keysort(Replacements, Grouped),
    forall(( member(Predicate-_, Grouped), skeleton(Predicate, Head) ), clear(Head)),
    findall(Predicate, ( member(Predicate-_, Grouped), is_parallel(Predicate) ), Parallel),
    findall(Declaration, ( member(Predicate-_, Grouped), tabled_as(Predicate, Declaration) ), Tabled),
    setup_call_cleanup('$begin_load'('--replace', '--replace', user),
                       forall(member(_-Clause, Grouped), add(Clause)),
                       '$end_load'),
    parallel(Parallel),
    forall(member(Declaration, Tabled), table(Declaration)).

replacement(Term, (Home:Name/Arity)-(Home:Clause)) :-
    must_be(callable, Term),
    (   Term = (_ --> _)
    ->  dcg_translate_rule(Term, Rule)
    ;   Rule = Term
    ),
    strip_module(user:Rule, Context, Plain),
    (   Plain = (Left :- Body)
    ->  strip_module(Context:Left, Module, Head),
        Clause = (Head :- Body)
    ;   Module = Context,
        Head = Plain,
        Clause = Plain
    ),
    functor(Head, Name, Arity),
    (   current_predicate(Module:Name/Arity)
    ->  '$definition'(Module, Head, Home, _)
    ;   throw(error(existence_error(program_predicate, Name/Arity), _))
    ).

skeleton(Home:Name/Arity, Home:Head) :- functor(Head, Name, Arity).

is_parallel(Predicate) :-
    skeleton(Predicate, Home:Head),
    '$declared_parallel'(Home, Head).

tabled_as(Predicate, Home:Declaration) :-
    skeleton(Predicate, Home:Head),
    predicate_property(Home:Head, tabled),
    '$table_declaration'(Home:Head, Declaration).

% retractall/1 refuses a static multifile predicate, which no source owns.
clear(Head) :-
    (   ( predicate_property(Head, dynamic) ; predicate_property(Head, multifile) )
    ->  retractall(Head)
    ;   true
    ).

% The warning that a predicate is redefined would be no news.
add(Clause) :-
    '$add_clause'(Clause, Item),
    (   Item = message(error, Ball)
    ->  throw(Ball)
    ;   true
    ).
