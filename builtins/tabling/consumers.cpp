// The part of Evaluation that suspends and resumes consumers, and notes what they have delayed.
//
// In Root::Delays, a goal of a complete table is itself. One of an incomplete table is an integer:
// the table's place, and below that the answer's number, or kNone for a negation.
#include "builtins/tabling/evaluation.hpp"
#include "engine/terms/record.hpp"

namespace orrery::tabling {
namespace {

/// The terms of a consumer's record.
enum ConsumerTerm : std::uint8_t { Variables, Delays, Run };

constexpr std::size_t kRecentRecords = 1024;

Cell delayedAnswer(std::uint64_t place, std::uint32_t answer) {
  return Cell::natural(place << 32 | answer);
}

}  // namespace

void Evaluation::push(Queue& queue, std::uint32_t consumer) {
  Queue alone{consumer, consumer};
  consumers_[consumer].next = kNone;
  splice(queue, alone);
}

std::uint32_t Evaluation::pop(Queue& queue) {
  return std::exchange(queue.first, consumers_[queue.first].next);
}

void Evaluation::splice(Queue& queue, Queue& more) {
  if (more.empty()) return;
  (queue.empty() ? queue.first : consumers_[queue.last].next) = more.first;
  queue.last = std::exchange(more, {}).last;
}

/// Where the record is in `suspended_`. Most consumers of one clause differ only in the table that
/// they read, and so can share one.
std::size_t Evaluation::keepRecord(Tuple record) {
  if (consumers_.size() >= kRecentRecords) {
    recentRecords_.resize(kRecentRecords);
    std::uint64_t hash = 0;
    for (const Cell cell : record) hash = mix(hash, cell.bits);
    std::size_t& recent = recentRecords_[(hash >> 32) % kRecentRecords];
    if (recent + record.size() <= suspended_.size() &&
        std::ranges::equal(record, Tuple(&suspended_[recent], record.size()))) {
      return recent;
    }
    recent = suspended_.size();
  }
  suspended_.append(record);
  return suspended_.size() - record.size();
}

void Evaluation::suspend(Context& context, const Table& source, Cell answer, bool isNegative) {
  const std::vector<Bag>& bags = context.ownTask().ledger.bags;
  if (!bags.empty() && bags.back().level > generators_.back().level) {
    throw Uncapturable{"findall/3 or its kin"};
  }
  scratch_.clear();
  for (std::size_t index = 0; index < source.width; ++index) {
    scratch_.push_back(context.argument(answer, index));
  }
  const Cell pattern = scratch_.empty() ? kNil : elementOf(context, scratch_);
  scratch_.assign({pattern, context.root(Root::Delays)});
  const bool mayCut = context.ownTask().captureRun(scratch_);
  const std::size_t terms = scratch_.size();
  const Offset row = context.allocate(terms);
  std::ranges::copy(scratch_, &context.at(row));
  scratch_.clear();
  appendTerms(context, row, terms, scratch_, Attributes::Keep);
  if (scratch_.size() > INT32_MAX || consumers_.size() == kNone) throw std::bad_alloc();
  consumers_.reserveMore(1);
  const std::size_t start = keepRecord(scratch_);
  const auto number = static_cast<std::uint32_t>(consumers_.size());
  consumers_.push({source.place, current_, kNone, 0, start,
                   static_cast<std::uint32_t>(scratch_.size()), static_cast<std::uint32_t>(terms),
                   mayCut});

  mergeDownTo(source.place);
  Component& component = components_.back();
  component.isOrderSensitive = component.isOrderSensitive || mayCut || isNegative;
  Filling& filling = fillings_[source.place];
  if (isNegative) return push(component.negations, number);
  push(filling.answers.count() != 0 ? component.ready : filling.idle, number);
}

/// Copies the consumer's terms to the heap, and brings back its delayed goals, with any one more.
[[gnu::always_inline]] inline Offset Evaluation::load(Context& context, const Consumer& consumer,
                                                      Cell delayed) {
  const Offset terms = loadCells(context, {&suspended_[consumer.start], consumer.size});
  Cell delays = context.at(terms + Delays * sizeof(Cell));
  if (delayed) delays = context.cons(delayed, delays);
  if (delays != kNil) context.setRoot(Root::Delays, delays);
  return terms;
}

[[gnu::always_inline]] inline void Evaluation::run(Context& context, const Consumer& consumer,
                                                   Offset terms) {
  context.ownTask().resumeRun(terms + Run * sizeof(Cell), consumer.terms - Run);
  current_ = consumer.target;
}

/// Runs a consumer with that answer, and if it can with those that follow as well.
void Evaluation::feed(Context& context, Consumer& consumer, std::uint32_t number) {
  const Answers& answers = fillings_[consumer.source].answers;
  const Offset terms =
      load(context, consumer,
           answers.isConditional(number) ? delayedAnswer(consumer.source, number) : Cell{});
  const Cell pattern = context.at(terms + Variables * sizeof(Cell));
  const Tuple answer = answers[number];
  const std::uint32_t count = consumer.mayCut ? 1 : answers.plainRunFrom(number);
  if (count > 1) {
    const Cell list = listOf(context, answer.data(), count, answer.size());
    const Cell goal = context.compound(view_.space().names.each, {list, pattern});
    context.at(terms + Run * sizeof(Cell)) = goal;
  } else if (!answer.empty()) {
    context.unify(pattern, elementOf(context, reader_.readAll(context, answer)));
  }
  run(context, consumer, terms);
  consumer.cursor += count;
}

// A task that runs out of memory ahead of its turn tries again, so the queues change last.
bool Evaluation::resume(Context& context) {
  if (!isLeader()) return false;
  Component& component = components_.back();
  while (!component.ready.empty()) {
    Consumer& consumer = consumers_[component.ready.first];
    if (consumer.source == kNone) {
      pop(component.ready);
      continue;
    }
    Filling& source = fillings_[consumer.source];
    const std::uint32_t number = source.answers.next(consumer.cursor);
    if (number == Answers::kNone) {
      push(source.idle, pop(component.ready));
      continue;
    }
    feed(context, consumer, number);
    return true;
  }
  return resumeNegation(context, component);
}

bool Evaluation::resumeNegation(Context& context, Component& component) {
  for (; !component.negations.empty(); pop(component.negations)) {
    const Consumer& consumer = consumers_[component.negations.first];
    if (consumer.source == kNone || fillings_[consumer.source].answers.hasTrueAnswer()) continue;
    run(context, consumer, load(context, consumer, delayedAnswer(consumer.source, kNone)));
    pop(component.negations);
    return true;
  }
  return false;
}

void Evaluation::addRule(const Store& store, std::uint32_t answer, Cell delays) {
  using Role = Literal::Role;
  const std::size_t length = store.skipList(delays).length;
  Literal* literal = literals_.extend(1 + length);
  *literal++ = {Role::Head, current_, answer};
  for (; literal != literals_.end(); delays = store.argument(delays, 1)) {
    const Cell delayed = store.argument(delays, 0);
    const std::uint64_t place = static_cast<std::uint64_t>(delayed.asInteger()) >> 32;
    const auto number = static_cast<std::uint32_t>(delayed.asInteger());
    if (delayed.isSmallInteger() && place >= components_.back().leader && place < size_) {
      *literal++ = {number == kNone ? Role::Negative : Role::Positive,
                    static_cast<std::uint32_t>(place), number};
    } else {
      *literal++ = {Role::Undefined};
    }
  }
}

}  // namespace orrery::tabling
