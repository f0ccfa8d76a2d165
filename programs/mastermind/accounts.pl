% What a game of Master Mind costs its algorithm, whatever engine runs it.
%
%   orrery programs/mastermind/accounts.pl -g 'account_of(lazy_space, [5,4,3,5,7], A), print(A), nl'
%   orrery programs/mastermind/accounts.pl master1.pl -g 'account_of_listing(A), print(A), nl'
%
% An account is a list of Name=Count:
%
%   guesses                 in the game
%   work, span, depth       as in ../work_and_span.pl
%   tests                   of a code, or the start of one, against the answers so far
%   repeated                those tests whose candidate an earlier one had refuted
%   bytes                   the most that was in use when a guess was made
%
% master6 and the strategies that never have a candidate in hand make no tests in this sense.

:- module(mastermind_accounts, [account_of/3, account_of_listing/1]).

:- dynamic refuted/1.
:- require([loop/1, loop/3, generate_search_space/1]).   % of a listing

%! account_of(+Strategy, +Secret, -Account): Of one game with five pegs and eight colours.
account_of(Strategy, Secret, Account) :-
    account(true, break_code(Strategy, game(5, 8), keeper(Secret), won(Board)), Board, Account).

%! account_of_listing(-Account): Of the game of a listing that was loaded after this file.
account_of_listing(Account) :-
    (   current_predicate(user:generate_search_space/1)
    ->  account(user:generate_search_space(Codes), user:loop(Codes, [], Board), Board, Account)
    ;   account(true, user:loop(Board), Board, Account)
    ).

% Preparing counts only towards the memory: the note, too, sets aside building the list of codes.
account(Preparation, Goal, Board, Account) :-
    retractall(refuted(_)),
    bytes_in_use(Before),
    nb_setval(tests, 0),
    nb_setval(repeated, 0),
    nb_setval(bytes, Before),
    once(Preparation),
    work_and_span(Goal, Work, Span, Depth),
    length(Board, Guesses),
    nb_getval(tests, Tests),
    nb_getval(repeated, Repeated),
    nb_getval(bytes, Most),
    Bytes is Most - Before,
    Account = [ guesses=Guesses, work=Work, span=Span, depth=Depth, tests=Tests, repeated=Repeated,
                bytes=Bytes ].

keeper(Secret, Guess, Answer) :-
    note_memory,
    score(Secret, Guess, Answer).

note_memory :-
    bytes_in_use(Now),
    nb_getval(bytes, Before),
    Most is max(Now, Before),
    nb_setval(bytes, Most).

bytes_in_use(Bytes) :-
    garbage_collect,
    statistics(global_stack, [Bytes, _]).

counted_test(Candidate, Test) :-
    key(Candidate, 0, Key),
    count(tests),
    (   refuted(Key)
    ->  count(repeated),
        call(Test)
    ;   call(Test)
    *-> true
    ;   assertz(refuted(Key)),
        fail
    ).

key([], Key, Key).
key([Peg|Pegs], Key0, Key) :-
    Key1 is Key0 * 9 + Peg,
    key(Pegs, Key1, Key).

count(Counter) :-
    nb_getval(Counter, Before),
    After is Before + 1,
    nb_setval(Counter, After).

% test_in(?Caller, ?Goal, ?Candidate): In the listings, and in our strategies.
test_in(_, compatible(Code, _), Code).
test_in(guess(_, _), test(_, Pegs), Pegs).
test_in(Caller, consistent(_, Code), Code) :- Caller \= consistent(_, _).
test_in(possible_codes(_, _, _, _), score(Code, _, _), Code).

:- multifile work_and_span:watched/3.

work_and_span:watched(Caller, Goal, mastermind_accounts:counted_test(Candidate, Module:Goal)) :-
    test_in(Caller, Goal, Candidate),
    prolog_load_context(module, Module).
work_and_span:watched(_, answer(Guess, Answer),
                      (mastermind_accounts:note_memory, answer(Guess, Answer))).

% Last, so that only what they load counts its steps.
:- use_module('../work_and_span').
:- use_module(rules, [score/3]).
:- use_module(strategies, [break_code/4]).
