% SWI-Prolog's flags. One that does not exist has no value, and setting it creates it.

:- module('$swi_flags', [current_prolog_flag/2, set_prolog_flag/2, '$asked_for'/1]).

current_prolog_flag(Qualified, Value) :-
    flag_of_module(Qualified, Module, Flag),
    (   var(Flag)
    ->  '$flag_names'(Names),
        findall(Name, ( usual_value(Name, _), \+ memberchk(Name, Names) ), Flags, Names),
        member(Flag, Flags)
    ;   true
    ),
    value(Flag, Module, Current),
    Value = Current.

value(Flag, Module, Value) :-
    (   Flag == unknown
    ->  '$module_unknown'(Module, Value)
    ;   fixed_value(Flag, Fixed)
    ->  Value = Fixed
    ;   '$is_flag'(Flag)
    ->  '$current_prolog_flag'(Flag, Standard),
        (   is_switch(Flag)
        ->  once(switch(Standard, Value))
        ;   Value = Standard
        )
    ;   usual_value(Flag, Value)
    ).

set_prolog_flag(Qualified, Value) :-
    flag_of_module(Qualified, Module, Flag),
    (   Flag == unknown
    ->  must_be(atom, Value),
        '$module_unknown'(Module, Value)
    ;   atom(Flag), is_switch(Flag), atom(Value), switch(Standard, Value)
    ->  'standard:set_prolog_flag'(Flag, Standard)
    ;   '$is_flag'(Flag)
    ->  'standard:set_prolog_flag'(Flag, Value)
    ;   fixed_value(Flag, _)
    ->  permission_error(modify, flag, Flag)
    ;   create_prolog_flag(Flag, Value, [type(term)])
    ).

% The flag unknown belongs to a module: the one named, or the one that is being loaded.
flag_of_module(Qualified, Module, Flag) :-
    (   nonvar(Qualified), Qualified = Module:Flag
    ->  true
    ;   Flag = Qualified,
        (   Flag == unknown, '$load_context'(_, _, _, Module)
        ->  true
        ;   Module = user
        )
    ).

is_switch(char_conversion).
is_switch(debug).

switch(on, true).
switch(off, false).

% Programs test these to choose their code, and the code for SWI-Prolog is what they need.
fixed_value(dialect, swi).
fixed_value(version, 90004).
fixed_value(version_data, swi(9, 0, 4, [])).
fixed_value(max_arity, unbounded).
fixed_value(threads, false).

% Setting these changes nothing else.
usual_value(Flag, Value) :- fixed_value(Flag, Value).
usual_value(address_bits, 64).
usual_value(autoload, true).
usual_value(character_escapes, true).
usual_value(cpu_count, Count) :- '$current_prolog_flag'(workers, Count).
usual_value(encoding, utf8).
usual_value(float_max, 1.7976931348623157e308).
usual_value(float_min, 2.2250738585072014e-308).
usual_value(float_overflow, error).
usual_value(float_undefined, error).
usual_value(float_zero_div, error).
usual_value(gc, true).
usual_value(generate_debug_info, true).
usual_value(iso, false).
usual_value(last_call_optimisation, true).
usual_value(max_char_code, 1114111).
usual_value(optimise, false).
usual_value(prefer_rationals, false).
usual_value(stack_limit, Bytes) :- '$current_prolog_flag'(memory_limit, Bytes).
usual_value(traditional, false).
usual_value(tty_control, false).
usual_value(unix, true).
usual_value(verbose, silent).
usual_value(xref, false).
usual_value(answer_write_options,
            [quoted(true), portray(true), max_depth(10), spacing(next_argument)]).
usual_value(print_write_options, [portray(true), quoted(true), numbervars(true)]).

% See dialects/behaviours.pl.
'$asked_for'(_).
