% Engines: goals that keep their own stacks, and give an answer each time that they are asked. One
% runs on the thread that asks it, in its turn, so its effects come in the order of the program.

:- module('$engines', [
    engine_create/3, engine_create/4, engine_next/2, engine_next_reified/2, engine_post/2,
    engine_post/3, engine_yield/1, engine_fetch/1, engine_self/1, engine_destroy/1, is_engine/1,
    current_engine/1
]).

:- meta_predicate engine_create(?, 0, -), engine_create(?, 0, -, +).

:- dynamic
    alias/2,    % Name, Number
    posted/2.   % Number, Term

%! engine_create(?Template, :Goal, -Engine): Makes an engine whose answers are Template for each solution of Goal.
engine_create(Template, Goal, Engine) :- engine_create(Template, Goal, Engine, []).

%! engine_create(?Template, :Goal, ?Engine, +Options): As engine_create/3; alias(Name), or an atom for Engine, names it.
engine_create(Template, Goal, Engine, Options) :-
    must_be(list, Options),
    (   nonvar(Engine), ( Engine == [] ; \+ atom(Engine) )
    ->  uninstantiation_error(Engine)
    ;   ( memberchk(alias(Name), Options) ; atom(Engine), Name = Engine )
    ->  must_be(atom, Name),
        (   alias(Name, _)
        ->  permission_error(create, engine, Name)
        ;   '$engine_open'('$engines':answers(Template, Goal), Number),
            assertz(alias(Name, Number)),
            Engine = Name
        )
    ;   '$engine_open'('$engines':answers(Template, Goal), Number),
        Engine = '$engine'(Number)
    ).

answers(Template, Goal) :-
    call(Goal),
    '$engine_answer'(Template).

%! engine_next(+Engine, -Answer): Answer is the next from Engine; fails when there are no more.
engine_next(Engine, Answer) :-
    open_engine(Engine, engine_next/2, Number),
    '$engine_next'(Number, Reply),
    (   Reply = the(Given)
    ->  Answer = Given
    ;   Reply = exception(Ball)
    ->  throw(Ball)
    ;   Reply == spent
    ->  existence_error(engine, Engine)
    ).

%! engine_next_reified(+Engine, -Reply): Reply is the(Answer), no, or exception(Ball).
engine_next_reified(Engine, Reply) :-
    (   catch(( engine_next(Engine, Answer), Given = the(Answer) ), Ball, Given = exception(Ball))
    ->  Reply = Given
    ;   Reply = no
    ).

%! engine_post(+Engine, +Term): Leaves a term for the engine's engine_fetch/1.
engine_post(Engine, Term) :-
    open_engine(Engine, engine_post/2, Number),
    (   posted(Number, _)
    ->  permission_error(post_to, engine, Engine)
    ;   assertz(posted(Number, Term))
    ).

%! engine_post(+Engine, +Term, -Answer): As engine_post/2 and then engine_next/2.
engine_post(Engine, Term, Answer) :-
    engine_post(Engine, Term),
    engine_next(Engine, Answer).

%! engine_yield(+Answer): Inside an engine, gives an answer, and goes on when the next is asked for.
engine_yield(Answer) :- ( '$engine_answer'(Answer) ; true ).

%! engine_fetch(-Term): Inside an engine, takes the term that was posted to it.
engine_fetch(Term) :-
    (   '$engine_self'(Number), retract(posted(Number, Posted))
    ->  Term = Posted
    ;   engine_self(Engine)
    ->  existence_error(term, delivery, Engine)
    ;   existence_error(term, delivery, main)
    ).

%! engine_self(-Engine): The engine that is running; fails outside one.
engine_self(Engine) :-
    '$engine_self'(Number),
    handle(Number, Engine).

%! engine_destroy(+Engine): Frees an engine, and runs its cleanup handlers.
engine_destroy(Engine) :-
    open_engine(Engine, engine_destroy/1, Number),
    '$engine_close'(Number),
    retractall(alias(_, Number)),
    retractall(posted(Number, _)).

%! is_engine(@Term): Term is an engine that has not been destroyed.
is_engine(Term) :- nonvar(Term), is_open(Term, _).

%! current_engine(?Engine): Enumerates the engines that have not been destroyed.
current_engine(Engine) :-
    open_from(1, Number),
    handle(Number, Engine).

open_from(From, Number) :-
    '$engine'(From, First),
    (   Number = First
    ;   Next is First + 1,
        open_from(Next, Number)
    ).

handle(Number, Engine) :-
    (   alias(Name, Number)
    ->  Engine = Name
    ;   Engine = '$engine'(Number)
    ).

is_open('$engine'(Number), Number) :- !, integer(Number), '$engine'(Number, Number).
is_open(Name, Number) :- alias(Name, Number).

open_engine(Engine, Caller, Number) :-
    (   nonvar(Engine), is_open(Engine, Number)
    ->  true
    ;   fault(Engine, Formal),
        throw(error(Formal, context(system:Caller, _)))
    ).

fault(Engine, Formal) :-
    (   var(Engine)
    ->  Formal = instantiation_error
    ;   ( atom(Engine) ; Engine = '$engine'(_) )
    ->  Formal = existence_error(engine, Engine)
    ;   Formal = type_error(engine, Engine)
    ).
