% Makes the calls of ../job.pl, under either system. Standard output gets a record of each: what the
% call itself writes, and between marks its first solutions and its error. outcomes.py reads it.

most_solutions(6).

run_job :-
    read_job(Job),
    prompt(_, ''),
    remember_settings,
    (   catch(call_with_inference_limit(true, 1000, _), _, fail)
    ->  Bound = inferences
    ;   Bound = time
    ),
    forall(member(try(Text, Limit, Undo), Job), record_call(Text, Bound, Limit, Undo)),
    halt.

read_job(Job) :-
    open('../job.pl', read, Stream),
    read_items(Stream, Job),
    close(Stream),
    forall(member(use(Library), Job), attempt(use_module(Library))).

read_items(Stream, Items) :-
    read(Stream, Item),
    (   Item == end_of_file
    ->  Items = []
    ;   Items = [Item|Rest],
        read_items(Stream, Rest)
    ).

record_call(Text, Bound, Limit, Undo) :-
    mark(begin),
    nl(user_output),
    flush_output(user_output),
    (   catch(atom_to_term(Text, Goal, Bindings), _, fail)
    ->  shown_bindings(Bindings, Shown),
        \+ \+ catch(bounded(Bound, Limit, record_solutions(Goal, Shown)), Ball, record_ball(Ball))
    ;   event(emit('cannot be read'))
    ),
    set_input(user_input),
    set_output(user_output),
    attempt(Undo),
    mark(end).

shown_bindings([], []).
shown_bindings([Name = Value|Bindings], Shown) :-
    (   sub_atom(Name, 0, 1, _, '_')
    ->  Shown = Rest
    ;   Shown = [Name = Value|Rest]
    ),
    shown_bindings(Bindings, Rest).

bounded(inferences, Limit, Goal) :-
    call_with_inference_limit(Goal, Limit, Result),
    (   Result == inference_limit_exceeded
    ->  event(emit('does not end'))
    ;   true
    ).
bounded(time, _, Goal) :-
    catch(call_with_time_limit(0.1, Goal), time_limit_exceeded, event(emit('does not end'))).

record_solutions(Goal, Shown) :-
    most_solutions(Most),
    Count = count(0),
    call(Goal),
    event(emit_bindings(Shown)),
    arg(1, Count, Before),
    Now is Before + 1,
    nb_setarg(1, Count, Now),
    Now >= Most,
    !.
record_solutions(_, _).

% The context of an error is each system's own.
record_ball(Ball) :-
    (   nonvar(Ball),
        Ball = error(Formal, _)
    ->  event((emit('error '), emit_term(Formal)))
    ;   event((emit('throws '), emit_term(Ball)))
    ).

% The newline puts what the call writes next in the first column.
event(Goal) :-
    mark(open),
    call(Goal),
    mark(close),
    nl(user_output).

attempt(Goal) :-
    (   catch(Goal, _, true)
    ->  true
    ;   true
    ).

% The two questions of completeness.py: the first is for Orrery, the second for SWI-Prolog.

list_public_predicates :-
    '$help_entries'(Entries),
    forall(member(entry(Name, Arity, _, _, _), Entries), format('~w/~w~n', [Name, Arity])),
    format('done~n'),
    halt.

list_shared :-
    read_job(Job),
    forall(( member(has(Name, Arity), Job), is_defined(Name, Arity) ),
           format('~w/~w~n', [Name, Arity])),
    forall(( current_arithmetic_function(Function), functor(Function, Name, Arity) ),
           format('function ~w/~w~n', [Name, Arity])),
    format('done~n'),
    halt.

% The head _:_ would stand for every predicate.
is_defined(:, 2) :- !.
is_defined(Name, Arity) :-
    functor(Head, Name, Arity),
    predicate_property(user:Head, visible),
    \+ is_part_of_runner(Head).

is_part_of_runner(Head) :-
    source_file(run_job, File),
    source_file(Head, File).
