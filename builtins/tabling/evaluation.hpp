// Fills tables by SLG resolution (Chen and Warren, 1996), on continuations (Desouter, van Dooren
// and Schrijvers, 2015). table_calls.pl has the loop that drives it.
//
// The first call of a table is its *generator*: it runs the clauses, and each solution becomes an
// answer and then fails. A call of a table that is still being filled is a *consumer*: the rest of
// its clause is saved, to be run later with each answer. Tables that wait for each other form a
// *component*. The generator of the oldest is the *leader*, which feeds the consumers until none
// has an answer left to take. Then the whole component is complete, and only then does the
// leader's caller see an answer. This is called local scheduling.
//
// tnot/1 on an incomplete table is a consumer too. When nothing else is left, it goes on with the
// negation *delayed*. An answer that has delayed goals is *conditional*, and each of its proofs is
// kept as a rule. At completion those rules are solved, which makes the answer true, false or
// undefined.
//
// Tables are numbered by their *place* in a stack, oldest first. A component is a run of places, so
// merging two is cheap (Gabow's path-based search for strongly connected components).
#pragma once

#include "builtins/tabling/answers.hpp"
#include "builtins/tabling/table_view.hpp"

namespace orrery::tabling {

class Evaluation {
 public:
  explicit Evaluation(TableView& view) : view_(view) {}

  bool empty() const { return generators_.empty(); }
  /// Whether the table is one that this evaluation is filling.
  bool fills(const Table& table) const {
    return table.place < size_ && fillings_[table.place].table == &table;
  }
  /// Null if there is none.
  const Table* tableAt(std::size_t place) const {
    return place < size_ ? fillings_[place].table : nullptr;
  }
  /// The table that the running clause gives its answers to. There must be one.
  Table& current() const { return *fillings_[current_].table; }
  Answers& currentAnswers() { return fillings_[current_].answers; }
  Answers& answersOf(const Table& table) { return fillings_[table.place].answers; }
  /// Made if need be.
  const std::shared_ptr<ImagePool>& images(const Context& context);
  void intern(const Context& context, Table& table, std::span<Cell> tuple) {
    for (const Cell cell : tuple) {
      if (Image::isImage(cell)) return internImages(context, table, tuple);
    }
  }

  // Generators.

  /// Makes a table for a call whose images are not yet in the pool, and makes it current.
  void begin(Context& context, const Declaration& declaration, std::span<Cell> tuple,
             std::uint32_t width);
  /// The table of the newest generator.
  Table& generated() const { return *fillings_[generators_.back().place].table; }
  bool isLeader() const { return components_.back().leader == generators_.back().place; }
  bool hasWork() const {
    return !components_.back().ready.empty() || !components_.back().negations.empty();
  }
  /// Sets the machine to run one consumer with one answer. False if the newest generator has none
  /// to run, or is no longer a leader.
  bool resume(Context& context);
  /// For a leader with no work: gives its component's tables their final answers. If it runs out of
  /// memory, it can be called again.
  void finishAnswers(Context& context);
  /// Ends the newest generator. If that is a leader, its component is complete.
  void end(const Context& context);
  void abandonFrom(Level level);

  // The current table's clauses.

  /// It may have a new answer, or a better one.
  void noteAnswer() {
    Filling& filling = fillings_[current_];
    if (!filling.idle.empty()) splice(components_.back().ready, filling.idle);
    answerBytes_ += filling.answers.bytes() - filling.bytes;
    filling.bytes = filling.answers.bytes();
  }
  /// Records one proof of a conditional answer, from the list in Root::Delays.
  void addRule(const Store& store, std::uint32_t answer, Cell delays);
  /// If no other table waits on the current one or is waited for, its clauses need run no further.
  /// Returns whether that is so.
  bool stopEarly();
  /// Saves the rest of the running clause as a consumer. `answer` has the variables of its call.
  void suspend(Context& context, const Table& source, Cell answer, bool isNegative);
  /// Does nothing unless the current table is incremental.
  void dependOn(const Dependency& dependency);

  Level oldestLevel() const { return empty() ? 0 : generators_[0].level; }
  /// Less the tables themselves and their images.
  std::size_t bytes() const;
  std::size_t unchargedImageBytes() const { return images_ ? images_->unchargedBytes() : 0; }
  void forEachRecord(const RecordVisitor& visit) const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  /// Of consumers, linked through `next`.
  struct Queue {
    bool empty() const { return first == kNone; }

    std::uint32_t first = kNone;
    std::uint32_t last = kNone;
  };

  struct Filling {
    Table* table = nullptr;
    Answers answers;
    /// Its consumers that have had all its answers so far.
    Queue idle;
    /// As last counted.
    std::size_t bytes = 0;
  };

  struct Consumer {
    /// Of the table that it reads; kNone once it has been given up.
    std::uint32_t source;
    /// Of the table whose clause it is.
    std::uint32_t target;
    std::uint32_t next;
    std::uint32_t cursor;
    /// Its record in `suspended_`, and the terms in that: the call's variables as an element, the
    /// delayed goals, and what OwnTask::captureRun gave.
    std::size_t start;
    std::uint32_t size;
    std::uint32_t terms : 31;
    /// A cut must not reach the choice point that gives the answers.
    std::uint32_t mayCut : 1;
  };

  struct Generator {
    std::uint32_t place;
    /// The table that was current before.
    std::uint32_t caller;
    Level level;
    // As they were when it began.
    std::uint32_t consumers;
    std::size_t suspended;
    std::size_t literals;
    std::uint64_t impurities;
  };

  struct Component {
    std::uint32_t leader;
    /// Those that have an answer to take, and the calls of tnot/1.
    Queue ready = {};
    Queue negations = {};
    /// It has a cut, a negation or a mode. So what it comes to may depend on which of its tables
    /// was called first.
    bool isOrderSensitive = false;
  };

  /// An answer, or with kNone the claim that its table has some answer. As the head of a rule it
  /// is followed by the others.
  struct Literal {
    enum class Role : std::uint8_t { Head, Positive, Negative, Undefined };

    Role role;
    std::uint32_t place = 0;
    std::uint32_t answer = kNone;
  };

  void push(Queue& queue, std::uint32_t consumer);
  std::uint32_t pop(Queue& queue);
  void splice(Queue& queue, Queue& more);
  void internImages(const Context& context, Table& table, std::span<Cell> tuple);
  std::size_t keepRecord(Tuple record);
  void mergeDownTo(std::uint32_t place);
  void feed(Context& context, Consumer& consumer, std::uint32_t number);
  bool resumeNegation(Context& context, Component& component);
  Offset load(Context& context, const Consumer& consumer, Cell delayed);
  void run(Context& context, const Consumer& consumer, Offset terms);
  void solveRules(const Generator& leader);
  void popFillings(const Generator& generator);
  void popGenerator();

  TableView& view_;
  /// Those from `size_` on are kept for their memory.
  std::vector<Filling> fillings_;
  std::uint32_t size_ = 0;
  std::uint32_t current_ = kNone;
  Buffer<Generator> generators_;
  Buffer<Component> components_;
  Buffer<Consumer> consumers_;
  Buffer<Cell> suspended_;
  /// Places in that, by a hash of the record that was put there.
  std::vector<std::size_t> recentRecords_;
  Buffer<Literal> literals_;
  std::shared_ptr<ImagePool> images_;
  std::size_t answerBytes_ = 0;
  std::size_t dependencyBytes_ = 0;
  TupleReader reader_;
  std::vector<Cell> scratch_;
};

}  // namespace orrery::tabling
