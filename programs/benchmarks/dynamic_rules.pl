% A rule base that is asserted and then run hard: generated tariffs, a taxonomy and recursive rules.
% Answer: 998446

:- include('support/rounds.pl').
:- include('support/numbers.pl').

:- dynamic(tariff/4).        % tariff(Zone, Goods, Weight, Price)
:- dynamic(kind_of/2).       % kind_of(Goods, MoreGeneral)
:- dynamic(is_a/2).
:- dynamic(surcharge/2).
:- dynamic(invoice/3).

main :-
    forall(general_rule(Rule), assertz(Rule)),
    forall(between(2, 63, Goods), ( General is Goods // 2, assertz(kind_of(Goods, General)) )),
    forall(( between(0, 99, Zone), between(0, 3, Band) ), add_tariff(Zone, Band)),
    random_numbers(2000, 1000000, 7, Numbers),
    orders(Numbers, Orders),
    rounds(100, total(Orders)).

general_rule(is_a(Goods, Goods)).
general_rule((is_a(Goods, Class) :- kind_of(Goods, General), is_a(General, Class))).
general_rule((surcharge(Goods, 40) :- is_a(Goods, 5), !)).
general_rule((surcharge(Goods, 15) :- is_a(Goods, 3), \+ is_a(Goods, 12), !)).
general_rule(surcharge(_, 0)).
general_rule(invoice([], Total, Total)).
general_rule((invoice([order(Zone, Goods, Weight)|Orders], Total0, Total) :-
                  tariff(Zone, Goods, Weight, Price),
                  !,
                  Total1 is Total0 + Price,
                  invoice(Orders, Total1, Total))).

add_tariff(Zone, Band) :-
    Least is Band * 25,
    Limit is Least + 25,
    Rate is 9 - Band + Zone mod 7,
    assertz((tariff(Zone, Goods, Weight, Price) :-
                 Weight >= Least,
                 Weight < Limit,
                 surcharge(Goods, Extra),
                 Price is Weight * Rate + Extra)).

orders([], []).
orders([Number|Numbers], [order(Zone, Goods, Weight)|Orders]) :-
    Zone is Number mod 100,
    Weight is Number // 100 mod 100,
    Goods is 32 + Number // 10000 mod 32,
    orders(Numbers, Orders).

total(Orders, Total) :- invoice(Orders, 0, Total).
