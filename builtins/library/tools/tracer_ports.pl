% What the tracer shows at a port, and what each key does there. tracer.pl makes the boxes:
%
%     box(Module:Goal, Home, Depth, Parent, Place, Retry, Fail)
%
% Home is the module that defines the goal, and Parent is the box that it runs in, or `query`. Place
% is clause(Reference, Path), with the path to the goal reversed, or within(Place), or `none`.
% Failing into the choice point at the mark Fail leads to the Fail port. Failing into that at Retry
% starts the goal again if the mode is `retry`.
%
% The mode of the running query says which ports are shown:
%
%     creep         all
%     leap          those of spy points
%     skip(Depth)   none, until the goal at that depth is left
%     retry         none, on the way back to a goal's Call port
%     off           none, and predicates run compiled

:- module('$tracer_ports', [
    '$port'/2, '$tracer_mode'/1, '$set_tracer_mode'/1, '$start_naming'/1, '$as_in_user'/2
]).

'$tracer_mode'(Mode) :- nb_getval('$tracer_mode', Mode).

'$set_tracer_mode'(Mode) :- nb_setval('$tracer_mode', Mode).

'$port'(Port, Box) :-
    '$tracer_mode'(Mode),
    (   is_shown(Mode, Box)
    ->  show(Port, Box)
    ;   true
    ).

is_shown(creep, _).
is_shown(leap, Box) :- is_spied(Box).
is_shown(skip(Skipped), Box) :- depth(Box, Depth), Depth =< Skipped.

is_spied(box(_:Goal, Home, _, _, _, _, _)) :-
    functor(Goal, Name, Arity),
    '$spy_point'(Name, Arity, Home).

depth(Box, Depth) :- arg(3, Box, Depth).

show(Port, Box) :-
    port_line(Port, Box, Line),
    (   '$program_defines'('$console', ask_key(_, _))
    ->  ask(Line, Port, Box)
    ;   format(user_error, '~a~n', [Line])
    ).

port_line(Port, Box, Line) :-
    (   is_spied(Box)
    ->  Mark = (*)
    ;   Mark = ' '
    ),
    depth(Box, Depth),
    goal_text(Box, brief, Goal),
    (   Port = exception(Ball)
    ->  term_text(Ball, brief, Raised),
        format(atom(Line), ' ~w Exception: (~d) ~a raised ~a', [Mark, Depth, Goal, Raised])
    ;   port_name(Port, Name),
        table_remark(Port, Box, Remark),
        format(atom(Line), ' ~w ~a: (~d) ~a~a', [Mark, Name, Depth, Goal, Remark])
    ).

% A call of an incomplete table fails for now. It exits later, once for each answer.
table_remark(Port, box(Goal, _, _, _, _, _, _), Remark) :-
    (   ( Port == call ; Port == fail ),
        predicate_property(Goal, tabled),
        catch(( current_table(Goal, table(Status, _)) -> true ; Status = none ), error(_, _), fail),
        remark(Port, Status, Text)
    ->  atom_concat('   % ', Text, Remark)
    ;   Remark = ''
    ).

remark(call, none, 'fills a table').
remark(call, complete, 'reads its table').
remark(call, incomplete, 'waits for its table').
remark(fail, incomplete, 'for now').

port_name(call, 'Call').
port_name(exit, 'Exit').
port_name(redo, 'Redo').
port_name(fail, 'Fail').

% Keys. The console itself acts on those that abort.

ask(Line, Port, Box) :-
    atom_concat(Line, ' ? ', Question),
    read_command(Question, none, Number, Key),
    (   key_action(Key, Action)
    ->  true
    ;   Action = help
    ),
    (   Number == none
    ->  format(user_error, '~a~n', [Action])
    ;   format(user_error, ' ~a~n', [Action])
    ),
    act(Action, Number, Port, Box).

read_command(Question, Number0, Number, Key) :-
    '$console':ask_key(Question, Typed),
    (   sub_atom('0123456789', Digit, 1, _, Typed)
    ->  format(user_error, '~d', [Digit]),
        ( Number0 == none -> Number1 = Digit ; Number1 is 10 * Number0 + Digit ),
        read_command('', Number1, Number, Key)
    ;   Number = Number0, Key = Typed
    ).

key_action(c, creep).
key_action(' ', creep).
key_action('\n', creep).
key_action(s, skip).
key_action(u, up).
key_action(l, leap).
key_action(n, nodebug).
key_action(r, retry).
key_action(f, fail).
key_action(g, goals).
key_action(w, write).
key_action(+, spy).
key_action(-, nospy).

act(Action, Number, Port, Box) :-
    (   memberchk(Action, [skip, retry, fail]), integer(Number)
    ->  (   ancestor_at(Number, Box, Ancestor)
        ->  ( depth(Box, Number) -> Its = Port ; Its = call ),
            move(Action, Its, Ancestor)
        ;   depth(Box, Depth),
            format(user_error, '     No goal is at depth ~d. The depths go from 1 to ~d.~n',
                   [Number, Depth]),
            show(Port, Box)
        )
    ;   tell_about(Action, Number, Box)
    ->  show(Port, Box)
    ;   move(Action, Port, Box)
    ).

ancestor_at(Depth, Box, Ancestor) :-
    Box = box(_, _, Own, Parent, _, _, _),
    (   Own =:= Depth
    ->  Ancestor = Box
    ;   ancestor_at(Depth, Parent, Ancestor)
    ).

% The actions that leave the port.
move(creep, _, _) :- '$set_tracer_mode'(creep).
move(leap, _, _) :- '$set_tracer_mode'(leap).
move(nodebug, _, _) :- nodebug.
move(skip, Port, Box) :-
    (   ( Port == call ; Port == redo )
    ->  depth(Box, Depth),
        '$set_tracer_mode'(skip(Depth))
    ;   '$set_tracer_mode'(creep)
    ).
move(up, _, Box) :-
    depth(Box, Depth),
    Above is Depth - 1,
    ( Above =:= 0 -> '$set_tracer_mode'(leap) ; '$set_tracer_mode'(skip(Above)) ).
move(retry, _, box(_, _, _, _, _, Retry, _)) :- fail_into(Retry, retry).
move(fail, Port, box(_, _, _, _, _, _, Fail)) :-
    (   Port == fail
    ->  '$set_tracer_mode'(creep)
    ;   fail_into(Fail, creep)
    ).

% The cut runs the cleanup handlers of what is given up, and they show no ports.
fail_into(Mark, Mode) :-
    '$set_tracer_mode'(skip(0)),
    '$cut_to_mark'(Mark),
    '$bag_drop_abandoned',
    '$set_tracer_mode'(Mode),
    fail.

% The actions that stay at the port.
tell_about(goals, Number, Box) :-
    ( Number == none -> Most = 20 ; Most = Number ),
    list_goals(Box, Most).
tell_about(write, _, Box) :-
    goal_text(Box, whole, Text),
    format(user_error, '     ~a~n', [Text]).
tell_about(spy, _, Box) :- change_spy_point(spy, Box).
tell_about(nospy, _, Box) :- change_spy_point(nospy, Box).
tell_about(help, _, _) :- forall(help_line(Line), format(user_error, '     ~a~n', [Line])).

help_line('c  creep to the next port (or space, Enter)   g  list this goal and its ancestors').
help_line('s  skip to the end of this goal               w  write this goal in full').
help_line('u  go up to the end of its parent             r  retry this goal from its call').
help_line('l  leap to a spy point                        f  make this goal fail').
help_line('+  spy on this predicate, and - to stop       n  go on with no tracing').
help_line('a  abort the query                            h  list these keys').
help_line('A depth before s, r or f means that ancestor, as in 2r. 50g lists 50 goals.').

change_spy_point(Change, box(_:Goal, Home, _, _, _, _, _)) :-
    functor(Goal, Name, Arity),
    '$change_spy_point'(Change, Name, Arity, Home).

list_goals(query, _) :- !.
list_goals(Box, Most) :-
    Box = box(_, _, Depth, Parent, _, _, _),
    (   Most =:= 0
    ->  format(user_error, '     ... and ~D more~n', [Depth])
    ;   goal_text(Box, brief, Goal),
        place_text(Box, Place),
        format(user_error, '     (~d) ~a~a~n', [Depth, Goal, Place]),
        Fewer is Most - 1,
        list_goals(Parent, Fewer)
    ).

place_text(Box, Text) :-
    (   place(Box, Reference, Reversed),
        reverse(Reversed, Path),
        '$goal_place'(Reference, Path, File, Line)
    ->  file_base_name(File, Name),
        format(atom(Text), ' at ~a:~d', [Name, Line])
    ;   Text = ''
    ).

% A goal that a builtin calls is where that builtin is.
place(box(_, _, _, Parent, Place, _, _), Reference, Path) :-
    (   ( Place = clause(Reference, Path) ; Place = within(clause(Reference, Path)) )
    ->  true
    ;   place(Parent, Reference, Path)
    ).

% Writing goals.

goal_text(box(Module:Whole, _, _, _, _, _, _), Length, Text) :-
    (   compound(Whole), \+ is_continuation(Whole)
    ->  compound_name_arguments(Whole, Name, Arguments0),
        maplist(elided, Arguments0, Arguments),
        compound_name_arguments(Plain, Name, Arguments)
    ;   elided(Whole, Plain)
    ),
    '$as_in_user'(Module:Plain, Shown),
    term_text(Shown, Length, Text).

% A continuation is made of the tracer's own frames.
is_continuation(Term) :- nonvar(Term), Term = call_continuation(_).

elided(Term, Shown) :- ( is_continuation(Term) -> Shown = call_continuation(...) ; Shown = Term ).

'$as_in_user'(Module:Term, Shown) :-
    (   Module \== user, '$modules'(Modules), memberchk(Module, Modules)
    ->  Shown = Module:Term
    ;   Shown = Term
    ).

term_text(Term, Length, Text) :-
    (   Length == brief
    ->  Depth = 12,
        shallow_variables(Term, Depth, Occurrences, [])
    ;   Depth = 0,
        Occurrences = Term
    ),
    term_variables(Occurrences, Variables),
    maplist(naming, Variables, Names),
    format(atom(Text), '~W',
           [Term, [ quoted(true), numbervars(true), portray(true), max_depth(Depth),
                    spacing(next_argument), variable_names(Names) ]]).

% Those that max_depth(Depth) can show. A port must not take time for all of a long list.
shallow_variables(Term, Depth) -->
    (   { var(Term) }
    ->  [Term]
    ;   { compound(Term), Depth > 0 }
    ->  { compound_name_arguments(Term, _, Arguments), Deeper is Depth - 1 },
        shallow_arguments(Arguments, Deeper)
    ;   []
    ).

shallow_arguments([], _) --> [].
shallow_arguments([Term|Terms], Depth) -->
    shallow_variables(Term, Depth),
    shallow_arguments(Terms, Depth).

% Naming. The query's variables keep their names, and others are numbered as they are first shown.
% Backtracking takes the numbers back, so a goal reads at its Fail port, and when it is retried, as
% it did at its Call port. An attribute would be quicker to find, but the program could see it.

'$start_naming'(Names) :- b_setval('$tracer_names', names(Names, 0, [])).

naming(Variable, Name = Variable) :-
    (   nb_current('$tracer_names', names(Given, Count, Latest))
    ->  true
    ;   Given = [], Count = 0, Latest = []
    ),
    (   member(Name = Other, Given), Other == Variable
    ->  true
    ;   oldest_name(Latest, 1000, Variable, _, Name), nonvar(Name)
    ->  true
    ;   Next is Count + 1,
        format(atom(Name), '_~d', [Next]),
        b_setval('$tracer_names', names(Given, Next, [Name = Variable|Latest]))
    ).

% Looks only so far back, to keep a long trace linear.
oldest_name(Names, Reach, Variable, Name0, Name) :-
    (   Reach > 0, Names = [Candidate = Other|Earlier]
    ->  ( Other == Variable -> Name1 = Candidate ; Name1 = Name0 ),
        Less is Reach - 1,
        oldest_name(Earlier, Less, Variable, Name1, Name)
    ;   Name = Name0
    ).
