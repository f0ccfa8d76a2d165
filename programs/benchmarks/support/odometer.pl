:- include('numbers.pl').

%!  lucky_numbers(+Limit, +Effort, -Count) is det.
%   Tests each number up to Limit by Effort steps of arithmetic. The numbers come from a generator
%   that leaves one choice point at a time, so there is never half of anything to hand over.
lucky_numbers(Limit, Effort, Count) :-
    findall(Number, ( onwards(1, Limit, Number), lucky(Effort, Number) ), Numbers),
    length(Numbers, Count).

:- parallel onwards/3.

onwards(Number, _, Number).
onwards(Number0, Limit, Number) :-
    Number0 < Limit,
    Number1 is Number0 + 1,
    onwards(Number1, Limit, Number).

lucky(0, Seed) :- !, Seed mod 100 =:= 7.
lucky(Steps, Seed0) :-
    next_seed(Seed0, Seed),
    Left is Steps - 1,
    lucky(Left, Seed).
