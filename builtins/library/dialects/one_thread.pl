% What programs that were written with threads in mind need when they start none.
%
% A thread's effects would come in no fixed order, and Orrery promises the order of the program.

:- module('$one_thread', [
    (thread_local)/1, with_mutex/2, mutex_create/1, mutex_create/2, mutex_lock/1, mutex_unlock/1,
    mutex_destroy/1, thread_self/1, (thread_initialization)/1, thread_create/2, thread_create/3
]).

:- meta_predicate thread_local(:), with_mutex(+, 0), thread_initialization(0).

%! thread_local(:Indicators): The same as dynamic/1, since there is one thread.
thread_local(Indicators) :- dynamic(Indicators).

%! with_mutex(+Mutex, :Goal): The same as once(Goal): effects never overlap.
with_mutex(Mutex, Goal) :-
    check_mutex(Mutex),
    once(Goal).

%! mutex_create(?Mutex): Gives a new name for with_mutex/2, unless Mutex is an atom.
mutex_create(Mutex) :-
    (   var(Mutex)
    ->  flag('$mutex', Number, Number + 1),
        Mutex = '$mutex'(Number)
    ;   must_be(atom, Mutex)
    ).

%! mutex_create(-Mutex, +Options): As mutex_create/1; takes alias(Name).
mutex_create(Mutex, Options) :-
    must_be(list, Options),
    ignore(memberchk(alias(Mutex), Options)),
    mutex_create(Mutex).

%! mutex_lock(+Mutex): Succeeds, since no other thread can hold it.
mutex_lock(Mutex) :- check_mutex(Mutex).

%! mutex_unlock(+Mutex): Succeeds.
mutex_unlock(Mutex) :- check_mutex(Mutex).

%! mutex_destroy(+Mutex): Succeeds.
mutex_destroy(Mutex) :- check_mutex(Mutex).

check_mutex(Mutex) :-
    must_be(nonvar, Mutex),
    (   ( atom(Mutex) ; Mutex = '$mutex'(_) )
    ->  true
    ;   type_error(mutex, Mutex)
    ).

%! thread_self(?Thread): Thread is `main`, on every worker.
thread_self(main).

%! thread_initialization(:Goal): Runs Goal once, now.
thread_initialization(Goal) :- once(Goal).

%! thread_create(:Goal, -Thread): Raises an error, as thread_create/3 does.
thread_create(Goal, Thread) :- thread_create(Goal, Thread, []).

%! thread_create(:Goal, -Thread, +Options): Raises an error: use concurrent_maplist/3 or parallel/1.
thread_create(Goal, _, _) :-
    Advice = 'there are no threads; concurrent_maplist/3 runs goals on every core',
    throw(error(permission_error(create, thread, Goal), context(thread_create/3, Advice))).
