// `orrery lab`, as a user runs it. What is asserted of speed comes from the simulator's clock.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "tests/cli/support/lab_support.hpp"
#include "tests/support/patience.hpp"

namespace orrery::test {

TEST_CASE("real and simulated rows are measured, marked apart and compared") {
  const Measurement lab =
      measure(kDeclaredSearch, {"-g", "search", "-w", "1,2", "--simulate", "8,4", "--runs", "2"});
  CHECK(lab.result.status == 0);
  for (const char* part : {"real", "simulated", "speed-up", "job/1", "agree in 9 runs"}) {
    CHECK(contains(lab.result.out, part));
  }
  CHECK(contains(lab.result.err, "round 2 of 2"));
  REQUIRE(lab.report["runs"].size() == 4);
  CHECK(lab.speedup(0) == 1);
  CHECK(lab.run(1)["simulated"] == false);
  CHECK(lab.run(1)["samples"].size() == 2);
  CHECK(lab.run(2)["simulated"] == true);
  CHECK(lab.run(2)["workers"] == 4);
  CHECK(lab.speedup(2) > 3);
  CHECK(lab.speedup(2) < 4.1);
  CHECK(lab.run(2)["time_shares"]["useful"].get<double>() > 0.75);

  const Json& shared = lab.run(3)["predicates"][0];
  CHECK(shared["predicate"] == "job/1");
  CHECK(shared["hand_overs"] == lab.run(3)["hand_overs"]);
  CHECK(shared["bytes_copied"] == lab.run(3)["bytes_copied"]);
}

TEST_CASE("rows on the measured clock run as often as real ones") {
  const Measurement lab =
      measure(kDeclaredSearch, {"-g", "search", "--simulate", "4", "--clock", "measured", "--runs",
                                "4", "--seeds", "1", "--span-workers", "1"});
  CHECK(lab.result.status == 0);
  for (const Json& row : {lab.run(0), lab.report.at("baselines").at(0)}) {
    CHECK(row["simulated"] == true);
    CHECK(row["clock"] == "measured");
    CHECK(row["samples"].size() == 4);
    CHECK(row["spread"].is_number());
  }
}

TEST_CASE("each report names the clock") {
  const LabFolder folder(kDeclaredSearch);
  for (const std::string clock : {"modelled", "measured"}) {
    const RunResult result =
        folder.run({"-g", "search", "-w", "1", "--simulate", "2", "--clock", clock, "--runs", "1",
                    "--span-workers", "1", "--csv", "out.csv", "--html", "out.html"});
    CHECK(contains(result.out, "the " + clock + " clock"));
    CHECK(contains(folder.read("out.html"), "the " + clock + " clock"));
    const std::string table = folder.read("out.csv");
    CHECK(contains(table, "_share,clock,"));
    CHECK(contains(table, ",real,"));
    CHECK(contains(table, "," + clock + ","));
  }
}

TEST_CASE("the advice and the span do not depend on the clock") {
  const auto subjectOn = [](const char* clock) {
    return measure(kSearch,
                   {"-g", "search", "--simulate", "1", "--clock", clock, "--runs", "1", "--advise"})
        .report.at("subjects")
        .at(0);
  };
  const Json modelled = subjectOn("modelled");
  const Json measured = subjectOn("measured");
  CHECK(measured.at("advice") == modelled.at("advice"));
  CHECK(measured.at("span") == modelled.at("span"));
}

TEST_CASE("each run starts from a fresh state") {
  const Measurement lab = measure(":- dynamic seen/0.\nonly_once :- \\+ seen, assertz(seen).\n",
                                  {"-g", "only_once", "-w", "1,2"});
  CHECK(lab.result.status == 0);
  CHECK(lab.run(1)["samples"].size() == 5);
}

TEST_CASE("the ceiling follows from the sequential part") {
  // Half of the work comes before the search, whose sixteen jobs make up the rest.
  const Measurement lab =
      measure(kDeclaredSearch, {"-g", "spin(800000), search", "--simulate", "2"});
  CHECK(lab.subject()["ceiling"].get<double>() > 1.6);
  CHECK(lab.subject()["ceiling"].get<double>() < 2);
  CHECK(lab.subject()["ceiling_is_lower_bound"] == false);
}

TEST_CASE("work that a cut discards is wasted, in the totals and on the timeline") {
  const Measurement lab = measure(
      kDeclaredSearch, {"-g", "once((job(_), spin(400000)))", "--simulate", "4", "--seeds", "1"});
  const Json& run = lab.run(0);
  CHECK(lab.speedup(0) < 1.05);
  CHECK(run["wasted_inferences"].get<double>() > 0.6 * run["inferences"].get<double>());
  CHECK(run["time_shares"]["wasted"].get<double>() > 0.6);
  CHECK(run["predicates"][0]["useful_inferences"] == 0);
}

TEST_CASE("a wait is traced to its builtin and clause") {
  const std::string program =
      ":- dynamic seen/1.\n"
      "note(0).\n"
      "note(N) :- assertz(seen(N)), spin(50000).\n"
      "main :- forall(job(N), note(N)).\n";
  const Measurement lab = measure(program + kDeclaredSearch, {"-g", "main", "--simulate", "4"});
  const Json& wait = lab.run(0)["waits"].at(0);
  CHECK(wait["cause"] == "assertz/1");
  CHECK(wait["caller"] == "note/1");
  CHECK(wait["line"] == 3);
  CHECK(contains(lab.result.out, "program.pl:3"));
  CHECK(lab.subject()["ceiling"].get<double>() < 1.2);

  const Measurement uneven = measure(
      kDeclaredSearch,
      {"-g", "findall(N, (job(N), _M is 900000 // N ^ 2, spin(_M)), _)", "--simulate", "4"});
  CHECK(uneven.run(0)["waits"].at(0)["cause"] == "findall/3");
}

TEST_CASE("declarations are varied from the command line") {
  const Measurement lab =
      measure(kDeclaredSearch + "other.\n", {"-g", "search", "--simulate", "4", "--as-written",
                                             "--only", "other/0", "--only", "other/0, job/1"});
  CHECK(lab.speedup(0) > 3);
  CHECK(lab.run(1)["hand_overs"] == 0);
  CHECK(lab.speedup(2) > 3);
  CHECK(contains(lab.result.out, "Side by side"));

  const Measurement modes =
      measure(kSearch, {"-g", "search", "--simulate", "4", "--parallel", "declared,all"});
  CHECK(modes.run(0)["hand_overs"] == 0);
  CHECK(modes.speedup(1) > 3);

  const RunResult misspelt = LabFolder(kSearch).run({"-g", "search", "--declare", "jbo/1"});
  CHECK(misspelt.status == 2);
  CHECK(contains(misspelt.out, "jbo/1"));
}

TEST_CASE("files are loaded together, or compared") {
  const LabFolder folder("first.\n");
  folder.write("second.pl", "second.\n");
  CHECK(folder.run({"second.pl", "-g", "first, second", "-w", "1"}).status == 0);
  const RunResult apart = folder.run({"second.pl", "--each", "-g", "first", "-w", "1"});
  CHECK(apart.status == 2);
  CHECK(contains(apart.out, "program.pl, first"));
  CHECK(contains(apart.out, "second.pl, first"));
}

TEST_CASE("without recording there are totals but no profile") {
  const Measurement lab =
      measure(kDeclaredSearch, {"-g", "search", "--simulate", "4", "--record", "on,off"});
  CHECK(lab.run(0)["seconds"] == lab.run(1)["seconds"]);
  CHECK(lab.run(0).contains("time_shares"));
  CHECK(!lab.run(1).contains("time_shares"));
}

TEST_CASE("a goal that does not succeed is reported as that, with no speed-up") {
  struct Case {
    const char* goal;
    const char* outcome;
    int status;
  };
  for (const Case each :
       {Case{"fail", "failed", 1}, Case{"throw(oops)", "threw", 2}, Case{"halt(3)", "halted", 2},
        Case{"repeat, fail", "timed out", 2}, Case{"missing(", "did not load", 2}}) {
    INFO(each.goal);
    const auto within = [&each](double seconds) {
      return measure(kSearch, {"-g", each.goal, "-w", "2", "--simulate", "2", "--timeout",
                               std::to_string(seconds), "--advise"});
    };
    double seconds = each.outcome == std::string("timed out") ? 0.1 : kPatience.count();
    Measurement lab = within(seconds);
    // The limit holds for loading too, which may take any time.
    while (contains(lab.result.out, "a directive timed out")) lab = within(seconds *= 2);
    CHECK(lab.result.status == each.status);
    CHECK(contains(lab.result.out, each.outcome));
    for (const Json& run : lab.report["runs"]) {
      CHECK(run["outcome"] == each.outcome);
      CHECK(run["speedup"].is_null());
      CHECK(run["seconds"].is_null());
    }
  }
  CHECK(measure(kSearch, {"-g", "halt", "-w", "1"}).result.status == 0);
  CHECK(measure(":- repeat, fail.\n", {"-g", "true", "--timeout", "0.1"}).result.status == 2);
}

TEST_CASE("what keeps a goal from starting is named, and ends the rounds") {
  const RunResult mistyped = LabFolder(kSearch).run({"-g", "search("});
  CHECK(contains(mistyped.out, "the goal has a syntax error"));
  CHECK_FALSE(contains(mistyped.err, "round 2"));
  const std::string script = "main :- halt.\n:- initialization(main";
  CHECK(contains(LabFolder(script + ").\n").run({"-g", "main"}).out, "a directive halted"));
  CHECK(LabFolder(script + ", main).\n").run({"-g", "main"}).status == 0);
}

TEST_CASE("a report can go to standard output") {
  const RunResult result = LabFolder(kSearch).run({"-g", "search", "-w", "1", "--json", "-"});
  CHECK(Json::parse(result.out)["runs"].size() == 1);
}

TEST_CASE("output must agree, but for timings and the names of variables") {
  const auto agrees = [](const std::string& goal, Words more = {}) {
    more.insert(more.end(), {"-g", "current_prolog_flag(workers, _N), " + goal, "-w", "1,2"});
    const Measurement lab = measure("", more);
    CHECK(contains(lab.result.out, "differs") != lab.run(1)["agrees"].get<bool>());
    return lab.run(1)["agrees"].get<bool>();
  };
  CHECK(!agrees("write(solutions(_N))"));
  CHECK(!agrees("Answer = _N"));
  CHECK(!agrees("forall(between(1, _N, _), (write(line), nl))"));
  CHECK(agrees("write(solutions(_N))", {"--ignore", "solutions"}));
  CHECK(agrees("write(exectime(_N))"));
  CHECK(agrees("format('done in ~2f s', [_N])"));
  CHECK(agrees("get_time(_T), format('~9f', [_T])"));
  CHECK(agrees("length(_, _N), print(f(_Fresh))"));
}

TEST_CASE("the trace has a track for each worker, on which events do not overlap") {
  const LabFolder folder(kDeclaredSearch);
  REQUIRE(folder.run({"-g", "search", "--simulate", "4", "--trace", "out.json"}).status == 0);
  const Json trace = Json::parse(folder.read("out.json"));
  std::map<int, double> ends;
  for (const Json& event : trace.at("traceEvents")) {
    if (event["ph"] != "X") continue;
    double& end = ends[event["tid"].get<int>()];
    CHECK(event["ts"].get<double>() >= end - 1e-6);
    end = event["ts"].get<double>() + event["dur"].get<double>();
  }
  CHECK(ends.size() == 4);
}

TEST_CASE("the plot of speed-up is a file of its own, with a curve and a name for each subject") {
  const RunResult result =
      LabFolder(kDeclaredSearch)
          .run({"-g", "search", "-g", "1 < 2 % \x01", "--simulate", "2,4", "--svg", "-"});
  REQUIRE(result.status == 0);
  CHECK(result.out.starts_with(R"(<svg xmlns="http://www.w3.org/2000/svg")"));
  CHECK(result.out.ends_with("</svg>\n"));
  CHECK(contains(result.out, "on 4 simulated workers</title>"));
  CHECK(contains(result.out, ">search</text>"));
  CHECK(contains(result.out, ">1 &lt; 2 %  </text>"));
}

TEST_CASE("a name cannot become a formula or a column of the CSV") {
  const LabFolder folder("");
  REQUIRE(folder.run({"-g", "=(\"a,b\", _)", "-w", "1", "--csv", "out.csv"}).status == 0);
  const Words lines = linesOf(folder.read("out.csv"));
  REQUIRE(lines.size() == 2);
  CHECK(lines[0].starts_with("subject,goal,workers,simulated,outcome"));
  CHECK(contains(lines[1], R"csv(,"'=(""a,b"", _)",1,false,succeeded,)csv"));
}

TEST_CASE("the page stays small after a million hand-overs") {
  if (kSanitized) return;
  const LabFolder folder(":- parallel between/3.\n" + std::string(kSearch));
  const RunResult result =
      folder.run({"-g", "forall(between(1, 1100000, _), (between(1, 2, _), spin(20), fail ; true))",
                  "--simulate", "8", "--grain", "0", "--runs", "1", "--span-workers", "1", "--html",
                  "out.html", "--json", "out.json"});
  REQUIRE(result.status == 0);
  CHECK(Json::parse(folder.read("out.json"))["runs"][0]["hand_overs"].get<int>() >= 1'000'000);
  const std::string page = folder.read("out.html");
  CHECK(contains(page, "<svg class=\"tree\""));
  CHECK(page.size() < 5'000'000);
}

TEST_CASE("wrong usage is refused before anything runs") {
  const LabFolder folder(kSearch);
  for (const Words& wrong :
       std::vector<Words>{{"-w", "0"},
                          {"-w", "1,,2"},
                          {"--simulate", "many"},
                          {"--simulate", "2", "--clock", "wall"},
                          {"-w", "2", "--clock", "measured"},
                          {"--runs", "0"},
                          {"--timeout", "-1"},
                          {"--record", "maybe"},
                          {"--html", "no/such/folder.html"},
                          {"--csv", "program.pl"},
                          {"--svg", "./program.pl"},
                          {"--csv", "same", "--json", "same"},
                          {"--csv", "-", "--json", "-"},
                          {"--param", "N=1"},
                          {"--param", "search=1"},
                          {"-g", "spin(N)", "--param", "N"},
                          {"-g", "spin(N)", "--param", "N=1,,2"},
                          {"-g", "spin(N)", "--param", "N=3..1"},
                          {"-g", "spin(N)", "--param", "N=1..9000000000"},
                          {"-g", "N = M", "--param", "N=1..1000", "--param", "M=1..1000"},
                          {"--warmup", "-1"},
                          {"--min-time", "0"},
                          {"--min-time", "2", "--timeout", "1"},
                          {"--costs", "ideal"},
                          {"--simulate", "2", "--costs", "cheap"},
                          {"--simulate", "2", "--cost", "hand_over"},
                          {"--simulate", "2", "--cost", "handover=1"},
                          {"--simulate", "2", "--cost", "inference=0"},
                          {"--simulate", "2", "--cost", "resume=1,nan"},
                          {"--simulate", "2", "--cost", "wake=1"},
                          {"--simulate", "2", "--clock", "measured", "--cost", "hand_over=1"},
                          {"--unknown"}}) {
    Words arguments{"-g", "search"};
    arguments.insert(arguments.end(), wrong.begin(), wrong.end());
    const RunResult result = folder.run(arguments);
    INFO(wrong.front(), ": ", result.err);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK(result.err.starts_with("orrery: "));
  }
  CHECK(folder.read("program.pl") == kSearch);
  CHECK(contains(folder.run({}).err, "needs a goal"));
  CHECK(contains(folder.run({"--help"}).out, "--advise"));
}

TEST_CASE("more threads than cores give a warning") {
  const RunResult result = LabFolder("").run({"-g", "true", "-w", "1024", "--runs", "1"});
  CHECK(result.status == 0);
  CHECK(contains(result.err, "warning: 1024 threads"));
}

}  // namespace orrery::test
