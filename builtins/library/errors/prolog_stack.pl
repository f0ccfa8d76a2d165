% Backtraces: the calls that led to an error, or that lead to a goal.
%
% builtins/control/backtraces.cpp gives a list of these, innermost first:
%
%     frame(Predicate, Sites, Times)    Each site is Clause-Path, for a goal that it may be at.
%     library(Predicate)                Only the first: ours, which the program had called
%     called(Goal)                      What catch_with_backtrace/3, or a person, asked for
%     woken, rethrown, omitted(Count)
%
% A *stack* is such a list without library/1 and called/1, and with the frames that last calls have
% taken away put back.

:- module('$prolog_stack', [
    catch_with_backtrace/3, exception_backtrace/2, get_prolog_backtrace/2, get_prolog_backtrace/3,
    print_prolog_backtrace/2, print_prolog_backtrace/3, prolog_stack_frame_property/2, backtrace/1,
    '$backtrace_lines'/4, '$stack_lines'/3
]).

:- meta_predicate catch_with_backtrace(0, ?, 0).

%! catch_with_backtrace(:Goal, ?Catcher, :Recovery): As catch/3, and print_message/2 shows the ball with the calls that led to it.
catch_with_backtrace(Goal, Catcher, Recovery) :-
    '$outline'(Goal, Outline),
    catch(Goal, Ball, recover(Ball, Outline, Catcher, Recovery)).

recover(Ball, Outline, Catcher, Recovery) :-
    '$keep_backtrace'(Outline),
    (   '$asked_outright'(stack_in_errors), has_room_for_stack(Ball, Formal, Remark)
    ->  exception_backtrace(Ball, Stack),
        Offered = error(Formal, context(prolog_stack(Stack), Remark))
    ;   Offered = Ball
    ),
    (   Offered = Catcher -> Recovery ; throw(Ball) ).

has_room_for_stack(error(Formal, Context), Formal, Remark) :-
    (   ( var(Context) ; Context = _/_ )
    ->  true
    ;   Context = context(Culprit, Detail),
        \+ subsumes_term(prolog_stack(_), Culprit),
        ( subsumes_term(_/_, Detail) -> true ; Remark = Detail )
    ).

%! exception_backtrace(+Ball, -Stack): The calls that led to the ball that catch_with_backtrace/3 has just caught.
exception_backtrace(Ball, Stack) :-
    (   subsumes_term(error(_, context(prolog_stack(_), _)), Ball)
    ->  Ball = error(_, context(prolog_stack(Stack), _))
    ;   '$kept_backtrace'(Ball, Frames),
        '$with_last_calls'(Frames, Stack)
    ).

%! get_prolog_backtrace(+Most, -Stack): The calls that lead here, at most so many, innermost first.
get_prolog_backtrace(Most, Stack) :-
    must_be(nonneg, Most),
    '$frames'(Frames),
    '$with_last_calls'(Frames, All),
    findall(Frame, limit(Most, member(Frame, All)), Stack).

%! get_prolog_backtrace(+Most, -Stack, +Options): The same; the options have no effect.
get_prolog_backtrace(Most, Stack, Options) :-
    must_be(list, Options),
    get_prolog_backtrace(Most, Stack).

%! backtrace(+Most): Writes the calls that lead here to user_error, at most so many.
backtrace(Most) :-
    get_prolog_backtrace(Most, Stack),
    print_prolog_backtrace(user_error, Stack).

%! print_prolog_backtrace(+Stream, +Stack): Writes a line for each frame.
print_prolog_backtrace(Stream, Stack) :-
    must_be(list, Stack),
    forall(member(Frame, Stack),
           (   frame(Frame, Pieces, [])
           ->  print_message_lines(Stream, '    ', Pieces)
           ;   type_error(stack_frame, Frame)
           )).

%! print_prolog_backtrace(+Stream, +Stack, +Options): The same; the options have no effect.
print_prolog_backtrace(Stream, Stack, Options) :-
    must_be(list, Options),
    print_prolog_backtrace(Stream, Stack).

%! prolog_stack_frame_property(+Frame, ?Property): predicate(Indicator), location(File:Line), goal(Goal) or times(Count).
prolog_stack_frame_property(Frame, Property) :-
    must_be(nonvar, Frame),
    Frame = frame(Predicate, Sites, Times),
    property(Property, Predicate, Sites, Times).

property(predicate(Indicator), Predicate, _, _) :- plain(Predicate, Indicator).
property(location(Place), _, Sites, _) :- places(Sites, [Place]).
property(goal(Goal), _, [Site], _) :- goal(Site, Goal, _).
property(times(Times), _, _, Times).

plain(Predicate, Indicator) :- ( Predicate = user:Plain -> Indicator = Plain ; Indicator = Predicate ).

places(Sites, Places) :-
    findall(File:Line,
            (   member(Clause-Path, Sites),
                ( Path == head -> Steps = [0] ; Steps = Path ),
                '$goal_place'(Clause, Steps, File, Line)
            ),
            All),
    sort(All, Places).

goal(Clause-Path, Goal, Names) :-
    '$clause_names'(Clause, (_ :- Body), Names),
    '$goal_at'(Path, Body, Goal),
    \+ subsumes_term('$no_matching_rule'(_), Goal).

% The lines, as pieces of a message, that go under the one that describes Ball.
'$backtrace_lines'(Ball, Frames) -->
    { '$with_last_calls'(Frames, Stack) },
    '$stack_lines'(Stack),
    (   { subsumes_term(error(resource_error(memory), _), Ball), depth(Stack, Depth), Depth > 10000 }
    ->  [nl, '    The calls were ~D deep. Does the recursion ever end?'-[Depth]]
    ;   []
    ).

depth(Stack, Depth) :-
    aggregate_all(sum(Count), ( member(frame(_, _, Count), Stack) ; member(omitted(Count), Stack) ),
                  Depth).

'$stack_lines'([]) --> [].
'$stack_lines'([Frame|Frames]) --> [nl, '    '], frame(Frame), '$stack_lines'(Frames).

frame(Frame) --> { var(Frame), !, fail }.
frame(frame(Predicate, Sites, Times)) -->
    { places(Sites, Places), plain(Predicate, Indicator) },
    where(Places),
    ['in ~q'-[Indicator]],
    ( { Times > 1 } -> [' (~D times)'-[Times]] ; [] ),
    ( { Sites = [Site], goal(Site, Goal, Names) } -> written(Goal, Names) ; [] ).
frame(woken) --> ['... which the binding of a variable woke'].
frame(rethrown) --> ['... and it was caught, and thrown again'].
frame(omitted(0)) --> !, ['... and more calls'].
frame(omitted(Count)) --> ['... ~D more calls'-[Count]].

where([]) --> [].
where([File:Line|Others]) --> '$file_piece'(File), [':~d'-[Line]], other_places(Others, File, 2).

other_places([], _, _) --> [': '].
other_places([Path:Line|Others], File, Room) -->
    (   { Room =:= 0 }
    ->  [' or ...: ']
    ;   [' or '],
        ( { Path == File } -> [] ; '$file_piece'(Path), [:] ),
        ['~d'-[Line]],
        { Less is Room - 1 },
        other_places(Others, Path, Less)
    ).

% A variable that the source does not name, such as the list of a grammar rule, is shown as _.
written(Goal, Names) -->
    {   term_variables(Goal, Variables),
        maplist(anonymous, Variables, Others),
        append(Names, Others, All),
        format(atom(Whole), '~W',
               [Goal, [quoted(true), spacing(next_argument), max_depth(8), variable_names(All)]]),
        (   sub_atom(Whole, 0, 70, After, Start), After > 3
        ->  atom_concat(Start, '...', Text)
        ;   Text = Whole
        )
    },
    [', at ~a'-[Text]].

anonymous(Variable, '_' = Variable).
