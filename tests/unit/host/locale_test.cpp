// A host's locale changes no result, and is in force in all of its own code.
#include <doctest/doctest.h>
#include <langinfo.h>

#include <clocale>
#include <cstdlib>
#include <locale>
#include <thread>

#include "tests/support/child.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"
#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

// Its capital of i is not I, its decimal mark is a comma, and the C library has its messages.
constexpr const char* kTurkish = "tr_TR.ISO-8859-9";

std::string textResults() {
  Engine engine(sharingEverything());
  engine.consultText("kind(X, Y) :- integer(X) -> Y = whole ; Y = other.");
  std::string results;
  for (const char* goal :
       {"format(atom(X), '~36R', [18])", "upcase_atom(title, X)", "downcase_atom('TITLE', X)",
        "format(atom(X), '~2f ~e ~g ~D', [1.5, 1.5, 1.5, 1234567])", "atom_number('1.5', X)",
        "catch(open('/no/such/file', read, _), error(_, X), true)",
        "with_output_to(atom(X), wam_listing(kind/2))",
        "findall(A, (between(1, 300, _), format(atom(A), '~36R', [18])), L), sort(L, X)"}) {
    results += resultOf(engine, goal) + '\n';
  }
  return results;
}

// The decimal mark in an impure predicate, in a pure one on another thread, and afterwards.
std::string marksInHostCode() {
  Engine engine(sharingEverything());
  const auto mark = [] { return std::string(::nl_langinfo(RADIXCHAR)); };
  const auto markOnWorker = [mark, host = std::this_thread::get_id()] {
    return std::this_thread::get_id() == host ? std::nullopt : std::optional(mark());
  };
  engine.define("mark", mark);
  engine.define("on_worker", markOnWorker, {.purity = Purity::Pure});
  const Answer answer = engine.once("mark(A), between(1, inf, _), on_worker(B)").value();
  return answer["A"].name() + answer["B"].name() + mark();
}

}  // namespace

TEST_CASE("results are the same in a Turkish locale, which the host keeps") {
  const ScratchFolder folder;
  const std::string compiled = folder.path() + '/' + kTurkish;
  if (runCommand({"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", compiled}).status != 0) {
    return reportSkipped("the sources of locales are not installed");
  }
  const std::string expected = textResults();
  CHECK(expected.starts_with("'I'\n'TITLE'\ntitle\n"));
  const std::vector<void (*)()> ways{
      [] { std::setlocale(LC_ALL, kTurkish); }, [] { std::locale::global(std::locale(kTurkish)); },
      [] { ::uselocale(::newlocale(LC_ALL_MASK, kTurkish, nullptr)); }};
  for (const auto adoptLocale : ways) {
    CHECK(inChild([&] {
            ::setenv("LOCPATH", folder.path().c_str(), 1);
            adoptLocale();
            return textResults() + marksInHostCode();
          }) == expected + ",,,");
  }
}

}  // namespace orrery::test
