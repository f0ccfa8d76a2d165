% Looks through a program for calls that cannot work.
%
% A *piece* is some code to check: piece(Origin, Caller, View, Body). Origin is clause(Reference),
% or written(File:Line) for code that is stored as no rule, such as a directive or a test. Caller is
% Module:Name/Arity, test(Name) or `directive`.

:- module('$check', [check/0, list_undefined/0, list_undefined/1, '$check_calls'/2]).

%! check: Warns of calls of unknown predicates, of format/2 templates that do not suit their arguments, and of `:- parallel` declarations that can do nothing.
check :-
    '$check_calls'([], _),
    '$idle_declarations'(all, Idle),
    '$warn_of_idle_declarations'(Idle, []).

%! list_undefined: Warns of each call of a predicate that is not defined, with its file and line.
list_undefined :- list_undefined([]).

%! list_undefined(+Options): As list_undefined/0; with module_class(Classes), only if `user` is among them.
list_undefined(Options) :-
    must_be(list, Options),
    option(module_class(Classes), Options, [user]),
    must_be(list, Classes),
    (   memberchk(user, Classes)
    ->  reports([], Reports),
        exclude(is_of_format, Reports, Undefined),
        print_reports(Undefined)
    ;   true
    ).

is_of_format(report(_, _, format_fault(_, _))).

% '$check_calls'(+Pieces, -Count): Checks the program, and these pieces too. Count is of the warnings.
'$check_calls'(Pieces, Count) :-
    reports(Pieces, Reports),
    print_reports(Reports),
    aggregate_all(count, member(report(_, warning, _), Reports), Count).

print_reports(Reports) :-
    forall(member(report(Place, Kind, Message), Reports), '$message_at'(Place, Kind, Message)).

reports(Pieces, Reports) :-
    '$forget_roles',
    findall(Finding, ( ( piece(Piece) ; member(Piece, Pieces) ), finding(Piece, Finding) ), Found),
    partition(is_clue, Found, Wrapped, Faults),
    findall(Clue, member(clue(Clue), Wrapped), Repeated),
    sort(Repeated, Clues),
    verdicts(Faults, Clues, Verdicts),
    convlist(report(Verdicts, Clues), Faults, Unsorted),
    sort(Unsorted, Reports).

is_clue(clue(_)).

% The program's code.

piece(Piece) :-
    '$modules'(Modules),
    member(Module, Modules),
    '$predicates'(Module, Indicators),
    (   memberchk('$test'/4, Indicators)
    ->  '$import_into_unit'(Module)
    ;   true
    ),
    member(Name/Arity, Indicators),
    functor(Head, Name, Arity),
    (   Head = '$test'(Test, _, Place, _)
    ->  '$clause'(Module:Head, _, Reference),
        '$clause_view'(Reference, View),
        test_goal(Head, Body),
        Piece = piece(written(Place), test(Test), View, Body)
    ;   '$rule_of'(Module:Head, Body, View, Reference),
        ( atom_concat('$unblocked ', Shown, Name) -> true ; Shown = Name ),
        Piece = piece(clause(Reference), Module:Shown/Arity, View, Body)
    ).

test_goal('$test'(_, Options, _, Body), Goal) :-
    \+ memberchk(blocked(_), Options),
    (   \+ memberchk(throws(_), Options),
        Goal = Body
    ;   memberchk(throws(Ball), Options),
        Goal = catch(Body, Ball, true)
    ;   member(Option, Options),
        Option =.. [Name, Goal],
        memberchk(Name, [setup, cleanup, condition, forall, true])
    ).

% Finding is fault(Fault, Caller, Place) or clue(Clue). A clue is as late_definitions.pl describes
% them, or loader(Caller) for the caller that gives the clue `loads`.
finding(piece(Origin, Caller, View, Body), Finding) :-
    Faults = count(0),
    '$call_in'(Body, View, Call, Trail),
    judged(Call, Origin, Judgement),
    (   Judgement = clue(Clue)
    ->  ( Finding = Judgement ; Clue == loads, Finding = clue(loader(Caller)) )
    ;   reverse(Trail, Path),
        \+ is_expected(Path, Body, Judgement),
        place(Origin, View, Body, Path, Faults, Place),
        Finding = fault(Judgement, Caller, Place)
    ).

judged(goal(View:Goal), Origin, Judgement) :-
    (   '$definition'(View, Goal, Home, _), \+ lacks_main(Goal, Home)
    ->  '$library_module'(Home),
        '$gives_clues'(Goal),
        ( first_line(Origin, File:_) -> true ; File = '' ),
        '$definition_clue'(Goal, File, Clue),
        Judgement = clue(Clue)
    ;   \+ current_prolog_flag(unknown, fail),
        functor(Goal, Name, Arity),
        '$module_dialect'(View, _, Module),
        Judgement = unknown(Module:Name/Arity)
    ).
judged(template(View, Template, Arguments), _, format(Fault)) :-
    '$format_fault'(View, Template, Arguments, Fault).

% The library's main/0 only calls the program's main/1.
lacks_main(main, Home) :-
    '$library_module'(Home),
    \+ ( ( Module = user ; '$source_module'(_, Module) ), '$program_defines'(Module, main(_)) ).

% The call stands in a catch/3 that names its error.
is_expected([Number|Path], Term, Fault) :-
    compound(Term),
    (   Number == 1,
        Term = catch(_, Catcher, _),
        subsumes_term(error(_, _), Catcher),
        Catcher = error(Formal, _),
        nonvar(Formal),
        ( Fault = unknown(_) -> \+ Formal \= existence_error(procedure, _) ; true )
    ->  true
    ;   arg(Number, Term, Argument),
        is_expected(Path, Argument, Fault)
    ).

% Finding a goal's line takes time in proportion to its clause, so it is done only so often for one.
place(Origin, View, Body, Path, Faults, Place) :-
    Faults = count(Earlier),
    Count is Earlier + 1,
    nb_setarg(1, Faults, Count),
    (   Count =< 100, goal_place(Origin, View, Body, Path, Found)
    ->  Place = Found
    ;   first_line(Origin, Place)
    ).

goal_place(clause(Reference), _, _, Path, File:Line) :- '$goal_place'(Reference, Path, File, Line).
goal_place(written(File:First), View, Body, Path, File:Line) :-
    '$written_line'(File:First, View, Body, Path, Line).

first_line(written(Place), Place).
first_line(clause(Reference), Place) :-
    '$referenced'(Reference, _, _, File:Line),
    ( File == '' -> Place = here ; Place = File:Line ).

% What to say.

% Verdicts has Kind-Similar for each unknown predicate that is to be reported.
verdicts(Faults, Clues, Verdicts) :-
    findall(Predicate, member(fault(unknown(Predicate), _, _), Faults), Repeated),
    sort(Repeated, Predicates),
    findall(Indicator, member(_:Indicator, Predicates), Missing),
    (   Missing == []
    ->  Pairs = []
    ;   '$may_come_later'(Clues, Missing, Likely, Possible),
        pairs_keys(Keyed, Likely),
        list_to_assoc(Keyed, Excused),
        exclude(is_excused(Excused), Predicates, Unknown),
        suggestions(Unknown, Suggestions),
        maplist(verdict(Possible), Unknown, Suggestions, Pairs)
    ),
    list_to_assoc(Pairs, Verdicts).

% Each search takes time in proportion to the program, so only so many are made.
suggestions(Unknown, Suggestions) :-
    findall(Predicate, limit(200, member(Predicate, Unknown)), First),
    '$suggestions_for_each'(First, Found),
    same_length(Unknown, Suggestions),
    append(Found, Others, Suggestions),
    maplist(=([]), Others).

is_excused(Excused, _:Indicator) :- get_assoc(Indicator, Excused, _).

% That the program could define anything is no excuse for what looks like a slip of the pen.
verdict(Possible, Predicate, Similar, Predicate-(Kind-Similar)) :-
    (   Possible == true, \+ ( member(Meant, Similar), is_slip(Predicate, Meant) )
    ->  Kind = informational
    ;   Kind = warning
    ).

% Most short words are a letter away from one of the libraries' many names.
is_slip(Module:Name/_, Meant) :-
    (   Meant = Other/Arity, Other \== Name, atom_length(Name, Length), Length < 5
    ->  functor(Head, Other, Arity),
        '$program_defines'(Module, Head)
    ;   true
    ).

report(_, _, fault(format(Fault), Caller, Place), report(Place, warning, Message)) :-
    Message = format_fault(Fault, Caller).
report(Verdicts, Clues, fault(unknown(Predicate), Caller, Place), report(Place, Kind, Message)) :-
    get_assoc(Predicate, Verdicts, Kind-Similar),
    (   Kind == warning
    ->  Message = unknown_call(Predicate, Caller, Similar)
    ;   \+ ord_memberchk(loader(Caller), Clues),
        Message = unconfirmed_call(Predicate, Place)
    ).
