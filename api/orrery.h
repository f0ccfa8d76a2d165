/* Orrery's C interface, for other languages. It mirrors orrery.hpp, which says more.
 *
 * Text is UTF-8: any other gives NULL or ORRERY_MISUSE. A function that returns a pointer to
 * non-const gives the caller something to free, or NULL if it could not. No function takes over
 * what it is passed. */
#ifndef ORRERY_H
#define ORRERY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct orrery_engine orrery_engine;
typedef struct orrery_query orrery_query;
typedef struct orrery_term orrery_term;
typedef struct orrery_call orrery_call;
typedef struct orrery_snapshot orrery_snapshot;
typedef struct orrery_pool orrery_pool;

typedef enum orrery_status {
  ORRERY_OK,
  ORRERY_NO_MORE,
  ORRERY_EXCEPTION, /* see orrery_error_ball */
  ORRERY_LOAD_FAILURE,
  ORRERY_HALTED, /* see orrery_halt_status */
  ORRERY_CANCELLED,
  ORRERY_TIME_LIMIT,
  ORRERY_INFERENCE_LIMIT,
  ORRERY_NO_MEMORY,
  ORRERY_MISUSE,
  /* Only inside a pure predicate, which should now return anything: it will be called again when
   * it may use the engine. */
  ORRERY_POSTPONED,
  /* Another thread is using the engine or the query. Nothing was done, and the functions that
   * describe the latest failure still describe that thread's. */
  ORRERY_BUSY
} orrery_status;

const char* orrery_version(void);

/* Terms. They are immutable and belong to no engine. */

typedef enum orrery_kind {
  ORRERY_VARIABLE,
  ORRERY_INTEGER,
  ORRERY_FLOAT,
  ORRERY_ATOM, /* the empty list too */
  ORRERY_LIST,
  ORRERY_COMPOUND, /* a dict too */
  ORRERY_STRING,
  ORRERY_RATIONAL /* a fraction, whose two parts are its numerator and its denominator */
} orrery_kind;

orrery_term* orrery_variable(void);
orrery_term* orrery_integer(int64_t value);
/* From decimal digits of any length, with an optional minus sign. */
orrery_term* orrery_big_integer(const char* digits);
orrery_term* orrery_float(double value);
orrery_term* orrery_atom(const char* text, size_t size);
/* An atom of bytes that need not be UTF-8, such as the name of a file. */
orrery_term* orrery_raw_atom(const char* bytes, size_t size);
orrery_term* orrery_string(const char* text, size_t size);
/* From two integers. */
orrery_term* orrery_rational(const orrery_term* numerator, const orrery_term* denominator);
orrery_term* orrery_dict(const orrery_term* tag, const orrery_term* const* keys,
                         const orrery_term* const* values, size_t count);
/* The compound name(), which orrery_compound would make an atom. */
orrery_term* orrery_empty_compound(const char* name);
orrery_term* orrery_list(const orrery_term* const* elements, size_t count);
orrery_term* orrery_compound(const char* name, const orrery_term* const* arguments, size_t count);
orrery_term* orrery_term_copy(const orrery_term* term);
void orrery_term_free(orrery_term* term);

orrery_kind orrery_term_kind(const orrery_term* term);
/* These two give 1 and set the value, or 0 if the term is no number that fits. */
int orrery_term_integer(const orrery_term* term, int64_t* value);
int orrery_term_float(const orrery_term* term, double* value);
/* Of an atom or a compound, the text of a string, or else NULL. It lives as long as the term.
 * `size` may be NULL. */
const char* orrery_term_name(const orrery_term* term, size_t* size);
/* The number of a compound's arguments or a list's elements. */
size_t orrery_term_size(const orrery_term* term);
/* An argument or an element, counted from 0, or NULL. A list's tail comes after its elements. It
 * lives as long as the term. */
const orrery_term* orrery_term_part(const orrery_term* term, size_t index);
/* The value of a key in a dict, or NULL. It lives as long as the term. */
const orrery_term* orrery_term_find(const orrery_term* dict, const orrery_term* key);
/* Quoted and without operators. The result is for orrery_text_free. */
char* orrery_term_text(const orrery_term* term);
void orrery_text_free(char* text);

/* Engines. One thread at a time may use an engine, apart from orrery_cancel. */

typedef void (*orrery_sink)(const char* bytes, size_t size, void* data);

/* All zeros are the defaults. */
typedef struct orrery_options {
  unsigned workers;    /* 0: the cores that the process may use */
  int parallel_all;    /* share every choice point, not only the declared ones */
  size_t memory_limit; /* in bytes */
  int deny_system;     /* deny the program files, the shell and the environment */
  orrery_sink output;  /* any worker may call these two, one at a time */
  orrery_sink errors;
  void* data; /* for them */
} orrery_options;

/* `options` may be NULL. */
orrery_engine* orrery_engine_new(const orrery_options* options);
/* The same in a dialect: "iso" or "swi". */
orrery_engine* orrery_engine_new_in(const char* dialect, const orrery_options* options);
/* Free its queries first. */
void orrery_engine_free(orrery_engine* engine);

orrery_status orrery_consult_file(orrery_engine* engine, const char* path);
orrery_status orrery_consult_text(orrery_engine* engine, const char* text);
/* Appends `rows` facts to a dynamic predicate, as assertz/1 would. `values` has `arity` terms for
 * each row. After ORRERY_MISUSE none has been added; after another failure, the earlier ones have.
 */
orrery_status orrery_add_facts(orrery_engine* engine, const char* name, size_t arity,
                               const orrery_term* const* values, size_t rows);
/* Safe from any thread and from a signal handler. */
void orrery_cancel(orrery_engine* engine);

/* These describe the latest failure, until the next. The ball is NULL unless it was an exception.
 */
const char* orrery_error_message(const orrery_engine* engine);
const orrery_term* orrery_error_ball(const orrery_engine* engine);
int orrery_halt_status(const orrery_engine* engine);
/* The errors of an ORRERY_LOAD_FAILURE, counted from 0. Past the last, these give NULL or 0. */
size_t orrery_load_error_count(const orrery_engine* engine);
const char* orrery_load_error_file(const orrery_engine* engine, size_t index);
size_t orrery_load_error_line(const orrery_engine* engine, size_t index);
const char* orrery_load_error_message(const orrery_engine* engine, size_t index);

/* Snapshots and pools. Any thread may use them. An engine keeps alive what it was made from, so
 * they may be freed while it runs. */

/* The engine's program as it is now. The `data` of its host predicates must outlive every engine
 * that starts from it, and those engines call them on their own threads. */
orrery_status orrery_snapshot_new(orrery_engine* engine, orrery_snapshot** snapshot);
orrery_snapshot* orrery_snapshot_copy(const orrery_snapshot* snapshot);
void orrery_snapshot_free(orrery_snapshot* snapshot);

/* Threads that the searches of many engines share. 0 is one fewer than the cores. */
orrery_pool* orrery_pool_new(unsigned threads);
void orrery_pool_free(orrery_pool* pool);

/* An engine that starts from the snapshot, and whose workers come from the pool. Any of the three
 * may be NULL. An option that is 0 is as in the snapshot's engine, except for the sinks. */
orrery_engine* orrery_engine_new_from(const orrery_snapshot* snapshot, const orrery_pool* pool,
                                      const orrery_options* options);

/* Queries. */

/* Reads the goal. Give it parameters and limits before asking for the first answer. */
orrery_status orrery_query_new(orrery_engine* engine, const char* goal, orrery_query** query);
orrery_status orrery_query_bind(orrery_query* query, const char* name, const orrery_term* value);
/* 0 is no limit. */
void orrery_query_limit(orrery_query* query, double seconds, uint64_t inferences);
/* ORRERY_OK if there is another answer. */
orrery_status orrery_query_next(orrery_query* query);
/* Ends the search and forgets the parameters, so that the same goal can run again. */
orrery_status orrery_query_reset(orrery_query* query);
void orrery_query_free(orrery_query* query);

/* The bindings of the latest answer, which live until the next. NULL if there is no such one. */
size_t orrery_answer_size(const orrery_query* query);
const char* orrery_answer_name(const orrery_query* query, size_t index);
const orrery_term* orrery_answer_value(const orrery_query* query, const char* name);

/* Host predicates. */

typedef enum orrery_result {
  ORRERY_FAIL,
  ORRERY_SUCCEED,
  ORRERY_SUCCEED_AND_RETRY /* of a nondeterministic predicate: call me again on backtracking */
} orrery_result;

enum { ORRERY_PURE = 1, ORRERY_NONDETERMINISTIC = 2 };

typedef orrery_result (*orrery_predicate)(orrery_call* call, void* data);

orrery_status orrery_define(orrery_engine* engine, const char* name, size_t arity, int flags,
                            orrery_predicate predicate, void* data);

/* Counted from 0, or NULL. It lives until the predicate's last solution. */
const orrery_term* orrery_call_argument(const orrery_call* call, size_t index);
/* Unifies an argument with the value once the predicate has returned. */
void orrery_call_bind(orrery_call* call, size_t index, const orrery_term* value);
/* Raises the ball once the predicate has returned, whatever it returns. */
void orrery_call_raise(orrery_call* call, const orrery_term* ball);
/* Another handle on the engine that is making the call, to be freed before the predicate returns.
 * In a pure predicate NULL means what ORRERY_POSTPONED does. */
orrery_engine* orrery_call_engine(const orrery_call* call);
/* How many solutions this call has given so far. */
uint64_t orrery_call_step(const orrery_call* call);
/* Keeps state between solutions. `release` may be NULL, and gets it when the call ends or is cut.
 */
void orrery_call_set_state(orrery_call* call, void* state, void (*release)(void* state));
void* orrery_call_state(const orrery_call* call);

#ifdef __cplusplus
}
#endif

#endif
