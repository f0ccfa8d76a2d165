:- use_module('../../programs/mastermind/mastermind').
:- use_module('../../programs/mastermind/person', [you_guess/2]).
:- use_module('../../programs/mastermind/rules').
:- use_module('../../programs/mastermind/strategies', [break_code/4]).
:- use_module('../../programs/mastermind/strategies/constructive', [built_from/3]).
:- use_module('../../programs/mastermind/strategies/peg_by_peg', [consistent_code/3]).
:- use_module('support/typing').

guesses(Strategy, Game, Secret, Guesses) :-
    solve(Strategy, Game, Secret, Turns),
    pairs_keys(Turns, Guesses).

finds_every_secret(Strategy, Game) :-
    forall(code(Game, Secret), ( guesses(Strategy, Game, Secret, Guesses), last(Guesses, Secret) )).

never_guesses_a_refuted_code(Strategy, Game, Secret) :-
    solve(Strategy, Game, Secret, Turns),
    forall(append(Earlier, [Guess-_|_], Turns), consistent(Earlier, Guess)).

fitting_codes(Game, Turn, Codes) :-
    findall(Code, ( code(Game, Code), consistent([Turn], Code) ), Codes).

turn(Game, Guess-answer(Black, White)) :-
    code(Game, Guess),
    between(0, 3, Black),
    between(0, 3, White).

never_right(_, answer(0, 0)).

% The rules

answers(Answer, score([1,1,2,2], [1,2,1,3], Answer), [answer(1, 2)]).
answers(Answer, score([1,2,3,4], [1,1,1,1], Answer), [answer(1, 0)]).
answers(Answer, score([1,2,3,4], [4,3,2,1], Answer), [answer(0, 4)]).
succeeds(( codes(game(3, 4), Codes), forall(nth0(N, Codes, Code), nth_code(game(3, 4), N, Code)) )).
succeeds(( codes(game(3, 4), Codes), forall(nextto(A, B, Codes), next_code(game(3, 4), A, B)) )).
fails(next_code(game(2, 3), [3, 3], _)).

% The strategies

succeeds(forall(( strategy(Strategy), member(Game, [game(1,1), game(1,4), game(4,1), game(3,4)]) ),
                finds_every_secret(Strategy, Game))).
succeeds(forall(( strategy(Strategy), Strategy \== knuth, Strategy \== default_guesses ),
                never_guesses_a_refuted_code(Strategy, game(5, 8), [5,4,3,5,7]))).
succeeds(forall(member(Strategy,
                       [look_ahead, partitioned, rebalanced, filtering, peg_by_peg, resuming, delays,
                        forgetting(100), keeping(1), keeping(5000)]),
                guesses(Strategy, game(5, 8), [5,4,3,5,7],
                        [[1,1,1,1,1], [2,2,2,2,2], [3,3,3,3,3], [3,4,4,4,4], [5,3,4,5,5],
                         [5,3,5,4,6], [5,4,3,5,7]]))).
succeeds(forall(( member(Strategy, [resuming, forgetting(5), keeping(5), keeping(99)]),
                  code(game(3, 4), Secret)
                ),
                ( guesses(look_ahead, game(3, 4), Secret, Guesses),
                  guesses(Strategy, game(3, 4), Secret, Guesses)
                ))).
succeeds(forall(member(Strategy, [forgetting(5), keeping(5)]),
                break_code(Strategy, game(3, 4), never_right, contradiction(_)))).
answers(Guesses, guesses(default_guesses, game(5, 8), [5,4,3,5,7], Guesses),
        [[[1,2,3,4,4], [5,5,6,7,8], [1,3,5,5,8], [1,4,6,8,5], [5,3,7,4,5], [5,4,3,5,7]]]).
succeeds(forall(strategy(Strategy),
                break_code(Strategy, game(3, 4), never_right, contradiction(_)))).
succeeds(forall(turn(game(3, 3), Turn),
                ( fitting_codes(game(3, 3), Turn, Codes),
                  findall(Code, consistent_code(game(3, 3), [Turn], Code), Codes),
                  findall(Code, built_from(game(3, 3), Turn, Code), Built),
                  sort(Built, Codes)
                ))).

answers(Total-Longest, knuth_totals(game(4, 6), Total, Longest), [5801-5]).
answers(Total-Longest, knuth_totals(possible, game(4, 6), Total, Longest), [5828-6]).
succeeds(( aggregate_all(sum(Length),
                         ( code(game(3, 4), Secret),
                           solve(knuth, game(3, 4), Secret, Turns),
                           length(Turns, Length)
                         ),
                         Total),
           knuth_totals(game(3, 4), Total, _) )).
succeeds(( transcript([], main, Text),
           says(Text, ['1 │ 1 1 2 2 │ ● · · · │', '1 3 4 4', '3 5 2 6', '1 4 6 2', 'guess 5']) )).

raises(solve(guessing, game(2, 2), [1, 1], _), domain_error(strategy, guessing)).
raises(solve(keeping(0), game(2, 2), [1, 1], _), type_error(_, 0)).
raises(solve(knuth, game(2, 2), [1, 3], _), domain_error(code_of(game(2, 2)), [1, 3])).
raises(solve(knuth, game(2, 2), _, _), instantiation_error).
raises(solve(knuth, game(0, 2), [], _), type_error(_, 0)).

% Against a person

succeeds(( transcript(['1122', 'oops', '1 2 3', '1 2 3 7', '', '3, 6, 3, 2'],
                      you_guess(game(4, 6), [3,6,3,2]), Text),
           says(Text, ['● · · ·', 'Please type 4 numbers from 1 to 6', 'Please', 'Please',
                       'Please', 'You found it with guess 2.']) )).
succeeds(( transcript([quit], you_guess(game(4, 6), [3,6,3,2]), Text),
           says(Text, ['The secret was 3 6 3 2.']) )).
succeeds(( transcript(['1122.', 'Quit.', '3632'], you_guess(game(4, 6), [3,6,3,2]), Text),
           says(Text, ['● · · ·', 'The secret was']) )).
succeeds(( transcript(['1 1'], you_guess(game(2, 1)), Text), says(Text, ['You found it']) )).
succeeds(( transcript(['1 0', '3 3', '01', '1 2', '1 1', '4 0'], you_answer(game(4, 6)), Text),
           says(Text, ['I guess 1 1 2 2', 'Please type two numbers', 'I found it with guess 5.']) )).
succeeds(( transcript(['3 1', '1123'], you_answer(game(4, 6)), Text),
           says(Text, ['contradict', 'Guess 1 deserved 3 black and 0 white.']) )).
% The fourth guess is one that the first three answers rule out.
succeeds(( transcript(['1 0', '0 1', '1 2', '4 0'], you_answer(game(4, 6)), Text),
           says(Text, ['I guess 1 4 6 2', 'contradict']) )).
succeeds(( transcript([], you_answer(game(5, 8)), Text), says(Text, ['1 1 1 1 1', 'Goodbye']) )).
