% Predicates that are not there yet, but that the program's text shows it may define as it runs.

:- module('$late_definitions', ['$gives_clues'/1, '$definition_clue'/3, '$may_come_later'/4]).

'$gives_clues'(Goal) :- functor(Goal, Name, _), kind(Name, _).

% '$definition_clue'(+Goal, +File, -Clue): What a call of a library's goal in File tells:
%
%     expects(Name/Arity)   the program defines that predicate, or tests whether it exists
%     asserts               it asserts a clause that the text does not show
%     reads                 it makes terms from text
%     loads                 it loads a file that cannot be looked into
'$definition_clue'(Goal, File, Clue) :-
    functor(Goal, Name, _),
    kind(Name, Kind),
    clue(Kind, Goal, File, Clue).

kind(assert, clause).
kind(asserta, clause).
kind(assertz, clause).
kind(retractall, clause).
kind(dynamic, indicators).
kind(thread_local, indicators).
kind(current_predicate, test).
kind(predicate_property, test).
kind(clause, test).
kind('$clause', test).
kind('$definition', test).
kind('$program_defines', test).
kind(consult, files).
kind(reconsult, files).
kind(compile, files).
kind(ensure_loaded, files).
kind(load_files, files).
kind(use_module, files).
kind('.', list).
kind('[|]', list).
kind(read, text).
kind(read_term, text).
kind(read_clause, text).
kind(read_file_to_terms, text).
kind(read_term_from_atom, text).
kind(term_to_atom, text).
kind(term_string, text).
kind(atom_to_term, text).
kind(csv_read_file, text).
kind(csv_read_file_row, text).
kind(csv_read_row, text).
kind(csv_read_stream, text).
kind(json_read, text).
kind(json_read_dict, text).
kind(csv_load_file, rows).

clue(clause, Goal, _, Clue) :-
    arg(1, Goal, Clause),
    (   clause_indicator(Clause, Indicator)
    ->  Clue = expects(Indicator)
    ;   Goal \= retractall(_),
        Clue = asserts
    ).
clue(indicators, Goal, _, Clue) :-
    arg(1, Goal, Indicators),
    (   ground(Indicators)
    ->  indicator_in(Indicators, Indicator),
        Clue = expects(Indicator)
    ;   Clue = asserts
    ).
clue(test, Goal, _, expects(Indicator)) :-
    Goal =.. [_|Arguments],
    member(Argument, Arguments),
    (   indicator_in(Argument, Indicator)
    ;   clause_indicator(Argument, Indicator)
    ).
clue(files, Goal, File, Clue) :- arg(1, Goal, Files), loaded_clue(Files, File, [], Clue).
clue(list, Goal, File, Clue) :- Goal = [_|_], loaded_clue(Goal, File, [], Clue).
clue(text, _, _, reads).
clue(rows, Goal, _, Clue) :-
    arg(2, Goal, Qualified),
    strip_module(Qualified, _, Name),
    ( atom(Name) -> Clue = expects(Name/_) ; Clue = loads ).

clause_indicator(Clause, Name/Arity) :-
    callable(Clause),
    (   ( Clause = _:Inner ; Clause = (Inner :- _) )
    ->  clause_indicator(Inner, Name/Arity)
    ;   Clause = '=>'(Left, _)
    ->  ( subsumes_term((_, _), Left) -> Left = (Head, _) ; Head = Left ),
        clause_indicator(Head, Name/Arity)
    ;   Clause = (Head --> _)
    ->  clause_indicator(Head, Name/Written),
        Arity is Written + 2
    ;   functor(Clause, Name, Arity)
    ).

indicator_in(Term, Name/Arity) :-
    sub_term(Part, Term),
    nonvar(Part),
    (   Part = Qualified/Arity
    ;   Part = Qualified//Written, integer(Written), Arity is Written + 2
    ),
    ( subsumes_term(_:_, Qualified) -> Qualified = _:Name ; Name = Qualified ),
    atom(Name).

% A file that the program would load is only read. Outer is the files that led to it.
loaded_clue(Files, From, Outer, Clue) :-
    (   \+ ground(Files)
    ->  Clue = loads
    ;   Files = _:Inner
    ->  loaded_clue(Inner, From, Outer, Clue)
    ;   is_list(Files), \+ is_of_type(codes, Files)
    ->  member(Each, Files),
        loaded_clue(Each, From, Outer, Clue)
    ;   Files \== user, catch(found(Files, From, Found), error(_, _), fail)
    ->  Found = file(Path),
        \+ '$loaded'(Path, _, _),
        \+ memberchk(Path, Outer),
        (   catch(read_file_to_terms(Path, Terms, []), error(_, _), fail)
        ->  member(Term, Terms),
            term_clue(Term, Path, [Path|Outer], Clue)
        ;   Clue = loads
        )
    ;   Clue = loads
    ).

found(File, From, Found) :-
    (   file_directory_name(From, Folder),
        catch('$find_source'(Folder/File, Found), error(_, _), fail)
    ->  true
    ;   '$find_source'(File, Found)
    ).

term_clue(Term, Path, Outer, Clue) :-
    (   subsumes_term((:- _), Term)
    ->  Term = (:- Directive),
        callable(Directive),
        functor(Directive, Name, _),
        (   kind(Name, list)
        ->  loaded_clue(Directive, Path, Outer, Clue)
        ;   ( kind(Name, files) ; Name == include ; Name == reexport )
        ->  arg(1, Directive, Files),
            loaded_clue(Files, Path, Outer, Clue)
        ;   '$definition_clue'(Directive, Path, Clue)
        )
    ;   clause_indicator(Term, Indicator),
        Clue = expects(Indicator)
    ).

% '$may_come_later'(+Clues, +Missing, -Likely, -Possible): Missing has Name/Arity for each call of an
% unknown predicate. Likely is the set of those that the program seems
% to provide for. Possible is `true` if it could define any of the others too.
'$may_come_later'(Clues, Missing, Likely, Possible) :-
    findall(Name-Arity,
            (   member(expects(Name/Arity), Clues)
            ;   '$required'(Indicators), indicator_in(Indicators, Name/Arity)
            ),
            Unsorted),
    keysort(Unsorted, Pairs),
    group_pairs_by_key(Pairs, Groups),
    list_to_assoc(Groups, Expected),
    (   memberchk(asserts, Clues)
    ->  names_in_data(Missing, Names)
    ;   empty_assoc(Names)
    ),
    findall(Name/Arity,
            (   member(Name/Arity, Missing),
                (   get_assoc(Name, Expected, Arities), memberchk(Arity, Arities)
                ;   get_assoc(Name, Names, Uses), ( memberchk(Arity, Uses) ; memberchk(0, Uses) )
                )
            ),
            Found),
    sort(Found, Likely),
    (   ( memberchk(loads, Clues) ; subset([asserts, reads], Clues) )
    ->  Possible = true
    ;   Possible = false
    ).

% A clause may be asserted from any term of the program, or be built from any atom. Names has, for
% each missing name, the arities with which the program uses it other than in a call.
names_in_data(Missing, Names) :-
    findall(Name-[], member(Name/_, Missing), Repeated),
    sort(Repeated, Pairs),
    list_to_assoc(Pairs, Wanted),
    findall(Name-Arity,
            (   data(Data),
                sub_term(Part, Data),
                callable(Part),
                functor(Part, Name, Arity),
                get_assoc(Name, Wanted, _)
            ),
            Uses),
    sort(Uses, Distinct),
    group_pairs_by_key(Distinct, Groups),
    list_to_assoc(Groups, Names).

data(Data) :-
    '$modules'(Modules),
    member(Module, Modules),
    '$predicates'(Module, Indicators),
    member(Name/Arity, Indicators),
    functor(Head, Name, Arity),
    '$clause'(Module:Head, Body),
    acyclic_term(Head-Body),
    (   Head =.. [_|Data]
    ;   Body \== true,
        '$data_in'(Body, Module, Data)
    ).
