% Calling grammar rules.

:- module('$dcg', [phrase/2, phrase/3, call_dcg/3]).

:- follows_dialect.

:- meta_predicate phrase(//, ?), phrase(//, ?, ?), call_dcg(//, ?, ?).

%! phrase(:Body, ?List): The grammar body describes List.
phrase(Body, List) :- phrase(Body, List, []).

%! phrase(:Body, ?List, ?Rest): The grammar body describes what List has before Rest.
phrase(Qualified, List, Rest) :-
    strip_module(Qualified, Module, Body),
    '$phrase_goal'(Body, List, Rest, Goal),
    call(Module:Goal).

%! call_dcg(:Body, ?State0, ?State): As phrase/3, for states that need not be lists.
call_dcg(Qualified, State0, State) :-
    strip_module(Qualified, Module, Body),
    '$phrase_goal'(Body, Before, After, Goal),
    Before-After = State0-State,
    call(Module:Goal).
