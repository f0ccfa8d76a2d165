% Dicts: a bank whose accounts are dicts in a dict, changed by transfers and then audited.
% Answer: [2425,3114,35150]

:- expects_dialect(swi).

:- use_module(library(aggregate)).

:- include('../support/rounds.pl').
:- include('../support/numbers.pl').

main :- rounds(12, audit).

audit([Refused, Richest, Moves]) :-
    numlist(1, 40, Numbers),
    maplist(new_account, Numbers, Pairs),
    dict_pairs(Accounts, accounts, Pairs),
    transfers(20000, 7, bank{accounts: Accounts, refused: 0, fees: 0}, Bank),
    Refused = Bank.refused,
    aggregate_all(max(Balance), ( get_dict(_, Bank.accounts, Account), Balance = Account.balance ),
                  Richest),
    aggregate_all(sum(Count), ( get_dict(_, Bank.accounts, Each), _{moves: Count} :< Each ), Moves).

new_account(Number, Number-account{owner: Owner, balance: 1000, moves: 0, kind: Kind}) :-
    format(string(Owner), "customer ~d", [Number]),
    (   Number mod 3 =:= 0
    ->  Kind = savings
    ;   Kind = current
    ).

transfers(0, _, Bank, Bank) :- !.
transfers(Count, Seed0, Bank0, Bank) :-
    next_seed(Seed0, Seed),
    From is Seed mod 40 + 1,
    To is Seed // 40 mod 40 + 1,
    Amount is Seed // 1600 mod 300,
    transfer(_{from: From, to: To, amount: Amount}, Bank0, Bank1),
    Left is Count - 1,
    transfers(Left, Seed, Bank1, Bank).

transfer(Order, Bank0, Bank) :-
    Payer = Bank0.accounts.get(Order.from),
    fee(Payer.kind, Order.amount, Fee),
    (   Payer.balance >= Order.amount + Fee
    ->  Debit is -(Order.amount + Fee),
        booked(Bank0.accounts, Order.from, Debit, Debited),
        booked(Debited, Order.to, Order.amount, Accounts),
        Fees is Bank0.fees + Fee,
        Bank = Bank0.put(_{accounts: Accounts, fees: Fees})
    ;   Refused is Bank0.refused + 1,
        Bank = Bank0.put(refused, Refused)
    ).

fee(savings, Amount, Fee) => Fee is Amount // 250.
fee(_, _, Fee) => Fee = 0.

booked(Accounts0, Number, Change, Accounts) :-
    Account = Accounts0.Number,
    Balance is Account.balance + Change,
    Moves is Account.moves + 1,
    Accounts = Accounts0.put(Number, Account.put(balance, Balance).put(moves, Moves)).
