// The lab's parameters, setup goals, replacements, repeated calls, costs and intervals.
#include <algorithm>
#include <cmath>

#include "tests/cli/support/lab_support.hpp"

namespace orrery::test {
namespace {

/// One run on one simulated worker for each subject.
Measurement measureOnce(const std::string& program, Words arguments) {
  arguments.insert(arguments.end(), {"--simulate", "1", "--span-workers", "1"});
  return measure(program, arguments);
}

Words valuesOf(const Measurement& lab, const char* variable) {
  Words values;
  for (const Json& run : lab.report.at("runs")) {
    values.push_back(run.contains("answer") ? run["answer"].at(variable) : run.at("problem"));
  }
  return values;
}

bool endsWithProblem(const Measurement& lab, const std::string& problem) {
  INFO(lab.result.out);
  return lab.result.status != 0 && contains(lab.result.out, problem);
}

}  // namespace

TEST_CASE("each combination of values is a subject, compared with its like") {
  const Measurement lab = measureOnce("", {"-g", "X is A + B", "-g", "X is A * B", "--param",
                                           "A=-1..1", "--param", "B=10", "--param", "B=20"});
  CHECK(valuesOf(lab, "X") ==
        Words{"9", "19", "10", "20", "11", "21", "-10", "-20", "0", "0", "10", "20"});
  CHECK(lab.subject(7)["label"] == "program.pl, X is A * B, A=-1, B=20");
  CHECK(lab.subject(7)["parameters"] == Json{{"A", "-1"}, {"B", "20"}});
  CHECK(lab.subject(0)["reference"].is_null());
  CHECK(lab.subject(5)["reference"] == 0);
  CHECK(lab.subject(7)["reference"] == 1);
}

TEST_CASE("a value is any term, read with the program's operators") {
  const Measurement lab =
      measureOnce(":- op(700, xfx, ~>).\n",
                  {"-g", "X = V", "--param", R"(V=[1,2], f(a,b) ,'x,''y',0',,"(",a~>b,'\'')"});
  CHECK(valuesOf(lab, "X") ==
        Words{"[1,2]", "f(a,b)", R"('x,\'y')", "44", "[40]", "'~>'(a,b)", R"('\'')"});
  CHECK(endsWithProblem(measureOnce("", {"-g", "X = V", "--param", "V=f("}),
                        "the value of V has a syntax error"));
}

TEST_CASE("the setup is not measured, and gives the goal its variables") {
  const Measurement lab = measureOnce(
      kSearch, {"--setup", "spin(100000), numlist(1, N, _L)", "--setup", "assertz(big(N))", "-g",
                "sum_list(_L, S), big(B)", "--param", "N=3,4"});
  CHECK(valuesOf(lab, "S") == Words{"6", "10"});
  CHECK(valuesOf(lab, "B") == Words{"3", "4"});
  CHECK(lab.run(0)["inferences"] < 1000);
  for (const auto& [setup, problem] : {std::pair{"fail", "failed"},
                                       {"throw(x)", "threw"},
                                       {"halt", "halted"},
                                       {"f(", "has a syntax error"}}) {
    CHECK(endsWithProblem(measureOnce("", {"-g", "true", "--setup", setup}),
                          std::string("the setup goal ") + problem));
  }
}

TEST_CASE("the setup's constraints and aliases reach every call of the goal") {
  const Measurement lab =
      measureOnce("", {"--setup", "dif(_X, _Y), _L = [_X, _Y], _Z = _X", "--warmup", "2", "-g",
                       "findall(_Z-_Y, maplist(between(1, 2), _L), Pairs), _X = 1"});
  CHECK(valuesOf(lab, "Pairs") == Words{"['-'(1,2),'-'(2,1)]"});
}

TEST_CASE("a replacement takes the place of all its predicate's clauses, and of no others") {
  for (const std::string declaration : {"", ":- dynamic code/1.\n"}) {
    const Measurement lab = measureOnce(declaration +
                                            "code(old). code(older). other(kept).\nall(L) :- "
                                            "findall(C, (code(C) ; other(C)), L).\n",
                                        {"-g", "all(L)", "--replace", "code(New)", "--replace",
                                         "code(C) :- other(C)", "--param", "New=a,b"});
    CHECK(valuesOf(lab, "L") == Words{"[a,kept,kept]", "[b,kept,kept]"});
    CHECK_FALSE(contains(lab.result.err, "warning"));
  }
  const std::string module =
      ":- module(m, [get/1]).\nget(X) :- size(X).\nsize(1).\nword --> [a].\n";
  CHECK(valuesOf(measureOnce(module, {"-g", "get(X), phrase(m:word, [b])", "--replace", "m:size(2)",
                                      "--replace", "m:word --> [b]"}),
                 "X") == Words{"2"});
  CHECK(endsWithProblem(measureOnce(module, {"-g", "true", "--replace", "sise(2)"}), "sise/1"));
  CHECK(
      endsWithProblem(measureOnce(module, {"-g", "true", "--replace", "get(X) :- 1"}), "callable"));

  const Measurement shared =
      measure(kDeclaredSearch,
              {"-g", "search", "--simulate", "2", "--replace", "job(a)", "--replace", "job(b)"});
  CHECK(shared.speedup(0) > 1.8);
}

TEST_CASE("warm-up calls come before the timed one, in the same engine") {
  const std::string counter = "count(N) :- flag(calls, N, N + 1).\n";
  CHECK(valuesOf(measureOnce(counter, {"-g", "count(N)"}), "N") == Words{"0"});
  CHECK(valuesOf(measureOnce(counter, {"-g", "count(N)", "--warmup", "3"}), "N") == Words{"3"});

  const std::string memo = std::string(kSearch) + ":- dynamic done/0.\n";
  CHECK(contains(
      measureOnce(memo, {"-g", "done -> true ; spin(100000), assertz(done)", "--warmup", "1"})
          .result.out,
      "warning: the goal's first call in an engine made 100 k inferences"));
  CHECK(endsWithProblem(measureOnce(memo, {"-g", "\\+ done, assertz(done)", "--warmup", "1"}),
                        "failed: on call 2 in one engine"));
}

TEST_CASE("a short goal is called until it can be timed, except on the modelled clock") {
  const Measurement lab =
      measure(kSearch, {"-g", "spin(10)", "-w", "1", "--simulate", "1", "--runs", "2", "--warmup",
                        "1", "--min-time", "0.5", "--span-workers", "1"});
  CHECK(lab.run(0)["calls"].size() == 2);
  CHECK(lab.run(0)["calls"][0].get<int>() + lab.run(0)["calls"][1].get<int>() > 2);
  CHECK(lab.run(0)["inferences"] == lab.run(1)["inferences"]);
  CHECK(lab.run(1)["calls"] == Json::array({1}));
}

TEST_CASE("costs change what the simulator charges, and what the scheduler shares") {
  const std::string goal = "forall(job(_), spin(2000))";
  const Measurement lab =
      measure(kDeclaredSearch, {"-g", goal, "--simulate", "8", "--costs", "ideal,calibrated,dear"});
  CHECK(lab.speedup(0) > 1.2 * lab.speedup(1));
  CHECK(lab.speedup(1) > 1.2 * lab.speedup(2));
  CHECK(lab.speedup(2) > 0.9);
  CHECK(lab.run(2)["hand_overs"] < lab.run(1)["hand_overs"]);
  CHECK(lab.report["costs"]["ideal"]["hand_over"] == 0);
  CHECK(lab.report["costs"][lab.subject(2)["costs"].get<std::string>()]["hand_over"] == 50'000);

  const Measurement slow =
      measureOnce(kSearch, {"-g", goal, "--costs", "ideal", "--cost", "inference=5,50,resume=9"});
  CHECK(slow.run(1)["relative_time"].get<double>() == doctest::Approx(10));
  CHECK(slow.subject(1)["costs"] == "ideal, inference=50, resume=9");
}

TEST_CASE("the JSON records how to repeat a measurement") {
  const Measurement lab =
      measure(kDeclaredSearch, {"-g", "search", "--simulate", "4", "--seed", "7"});
  CHECK(lab.report["command"] ==
        Json(Words{"orrery", "lab", "program.pl", "-g", "search", "--simulate", "4", "--seed", "7",
                   "--json", "out.json"}));
  CHECK_FALSE(lab.report["processor"].get<std::string>().empty());
  REQUIRE(lab.run(0)["seeds"] == lab.report["seeds"]);
  const Measurement again = measure(
      kDeclaredSearch,
      {"-g", "search", "--simulate", "4", "--seeds", "1", "--seed", lab.run(0)["seeds"][2].dump()});
  CHECK(again.run(0)["seconds"] == lab.run(0)["samples"][2]);
  CHECK(again.run(0)["seconds_interval"].is_null());
}

TEST_CASE("intervals follow from the samples") {
  const auto runOn = [](const char* seeds) {
    const Measurement lab = measure(
        kDeclaredSearch, {"-g", "forall(job(_), spin(3000))", "--simulate", "8", "--seeds", seeds});
    const double alone = lab.report["baselines"][0]["seconds"];
    CHECK(lab.report["baselines"][0]["seconds_interval"] == Json{alone, alone});
    const Json& run = lab.run(0);
    CHECK(run["speedup_interval"][0].get<double>() ==
          doctest::Approx(alone / run["seconds_interval"][1].get<double>()));
    return run;
  };
  // The ranks that tables of the sign test give.
  for (const auto& [seeds, rank] : {std::pair{"6", 1}, {"9", 2}, {"20", 6}, {"100", 40}}) {
    const Json run = runOn(seeds);
    auto samples = run["samples"].get<std::vector<double>>();
    std::ranges::sort(samples);
    CHECK(run["seconds_interval"] == Json{samples[rank - 1], samples[samples.size() - rank]});
  }
  const Json two = runOn("2");
  const double ratio = two["samples"][0].get<double>() / two["samples"][1].get<double>();
  REQUIRE(ratio != 1);
  CHECK(std::log(two["seconds_interval"][1].get<double>() /
                 two["seconds_interval"][0].get<double>()) /
            std::abs(std::log(ratio)) ==
        doctest::Approx(12.706));
}

TEST_CASE("a difference within the noise is marked in every report") {
  const LabFolder folder(kDeclaredSearch);
  const RunResult result = folder.run(
      {"-g", "forall(job(_), spin(N))", "--param", "N=3000,3000,9000", "--simulate", "8", "--runs",
       "9", "--seeds", "9", "--json", "out.json", "--csv", "out.csv", "--html", "out.html"});
  const Json runs = Json::parse(folder.read("out.json"))["runs"];
  CHECK(runs[0]["speedup_within_noise"] == false);
  CHECK(runs[1]["relative_time_within_noise"] == true);
  CHECK(runs[2]["relative_time_within_noise"] == false);
  CHECK(contains(result.out, "~1.00"));
  CHECK(contains(folder.read("out.html"), "~1.00"));
  const Words table = linesOf(folder.read("out.csv"));
  CHECK(contains(table[0], ",relative_time_within_noise,N"));
  CHECK(contains(table[2], ",true,3000"));
  CHECK(contains(table[3], ",false,9000"));

  const Measurement idle =
      measure(kSearch, {"-g", "search", "--simulate", "2", "--costs", "ideal"});
  CHECK(idle.run(0)["speedup_within_noise"] == true);
  CHECK(contains(idle.result.out, "within the noise"));
}

}  // namespace orrery::test
