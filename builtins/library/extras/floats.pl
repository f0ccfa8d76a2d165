% How a float is made up.

:- module('$floats', [float_class/2, float_parts/4, bounded_number/3]).

:- follows_dialect.

%! float_class(+Float, ?Class): Class is nan, infinite, zero, subnormal or normal.
float_class(Float, Class) :-
    must_be(float, Float),
    (   format(atom(Text), '~f', [Float]), sub_atom(Text, _, _, _, nan) -> Class = nan
    ;   ( Float > 1.7976931348623157e308 ; Float < -1.7976931348623157e308 ) -> Class = infinite
    ;   Float =:= 0 -> Class = zero
    ;   abs(Float) < 2.2250738585072014e-308 -> Class = subnormal
    ;   Class = normal
    ).

%! float_parts(+Float, ?Mantissa, ?Base, ?Exponent): Base is 2, and 0.5 =< |Mantissa| < 1.
float_parts(Float, Mantissa, 2, Exponent) :-
    float_class(Float, Class),
    (   ( Class == normal ; Class == subnormal )
    ->  scaled(Float, 0, Mantissa, Exponent)
    ;   Mantissa-Exponent = Float-0
    ).

scaled(Float, Power, Mantissa, Exponent) :-
    (   abs(Float) >= 1
    ->  Half is Float / 2, Higher is Power + 1,
        scaled(Half, Higher, Mantissa, Exponent)
    ;   abs(Float) < 0.5
    ->  Double is Float * 2, Lower is Power - 1,
        scaled(Double, Lower, Mantissa, Exponent)
    ;   Mantissa-Exponent = Float-Power
    ).

%! bounded_number(?Low, ?High, +Number): Low < Number < High; unbound, they are its neighbours.
bounded_number(Low, High, Number) :-
    ( number(Number) -> true ; instantiation_error(Number) ),
    (   var(Low), var(High)
    ->  neighbours(Number, Low, High)
    ;   Low < Number,
        Number < High
    ).

neighbours(Number, Low, High) :-
    (   float(Number)
    ->  abs(Number) < 1.7976931348623157e308,
        Low is nexttoward(Number, -1.7976931348623157e308),
        High is nexttoward(Number, 1.7976931348623157e308)
    ;   Low is Number - 1,
        High is Number + 1
    ).
