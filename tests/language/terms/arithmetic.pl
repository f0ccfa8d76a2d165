% is/2, the comparisons and every evaluable. A case of values/1 or errors/2 tries each expression
% twice: built at run time, and compiled into a clause with its operands as arguments.

:- dynamic(compiled/2).

values(Pairs) :- forall(member(Expression = Value, Pairs), checked(Expression, value(Value))).
about(Pairs) :- forall(member(Expression = Value, Pairs), checked(Expression, near(Value))).
errors(Formal, Expressions) :- forall(member(Expression, Expressions), checked(Expression, error(Formal))).

checked(Expression, Expected) :-
    outcome(Value is Expression, Value, Expression, Expected),
    (   compound(Expression)
    ->  Expression =.. [Name|Operands],
        same_length(Operands, Variables),
        Pattern =.. [Name|Variables],
        retractall(compiled(_, _)),
        assertz((compiled(Variables, Result) :- Result is Pattern)),
        outcome(compiled(Operands, Again), Again, compiled(Expression), Expected)
    ;   true
    ).

outcome(Goal, Value, Label, Expected) :-
    catch(( Goal, Outcome = value(Value) ), error(Formal, _), Outcome = error(Formal)),
    (   agrees(Expected, Outcome)
    ->  true
    ;   throw(wrong(Label, Outcome))
    ).

agrees(near(Expected), value(Value)) :- !, float(Value), abs(Value - Expected) < 1.0e-6.
agrees(Expected, Outcome) :- Expected == Outcome.

% is/2.
succeeds(( X is 3 + 11.0, X == 14.0 )).
succeeds(( X = 1 + 2, Y is X * 3, Y == 9 )).
succeeds(3 is 3).
fails(3 is 3.0).
fails(foo is 77).
succeeds(values([[97] = 97, [a] = 97, ['é'] = 233, "a" + 1 = 98])).
succeeds(errors(instantiation_error, [_, _ + 1, 1 + _, -(_), sin(_), _ mod 2, [_]])).
succeeds(errors(type_error(evaluable, foo/0), [foo, foo + 1, 1 - foo, sqrt(foo), foo >> 1])).
succeeds(errors(type_error(evaluable, foo/1), [foo(1), 1 + foo(_)])).
succeeds(errors(type_error(evaluable, sin/2), [sin(1, 2)])).
succeeds(errors(type_error(evaluable, (+)/3), [+(1, 2, 3)])).
succeeds(errors(type_error(evaluable, []/0), [[]])).
succeeds(errors(type_error(evaluable, '.'/2), [[1, 2], [foo]])).
raises(( X = X + 1, _ is X ), type_error(acyclic_term, _)).
raises(( X = 1 + X, _ is X ), type_error(acyclic_term, _)).

% Comparison is exact, also between an integer and a float.
succeeds(( 1.0 =:= 1, 3 * 2 =:= 7 - 1, 0 =\= 1, 0 < 1, 1 > 0, 1 =< 1.0, 1 >= 1.0, 0.0 =:= -0.0 )).
fails(( 0 =:= 1 ; 1.0 =\= 1 ; 1.0 < 1 ; 1 > 1.0 ; 1 =< 0 ; 0 >= 1 )).
succeeds(( 9007199254740993 > 9007199254740992.0, 9007199254740992 =:= 9007199254740992.0 )).
succeeds(( 10^400 > 1.0e308, -(10^400) < -1.0e308, 10^400 < inf, 2^64 > 2^63, -(2^64) < 1 )).
succeeds(forall(member(Test, [=:=, =\=, <, >, =<, >=]),
                ( catch(( call(Test, _, 5), fail ), error(instantiation_error, _), true),
                  catch(( call(Test, 5, a), fail ), error(type_error(evaluable, a/0), _), true) ))).

% The four operations.
succeeds(values([7 + 35 = 42, 7 - 35 = -28, 7 * -5 = -35, 0 + 14.2 = 14.2, 0 - 14.2 = -14.2,
                 1.5 * 2 = 3.0, -(7) = -7, -(-8.5) = 8.5, -(0.0) = -0.0, +(3) = 3, +(3.5) = 3.5,
                 plus(1, 2) = 3, succ(4) = 5])).
succeeds(values([7 / 2 = 3.5, 4 / 2 = 2.0, -5 / 2 = -2.5, 7.0 / 35 = 0.2, 0 / 14 = 0.0,
                 10^400 / 10^399 = 10.0, 1 / 10^400 = 0.0, 1 / 2^1074 = 5.0e-324,
                 -(10^30) / (3 * 10^30) = -0.3333333333333333,
                 18014398509481985 / 3 = 6004799503160662.0])).
succeeds(errors(evaluation_error(zero_divisor),
                [1 / 0, 0 / 0, 1.0 / 0, 1 / 0.0, 1 // 0, 1 mod 0, 1 rem 0, 1 div 0, 2^70 // 0])).
succeeds(errors(evaluation_error(float_overflow),
                [1.0e308 * 10, 1.0e308 + 1.0e308, -1.0e308 - 1.0e308, 1.0e308 / 0.1, exp(1000),
                 10.0 ** 400, 9 ** (9 ** 9), float(10^400), 10^400 + 0.5, 10^400 / 3, sinh(1000)])).

% Where small integers end, and where machine words do.
succeeds(values([1152921504606846975 + 1 = 1152921504606846976,
                 1152921504606846976 - 1 = 1152921504606846975,
                 -1152921504606846976 - 1 = -1152921504606846977,
                 -(-1152921504606846976) = 1152921504606846976,
                 abs(-1152921504606846976) = 1152921504606846976,
                 -1152921504606846976 // -1 = 1152921504606846976,
                 -1152921504606846976 div -1 = 1152921504606846976,
                 -1152921504606846976 * -1 = 1152921504606846976,
                 -9223372036854775808 // -1 = 9223372036854775808,
                 4294967296 * 4294967295 = 18446744069414584320,
                 -4294967296 * 4294967296 = -18446744073709551616,
                 -4294967296 * 2147483648 = -9223372036854775808,
                 2^100 - 2^100 = 0, max_tagged_integer = 1152921504606846975,
                 min_tagged_integer = -1152921504606846976, max_integer = 9223372036854775807,
                 min_integer = -9223372036854775808])).

% Integer division.
succeeds(values([7 // 2 = 3, -7 // 2 = -3, 7 // -2 = -3, 7 rem -2 = 1, -7 rem 2 = -1,
                 7 div 2 = 3, -7 div 2 = -4, 7 div -2 = -4, -8 div 2 = -4, -7 div -2 = 3,
                 7 mod 3 = 1, -7 mod 3 = 2, 7 mod -2 = -1, -7 mod -2 = -1, 6 mod -3 = 0,
                 -(10^20) // 7 = -14285714285714285714, -(10^20) div 7 = -14285714285714285715,
                 -(10^20) rem 7 = -2, -(10^20) mod 7 = 5, 10^20 mod -7 = -5,
                 -1 mod 10^20 = 99999999999999999999,
                 gcd(12, -18) = 6, gcd(0, 0) = 0, gcd(2^80, 6^5) = 32, lcm(4, -6) = 12])).
succeeds(errors(type_error(integer, 7.5),
                [7.5 // 2, 2 // 7.5, 7.5 mod 2, 2 rem 7.5, 7.5 div 2, 7.5 >> 1, 1 << 7.5, 7.5 /\ 1,
                 1 \/ 7.5, xor(7.5, 1), \ 7.5, gcd(7.5, 1), msb(7.5), succ(7.5), random(7.5)])).

% Bits.
succeeds(values([10 /\ 12 = 8, 10 \/ 12 = 14, xor(10, 12) = 6, \ 10 = -11, -10 /\ 12 = 4,
                 16 >> 2 = 4, -16 >> 2 = -4, -1 >> 200 = -1, 5 >> 64 = 0, 19 << 2 = 76,
                 16 << -2 = 4, 1 >> -3 = 8, 1 << 60 = 1152921504606846976,
                 -1 << 64 = -18446744073709551616, 1 << 65 = 36893488147419103232,
                 0 << 2^70 = 0, -(2^70) >> 2^70 = -1, 2^70 >> 69 = 2, (2^70 + 5) /\ 7 = 5,
                 \ (2^64) = -18446744073709551617, xor(2^70, 2^70 + 1) = 1,
                 msb(1000) = 9, msb(2^70) = 70, lsb(12) = 2, lsb(2^70) = 70, popcount(255) = 8,
                 popcount(2^70 - 1) = 70, popcount(0) = 0, getbit(5, 2) = 1, getbit(5, 99) = 0])).
succeeds(errors(type_error(not_less_than_one, 0), [msb(0), lsb(0)])).
succeeds(errors(type_error(not_less_than_zero, -1), [popcount(-1), getbit(1, -1)])).

% Powers.
succeeds(values([5 ** 3 = 125.0, -5.0 ** 3 = -125.0, 5 ** -1 = 0.2, 0.0 ** 0 = 1.0, 0 ^ 0 = 1,
                 3 ^ 3 = 27, -3 ^ 3 = -27, 3 ^ 1.0 = 3.0, 2.0 ^ -1 = 0.5, 1 ^ -5 = 1, -1 ^ -3 = -1,
                 -1 ^ (2^70) = 1, 0 ^ (2^70) = 0, 2 ^ 62 = 4611686018427387904,
                 3 ^ 41 = 36472996377170786403, exp(2, 3) = 8.0])).
succeeds(errors(type_error(float, 2), [2 ^ -1])).
succeeds(errors(resource_error(memory), [9 ^ 9 ^ 9, 2 ^ 2 ^ 70, 1 << (1 << 40), 1 >> -(2^70)])).

% Sign and size.
succeeds(values([abs(-3) = 3, abs(-3.5) = 3.5, abs(-0.0) = 0.0, sign(-3) = -1, sign(0) = 0,
                 sign(2.5) = 1.0, sign(0.0) = 0.0, sign(-(2^70)) = -1, min(2, 3) = 2, max(2, 3) = 3,
                 max(2.0, 3) = 3, min(2.0, 3) = 2.0, min(2^70, 1) = 1, min(inf, 3) = 3,
                 copysign(2, -0.0) = -2.0, nexttoward(1, 2) = 1.0000000000000002])).

% Between integers and floats.
succeeds(values([floor(7.4) = 7, floor(-0.4) = -1, ceiling(-0.5) = 0, ceiling(0.1) = 1,
                 truncate(-0.5) = 0, trunc(1.9) = 1, round(7.5) = 8, round(-0.6) = -1,
                 round(-2.5) = -2, round(0.49999999999999994) = 0, integer(-2.5) = -3, floor(3) = 3,
                 truncate(1.0e20) = 100000000000000000000, floor(2.0e18) = 2000000000000000000,
                 float(7) = 7.0, float(7.5) = 7.5, float(10^22) = 1.0e22,
                 float(2^64 + 2048) = 18446744073709551616.0,
                 float(2^64 + 2049) = 18446744073709555712.0,
                 float(-(2^64) - 6144) = -18446744073709559808.0,
                 float_integer_part(-2.5) = -2.0, float_fractional_part(-2.5) = -0.5])).

% Functions of floats.
succeeds(about([pi = 3.14159265, e = 2.71828183, sqrt(2) = 1.41421356, exp(1) = e, log(e) = 1,
                log2(8) = 3, log10(1000) = 3, log(2, 32) = 5, sin(pi / 2) = 1, cos(0) = 1,
                tan(pi / 4) = 1, cot(pi / 4) = 1, asin(1) = pi / 2, acos(-1) = pi, atan(1) = pi / 4,
                acot(1) = pi / 4, atan2(1, 0) = pi / 2, atan(0, -1) = pi, sinh(1) = 1.17520119,
                cosh(1) = 1.54308063, tanh(1) = 0.76159416, asinh(sinh(2)) = 2, acosh(cosh(2)) = 2,
                atanh(tanh(2)) = 2, erf(1) = 0.84270079, erfc(1) = 0.15729921])).
succeeds(( 1 + epsilon > 1, 1 + epsilon / 2 =:= 1, inf + 1 =:= inf, -inf < -1.0e308 )).
succeeds(errors(evaluation_error(undefined),
                [sqrt(-1), log(0), log(0.0), log(-1), log2(0), log(1, 5), asin(2), acos(-2), cot(0),
                 atan2(0, 0), atan2(0.0, 0.0), acosh(0), atanh(1), -2 ** 0.5, -2.0 ^ 0.5, 0 ** -1,
                 0 ^ -1, 0.0 ^ -1, 0.0 / 0.0, inf - inf, floor(inf), random(0)])).

% Random numbers and clocks.
draws(Expression, Count, Values) :- findall(X, ( between(1, Count, _), X is Expression ), Values).

succeeds(( set_random(seed(1)), draws(random(5), 100, All), sort(All, [0, 1, 2, 3, 4]) )).
succeeds(( draws(random(1), 5, All), sort(All, [0]) )).
succeeds(( draws(random(10^30), 20, All), msort(All, [Least|More]), last(More, Most),
           Least >= 0, Most > 10^28, Most < 10^30 )).
succeeds(( draws(random_float, 20, All), forall(member(X, All), ( float(X), 0 < X, X < 1 )) )).
succeeds(( set_random(seed(7)), draws(random(1000), 5, All),
           set_random(seed(7)), draws(random(1000), 5, All),
           set_random(seed(8)), \+ draws(random(1000), 5, All) )).
raises(set_random(_), instantiation_error).
raises(set_random(seed(a)), type_error(integer, a)).
raises(set_random(sow(1)), domain_error(random_option, sow(1))).
succeeds(( X is cputime, float(X), Y is realtime, integer(Y), Y > 1.0e9 )).

% succ/2 and plus/3.
answers(X-Y, ( succ(3, X), succ(Y, 4) ), [4-3]).
answers(X, succ(1152921504606846975, X), [1152921504606846976]).
fails(succ(_, 0)).
fails(succ(1, 3)).
raises(succ(_, _), instantiation_error).
raises(succ(a, _), type_error(integer, a)).
raises(succ(_, 1.0), type_error(integer, 1.0)).
raises(succ(-1, _), domain_error(not_less_than_zero, -1)).
answers(X-Y-Z, ( plus(1, 2, X), plus(1, Y, 3), plus(Z, 2, 3) ), [3-2-1]).
fails(plus(1, 1, 3)).
raises(plus(_, _, 3), instantiation_error).
raises(plus(a, 1, _), type_error(integer, a)).

% Short big integers are added and multiplied on the heap. Shifted far, they go another way.
edge(N) :- member(Bits, [0, 60, 62, 63, 64, 128]), member(Step, [-1, 0, 1]), member(Sign, [1, -1]),
    N is Sign * ((1 << Bits) + Step).
succeeds(forall(( edge(A), edge(B) ),
                (   FarA is A << 5000, FarB is B << 5000,
                    Sum is A + B, Sum is (FarA + FarB) >> 5000,
                    Difference is A - B, Difference is (FarA - FarB) >> 5000,
                    Product is A * B, Product is (FarA * B) >> 5000
                ))).
