% Prolog flags, statistics and clocks.

answers(V, ( member(F, [bounded, integer_rounding_function, char_conversion, debug, unknown,
                        double_quotes, dialect]),
             current_prolog_flag(F, V) ),
        [false, toward_zero, off, off, error, codes, orrery]).
answers(F, current_prolog_flag(F, toward_zero), [integer_rounding_function]).
succeeds(( current_prolog_flag(argv, Arguments), is_list(Arguments) )).
succeeds(( current_prolog_flag(version_data, orrery(Major, Minor, Patch, [])),
           Version is 10000 * Major + 100 * Minor + Patch, current_prolog_flag(version, Version) )).
fails(current_prolog_flag(bounded, true)).
raises(current_prolog_flag(5, _), type_error(atom, 5)).
raises(current_prolog_flag(warning, _), domain_error(prolog_flag, warning)).

with_flag(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

fails(with_flag(unknown, fail, no_such_predicate)).
answers(T, ( member(As, [chars, atom, codes]), with_flag(double_quotes, As, term_to_atom(T, '"a"')) ),
        [[a], a, [97]]).
succeeds(with_flag(answer_size, 0, current_prolog_flag(answer_size, 0))).
succeeds(with_flag(parallel, none, current_prolog_flag(parallel, none))).
raises(set_prolog_flag(_, off), instantiation_error).
raises(set_prolog_flag(debug, _), instantiation_error).
raises(set_prolog_flag(5, decimals), type_error(atom, 5)).
raises(set_prolog_flag(date, 1999), domain_error(prolog_flag, date)).
raises(set_prolog_flag(debug, trace), domain_error(flag_value, debug + trace)).
raises(set_prolog_flag(workers, 0), domain_error(flag_value, workers + 0)).
raises(set_prolog_flag(max_arity, 40), permission_error(modify, flag, max_arity)).
raises(set_prolog_flag(bounded, true), permission_error(modify, flag, bounded)).

answers(V, ( create_prolog_flag(colour, red, []), set_prolog_flag(colour, blue),
             create_prolog_flag(colour, green, [keep(true)]), current_prolog_flag(colour, V) ), [blue]).
answers(F, current_prolog_flag(F, blue), [colour]).
raises(set_prolog_flag(colour, 1), domain_error(flag_value, colour + 1)).
answers(V, ( create_prolog_flag(shape, 1, [type(term)]), set_prolog_flag(shape, box(1.5)),
             current_prolog_flag(shape, V) ), [box(1.5)]).
raises(( create_prolog_flag(fixed, 1, [access(read_only)]), set_prolog_flag(fixed, 2) ),
       permission_error(modify, flag, fixed)).
raises(create_prolog_flag(other, f(_), []), instantiation_error).
raises(create_prolog_flag(other, 1, [size(big)]), domain_error(flag_option, size(big))).

succeeds(forall(member(Key, [runtime, walltime, real_time]),
                ( statistics(Key, [First, _]), statistics(Key, [Second, Lap]), Lap =:= Second - First ))).
succeeds(( statistics(inferences, Before), length(_, 3), statistics(inferences, After), After > Before )).
succeeds(( statistics(cputime, Seconds), float(Seconds), statistics(memory, [Used, _]), Used > 0 )).
succeeds(( statistics(garbage_collection, [Before|_]), garbage_collect, length(_, 3),
           statistics(garbage_collection, [After|_]), After > Before )).
raises(statistics(_, _), instantiation_error).
raises(statistics(height, _), domain_error(statistics_key, height)).
succeeds(( get_time(Start), sleep(0.03), get_time(End), End > Start, sleep(-1) )).
succeeds(catch(( call_with_time_limit(0.01, sleep(1000)), fail ), time_limit_exceeded, true)).
raises(sleep(a), type_error(number, a)).
