% A call that goes through imports finds its definition again when any module on the way changes.

:- include(support/sources).

succeeds((save('origin.pl', [':- module(origin, [shade/1]).', 'shade(first).']),
          save('middle.pl', [':- module(middle, []).', ':- reexport(origin).']),
          load('far.pl', [':- module(far, [seen/1]).', ':- use_module(middle).',
                          'seen(X) :- shade(X).']))).
answers(X, seen(X), [first]).
answers(X, (load('origin.pl', [':- module(origin, [shade/1]).', 'shade(second).']), seen(X)),
        [second]).
raises((load('origin.pl', [':- module(origin, [shade/1]).'], _), seen(_)), existence_error(_, _)).
answers(X, (assertz(origin:shade(third)), seen(X)), [third]).

% Each of many modules sees `user` until it has a definition of its own.
answers(Xs, (assertz(user:tint(plain)), forall(member(M, [m1, m2, m3]), M:tint(_)),
             assertz(m2:tint(own)), findall(X, ( member(M, [m1, m2, m3]), M:tint(X) ), Xs)),
        [[plain, own, plain]]).
answers(Xs, (abolish(m2:tint/1), abolish(user:tint/1), assertz(user:tint(new)),
             findall(X, ( member(M, [m1, m2, m3]), M:tint(X) ), Xs)), [[new, new, new]]).
