% setup_call_cleanup/3: the handler runs exactly once, as soon as the goal can have no more answers.

noted(Name, Goal) :- setup_call_cleanup(true, Goal, write(Name)).

slow_handler :- forall(between(1, 5000, _), two(_)), write(done).

two(1).
two(2).

prints((noted(c, true), write(after)), cafter).
prints((noted(c, fail) ; write(after)), cafter).
prints(catch(noted(c, throw(ball)), ball, write(caught)), ccaught).
prints((noted(c, two(X)), write(X), fail ; true), '1c2').
prints((noted(c, two(X)), write(X), !, write(after)), '1cafter').
prints((once(noted(c, two(_))), write(after)), cafter).
prints(((noted(c, two(_)) -> write(then) ; write(else))), cthen).
prints((\+ noted(c, two(_)) ; write(after)), cafter).
prints(catch((noted(c, two(_)), write(exit), throw(ball)), ball, write(caught)), exitccaught).
prints((findall(X, noted(c, two(X)), L), write(L)), 'c[1,2]').

% The newest goes first.
prints((noted(a, two(_)), noted(b, two(_)), write(c), !), cba).
prints((noted(outer, noted(inner, two(_))), !), innerouter).
prints(catch(noted(outer, noted(inner, throw(ball))), ball, true), innerouter).

% The setup runs once, and without it there is nothing to clean up.
prints((setup_call_cleanup(two(X), true, write(X)), fail ; true), '1').
prints((setup_call_cleanup(fail, true, write(c)) ; true), '').
prints(catch(setup_call_cleanup(throw(ball), true, write(c)), ball, true), '').

% What the handler sees, and what becomes of its outcome.
prints(setup_call_cleanup(true, X = 1, write(X)), '1').
prints((setup_call_cleanup(true, two(X), write(X)), !), '1').
prints((setup_call_cleanup(true, (X = 1, fail), (var(X), write(unbound))) ; true), unbound).
answers(x, setup_call_cleanup(true, true, fail), [x]).
answers(x, setup_call_cleanup(true, true, two(_)), [x]).
answers(B, catch(setup_call_cleanup(true, true, throw(handler)), B, true), [handler]).
answers(B, catch(setup_call_cleanup(true, fail, throw(handler)), B, true), [handler]).
answers(B, catch((setup_call_cleanup(true, two(_), throw(handler)), !), B, true), [handler]).
answers(B, catch(setup_call_cleanup(true, throw(goal), throw(handler)), B, true), [goal]).

answers(D, call_cleanup(true, D = done), [done]).
answers(X-D, call_cleanup(two(X), D = done), [1-_, 2-done]).

raises(setup_call_cleanup(_, true, true), instantiation_error).
raises(setup_call_cleanup(true, _, true), instantiation_error).
raises(setup_call_cleanup(true, true, _), instantiation_error).
raises(setup_call_cleanup(true, true, 1), type_error(callable, 1)).
prints(catch(setup_call_cleanup(true, _, write(c)), _, true), c).

% What a goal prints when its time runs out. On a busy machine that may happen before the goal has
% begun, and it is then given more.
printed_when_late(Limit, Goal, Text) :-
    between(1, inf, Round),
    Limit is 0.05 * Round,
    with_output_to(atom(Text), catch(call_with_time_limit(Limit, Goal), time_limit_exceeded, true)),
    Text \== '',
    !.

% The time limit that ends the goal does not strike again in the handler.
answers(T, printed_when_late(_, setup_call_cleanup(write(-), (repeat, fail), slow_handler), T),
        ['-done']).

% A time limit that runs out during the setup waits until the handler is in place.
answers(T, printed_when_late(Limit,
                             setup_call_cleanup((write(-), sleep(Limit), write(setup)),
                                                (repeat, fail), write(cleanup)), T),
        ['-setupcleanup']).
