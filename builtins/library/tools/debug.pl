% Assertions, and messages that can be switched on by topic.

:- module(debug, [
    assertion/1, debug/1, nodebug/1, debugging/1, debugging/2, debug/3, list_debug_topics/0,
    list_debug_topics/1, debug_message_context/1, '$failed_assertions'/2
]).

:- meta_predicate assertion(0), debug(+, :, +), '$failed_assertions'(0, -).

:- dynamic
    topic/2,        % a topic that is on, and `message` or the stream that it writes to
    mentioned/1,    % a topic that has ever been on
    collecting/0,
    failed/1.       % the goal of an assertion

%! assertion(:Goal): Raises assertion_failed(Goal) unless Goal succeeds. Binds nothing.
assertion(Goal) :-
    (   \+ Goal
    ->  (   collecting
        ->  assertz(failed(Goal))
        ;   throw(error(assertion_failed(Goal), _))
        )
    ;   true
    ).

% Calls Goal once. Meanwhile an assertion that does not hold is noted, and raises nothing.
'$failed_assertions'(Goal, Failed) :-
    retractall(failed(_)),
    setup_call_cleanup(asserta(collecting), once(Goal), once(retract(collecting))),
    findall(Assertion, retract(failed(Assertion)), Failed).

%! debug(+Topic): Turns on the messages of debug/3 whose topic unifies with Topic. Topic > Where sends them to a stream or file.
debug(Given) :-
    (   nonvar(Given), Given = (Topic > Where)
    ->  (   is_stream(Where)
        ->  Sink = Where
        ;   open(Where, append, Sink)
        )
    ;   Topic = Given,
        Sink = message
    ),
    mention(Topic),
    assertz(topic(Topic, Sink)).

%! nodebug(+Topic): Turns those messages off.
nodebug(Given) :-
    (   nonvar(Given), Given = (Topic > Sink)
    ->  retractall(topic(Topic, Sink))
    ;   retractall(topic(Given, _))
    ).

mention(Topic) :-
    (   mentioned(Other), Other =@= Topic
    ->  true
    ;   assertz(mentioned(Topic))
    ).

%! debugging(+Topic): The messages of Topic are on.
debugging(Topic) :- \+ \+ topic(Topic, _).

%! debugging(?Topic, ?Boolean): Topic was once turned on, and Boolean says whether it still is.
debugging(Topic, Boolean) :-
    mentioned(Topic),
    (   debugging(Topic)
    ->  Boolean = true
    ;   Boolean = false
    ).

%! debug(+Topic, +Format, +Arguments): Writes a line to user_error if Topic is on.
debug(Topic, Qualified, Arguments) :-
    (   debugging(Topic)
    ->  (   Qualified = user:Format
        ->  true
        ;   Format = Qualified
        ),
        findall(Sink, topic(Topic, Sink), Repeated),
        sort(Repeated, Sinks),
        forall(member(Sink, Sinks), send(Sink, Topic, Format, Arguments))
    ;   true
    ).

send(message, Topic, Format, Arguments) :-
    !,
    print_message(debug(Topic), format(Format, Arguments)).
send(Stream, _, Format, Arguments) :-
    format(atom(Text), Format, Arguments),
    format(Stream, '% ~a~n', [Text]),
    flush_output(Stream).

%! list_debug_topics: Reports each topic of debugging/2.
list_debug_topics :- list_debug_topics([]).

%! list_debug_topics(+Options): As list_debug_topics/0, with active(Boolean) and search(Text).
list_debug_topics(Options) :-
    option(active(Active), Options, _),
    option(search(Part), Options, ''),
    forall(( debugging(Topic, Active),
             format(atom(Name), '~q', [Topic]),
             once(sub_atom(Name, _, _, _, Part))
           ),
           print_message(informational, format('~a: ~a', [Name, Active]))).

%! debug_message_context(+Change): Accepts +What or -What. Messages show no time or thread.
debug_message_context(Change) :-
    must_be(nonvar, Change),
    (   ( Change = +_ ; Change = -_ )
    ->  true
    ;   type_error(debug_message_context, Change)
    ).
