// The figures as JSON, and the timelines in Chrome's trace format. No other file includes the JSON
// library, which is slow to compile.
#include <nlohmann/json.hpp>

#include "repl/lab/phrases.hpp"
#include "repl/lab/reports/reports.hpp"

namespace orrery::repl::lab {
namespace {

using Json = nlohmann::ordered_json;

/// A file's name, or a line of output that was cut short, need not be valid UTF-8.
std::string textOf(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// As the fields NAME and NAME_interval, each null if it is not known.
void put(Json& object, const std::string& name, const std::optional<Estimate>& estimate) {
  object[name] = estimate ? Json(estimate->value) : Json();
  object[name + "_interval"] = estimate && estimate->interval
                                   ? Json{estimate->interval->low, estimate->interval->high}
                                   : Json();
}

/// The same, with NAME_within_noise.
void putRatio(Json& object, const std::string& name, const std::optional<Estimate>& ratio,
              bool isComparison = true) {
  put(object, name, ratio);
  object[name + "_within_noise"] =
      isComparison && ratio && ratio->interval ? Json(ratio->isWithinNoise()) : Json();
}

Json entryOf(const SharedPredicate& shared) {
  return {{"predicate", shared.predicate},       {"hand_overs", shared.handOvers},
          {"alternatives", shared.alternatives}, {"grain", shared.grain()},
          {"useful_inferences", shared.useful},  {"wasted_inferences", shared.wasted},
          {"bytes_copied", shared.bytes}};
}

Json entryOf(const Wait& wait) {
  return {{"cause", wait.site.predicate}, {"caller", wait.site.caller}, {"file", wait.site.file},
          {"line", wait.site.line},       {"count", wait.count},        {"seconds", wait.seconds}};
}

Json entryOf(const Candidate& candidate) {
  Json entry{{"predicate", candidate.predicate}};
  put(entry, "speedup", candidate.speedup);
  entry["wasted_share"] = candidate.wastedShare;
  return entry;
}

template <typename Item>
Json listOf(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(entryOf(item));
  return list;
}

void addProfile(Json& run, const Profile& profile) {
  for (std::size_t activity = 0; activity < kActivityNames.size(); ++activity) {
    run["time_shares"][kActivityNames[activity]] = profile.shares[activity];
  }
  run["predicates"] = listOf(profile.predicates);
  run["waits"] = listOf(profile.waits);
}

Json runOf(const Plan& plan, const Row& row, std::size_t subject) {
  const Trial& trial = row.typical;
  Json run;
  run["subject"] = subject;
  run["workers"] = row.crew.workers;
  run["ranks"] = row.crew.ranks;
  run["simulated"] = row.crew.simulated;
  run["clock"] = row.crew.clockName();
  run["outcome"] = nameOf(trial.ending);
  put(run, "seconds", trial.succeeded() ? std::optional(row.seconds) : std::nullopt);
  putRatio(run, "speedup", row.speedup, row.crew.workers > 1);
  putRatio(run, "relative_time", row.relativeTime);
  if (!trial.succeeded()) {
    run["problem"] = trial.problem;
    return run;
  }
  run["efficiency"] = row.speedup ? Json(row.efficiency()) : Json();
  run["samples"] = row.samples;
  run["calls"] = row.calls;
  for (unsigned round = 0; row.crew.simulated && round < row.samples.size(); ++round) {
    run["seeds"].push_back(plan.seedOf(round));
  }
  run["spread"] = row.spread;
  run["inferences"] = trial.totals.inferences;
  run["wasted_inferences"] = trial.totals.wastedInferences;
  run["hand_overs"] = trial.totals.handOvers;
  run["bytes_copied"] = trial.totals.bytesCopied;
  run["remote_tasks"] = trial.totals.remoteTasks;
  run["messages"] = trial.totals.messages;
  run["message_bytes"] = trial.totals.messageBytes;
  run["answer"] = Json::object();
  for (const auto& [variable, value] : trial.answer) run["answer"][variable] = value;
  run["agrees"] = row.difference.empty();
  if (!row.difference.empty()) run["difference"] = row.difference;
  if (trial.profile) addProfile(run, *trial.profile);
  return run;
}

Json adviceOf(const Advice& advice) {
  Json object;
  object["workers"] = advice.workers;
  put(object, "present_speedup", advice.presentSpeedup);
  object["declare"] = advice.chosen;
  put(object, "speedup", advice.speedup);
  object["reason"] = advice.reason;
  object["explanation"] = advice.explanation;
  object["tried"] = listOf(advice.tried);
  return object;
}

Json subjectOf(const Study& study) {
  Json subject;
  subject["label"] = study.subject.label;
  subject["files"] = study.subject.files;
  subject["goal"] = study.subject.goal;
  subject["declarations"] = study.subject.declarations;
  subject["recorded"] = study.subject.recorded;
  subject["parameters"] = Json::object();
  for (const auto& [variable, value] : study.subject.settings)
    subject["parameters"][variable] = value;
  subject["costs"] = study.subject.costsName();
  subject["reference"] = study.subject.reference ? Json(*study.subject.reference) : Json();
  if (study.ceiling) {
    subject["work"] = study.ceiling->work;
    subject["span"] = study.ceiling->span;
    subject["ceiling"] = study.ceiling->speedup();
    subject["ceiling_is_lower_bound"] = study.ceiling->isLowerBound();
  }
  if (study.advice) subject["advice"] = adviceOf(*study.advice);
  return subject;
}

double microseconds(std::uint64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; }

/// There may be millions of events, so they are written as they are made.
void writeEvents(const Writer& write, const Timeline& timeline, std::size_t process) {
  for (std::size_t worker = 0; worker < timeline.lanes.size(); ++worker) {
    Json event{{"pid", process}, {"tid", worker + 1}, {"ph", "M"}, {"name", "thread_name"}};
    event["args"]["name"] = "worker " + std::to_string(worker);
    write(",\n" + textOf(event));
    event["ph"] = "X";
    for (const Stretch& stretch : timeline.lanes[worker]) {
      event["name"] = kActivityNames[static_cast<std::size_t>(stretch.activity)];
      event["ts"] = microseconds(stretch.begin);
      event["dur"] = microseconds(stretch.end - stretch.begin);
      Json& details = event["args"];
      details.clear();
      details["task"] = stretch.task;
      if (const TaskLife& task = timeline.tasks[stretch.task]; task.giver != TaskLife::kNone) {
        details["from"] = task.giver;
        details["predicate"] = timeline.sites[task.site].predicate;
      }
      write(",\n" + textOf(event));
    }
  }
}

}  // namespace

void writeJson(const Writer& write, const Plan& plan, std::span<const Study> studies) {
  Json report;
  report["version"] = version();
  report["command"] = plan.command;
  report["processor"] = plan.processor;
  report["cores"] = plan.cores;
  for (unsigned round = 0; round < plan.rounds(); ++round)
    report["seeds"].push_back(plan.seedOf(round));
  for (const Subject& subject : plan.subjects)
    report["costs"][subject.costsName()] = subject.costs();
  for (const char* list : {"subjects", "runs", "baselines"}) report[list] = Json::array();
  for (std::size_t index = 0; index < studies.size(); ++index) {
    report["subjects"].push_back(subjectOf(studies[index]));
    for (const Row& row : studies[index].rows) {
      report[row.requested ? "runs" : "baselines"].push_back(runOf(plan, row, index));
    }
  }
  write(textOf(report, 1) + "\n");
}

void writeTrace(const Writer& write, const Plan& /*plan*/, std::span<const Study> studies) {
  write(R"({"displayTimeUnit":"ns","traceEvents":[)");
  std::size_t processes = 0;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) {
      if (!row.timeline || !row.requested) continue;
      write(processes == 0 ? "\n" : ",\n");
      Json event{{"pid", ++processes}, {"ph", "M"}, {"name", "process_name"}};
      event["args"]["name"] = study.subject.label + ": " + crewText(row.crew);
      write(textOf(event));
      writeEvents(write, *row.timeline, processes);
    }
  }
  write("\n]}\n");
}

}  // namespace orrery::repl::lab
