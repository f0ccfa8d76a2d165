% SWI-Prolog's flags. One that does not exist has no value, and setting it creates it.

:- module('$swi_flags', [current_prolog_flag/2, set_prolog_flag/2]).

current_prolog_flag(Qualified, Value) :-
    flag_of_module(Qualified, Module, Flag),
    (   var(Flag)
    ->  '$flag_names'(Standard),
        findall(Name, ( switch(Name, _, _, _) ; usual_value(Name, _) ), Names, Standard),
        sort(Names, Flags),
        member(Flag, Flags),
        Flag \== '$argv'
    ;   true
    ),
    value(Flag, Module, Current),
    Value = Current.

value(Flag, Module, Value) :-
    (   Flag == unknown
    ->  '$module_unknown'(Module, Value)
    ;   fixed_value(Flag, Fixed)
    ->  Value = Fixed
    ;   switch(Flag, Own, Off, On)
    ->  '$current_prolog_flag'(Own, State),
        once(position(State, Off, On, Value))
    ;   Flag == argv
    ->  (   '$is_flag'('$argv')
        ->  '$current_prolog_flag'('$argv', Value)
        ;   '$current_prolog_flag'(argv, [_|Value])
        )
    ;   '$is_flag'(Flag)
    ->  '$current_prolog_flag'(Flag, Value)
    ;   usual_value(Flag, Value)
    ).

set_prolog_flag(Qualified, Value) :-
    flag_of_module(Qualified, Module, Flag),
    must_be(atom, Flag),
    (   Flag == unknown
    ->  must_be(atom, Value),
        '$module_unknown'(Module, Value)
    ;   switch(Flag, Own, Off, On)
    ->  must_be(atom, Value),
        (   ( position(State, Off, On, Value) ; position(Value, _, _, _), State = Value )
        ->  'standard:set_prolog_flag'(Own, State)
        ;   domain_error(Flag, Value)
        )
    ;   Flag == argv
    ->  create_prolog_flag('$argv', Value, [type(term)])
    ;   fixed_value(Flag, Fixed)
    ->  (   Value == Fixed
        ->  true
        ;   permission_error(modify, flag, Flag)
        )
    ;   '$is_flag'(Flag)
    ->  catch('standard:set_prolog_flag'(Flag, Value),
              error(domain_error(flag_value, _), _),
              reject_value(Flag, Value))
    ;   create_prolog_flag(Flag, Value, [type(term)])
    ).

reject_value(Flag, Value) :-
    current_prolog_flag(Flag, Old),
    member(Type, [integer, float, atom]),
    is_of_type(Type, Old),
    !,
    must_be(Type, Value),
    domain_error(Flag, Value).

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

% switch(Flag, the standard flag that holds it, its value for `off`, its value for `on`)
switch(char_conversion, char_conversion, false, true).
switch(debug, debug, false, true).
switch(float_overflow, '$float_overflow', error, infinity).
switch(float_undefined, '$float_undefined', error, nan).
switch(float_zero_div, '$float_zero_div', error, infinity).
switch(prefer_rationals, '$prefer_rationals', false, true).

position(off, Value, _, Value).
position(on, _, Value, Value).

% Programs test these to choose their code, and the code for SWI-Prolog is what they need.
fixed_value(dialect, swi).
fixed_value(version, 90004).
fixed_value(version_data, swi(9, 0, 4, [])).
fixed_value(max_arity, unbounded).
fixed_value(threads, false).
fixed_value(float_rounding, to_nearest).
fixed_value(rational_syntax, compatibility).

% Setting these changes nothing else.
usual_value(Flag, Value) :- fixed_value(Flag, Value).
usual_value(address_bits, 64).
usual_value(autoload, true).
usual_value(character_escapes, true).
usual_value(cpu_count, Count) :- '$current_prolog_flag'(workers, Count).
usual_value(encoding, utf8).
usual_value(float_max, 1.7976931348623157e308).
usual_value(float_min, 2.2250738585072014e-308).
usual_value(gc, true).
usual_value(generate_debug_info, true).
usual_value(iso, false).
usual_value(last_call_optimisation, true).
usual_value(max_char_code, 1114111).
usual_value(optimise, false).
usual_value(stack_limit, Bytes) :- '$current_prolog_flag'(memory_limit, Bytes).
usual_value(traditional, false).
usual_value(tty_control, false).
usual_value(unix, true).
usual_value(verbose, silent).
usual_value(xref, false).
usual_value(answer_write_options,
            [quoted(true), portray(true), max_depth(10), spacing(next_argument)]).
usual_value(print_write_options, [portray(true), quoted(true), numbervars(true)]).
