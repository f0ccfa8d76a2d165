%!  next_seed(+Seed0, -Seed) is det.
%   Lehmer's generator, so that every Prolog draws the same numbers.
next_seed(Seed0, Seed) :-
    Seed is Seed0 * 48271 mod 2147483647.

%!  random_numbers(+Count, +Bound, +Seed, -Numbers) is det.
%   Count numbers from 0 to Bound - 1.
random_numbers(0, _, _, []) :- !.
random_numbers(Count, Bound, Seed0, [Number|Numbers]) :-
    next_seed(Seed0, Seed),
    Number is Seed mod Bound,
    Left is Count - 1,
    random_numbers(Left, Bound, Seed, Numbers).

%!  range(+Low, +High, -Numbers) is det.
range(Low, High, []) :- Low > High, !.
range(Low, High, [Low|Numbers]) :-
    Next is Low + 1,
    range(Next, High, Numbers).

%!  checksum(+Numbers, -Sum) is det.
%   Depends on the order of the numbers as well as their values.
checksum(Numbers, Sum) :- checksum(Numbers, 0, Sum).

checksum([], Sum, Sum).
checksum([Number|Numbers], Sum0, Sum) :-
    Sum1 is (Sum0 * 31 + Number) mod 1000003,
    checksum(Numbers, Sum1, Sum).
