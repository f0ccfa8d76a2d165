% Assertions, and messages that can be switched on by topic.

:- module(debug, [assertion/1, debug/1, nodebug/1, debugging/1, debug/3]).

:- meta_predicate assertion(0), debug(+, :, +).

:- dynamic topic/1.

%! assertion(:Goal): Raises assertion_failed(Goal) unless Goal succeeds. Binds nothing.
assertion(Goal) :-
    (   \+ Goal
    ->  throw(error(assertion_failed(Goal), _))
    ;   true
    ).

%! debug(+Topic): Turns on the messages of debug/3 whose topic unifies with Topic.
debug(Topic) :- assertz(topic(Topic)).

%! nodebug(+Topic): Turns those messages off.
nodebug(Topic) :- retractall(topic(Topic)).

%! debugging(+Topic): The messages of Topic are on.
debugging(Topic) :- \+ \+ topic(Topic).

%! debug(+Topic, +Format, +Arguments): Writes a line to user_error if Topic is on.
debug(Topic, Qualified, Arguments) :-
    (   debugging(Topic)
    ->  (   Qualified = user:Format
        ->  true
        ;   Format = Qualified
        ),
        print_message(debug(Topic), format(Format, Arguments))
    ;   true
    ).
