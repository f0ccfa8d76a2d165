% argv_options/4. What it prints, and how it ends a script, is in tests/cli/usage/scripts_test.cpp.

opt_type(v, verbose, boolean).
opt_type(verbose, verbose, boolean).
opt_type(quiet, verbose, boolean(false)).
opt_type(n, count, natural).
opt_type(max_depth, depth, between(1, 9)).
opt_type(ratio, ratio, float).
opt_type(format, format, oneof([csv, json])).
opt_type(limit, limit, '|'(nonneg, oneof([none]))).
opt_type(name, name, atom).
opt_type(goal, goal, term).
opt_type(input, input, file(read)).
opt_type(into, into, directory(write)).

parsed(Words, Positional-Options) :- argv_options(Words, Positional, Options, [on_error(error)]).

answers(R, parsed([a, '-vn3', b, '-n', '4', -], R),
        [[a, b, -]-[verbose(true), count(3), count(4)]]).
answers(R, parsed(['--quiet', '--no-verbose', '--verbose=off', '--no-quiet'], R),
        [[]-[verbose(false), verbose(false), verbose(false), verbose(true)]]).
answers(R, parsed(['--max-depth=2', '--max_depth', '9', '--ratio=2'], R),
        [[]-[depth(2), depth(9), ratio(2.0)]]).
answers(R, parsed(['--limit=0', '--limit=none', '--format', json], R),
        [[]-[limit(0), limit(none), format(json)]]).
answers(R, parsed(['--name=007', '--name=a=b', '--name=', '--name', '-v'], R),
        [[]-[name('007'), name('a=b'), name(''), name('-v')]]).
answers(R, parsed(['--goal=f(x, 1)', '--input=-', '--into=new'], R),
        [[]-[goal(f(x, 1)), input(-), into(new)]]).
answers(R, parsed(['-v', --, '-n', '--help'], R), [['-n', '--help']-[verbose(true)]]).
answers(P-O, argv_options(['-v', run, '-n'], P, O, [options_after_arguments(false)]),
        [[run, '-n']-[verbose(true)]]).

raises(parsed(['--colour'], _), opt_error(unknown_option(_:colour))).
raises(parsed(['-n'], _), opt_error(missing_value(n, natural))).
raises(parsed(['--max-depth=10'], _), opt_error(value_type(max_depth, between(1, 9), '10'))).
raises(parsed(['--format=xml'], _), opt_error(value_type(format, _, xml))).
raises(parsed(['--goal=f('], _), opt_error(value_type(goal, term, 'f('))).
raises(parsed(['--input=none'], _), opt_error(access_file(none, read))).
raises(parsed(['--into=none/deeper'], _), opt_error(access_directory('none/deeper', write))).
raises(at_halt(_), instantiation_error).
raises(at_halt(1), type_error(callable, 1)).
