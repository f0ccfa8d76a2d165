% Calling grammar rules.

:- module('$dcg', [phrase/2, phrase/3]).

:- follows_dialect.

:- meta_predicate phrase(//, ?), phrase(//, ?, ?).

%! phrase(:Body, ?List): The grammar body describes List.
phrase(Body, List) :- phrase(Body, List, []).

%! phrase(:Body, ?List, ?Rest): The grammar body describes what List has before Rest.
phrase(Qualified, List, Rest) :-
    strip_module(Qualified, Module, Body),
    '$phrase_goal'(Body, List, Rest, Goal),
    call(Module:Goal).
