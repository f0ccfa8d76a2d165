// Generators, components and completion. consumers.cpp has the rest of the class.
#include "builtins/tabling/evaluation.hpp"

namespace orrery::tabling {
namespace {

constexpr std::size_t kKeptFillings = 256;

void removeRepeats(Buffer<Dependency>& dependencies) {
  std::sort(dependencies.begin(), dependencies.end());
  dependencies.truncate(std::unique(dependencies.begin(), dependencies.end()) -
                        dependencies.begin());
}

}  // namespace

const std::shared_ptr<ImagePool>& Evaluation::images(const Context& context) {
  if (!images_) images_ = std::make_shared<ImagePool>();
  if (context.isDue()) images_->chargeTo(view_.space().budget());
  return images_;
}

void Evaluation::internImages(const Context& context, Table& table, std::span<Cell> tuple) {
  if (!table.images) table.images = images(context);
  table.images->intern(tuple);
}

void Evaluation::begin(Context& context, const Declaration& declaration, std::span<Cell> tuple,
                       std::uint32_t width) {
  const bool hasImages = std::ranges::any_of(tuple, Image::isImage);
  if (hasImages) images(context)->intern(tuple);
  const Call call{declaration, tuple};
  Table::Owner table = Table::make(call, width);
  table->place = size_;
  if (hasImages) table->images = images_;
  // Whatever can fail comes before the table is added.
  if (size_ == fillings_.size()) fillings_.emplace_back();
  Filling& filling = fillings_[size_];
  filling.answers.begin(*table);
  generators_.reserveMore(1);
  components_.reserveMore(1);
  const bool isRetry = view_.hasAbandoned(call);
  filling.table = &view_.add(context, std::move(table));
  generators_.push({size_, current_, context.ownTask().choiceLevel(),
                    static_cast<std::uint32_t>(consumers_.size()), suspended_.size(),
                    literals_.size(), context.impurities});
  components_.push({.leader = size_, .isOrderSensitive = !declaration.modes.empty()});
  current_ = size_++;
  // A sequential run may have had the table already, and so not have met the exception.
  if (isRetry) ++context.impurities;
}

void Evaluation::mergeDownTo(std::uint32_t place) {
  while (components_.back().leader > place) {
    Component newer = components_.back();
    components_.pop();
    Component& older = components_.back();
    splice(older.ready, newer.ready);
    splice(older.negations, newer.negations);
    older.isOrderSensitive = older.isOrderSensitive || newer.isOrderSensitive;
  }
}

bool Evaluation::stopEarly() {
  Component& component = components_.back();
  if (component.leader + 1 != size_) return false;
  component.ready = component.negations = {};
  return true;
}

void Evaluation::dependOn(const Dependency& dependency) {
  if (current_ == kNone || !current().declaration->isIncremental) return;
  Table& table = current();
  if (!table.dependencies) table.dependencies = std::make_unique<Buffer<Dependency>>();
  Buffer<Dependency>& known = *table.dependencies;
  if (!known.empty() && known.back() == dependency) return;
  const std::size_t before = known.bytes();
  if (known.room() == 0) {
    removeRepeats(known);
    known.reserveMore(known.size());
  }
  known.push(dependency);
  dependencyBytes_ += known.bytes() - before;
}

// Completion.

void Evaluation::solveRules(const Generator& leader) {
  using Role = Literal::Role;
  // Each table has an atom for each answer, and a last one for having any.
  std::vector<std::size_t> firstAtoms{0};
  for (std::uint32_t place = leader.place; place < size_; ++place) {
    firstAtoms.push_back(firstAtoms.back() + fillings_[place].answers.count() + 1);
  }
  const auto atomOf = [&](std::uint32_t place, std::uint32_t answer) {
    return firstAtoms[place - leader.place] + std::min(answer, fillings_[place].answers.count());
  };
  GroundProgram program(firstAtoms.back());
  for (std::uint32_t place = leader.place; place < size_; ++place) {
    const Answers& answers = fillings_[place].answers;
    if (answers.hasTrueAnswer()) program.addRule(atomOf(place, kNone));
    for (std::uint32_t answer = 0; answer < answers.count(); ++answer) {
      program.addRule(atomOf(place, answers.isConditional(answer) ? kNone : answer));
      if (answers.isConditional(answer)) program.addLiteral(atomOf(place, answer), false);
    }
  }
  for (const auto [role, place, answer] : std::span(literals_).subspan(leader.literals)) {
    switch (role) {
      case Role::Head: program.addRule(atomOf(place, answer)); break;
      case Role::Undefined: program.addUndefinedLiteral(); break;
      default: program.addLiteral(atomOf(place, answer), role == Role::Negative);
    }
  }
  const std::vector<Truth> truths = program.solve();
  for (std::uint32_t place = leader.place; place < size_; ++place) {
    fillings_[place].answers.settle(std::span(truths).subspan(firstAtoms[place - leader.place]));
  }
  literals_.truncate(leader.literals);
}

void Evaluation::finishAnswers(Context& context) {
  const Generator& leader = generators_.back();
  const std::span component = std::span(fillings_).subspan(leader.place, size_ - leader.place);
  for (Filling& filling : component) filling.answers.insertBatch();
  if (literals_.size() != leader.literals) solveRules(leader);
  for (Filling& filling : component) {
    Table& table = *filling.table;
    if (filling.answers.ownsImages()) table.images = images(context);
    filling.answers.moveTo(context, table);
  }
}

void Evaluation::end(const Context& context) {
  const Generator generator = generators_.back();
  if (isLeader()) {
    const bool isAlone = generator.place + 1 == size_;
    const bool isPure = context.impurities == generator.impurities &&
                        (isAlone || !components_.back().isOrderSensitive);
    // What an abolished table has read is never recorded, so none that may rest on it can be kept.
    bool hasLostOne = false;
    for (std::uint32_t place = generator.place; place < size_; ++place) {
      Table& table = *fillings_[place].table;
      table.isPure = isPure;
      if (table.isPublished && table.declaration->isIncremental) {
        if (hasLostOne) view_.space().doom(table);
        hasLostOne = view_.space().isDoomed(table);
      }
      if (table.dependencies) {
        dependencyBytes_ -= table.dependencies->bytes();
        removeRepeats(*table.dependencies);
        table.dependencyCount = static_cast<std::uint32_t>(table.dependencies->size());
      }
      view_.complete(table, table.count * table.stride() * sizeof(Cell) +
                                table.dependencyCount * Table::kDependencyBytes);
    }
    popFillings(generator);
  }
  popGenerator();
}

/// Forgets the generator's table and all newer ones, with their consumers and rules.
void Evaluation::popFillings(const Generator& generator) {
  for (; size_ > generator.place; --size_) {
    Filling& filling = fillings_[size_ - 1];
    answerBytes_ -= std::exchange(filling.bytes, 0);
    filling.answers.clear();
    filling.idle = {};
  }
  literals_.truncate(generator.literals);
  const std::span consumers = std::span(consumers_).subspan(generator.consumers);
  if (components_.back().leader < generator.place) {
    // The queues of the older tables still have them.
    for (Consumer& consumer : consumers) consumer.source = kNone;
    return;
  }
  components_.pop();
  suspended_.truncate(generator.suspended);
  consumers_.truncate(generator.consumers);
}

void Evaluation::popGenerator() {
  current_ = generators_.back().caller;
  generators_.pop();
  if (!empty()) return;
  if (fillings_.size() > kKeptFillings) fillings_ = std::vector<Filling>();
  generators_.clear();
  components_.clear();
  consumers_.clear();
  suspended_.clear();
  literals_.clear();
  dependencyBytes_ = 0;
  if (!images_) return;
  view_.addBytes(images_->unchargedBytes());
  std::exchange(images_, nullptr)->close();
}

void Evaluation::abandonFrom(Level level) {
  if (empty() || generators_.back().level < level) return;
  while (generators_.size() > 1 && generators_[generators_.size() - 2].level >= level) {
    generators_.pop();
  }
  const Generator generator = generators_.back();
  while (components_.back().leader > generator.place) components_.pop();
  current_ = generator.caller;
  for (std::uint32_t place = generator.place; place < size_; ++place) {
    Table& table = *fillings_[place].table;
    view_.abandon(table);
    const auto dependencies = std::move(table.dependencies);
    if (!dependencies) continue;
    dependencyBytes_ -= dependencies->bytes();
    // What they read has led to the exception, which a table that stays may be about to catch.
    for (const Dependency& dependency : *dependencies) dependOn(dependency);
  }
  popFillings(generator);
  popGenerator();
}

std::size_t Evaluation::bytes() const {
  return size_ * sizeof(Filling) + answerBytes_ + dependencyBytes_ + generators_.bytes() +
         components_.bytes() + consumers_.bytes() + suspended_.bytes() + literals_.bytes() +
         (images_ ? images_->indexBytes() : 0);
}

void Evaluation::forEachRecord(const RecordVisitor& visit) const {
  for (const Filling& filling : std::span(fillings_).first(size_)) {
    filling.answers.forEachRecord(visit);
  }
  visit(suspended_);
  if (images_) images_->forEachRecord(visit);
}

}  // namespace orrery::tabling
