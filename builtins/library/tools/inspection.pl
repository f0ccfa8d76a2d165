% The compiled code of a predicate, and a profile of a goal.
:- module('$inspection', [wam_listing/1, profile/1]).

:- meta_predicate wam_listing(:), profile(0).

%! wam_listing(:Indicator): Prints the instructions of the predicate Name/Arity.
wam_listing(Indicator) :-
    strip_module(Indicator, Module, Plain),
    (   var(Plain) -> instantiation_error(Plain)
    ;   Plain = Name/Arity -> true
    ;   type_error(predicate_indicator, Plain)
    ),
    functor(Head, Name, Arity),
    '$wam_code'(Module:Head, Text),
    write(Text).

%! profile(:Goal): Runs Goal once on one worker, and prints calls, redos and time by predicate.
profile(Goal) :-
    setup_call_cleanup('$start_profile', once(Goal), report).

report :-
    '$stop_profile'(Tallies),
    findall(row(Time, Calls, Redos, Name), member(tally(Time, Calls, Redos, Name, _), Tallies), Rows),
    sort(0, @>=, Rows, Sorted),
    aggregate_all(sum(Time), member(row(Time, _, _, _), Rows), Whole),
    format(user_error, "~w~t~40|~t~w~12+~t~w~12+~t~w~10+~t~w~8+~n",
           ['Predicate', 'Calls', 'Redos', 'Seconds', 'Share']),
    forall(member(Row, Sorted), print_row(Row, Whole)),
    forall(( member(row(_, Calls, _, Name), Sorted), memberchk(tally(_, _, _, Name, Fills), Tallies), Fills > 0 ),
           print_fills(Name, Calls, Fills)).

print_fills(Predicate, Calls, Fills) :-
    shown_name(Predicate, Name),
    format(user_error, "~q is tabled: ~D of its ~D calls filled a table.~n", [Name, Fills, Calls]).

shown_name(Module:Indicator, Name) :- ( Module == user -> Name = Indicator ; Name = Module:Indicator ).

print_row(row(Time, Calls, Redos, Predicate), Whole) :-
    shown_name(Predicate, Name),
    Seconds is Time / 1.0e9,
    Share is 100 * Time / max(Whole, 1),
    format(user_error, "~q~t~40|~t~D~12+~t~D~12+~t~3f~10+~t~1f%~8+~n",
           [Name, Calls, Redos, Seconds, Share]).
