#include <algorithm>
#include <map>

#include "api/engine_body.hpp"
#include "api/orrery_recorder.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

using Kind = RecordedEvent::Kind;

/// A library's helper `name_` is declared, and so reported, as `name`.
const Predicate& asDeclared(Runtime& runtime, const Predicate& predicate) {
  std::string_view name = runtime.atoms.text(predicate.functor.name());
  if (!predicate.internal || !name.ends_with('_')) return predicate;
  name.remove_suffix(1);
  const Predicate* found = &predicate;
  for (const Predicate* sibling : runtime.database().definitions(predicate.module)) {
    if (runtime.atoms.text(sibling->functor.name()) != name) continue;
    if (found == &predicate || (sibling->parallel && !found->parallel)) found = sibling;
  }
  return *found;
}

std::string indicatorOf(Runtime& runtime, const Predicate* given) {
  if (given == nullptr) return {};
  const Predicate& predicate = asDeclared(runtime, *given);
  const auto written = [&runtime](Atom atom) {
    const std::string text = Term::rawAtom(runtime.atoms.text(atom)).toString();
    // A symbol would run into the slash.
    const bool symbolic = text.find_first_not_of("+-*/\\^<>=~:.?@#&$") == std::string::npos;
    return symbolic ? "(" + text + ")" : text;
  };
  const bool plain = predicate.internal || predicate.module == "user"_atom;
  return (plain ? "" : written(predicate.module) + ":") + written(predicate.functor.name()) + "/" +
         std::to_string(predicate.arity());
}

SourcePlace placeIn(const Predicate& holder, const Predicate* mentioned) {
  const std::vector<Clause*> clauses = holder.clauses.list();
  if (mentioned != nullptr) {
    const Cell goal =
        mentioned->arity() == 0 ? Cell::atom(mentioned->functor.name()) : mentioned->functor;
    for (const Clause* clause : clauses) {
      if (std::ranges::count(clause->cells(), goal) != 0) return clause->place;
    }
  }
  return clauses.empty() ? SourcePlace{} : clauses.front()->place;
}

RecordedSite describeSite(Runtime& runtime, const Predicate* predicate, const Predicate* caller) {
  // The end of a collection is known by the predicate that began it.
  if (predicate != nullptr && predicate->functor.name() == "$bag_close"_atom) {
    const bool reduces =
        caller != nullptr && runtime.atoms.text(caller->functor.name()) == "$reduce";
    if (reduces) return {"aggregate_all/3", {}, {}};
    predicate = runtime.database().find("system"_atom, Cell::functor("findall"_atom, 3));
  }
  SourcePlace place;
  if (caller != nullptr) {
    place = placeIn(*caller, predicate);
  } else if (predicate != nullptr) {
    place = placeIn(*predicate, nullptr);
  }
  return {indicatorOf(runtime, predicate), indicatorOf(runtime, caller),
          std::string(runtime.atoms.text(place.file)), place.line};
}

}  // namespace

/// Runs under the scheduler's lock, so it only notes predicates, and names them at the end.
class Recorder::Log final : public Observer {
 public:
  Log(std::shared_ptr<api::EngineBody> body, std::size_t mostEvents)
      : body_(std::move(body)), mostEvents_(mostEvents) {
    const api::Gate::Entry entry = body_->enter();
    body_->prolog.scheduler().observe(this);
  }
  ~Log() override {
    if (body_->gate.isLost()) return;
    const api::Gate::Entry entry(body_->gate, api::Gate::Errand::Tidying);
    body_->prolog.scheduler().observe(nullptr);
  }

  Recording finish() {
    const api::Gate::Entry entry(body_->gate);
    body_->prolog.scheduler().observe(nullptr);
    recording_.sites.resize(sites_.size());
    for (const auto& [site, index] : sites_) {
      recording_.sites[index] = describeSite(body_->prolog, site.first, site.second);
    }
    return std::move(recording_);
  }

 private:
  using Site = std::pair<const Predicate*, const Predicate*>;

  void resumed(Moment moment) override { add(eventAt(moment, Kind::Resumed)); }
  void left(Moment moment) override { add(eventAt(moment, Kind::Left)); }
  void started(Moment moment) override { add(eventAt(moment, Kind::Started)); }
  void merged(Moment moment, TaskId into) override { add(eventAt(moment, Kind::Merged, into)); }
  void waits(Moment moment, const Predicate* cause, const Predicate* caller) override {
    add(eventAt(moment, Kind::Waits), Site{cause, caller});
  }
  void dropped(std::uint64_t nanoseconds, TaskId task) override {
    add({.kind = Kind::Dropped, .nanoseconds = nanoseconds, .task = task});
  }
  void handedOver(Moment moment, std::uint64_t began, TaskId child, const Predicate& predicate,
                  std::uint64_t kept, std::size_t bytes) override {
    RecordedEvent event = eventAt(moment, Kind::HandedOver, child);
    event.copyingNanoseconds = moment.nanoseconds - began;
    event.bytes = bytes;
    event.kept = kept;
    add(event, Site{&predicate, nullptr});
  }

  static RecordedEvent eventAt(Moment moment, Kind kind, TaskId other = 0) {
    return {.kind = kind,
            .worker = static_cast<std::uint16_t>(moment.worker),
            .nanoseconds = moment.nanoseconds,
            .task = moment.task,
            .inferences = moment.inferences,
            .other = other};
  }

  // The scheduler cannot take an exception, so lack of memory only ends the recording.
  void add(RecordedEvent event, std::optional<Site> site = {}) {
    if (recording_.events.size() == mostEvents_) recording_.complete = false;
    if (!recording_.complete) return;
    try {
      if (site) event.site = sites_.try_emplace(*site, sites_.size()).first->second;
      recording_.events.push_back(event);
    } catch (const std::bad_alloc&) {
      recording_.complete = false;
    }
  }

  std::shared_ptr<api::EngineBody> body_;
  std::size_t mostEvents_;
  Recording recording_;
  std::map<Site, std::uint32_t> sites_;
};

Recorder::Recorder(Engine& engine, std::size_t mostEvents)
    : log_(std::make_unique<Log>(engine.body_, mostEvents)) {}

Recorder::~Recorder() = default;

Recording Recorder::finish() {
  if (!log_) return {};
  Recording recording = log_->finish();
  log_.reset();
  return recording;
}

}  // namespace orrery
