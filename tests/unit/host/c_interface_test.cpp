// Facts, load errors, snapshots and misuse in the C interface.
#include <doctest/doctest.h>

#include <future>
#include <string>
#include <vector>

#include "api/orrery.h"

namespace orrery::test {
namespace {

struct InC {
  InC() {
    orrery_options options{};
    options.errors = [](const char*, size_t, void*) {};
    engine = orrery_engine_new(&options);
  }
  explicit InC(orrery_engine* made) : engine(made) {}
  ~InC() { orrery_engine_free(engine); }

  orrery_status ask(const char* goal) const {
    orrery_query* query = nullptr;
    orrery_status status = orrery_query_new(engine, goal, &query);
    if (status == ORRERY_OK) status = orrery_query_next(query);
    orrery_query_free(query);
    return status;
  }
  std::string message() const { return orrery_error_message(engine); }

  orrery_engine* engine;
};

}  // namespace

TEST_CASE_FIXTURE(InC, "C adds facts") {
  std::vector<orrery_term*> values{orrery_integer(1), orrery_atom("a", 1), orrery_integer(2),
                                   orrery_atom("\xFF", 1)};
  CHECK(orrery_add_facts(engine, "row", 2, values.data(), 2) == ORRERY_MISUSE);
  CHECK(message() == "row 1 has a NULL");
  values.back() = orrery_raw_atom("\xFF", 1);
  CHECK(orrery_add_facts(engine, "row", 2, values.data(), 2) == ORRERY_OK);
  CHECK(ask("findall(N, row(N, _), [1, 2])") == ORRERY_OK);
  CHECK(orrery_add_facts(engine, "atom", 1, values.data(), 1) == ORRERY_EXCEPTION);
  CHECK(orrery_add_facts(engine, "none", 3, nullptr, 0) == ORRERY_OK);
  CHECK(ask("none(_, _, _)") == ORRERY_NO_MORE);
  for (orrery_term* value : values) orrery_term_free(value);
}

TEST_CASE_FIXTURE(InC, "C reads the errors of a load") {
  CHECK(orrery_consult_text(engine, "a b.\n\n:- throw(up).") == ORRERY_LOAD_FAILURE);
  REQUIRE(orrery_load_error_count(engine) == 2);
  CHECK(std::string(orrery_load_error_file(engine, 1)) == "text 1");
  CHECK(orrery_load_error_line(engine, 1) == 3);
  CHECK(std::string(orrery_load_error_message(engine, 1)) == "uncaught exception: up");
  CHECK(orrery_load_error_message(engine, 2) == nullptr);

  CHECK(orrery_consult_text(engine, "a(\xE9).") == ORRERY_MISUSE);
  CHECK(message() == "the program is not UTF-8: it has the byte 0xE9 at offset 2");
  CHECK(orrery_load_error_count(engine) == 0);
}

TEST_CASE("C starts engines from a snapshot, on a pool") {
  const auto hasOwn = [](orrery_call* call, void*) {
    return InC(orrery_call_engine(call)).ask("row(own)") == ORRERY_OK ? ORRERY_SUCCEED
                                                                      : ORRERY_FAIL;
  };
  orrery_snapshot* snapshot = nullptr;
  {
    const InC source;
    CHECK(source.ask("assertz(row(common))") == ORRERY_OK);
    CHECK(orrery_define(source.engine, "has_own", 0, 0, hasOwn, nullptr) == ORRERY_OK);
    REQUIRE(orrery_snapshot_new(source.engine, &snapshot) == ORRERY_OK);
  }
  orrery_snapshot* copy = orrery_snapshot_copy(snapshot);
  orrery_pool* pool = orrery_pool_new(4);
  const InC one(orrery_engine_new_from(snapshot, pool, nullptr));
  orrery_snapshot_free(snapshot);
  const InC other(orrery_engine_new_from(copy, nullptr, nullptr));
  const InC empty(orrery_engine_new_from(nullptr, pool, nullptr));
  orrery_snapshot_free(copy);
  orrery_pool_free(pool);

  CHECK(one.ask("assertz(row(own)), has_own, current_prolog_flag(workers, 5)") == ORRERY_OK);
  CHECK(other.ask("row(common), \\+ has_own") == ORRERY_OK);
  CHECK(empty.ask("\\+ current_predicate(row/1), current_prolog_flag(workers, 5)") == ORRERY_OK);
  CHECK(orrery_pool_new(5000) == nullptr);
}

TEST_CASE_FIXTURE(InC, "C tells a second thread that the engine is busy") {
  struct Shared {
    InC& in;
    orrery_query* running;
  } shared{*this, nullptr};
  const auto meanwhile = [](orrery_call*, void* data) {
    std::async(std::launch::async, [&both = *static_cast<Shared*>(data)] {
      CHECK(both.in.ask("true") == ORRERY_BUSY);
      CHECK(orrery_query_next(both.running) == ORRERY_BUSY);
      CHECK(orrery_query_reset(both.running) == ORRERY_BUSY);
    }).get();
    return ORRERY_SUCCEED;
  };
  orrery_define(engine, "meanwhile", 0, 0, meanwhile, &shared);
  REQUIRE(orrery_query_new(engine, "meanwhile", &shared.running) == ORRERY_OK);
  CHECK(orrery_query_next(shared.running) == ORRERY_OK);
  orrery_query_free(shared.running);
}

}  // namespace orrery::test
