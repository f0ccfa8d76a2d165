/* The C interface: a nondeterministic host predicate, a parameter, answers and an error. */
#include <orrery.h>
#include <stdio.h>

/* digit(+Number, -Digit): each decimal digit, from the last. */
static orrery_result digit(orrery_call* call, void* data) {
  int64_t rest = 0;
  (void)data;
  if (!orrery_term_integer(orrery_call_argument(call, 0), &rest)) return ORRERY_FAIL;
  for (uint64_t step = 0; step < orrery_call_step(call); ++step) rest /= 10;
  orrery_term* value = orrery_integer(rest % 10);
  orrery_call_bind(call, 1, value);
  orrery_term_free(value);
  return rest >= 10 ? ORRERY_SUCCEED_AND_RETRY : ORRERY_SUCCEED;
}

int main(void) {
  orrery_engine* engine = orrery_engine_new(NULL);
  if (engine == NULL) return 1;
  orrery_define(engine, "digit", 2, ORRERY_PURE | ORRERY_NONDETERMINISTIC, digit, NULL);

  orrery_query* query = NULL;
  if (orrery_query_new(engine, "digit(N, D), Part is 72 // D", &query) != ORRERY_OK) return 1;
  orrery_term* number = orrery_integer(1089);
  orrery_query_bind(query, "N", number);
  orrery_term_free(number);

  orrery_status status = ORRERY_OK;
  while ((status = orrery_query_next(query)) == ORRERY_OK) {
    int64_t part = 0;
    orrery_term_integer(orrery_answer_value(query, "Part"), &part);
    printf("%d\n", (int)part);
  }
  if (status == ORRERY_EXCEPTION) {
    char* formal = orrery_term_text(orrery_term_part(orrery_error_ball(engine), 0));
    puts(formal);
    orrery_text_free(formal);
  }

  orrery_query_free(query);
  orrery_engine_free(engine);
  return 0;
}
