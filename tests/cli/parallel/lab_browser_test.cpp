// The lab's page, as Chromium understands it.
#include <doctest/doctest.h>
#include <unistd.h>

#include "tests/cli/support/lab_support.hpp"
#include "tests/support/skip.hpp"

namespace orrery::test {
namespace {

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// The page's document, as the browser has parsed it and written it out again.
RunResult openInBrowser(const LabFolder& folder, const std::string& name) {
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--enable-logging=stderr",
                                   "--dump-dom",
                                   "--user-data-dir=" + folder.path() + "/profile"};
  // Chromium refuses to start as root with its sandbox on.
  if (::geteuid() == 0) command.emplace_back("--no-sandbox");
  command.push_back("file://" + folder.path() + "/" + name);
  return runCommand(command);
}

}  // namespace

TEST_CASE("a browser finds the plots, and the program's names as text") {
  if (runCommand({"sh", "-c", "command -v chromium"}).status != 0) {
    return reportSkipped("chromium is not installed");
  }
  const std::string name = "'</td><img src=x><script>a&b</script>'";
  const LabFolder folder(":- parallel " + name + "/1.\n" + name + "(1).\n" + name + "(2).\n" +
                         kSearch);
  const RunResult lab = folder.run({"-g", "forall(" + name + "(_), spin(200000))", "-w", "1",
                                    "--simulate", "2,4", "--advise", "--html", "page.html"});
  REQUIRE(lab.status == 0);

  const RunResult browser = openInBrowser(folder, "page.html");
  INFO(browser.err);
  REQUIRE(browser.status == 0);
  const std::string& document = browser.out;
  CHECK(occurrences(document, "<svg class=\"speedup\"") == 1);
  CHECK(occurrences(document, "<circle") == 4);
  CHECK(occurrences(document, "<svg class=\"shares\"") == 1);
  // Two speed-ups, and the useful shares of three rows.
  CHECK(occurrences(document, "<path class=\"error\"") == 5);
  for (const char* title :
       {">workers<", ">speed-up over one worker<", ">4 simulated<", ">useful<"}) {
    CHECK(contains(document, title));
  }
  CHECK(occurrences(document, "<svg class=\"timeline\"") == 2);
  CHECK(occurrences(document, "<svg class=\"tree\"") == 2);
  CHECK(contains(document, "<path class=\"useful\" d=\"M"));
  CHECK(
      contains(document, ">'&lt;/td&gt;&lt;img src=x&gt;&lt;script&gt;a&amp;b&lt;/script&gt;'/1<"));
  for (const char* fetcher : {"<img", "<script", "<link", "href=", "url("}) {
    CHECK(!contains(document, fetcher));
  }
  // A malformed path, or a request that the page's policy refuses, is reported here.
  CHECK(!contains(browser.err, "CONSOLE"));
}

}  // namespace orrery::test
