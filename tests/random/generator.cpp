// The forms that random goals take, and how a program is drawn from them.
#include <algorithm>
#include <array>
#include <random>
#include <string_view>
#include <utility>

#include "tests/random/program.hpp"

namespace orrery::test {
namespace {

// Each program uses Search and a random choice of the others. With all of them at once, branches
// would nearly always be waiting for their turn, and little would run ahead.
enum class Feature {
  Search,
  Cut,
  Solutions,
  Exceptions,
  Cleanup,
  Output,
  Reads,
  Writes,
  RareWrites,
  Globals,
  Mutation,
  Delays,
  Settings,
  Files,
  FileChanges,
  LooseStreams,
  Captures,
  Concurrent,
  LongGenerators,
  FailingStreams,
  ChangedTerms,
  Sums,
  Indexes,
  LargeWork,
  NewTerms,
  Continuations,
  Engines,
  Bounds,
  References,
  Tables,
  TableChanges,
  Constraints,
  Optima,
  Host,
  Count
};

// Beside the notation of RandomGoal, #N is a number from 1 to the digit N, @ a later predicate, and
// & one of kLongGenerators.
struct Form {
  Feature feature;
  int weight;
  std::string_view pattern;
};

// A goal that gives $a some dozens of values, and may use $d. `shared` is what to declare parallel.
struct LongGenerator {
  std::string_view shared;
  std::string_view pattern;
};

using enum Feature;

// clang-format off
constexpr auto kForms = std::to_array<Form>({
    {Search, 60, "{Ia}, {aO}"},
    {Search, 20, "{Ia}, {ab}, {bO}"},
    {Search, 12, "{IO} ; {IO}"},
    {Search, 30, "@($I, $O, S)"},
    {Search, 3, "call(@($I), $O, S)"},
    {Search, 8, "member($a, [#9, #9, #9]), mix($I, $a, $O)"},
    {Search, 8, "between(0, #5, $a), mix($I, $a, $O)"},
    {Search, 5, "select($a, [#9, #9, #9], $b), digest([$a|$b], $I, $O)"},
    {Search, 5, "digit($a), mix($I, $a, $O)"},
    {Search, 4, "entry(_, f(#3, #6), $a), mix($I, $a, $O)"},
    {Search, 4, "coin($a), mix($I, $a, $O)"},
    {Search, 4, "onwards(0, #4, $a), mix($I, $a, $O)"},
    {Search, 8, "$I mod 4 + 1 =\\= #4, $O = $I"},
    {Search, 3, "$I < #90, $O = $I"},
    {Search, 8, "$a is $I * #9 mod #70, burn($a), $O = $I"},
    {Search, 3, "meet(#3, S, $I, $O)"},
    {Search, 2, "litter(#30, $a), {IO}, length($a, _)"},
    {Search, 1, "garbage_collect, $O = $I"},
    {Search, 2, "{Ia}, fail ; $O = $I"},

    {Cut, 6, "!, $O = $I"},
    {Cut, 6, "$I mod 3 + 1 =:= #3, !, $O = $I ; $O = #9"},
    {Cut, 6, "{Ia}, $a mod 3 + 1 =:= #3, !, {aO}"},
    {Cut, 8, "{Ia} -> {aO} ; {IO}"},
    {Cut, 5, "{Ia}, $a mod 5 =:= #4 -> {aO} ; {IO}"},
    {Cut, 6, "{Ia} *-> {aO} ; {IO}"},
    {Cut, 4, "{Ia}, $a mod 3 =:= #2 *-> {aO} ; {IO}"},
    {Cut, 4, "\\+ ({Ia}, $a mod 7 =:= #6), $O = $I"},
    {Cut, 2, "\\+ \\+ {Ia}, $O = $I"},
    {Cut, 3, "once({IO})"},
    {Cut, 1, "leftmost_solution({IO})"},
    {Cut, 3, "call({IO})"},
    {Cut, 2, "$a = {IO}, $a"},
    {Cut, 3, "limit(#4, {IO})"},

    {Solutions, 10, "findall($a, {Ia}, $b), digest($b, $I, $O)"},
    {Solutions, 3, "findall($a, {Ia}, $b), member($O, $b)"},
    {Solutions, 3, "$d = {Ia}, term_variables($d, $c), bagof($a, $c^$d, $b), digest($b, $I, $O)"},
    {Solutions, 3, "findall($a, {Ia}, $b), bagof($a, (member($a, $b), $c is $a mod 3), $d),"
                   " digest($d, $c, $O)"},
    {Solutions, 2, "bagof($a, @($I, $a, S), $b), digest($b, $I, $O)"},
    {Solutions, 2, "setof($a, S^@($I, $a, S), $b), digest($b, $I, $O)"},
    {Solutions, 3, "aggregate_all(count, {Ia}, $b), mix($I, $b, $O)"},
    {Solutions, 3, "aggregate_all(sum($a), {Ia}, $b), mix($I, $b, $O)"},
    {Solutions, 2, "aggregate_all(max($a), {Ia}, $O)"},
    {Solutions, 2, "aggregate_all(min($b, $a), ({Ia}, $b is $a mod 3), min(_, $O))"},
    {Solutions, 2, "aggregate_all(max($a mod 7 / 2, f($a)), {Ia}, max(_, f($O)))"},
    {Solutions, 2, "aggregate_all(bag($a), {Ia}, $b), digest($b, $I, $O)"},
    {Solutions, 6, "forall({Ia}, {ab}) -> $O = $I ; $O = #9"},

    {Exceptions, 5, "$I mod 9 =:= #8 -> throw(ball($I)) ; $O = $I"},
    {Exceptions, 1, "$I mod 19 =:= #9 -> throw(other($I, S)) ; $O = $I"},
    {Exceptions, 2, "$O is 100 // ($I mod 13)"},
    {Exceptions, 1, "$I =:= #99 -> halt(#9) ; $O = $I"},
    {Exceptions, 8, "catch({IO}, ball($a), {aO})"},
    {Exceptions, 5, "catch(({Ia}, ($a mod 5 =:= #4 -> throw(ball($a)) ; $O = $a)), ball($b), {bO})"},
    {Exceptions, 2, "catch({IO}, error(_, _), $O = #9)"},
    {Exceptions, 2, "catch_with_backtrace({IO}, ball($a), traced(ball($a), $a, $O))"},

    {Cleanup, 8, "setup_call_cleanup(true, {IO}, write(cleaned($I)))"},
    {Cleanup, 4, "setup_call_cleanup({Ia}, {aO}, {ab})"},

    {Output, 14, "write($I), write(' '), $O = $I"},
    {Output, 3, "print(f($I)), nl, flush_output, $O = $I"},
    {Output, 2, "format('~t~w~#9+', [$I]), $O = $I"},
    {Output, 3, "with_output_to(codes($a), {Ib}), digest($a, $b, $O)"},

    {Reads, 8, "fact(#3, $a), mix($I, $a, $O)"},
    {Reads, 3, "fact($a, $b), digest([$a, $b], $I, $O)"},
    {Reads, 5, "fact(_, $I) -> $O = #9 ; $O = $I"},
    {Reads, 3, "findall($a, fact(#3, $a), $b), digest($b, $I, $O)"},
    {Reads, 2, "clause(fact(#3, $a), true), mix($I, $a, $O)"},

    {Writes, 5, "assertz(fact(#3, $I)), $O = $I"},
    {Writes, 2, "asserta(fact(#3, $I)), $O = $I"},
    {Writes, 1, "assertz((fact(#3, $a) :- coin($b), mix($I, $b, $a))), $O = $I"},
    {Writes, 4, "retract(fact(#3, $a)), mix($I, $a, $O)"},
    {Writes, 1, "retractall(fact(#3, _)), $O = $I"},

    // Between rare writes, branches get far enough ahead to have read what then changes.
    {RareWrites, 6, "($I mod 11 =:= #9 -> assertz(fact(#2, $I)) ; true), $O = $I"},
    {RareWrites, 3, "($I mod 11 =:= #9, retract(fact(_, _)) -> true ; true), $O = $I"},
    {RareWrites, 6, "($I mod 11 =:= #9 -> nb_setval(lasting, $I) ; true), $O = $I"},
    {RareWrites, 6, "nb_getval(lasting, $a), mix($I, $a, $O)"},

    {Globals, 8, "nb_getval(lasting, $a), mix($I, $a, $O)"},
    {Globals, 3, "nb_setval(lasting, $I), $O = $I"},
    {Globals, 3, "nb_getval(lasting, $a), mix($a, $I, $O), nb_setval(lasting, $O)"},
    {Globals, 5, "b_getval(passing, $a), mix($I, $a, $O)"},
    {Globals, 5, "b_setval(passing, $I), $O = $I"},

    {Mutation, 5, "arg(4, S, $a), setarg(4, S, [$I|$a]), $O = $I"},
    {Mutation, 4, "arg(4, S, $a), digest($a, $I, $O)"},
    {Mutation, 4, "arg(5, S, [$a]), mix($a, $I, $O), nb_setarg(5, S, [$O])"},
    {Mutation, 4, "arg(5, S, $a), digest($a, $I, $O)"},
    {Mutation, 4, "functor($a, sum, 1), nb_setarg(1, $a, $I),"
                  " ({Ib}, arg(1, $a, $c), mix($c, $b, $d), nb_setarg(1, $a, $d), fail"
                  " ; arg(1, $a, $O))"},

    {Delays, 6, "arg(#3, S, $a), freeze($a, {ab}), $O = $I"},
    {Delays, 4, "freeze($a, {aO}), {Ia}"},
    {Delays, 2, "arg(#3, S, $a), dif($a, $I), $O = $I"},
    {Delays, 2, "arg(1, S, $a), arg(2, S, $b), when(?=($a, $b), {Ic}), $O = $I"},
    {Delays, 8, "meet(#3, S, $I, $O)"},
    {Delays, 2, "setup_call_cleanup(open_string('1234', $a), (stream_to_lazy_list($a, $b), {Ic},"
                " member($d, $b), mix($c, $d, $O)), close($a))"},

    {Settings, 4, "random_between(0, 99, $a), mix($I, $a, $O)"},
    {Settings, 3, "$a is $I mod 2 * 200, op($a, xfy, joins), $O = $I"},
    {Settings, 4, "writeq(joins($I, x)), $O = $I"},
    {Settings, 2, "current_op($O, xfy, joins) -> true ; $O = $I"},
    {Settings, 2, "set_prolog_flag(double_quotes, atom), $O = $I"},
    {Settings, 2, "current_prolog_flag(double_quotes, $a), atom_length($a, $b), mix($I, $b, $O)"},

    {Files, 6, "file_digest(#2, $I, $O)"},
    {Files, 5, "opened(#2, $a), next($a, $I, $b), once({bc}), next($a, $c, $O), shut($a)"},
    {Files, 5, "setup_call_cleanup(opened(#2, $a), ({Ib}, next($a, $b, $O)), shut($a))"},
    {Files, 3, "opened(#2, $a), findall($c, ({Ib}, next($a, $b, $c)), $d), shut($a),"
               " digest($d, $I, $O)"},
    {Files, 3, "opened(#2, $a), shut($a), stream_number($a, $I, $O)"},
    {Files, 2, "findall($a, (digit(_), opened(1, $a), shut($a)), [$b|_]), opened(1, $c),"
               " next($b, $I, $d), stream_number($c, $d, $O), shut($c)"},
    {Files, 2, "open_string('1. 2. 3.', $a), ({Ib} -> next($a, $b, $O) ; $O = $I), shut($a)"},
    {Files, 2, "attempt_sum($a, (table_cell(#2, $b), {ba}), $I, $O)"},
    {Files, 2, "open_string('1;2\\n3;4\\n5\\n6;7', $a), {Ib}, table_row($a, $b, $c), {cd},"
               " table_row($a, $d, $O)"},
    {Files, 1, "attempt(csv_write_stream(user_output, [row($I, 'a,b')], []), $I, $O)"},
    {Files, 2, "file(#2, $a), (exists_file($a) -> seeing($b), see($a), current_input($c),"
               " next($c, $I, $O), seen, see($b) ; $O = $I)"},

    {FileChanges, 6, "($I mod 7 =:= #6 -> save(#2, $I) ; true), $O = $I"},
    {FileChanges, 2, "($I mod 11 =:= #9 -> remove(#2) ; true), $O = $I"},
    {FileChanges, 3, "($I mod 7 =:= #6 -> swap_files ; true), $O = $I"},
    {FileChanges, 3, "file(#2, $a), setup_call_cleanup(open($a, append, $b), ({Ic},"
                     " format($b, '~d.~n', [$c]), flush_output($b), file_digest(#2, $c, $O)),"
                     " shut($b))"},

    {FileChanges, 2, "($I mod 13 =:= #9 -> save_by_process(#2, $I) ; true), $O = $I"},
    {FileChanges, 1, "($I mod 13 =:= #9 -> piped_digest(#2, $I, $O) ; $O = $I)"},
    {FileChanges, 1, "($I mod 11 =:= #9 -> link_files ; true), $O = $I"},
    {FileChanges, 1, "expand_file_name('random-*', $a), length($a, $b), mix($I, $b, $O)"},

    {LooseStreams, 4, "($I mod 5 =:= #4 -> opened(#2, _) ; true), $O = $I"},
    {LooseStreams, 4, "opened(#2, $a), {Ib}, next($a, $b, $O),"
                      " ($O mod 3 =:= 0 -> true ; shut($a))"},
    {LooseStreams, 5, "findall($a, input_stream($a), $b), length($b, $c), mix($I, $c, $O)"},
    {LooseStreams, 4, "input_stream($a) -> next($a, $I, $O) ; $O = $I"},
    {LooseStreams, 3, "input_stream($a) -> shut($a), stream_number($a, $I, $O) ; $O = $I"},
    {LooseStreams, 2, "(input_stream($a) -> set_input($a) ; true), $O = $I"},
    {LooseStreams, 3, "current_input($a), stream_number($a, $I, $O)"},
    {LooseStreams, 1, "opened(1, $a), nb_getval(stream, $b), next($b, $I, $O), shut($a),"
                      " nb_setval(stream, $a)"},
    {LooseStreams, 1, "(input_stream($a) -> set_stream($a, alias(named)) ; true),"
                      " next(named, $I, $O)"},

    {Captures, 6, "with_output_to(codes($a), forall({Ib}, write($b))), digest($a, $I, $O)"},
    {Captures, 4, "with_output_to(codes($a), (write($I), {Ib}, format('~t~w~#9+', [$b]),"
                  " flush_output)), digest($a, $b, $O)"},
    {Captures, 3, "format(codes($a), '~p~@', [f($I), ({Ib}, write($b))]), digest($a, $I, $O)"},
    {Captures, 3, "current_output($a), stream_number($a, $I, $O)"},
    {Captures, 2, "current_output($a), character_count($a, $b), mix($I, $b, $O)"},
    {Captures, 2, "current_output($a), with_output_to(codes($b), ({Ic}, write($a, $c))),"
                  " digest($b, $c, $O)"},
    {Captures, 1, "($I mod 5 =:= #4 -> set_output(user_error) ; true), $O = $I"},
    {Captures, 6, "write($I), $O = $I"},

    {Concurrent, 6, "concurrent_maplist(call_at(S, @), [$I, #9, #9, #9], $a), digest($a, $I, $O)"},
    {Concurrent, 2, "concurrent_maplist(call_at(S, @), [$I, #9, #9], [$a, $b|_]), mix($a, $b, $O)"},
    {Concurrent, 2, "concurrent_maplist(meet(#3, S), [$I, #9, #9], [$a, _, $b]), mix($a, $b, $O)"},
    {Concurrent, 2, "concurrent_maplist(mix, [$I, #9, #9], [#9, #9, $I], $a), digest($a, $I, $O)"},
    {Concurrent, 2, "concurrent_maplist(burn, [$I, #90, #90, #90]), $O = $I"},
    {Concurrent, 5, "concurrent(2, [{Ia}, {Ib}, {Ic}], []), digest([$a, $b], $c, $O)"},
    {Concurrent, 2, "concurrent(2, [{Ia}, {Ib}, {aO}], [])"},
    {Concurrent, 3, "concurrent_forall({Ia}, {ab}) -> $O = $I ; $O = #9"},
    {Concurrent, 2, "concurrent_forall(between(1, #5, $a), {ab}, []) -> $O = $I ; $O = #9"},
    {Concurrent, 3, "concurrent_and({Ia}, {aO})"},
    {Concurrent, 2, "concurrent_and((member($a, [$I, #9]), fact(_, $b)), (mix($a, $b, $c), {cO}))"},
    // Whichever goal wins, the outcome is the same.
    {Concurrent, 2, "first_solution($O, [(burn(#90), file_digest(1, $I, $O)), (burn(#90), fail),"
                    " file_digest(1, $I, $O)], [on_fail(continue)])"},

    // Each of these streams fails at some writes or flushes, and not at others.
    {FailingStreams, 4, "attempt((write(full, $I), flush_output(full)), $I, $O)"},
    {FailingStreams, 4, "attempt(format(full, '~*c', [#9000, 0'x]), $I, $O)"},
    {FailingStreams, 3, "attempt(($I mod 3 =:= 0 -> write(narrow, 'λ') ; write(narrow, $I)), $I, $O)"},
    {FailingStreams, 2, "character_count(narrow, $a), mix($I, $a, $O)"},
    {FailingStreams, 5, "attempt(($I mod 3 =:= 0 -> write(refused) ; write($I)), $I, $O)"},
    {FailingStreams, 1, "($I mod 17 =:= #9 -> write(refused) ; true), $O = $I"},
    {FailingStreams, 4, "write($I), $O = $I"},

    // The clauses of phase/2 are chosen by a term that changes between them.
    {ChangedTerms, 5, "functor($a, phase, 1), nb_setarg(1, $a, 0), phase($a, $b), mix($I, $b, $c),"
                      " {cO}, $d is $O mod 4, nb_setarg(1, $a, $d)"},
    {ChangedTerms, 4, "nb_getval(shifting, $a), phase($a, $b), mix($I, $b, $O)"},
    {ChangedTerms, 3, "nb_getval(shifting, $a), $b is $I mod 4, nb_setarg(1, $a, $b), $O = $I"},
    {ChangedTerms, 5, "nb_getval(record, record($a, _)), digest($a, $I, $O)"},
    {ChangedTerms, 3, "nb_getval(record, $a), ($I mod 5 =:= #4 -> nb_setarg(1, $a, [$I, #9]) ; true),"
                      " $O = $I"},
    {ChangedTerms, 2, "nb_getval(record, $a), setarg(1, $a, [$I]), $O = $I"},
    {ChangedTerms, 2, "nb_getval(record, $a), meet(2, $a, $I, $O)"},
    {ChangedTerms, 2, "nb_getval(record, record(_, $a)), (compare(<, $a, $b) -> $O = $I ; $O = 9)"},
    {ChangedTerms, 2, "($I mod 7 =:= #6 -> nb_setval(record, record([$I], _)) ; true), $O = $I"},
    {ChangedTerms, 1, "($I mod 7 =:= #6 -> nb_setval(record, record([$I], 1)) ; true), $O = $I"},
    {ChangedTerms, 3, "buried(#3#9), {IO}"},

    {Sums, 6, "attempt_sum($b, ({Ia}, write($a), summand($a, $b)), $I, $O)"},
    {Sums, 2, "attempt_sum($b, (&, write($a), summand($a, $b)), $I, $O)"},
    {Sums, 3, "attempt(aggregate_all(max($b), ({Ia}, write($a), summand($a, $b)), _), $I, $O)"},
    {Sums, 2, "attempt(aggregate_all(sum(7 // ($a mod 9)), ({Ia}, write($a)), _), $I, $O)"},

    // Any task may build an index, and the steps that tasks count must not depend on it.
    {Indexes, 4, "$a is $I mod 7, entry(_, f(_, $a), $b), mix($I, $b, $O)"},
    {Indexes, 4, "$a is $I mod 7, row(#3, f(_, $a), $b), mix($I, $b, $O)"},
    {Indexes, 3, "formula(#3, $I, $O)"},
    {Indexes, 1, "assertz((formula(#3, $a, $b) :- $b is $a mod 7 + $I)), $O = $I"},
    {Indexes, 3, "$a is $I mod 7, call_cleanup(row(_, f(#3, $a), $b), write('.')), mix($I, $b, $O)"},

    // A branch that runs ahead must ask for the memory, or wait for its turn.
    {LargeWork, 1, "length($a, #300000), {IO}, $a = [_|_]"},
    {LargeWork, 1, "$O is ((1 << 2200000) + $I) mod 101"},

    {NewTerms, 5, "worded($I, $a), piece($a, $b), $b < 55, mix($I, $b, $c), {cO}"},
    {NewTerms, 4, "kinds($I, $a, $b), {Ia}, weighed($b, $a, $O)"},
    {NewTerms, 4, "findall($b, ({Ia}, kinds($a, 0, $b)), $c), msort($c, $d), weighed($d, $I, $O)"},
    {NewTerms, 4, "ledger($I, $a), {Ib}, entered($a, $b, $c), balance($c, $I, $O)"},
    {NewTerms, 3, "ledger($I, $a), ({Ib}, nb_set_dict(total, $a, $b), fail ; balance($a, $I, $O))"},
    {NewTerms, 3, "share($I, #9, $O)"},
    {NewTerms, 2, "$O is truncate($I / #4 + 2 ** #3) mod 101"},
    {NewTerms, 3, "attempt((graded([$I, #9], $a), write($a)), $I, $O)"},
    {NewTerms, 2, "kinds($I, _, $a), catch(({Ib}, throw(kept($a, $b))), kept($c, $d),"
                  " weighed($c, $d, $O))"},
    {NewTerms, 2, "kinds($I, 0, $a), nb_setval(kinds, $a), {Ib}, nb_getval(kinds, $c),"
                  " weighed($c, $b, $O)"},
    {NewTerms, 2, "kinds($I, 0, $a), print($a), $O = $I"},

    {NewTerms, 2, "{Ia}, json_copy($a, $b), weighed($b, $I, $O)"},
    {NewTerms, 2, "{Ia}, matched($a, $b), weighed($b, $I, $O)"},
    {Output, 1, "as_json($I, $a), current_output($b), json_write_dict($b, $a), $O = $I"},
    {Files, 2, "open_string('[1,] 2 x 3 [', $a), findall($c, ({Ib}, next_json($a, $c)), $d),"
               " shut($a), weighed($d, $I, $O)"},

    {Continuations, 6, "reset(({Ia}, shift(ask($a, $b)), {bO}), ask($c, $d), $k), mix($c, 1, $d),"
                       " call($k)"},
    {Continuations, 4, "reset(yielding(#5, $I), $a, $k), {Ib}, resumed($k, $a, $b, $O)"},
    {Continuations, 3, "reset(catch((shift(ask($a)), {aO}), ball($O), true), ask($b), $k), {Ib},"
                       " call($k)"},
    {Continuations, 2, "reset((shift(ask($a)), {ac}), ask($b), $k),"
                       " findall($c, (digit($b), call($k)), $d), digest($d, $I, $O)"},

    {Engines, 5, "setup_call_cleanup(engine_create($a, {Ia}, $e), drawn($e, #4, $I, $O),"
                 " engine_destroy($e))"},
    {Engines, 4, "engine_create($a, between(1, 40, $a), $e), {Ib}, drawn($e, 1, $b, $O)"},

    // The goals are fixed, since others take more steps on a schedule with a slower pace.
    {Bounds, 5, "call_with_inference_limit((onwards(0, 30, $a), burn($a), $a mod 9 =:= #8), #9#9,"
                " $b), weighed($b, $I, $O)"},
    {Bounds, 3, "call_with_depth_limit((onwards(0, 9, $a), $a > #5), #9, $b), weighed($b, $I, $O)"},
    {Bounds, 3, "call_residue_vars((freeze(_, true), {Ia}), $b), length($b, $c), mix($a, $c, $O)"},
    {Bounds, 3, "left_waiting((freeze(_, true), freeze($a, true), {Ia}), $b), mix($a, $b, $O)"},
    {Bounds, 2, "($I mod 2 =:= 0 -> $a = true ; $a = false), set_prolog_flag(occurs_check, $a),"
                " $O = $I"},
    {Bounds, 3, "attempt(same($a, f($a)), $I, $O)"},

    {References, 4, "assertz(fact(#3, $I), $a), {IO}, ignore(catch(erase($a), _, true))"},
    {References, 4, "clause(fact(#3, $a), true, $b), nth_clause(_, $c, $b), mix($a, $c, $O)"},
    {References, 2, "clause(fact(#3, $O), true, $a), ($I mod 5 =:= #4 -> erase($a) ; true)"},
    {References, 3, "clause(digit($a), true, _), mix($I, $a, $O)"},

    // Branches often want the same table, whose clauses may do anything.
    {Tables, 10, "$a is $I mod #6, remembered(@, $a, $O)"},
    {Tables, 4, "$a is $I mod 4, circling(@, $a, $O)"},
    {Tables, 4, "$a is $I mod 4, earliest(@, $a, $O)"},
    {Tables, 3, "$a is $I mod #6, totals(@, $a, $b, $c), mix($b, $c, $O)"},
    {Tables, 8, "$a is $I mod 9, reaches(#2, $a, $b), mix($I, $b, $O)"},
    {Tables, 3, "$a is $I mod 9, walk($a, $b, $c), digest([$b|$c], $I, $O)"},
    {Tables, 4, "$a is $I mod 9, outcome($a, $b), mix($I, $b, $O)"},
    {Tables, 3, "$a is $I mod 3, noisy($a, $b), mix($I, $b, $O)"},
    {Tables, 2, "$a is $I mod 4, attempt(denying($a), $I, $O)"},
    {Tables, 2, "spread(#3, $a), sieve($a, $I, $O)"},
    {Tables, 2, "snapshot(#3, $a), mix($I, $a, $O)"},
    {TableChanges, 8, "$a is $I mod 9, linked($a, $b), mix($I, $b, $O)"},
    {TableChanges, 5, "$a is $I mod 9, ($I mod 7 =:= #6 -> relink($a, #8) ; true), $O = $I"},
    {TableChanges, 5, "snapshot(#3, $a), mix($I, $a, $O)"},
    {TableChanges, 3, "($I mod 7 =:= #6 -> assertz(fact(#3, $I)) ; true), $O = $I"},
    {TableChanges, 4, "$a is $I mod #6, remembered(@, $a, $O)"},
    {TableChanges, 2, "($I mod 11 =:= #9 -> abolish_all_tables ; true), $O = $I"},
    {TableChanges, 2, "($I mod 7 =:= #6 -> abolish_table_subgoals(snapshot(#3, _)) ; true), $O = $I"},
    {TableChanges, 2, "aggregate_all(count, current_table(_, _), $a), mix($I, $a, $O)"},

    {Constraints, 8, "model($I, $a), strategy(#8, $b), labeling($b, $a), digest($a, $I, $O)"},
    {Constraints, 5, "model($I, [$a|$b]), {Ic}, restrict($a, $c), label([$a|$b]), digest($b, $a, $O)"},
    {Constraints, 4, "model($I, [$a|$b]), freeze($a, {ac}), label([$a|$b]), digest($b, $c, $O)"},
    {Constraints, 4, "arg(#3, S, $a), restrict($a, $I), $O = $I"},
    {Constraints, 4, "meet(#3, S, $I, $O)"},
    {Constraints, 3, "findall($a, ({Ib}, model($b, $a)), $c), member($d, $c), once(label($d)),"
                     " digest($d, $I, $O)"},
    {Constraints, 3, "model($I, $a), weight($a, $b), limit(#4, labeling([ff, max($b)], $a)),"
                     " digest($a, $b, $O)"},
    {Constraints, 3, "model($I, $a), weight($a, $b), strategy(#8, $c), minimize(labeling($c, $a), $b),"
                     " digest($a, $b, $O)"},

    // A goal that prunes has no effects, which would show what each schedule had pruned.
    {Optima, 6, "best_solution({IO}, min($O mod 7))"},
    {Optima, 3, "best_solution(({Ia}, {aO}), max($a mod 3 + $O / 200))"},
    {Optima, 6, "best_solution(climb(#3, $I, 0, $a, $b), min($a)), digest($b, $a, $O)"},
    {Optima, 3, "best_solution((once(member($c, [$I, 1, 2])), climb(2, $c, 0, $a, $b)), min($a)),"
                " digest($b, $a, $O)"},
    {Optima, 3, "best_solution((climb(2, $I, 0, $a, $b), print($b)), min($a)), digest($b, $a, $O)"},

    {Host, 8, "host_count(#4#9, $a), sieve($a, $I, $O)"},
    {Host, 4, "host_count(#5, $a), mix($I, $a, $b), {bO}"},
    {Host, 5, "host_count_aloud(#4, $a), mix($I, $a, $O)"},
    {Host, 4, "host_once((&, sieve($a, $I, $b))), {bO}"},
    {Host, 2, "($I mod 7 =:= #6 -> host_add_fact(#3, $I) ; true), fact(#3, $O)"},

    {LongGenerators, 8, "&, sieve($a, $I, $O)"},
    {LongGenerators, 4, "&, sieve($a, $I, $b), {bO}"},
    {LongGenerators, 2, "&, sieve($a, $I, $O), !"},
    {LongGenerators, 2, "&, sieve($a, $I, $b) -> {bO} ; $O = $I"},
    {LongGenerators, 1, "&, sieve($a, $I, $b) *-> {bO} ; $O = $I"},
    {LongGenerators, 1, "limit(#3, (&, sieve($a, $I, $O)))"},
    // With nothing after it, the generator's choice point is gone at every call.
    {LongGenerators, 4, "findall($a, &, $b), digest($b, $I, $O)"},
    {LongGenerators, 1, "aggregate_all(sum($a), &, $b), mix($I, $b, $O)"},
    {LongGenerators, 1, "&, sieve($a, $I, $b), write($b), fail ; $O = $I"},
    {Writes, 1, "assertz(row(#3, f(#3, $I), $I)), $O = $I"},
    {RareWrites, 2, "($I mod 11 =:= #9, retract(row(#3, f(#3, _), _)) -> true ; true), $O = $I"},
});

constexpr auto kLongGenerators = std::to_array<LongGenerator>({
    // Counting loops, which skipping leaps over.
    {"between/3", "between(#9, #5#9, $a)"},
    {"between/3", "between(-#9, #50, $a)"},
    {"between/3", "limit(#5#9, between($I, inf, $a))"},
    {"between/3", "once((between(#9, inf, $d), $d > #5#9)), between(1, $d, $a)"},
    {"between/3", "call((between(1, inf, $a), ($a >= #5#9, ! ; true)))"},
    {"onwards/3", "onwards(#9, #5#9, $a)"},
    {"downwards/3", "downwards(#5#9, -#9, $a)"},
    {"by_three/3", "by_three(#9, 1#5#9, $a)"},
    {"until_equal/3", "until_equal(#9, #5#9, $a)"},
    {"until_identical/3", "until_identical(#9, #5#9, $a)"},
    {"both_signs/3", "both_signs(#9, #3#9, $a)"},
    {"either/3", "either(#9, #5#9, $a)"},
    {"closing/3", "closing(-#9, 1#5#9, $a)"},
    {"doubling/3", "doubling(#9, 1000000000, $d), $a is $d mod 97"},
    // Across the largest value that is leapt over, and the largest small integer.
    {"onwards/3", "around(1 << 59, #3#9, onwards, $a)"},
    {"onwards/3", "around(1 << 60, #3#9, onwards, $a)"},
    {"between/3", "around(1 << 60, #3#9, between, $a)"},
    {"by_three/3", "around(-(1 << 59), #6#9, by_three, $a)"},
    {"until_equal/3", "around(-(1 << 60), #3#9, until_equal, $a)"},
    // With the value bound, most steps fail in the head.
    {"onwards/3", "$a = #5#9, onwards(0, 50, $a)"},
    {"both_signs/3", "$a = -#2#9, both_signs(0, 30, $a)"},
    {"either/3", "$a = #5#9, either(0, 50, $a)"},
    {"onwards/3", "dif($a, #2#9), onwards(0, #3#9, $a)"},

    // Chains, which build terms on their way.
    {"odometer/2", "odometer([#2, 0, 0], $d), digest($d, 0, $a)"},
    {"odometer/2", "odometer([#2, 0, 0], [_, _, $a])"},
    {"pick/3", "numlist(1, #3#9, $d), pick($a, $d, _)"},
    {"pick/3", "picked(pick, #3#9, $a)"},
    {"select/3", "picked(select, #3#9, $a)"},
    {"member/2", "numlist(1, #5#9, $d), member($a, $d)"},
    {"littering/2", "littering(#3#9, $a)"},
    {"hoarding/3", "hoarding(#3#9, [], $a)"},
    {"overwriting/3", "overwriting(#3#9, S, $a)"},
    {"assigning/2", "assigning(#3#9, $a)"},
    {"delaying/3", "delaying(#2#9, $d, $a), $d = 0"},
    {"delaying/3", "arg(#3, S, $d), delaying(#2#9, $d, $a)"},
    {"binding/3", "length($d, #3#9), binding($d, $d, $a)"},

    // Piles, which are cut in the middle. The last has a stack that is dear to copy.
    {"piling/2", "piling(1#2#9, $a)"},
    {"piling/2", "piling(#3#9, $d), piling(70, $a), $a =:= $d"},
    {"piling/2", "piling(8#2#9, $a), $a > 700"},

    // Tables and clauses.
    {"entry/3", "entry(_, _, $a)"},
    {"entry/3", "entry(#3, _, $a)"},
    {"entry/3", "entry(_, f(#3, _), $a)"},
    {"entry/3", "entry($d, f($d, _), $a)"},
    {"row/3", "row(_, _, $a)"},
    {"row/3", "row(#3, _, $a)"},
    {"row/3", "row(_, f(#3, _), $a)"},
    {"row/3", "clause(row(#3, _, $a), true)"},
    {"formula/3", "formula(_, $I, $a)"},
    {"spread/2", "spread(#3, $a)"},
    {"rule/2", "rule($I, $a)"},
    {"rule/2", "rule(#3, $a)"},

    {"ping/2, pong/2", "ping(#5#9, $a)"},
    {"ping/2", "ping(#5#9, $a)"},
    {"cutting/3", "cutting(0, #5#9, $a)"},
    {"cutting_after/3", "cutting_after(0, #5#9, $a)"},
    {"throwing/3", "catch(throwing(0, #5#9, $a), ball($a), true)"},
    {"throwing/3", "limit(#5#9, throwing(0, #9#9, $a))"},
});

// The one clause of p0. A branch stops at an answer until it is asked for, so most of these keep
// the answers inside the program, where branches run on to their ends.
constexpr auto kDrivers = std::to_array<std::string_view>({
    "p1($I, $O, S)",
    "p1($I, $a, S), dawdle, p1($a, $O, S)",
    "between(1, 4, $a), dawdle, p1($a, $O, S), $O mod 9 =:= #8",
    "between(1, 6, $a), dawdle, p1($a, $O, S), $O mod 19 =:= #9, !",
    "between(1, 6, $a), dawdle, p1($a, $b, S), $a > 2, !, linger, p1($b, $O, S)",
    "findall($b, (between(1, 4, $a), dawdle, p1($a, $b, S)), $c), digest($c, $I, $O)",
    "findall($b, (digit($a), dawdle, once(p1($a, $b, S))), $c), digest($c, $I, $O)",
    "aggregate_all(sum($b), (p1($I, $a, S), dawdle, p1($a, $b, S)), $O)",
    "member($a, [#9, #9, #9]), dawdle, p1($a, $b, S), write($b), nl, fail ; $O = $I",
    "findall($b, (&, dawdle, some(@, $a, $b, S)), $c), digest($c, $I, $O)",
    "&, dawdle, some(@, $a, $O, S), $O mod 19 =:= #9, !",
    "between(1, 3, $b), &, dawdle, sieve($a, $b, $c), some(@, $c, $O, S)",
    "findall($b, (entry(#3, _, $a), dawdle, some(@, $a, $b, S)), $c), digest($c, $I, $O)",
    "large($c), findall($O, (&, dawdle, visit($c, $a, $b), some(@, $b, $O, S)), $b),"
    " digest($b, $I, $O)",
});
// clang-format on

// After a tilde, @ is a directive of format/2.
bool isCallee(std::string_view pattern, std::size_t at) {
  return at < pattern.size() && pattern[at] == '@' && (at == 0 || pattern[at - 1] != '~');
}

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed), predicateCount_(between(3, 5)) {
    for (bool& enabled : enabled_) enabled = between(1, 4) == 1;
    isEnabled(Search) = true;
    isEnabled(Cut) = between(1, 3) != 1;
    isEnabled(LongGenerators) = between(1, 2) == 1;
    isEnabled(Reads) = isEnabled(Reads) || isEnabled(Writes) || isEnabled(RareWrites);
    isEnabled(Files) = isEnabled(Files) || isEnabled(FileChanges);
    isEnabled(LargeWork) = isEnabled(LargeWork) && between(1, 4) == 1;
  }

  RandomProgram program() {
    RandomProgram program;
    for (const char* indicator :
         {"member/2", "between/3", "select/3", "digit/1", "onwards/3", "fact/2", "entry/3"}) {
      if (between(1, 6) != 1) program.parallel.emplace_back(indicator);
    }
    program.clauses.push_back({0, filledIn(kDrivers[random_() % kDrivers.size()], 0)});
    for (predicate_ = 1; predicate_ < predicateCount_; ++predicate_) {
      if (predicate_ == 1 || between(1, 4) != 1) {
        program.parallel.push_back("p" + std::to_string(predicate_) + "/3");
      }
      for (int count = between(2, 3); count > 0; --count) {
        program.clauses.push_back({predicate_, goal(between(2, 3))});
      }
    }
    for (const std::string_view shared : longGenerators_) {
      const bool isNew = std::ranges::count(program.parallel, shared) == 0;
      if (isNew && between(1, 8) != 1) program.parallel.emplace_back(shared);
    }
    program.isInDialect = between(1, 4) == 1;
    program.answersWanted = between(1, 4) == 1 ? between(1, 12) : 500;
    return program;
  }

 private:
  // Not a standard distribution, so that a seed means the same with every C++ library.
  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

  bool& isEnabled(Feature feature) { return enabled_[static_cast<std::size_t>(feature)]; }

  int weightOf(const Form& form, int depth) {
    const auto has = [&](char mark) { return form.pattern.find(mark) != std::string_view::npos; };
    const std::size_t callee = form.pattern.find('@');
    const bool possible = isEnabled(form.feature) && (depth > 0 || !has('{')) &&
                          (predicate_ + 1 < predicateCount_ || !isCallee(form.pattern, callee));
    if (!possible) return 0;
    // A simple goal near the top of a clause would make the whole search small.
    return form.weight * (depth >= 2 && has('{') ? 6 : 1) * (form.feature == Search ? 1 : 2);
  }

  const Form& form(int depth) {
    int total = 0;
    for (const Form& form : kForms) total += weightOf(form, depth);
    int ticket = between(1, total);
    return *std::find_if(kForms.begin(), kForms.end(),
                         [&](const Form& form) { return (ticket -= weightOf(form, depth)) <= 0; });
  }

  RandomGoal goal(int depth) { return filledIn(form(depth).pattern, depth); }

  RandomGoal filledIn(std::string_view pattern, int depth) {
    RandomGoal drawn{.pattern = ""};
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] == '#') {
        drawn.pattern += std::to_string(between(1, pattern[++at] - '0'));
      } else if (pattern[at] == '&') {
        const LongGenerator& generator = kLongGenerators[random_() % kLongGenerators.size()];
        longGenerators_.push_back(generator.shared);
        drawn.pattern += '(' + filledIn(generator.pattern, 0).pattern + ')';
      } else if (isCallee(pattern, at)) {
        drawn.pattern += "p" + std::to_string(between(predicate_ + 1, predicateCount_ - 1));
      } else {
        drawn.pattern += pattern[at];
        if (pattern[at] == '{') drawn.parts.push_back(goal(depth - 1));
      }
    }
    return drawn;
  }

  std::mt19937_64 random_;
  int predicateCount_;
  int predicate_ = 0;
  std::vector<std::string_view> longGenerators_;
  std::array<bool, static_cast<std::size_t>(Count)> enabled_{};
};

}  // namespace

RandomProgram generateProgram(std::uint64_t seed) { return Generator(seed).program(); }

}  // namespace orrery::test
