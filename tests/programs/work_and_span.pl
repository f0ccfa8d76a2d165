:- use_module('../../programs/mastermind/accounts').
:- use_module('../../programs/work_and_span').
:- use_module('support/counted').

% Work, span and depth.

answers(W/S/D, work_and_span(shape(all), W, S, D), [137/103/1]).
answers(W/S/D, work_and_span(shape(undeclared), W, S, D), [137/137/0]).
answers(W/S/D, work_and_span(shape(nested), W, S, D), [403/103/2]).
answers(W/S/D, work_and_span(shape(waits_for_left), W, S, D), [144/112/1]).
answers(W/S/D, work_and_span(shape(ignores_right), W, S, D), [12/12/1]).
answers(W/S/D, work_and_span(shape(inner_cut_waits_for_nobody), W, S, D), [164/112/1]).
answers(W/S/D, work_and_span(shape(chain), W, S, D), [1200/111/100]).
answers(W/S/D, work_and_span(shape(called), W, S, D), [144/112/1]).
answers(W/S/D, work_and_span(shape(own_cut), W, S, D), [63/62/1]).
answers(W/S/D, work_and_span(shape(library), W, S, D), [45/15/1]).
fails(work_and_span(shape(unknown), _, _, _)).

% Counting changes no answer.

answers(Groups, work_and_span(groups(Groups), _, _, _),
        [[0-[9, 9, 9, 99, 99, 99], 1-[19, 19, 19]]]).

% 1 1 2 3 4 is the 84th code. Counting tests each code up to it once, and the lazy list does too.

succeeds(( account_of(look_ahead, [1,1,2,3,4], Account),
           subset([tests=84, repeated=0], Account)
         )).
succeeds(( account_of(lazy_space, [1,1,2,3,4], Account),
           subset([tests=Tests, repeated=Repeated], Account),
           Repeated > 0,
           Tests - Repeated =:= 84
         )).
succeeds(( account_of(keeping(200), [1,1,2,3,4], Kept),
           account_of(forgetting(200), [1,1,2,3,4], Forgotten),
           subset([guesses=Guesses, repeated=0], Kept),
           subset([guesses=Guesses, tests=Tests], Forgotten),
           Tests =:= 200 * Guesses
         )).
succeeds(forall(member(Strategy, [in_step, resplitting]),
                ( account_of(Strategy, [1,1,2,3,4], Account), memberchk(repeated=0, Account) ))).
succeeds(( account_of(explicit_space, [1,1,1,1,1], Account),
           memberchk(bytes=Bytes, Account),
           Bytes > 32768 * 5 * 8
         )).
