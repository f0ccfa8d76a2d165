// Orrery, a parallel Prolog, as a C++20 library. This is the only header a host needs.
//
//     orrery::Engine engine;
//     engine.consultText("parent(tom, bob). parent(tom, liz).");
//     for (const auto& answer : engine.query("parent(P, Child)", {{"P", "tom"}})) {
//       std::cout << answer["Child"].as<std::string>() << '\n';
//     }
//
// One thread at a time may use an engine and its queries, except where a comment says otherwise.
// For many threads, take a Snapshot and start an engine from it on each. Engines see none of each
// other's changes but those to the process's environment, working directory and files, and go on
// working after fork(). Terms are immutable values that belong to no engine.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace orrery {

class Network;
class SharedThreads;

namespace api {
class EngineBody;
class Generator;
class HostPredicates;
class OpenQuery;
struct SnapshotBody;
struct TermAccess;
struct TermNode;

template <class Type, template <class...> class Template>
inline constexpr bool kIsInstance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIsInstance<Template<Arguments...>, Template> = true;

template <class Type>
concept Optional = kIsInstance<Type, std::optional>;
template <class Type>
concept Tuple = kIsInstance<Type, std::tuple> || kIsInstance<Type, std::pair>;
template <class Type>
concept Range = requires(Type& range) {
  std::begin(range) != std::end(range);
};
template <class Type>
concept Map = kIsInstance<Type, std::map> || kIsInstance<Type, std::unordered_map>;
}  // namespace api

inline namespace v1 {

class Engine;

/// "MAJOR.MINOR.PATCH".
std::string_view version();

// Terms.

/// A Prolog term of any size or depth. Copies are cheap, and any thread may read them. Whatever
/// takes text throws InvalidText unless it is UTF-8.
class Term {
 public:
  enum class Kind : std::uint8_t {
    Variable,
    Integer,
    Float,
    Atom,
    List,
    Compound,
    String,
    Rational
  };

  /// The empty list.
  Term();
  template <std::integral Integer>
  Term(Integer value) : Term(fromIntegral(value)) {}
  Term(double value) : value_(value) {}
  /// Text, in UTF-8, becomes an atom.
  Term(std::string_view atom);
  Term(const std::string& atom) : Term(std::string_view(atom)) {}
  Term(const char* atom) : Term(std::string_view(atom)) {}
  template <class Element>
  Term(const std::vector<Element>& elements);
  /// A std::pair or a std::tuple becomes -(A, B, ...), and a map a dict whose tag is a variable.
  template <api::Tuple Fields>
  requires(std::tuple_size_v<Fields> != 1) Term(const Fields& fields) : Term(of(fields)) {}
  template <api::Map Entries>
  Term(const Entries& entries);

  /// What the constructors take, and also a std::tuple of one, or a std::optional: its value, or
  /// none(). A constructor for these would change how they convert to std::tuple<Term> and
  /// std::optional<Term>.
  template <class Value>
  static Term of(const Value& value);

  /// Within one goal, variables of the same name are the same. Each nameless one is distinct.
  static Term variable(std::string_view name = {});
  static Term compound(std::string_view name, std::vector<Term> arguments);
  static Term list(std::vector<Term> elements, const Term& tail = {});
  /// An integer of any size, from an optional minus sign and decimal digits.
  static Term integer(std::string_view digits);
  /// The list of a text's character codes.
  static Term codes(std::string_view text);
  /// A string, which is text that is no atom.
  static Term string(std::string_view text);
  /// A fraction, from two integers that have no common factor. The second is above 1. Prolog
  /// reduces any other, whose denominator must not be zero.
  static Term rational(const Term& numerator, const Term& denominator);
  /// The compound name(), which `compound` would make an atom.
  static Term emptyCompound(std::string_view name);
  /// The compound '$dict'(Tag, Value, Key, ...), sorted by key. The keys are distinct atoms and
  /// integers of up to 60 bits.
  static Term dict(const Term& tag, const std::vector<std::pair<Term, Term>>& keysAndValues);
  /// The compound -(A, B, ...), of any number of fields.
  static Term tuple(std::vector<Term> fields);
  /// The compound @(none), which stands for a value that is absent.
  static Term none();
  /// An atom of bytes that need not be UTF-8, such as the name of a file.
  static Term rawAtom(std::string_view bytes);

  /// The empty list is an Atom.
  Kind kind() const;
  bool isVariable() const { return kind() == Kind::Variable; }
  /// Whether this is an atom or a compound of that name and arity.
  bool is(std::string_view name, std::size_t arity = 0) const;

  bool isNone() const;
  bool isDict() const;
  /// The keys and values of a dict, in the order of the keys.
  std::vector<std::pair<Term, Term>> entries() const;
  /// The value of a key in a dict, or null.
  const Term* find(const Term& key) const;
  /// Of a fraction or an integer.
  Term numerator() const;
  Term denominator() const;

  /// Of an atom, a compound or a variable.
  const std::string& name() const;
  /// Of a compound, or none of an atom.
  std::span<const Term> arguments() const;
  /// Of a list or the empty list.
  std::span<const Term> elements() const;
  /// What follows a list's elements: the empty list, unless the list is partial.
  Term tail() const;
  /// An argument of a compound or an element of a list, counted from 0.
  const Term& operator[](std::size_t index) const;

  /// The value as bool, an integer or floating-point type, std::string (from an atom, a string, or
  /// a list of codes or characters), Term, or a std::vector, std::pair, std::tuple, std::map,
  /// std::unordered_map or std::optional of those. Throws TermMismatch if it is not one.
  template <class Value>
  Value as() const;

  /// Quoted and without operators, so that any Prolog can read it. See also Engine::format.
  std::string toString() const;

  /// As ==/2.
  bool operator==(const Term& other) const;

 private:
  friend struct api::TermAccess;
  using Node = std::shared_ptr<api::TermNode>;

  explicit Term(Node node) : value_(std::move(node)) {}
  Term(std::in_place_t, std::int64_t value) : value_(value) {}

  template <std::integral Integer>
  static Term fromIntegral(Integer value) {
    if constexpr (std::same_as<Integer, bool>) {
      return {value ? "true" : "false"};
    } else {
      const auto wide = +value;
      if (!std::in_range<std::int64_t>(wide)) return integer(std::to_string(wide));
      return {std::in_place, static_cast<std::int64_t>(wide)};
    }
  }

  bool toBool() const;
  std::int64_t toSigned() const;
  std::uint64_t toUnsigned() const;
  double toDouble() const;
  std::string toText() const;
  std::span<const Term> properElements() const;
  std::span<const Term> tupleFields(std::size_t count) const;
  template <class Key>
  Key asKey() const;
  [[noreturn]] void outOfRange() const;

  std::variant<Node, std::int64_t, double> value_;
};

/// A Term that is made implicitly from all that Term::of takes.
class AnyValue : public Term {
 public:
  AnyValue() = default;
  AnyValue(Term term) : Term(std::move(term)) {}
  template <class Value>
  requires std::convertible_to<const Value&, Term> || api::Optional<Value> || api::Tuple<Value> ||
      std::same_as<Value, std::nullopt_t>
      AnyValue(const Value& value) : Term(of(value)) {}
};

// Exceptions.

/// The base of all that the library throws, apart from std::bad_alloc and, for misuse,
/// std::logic_error.
class Exception : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A Prolog exception that no catch/3 caught. Thrown from a host predicate, it raises the ball.
class PrologException : public Exception {
 public:
  explicit PrologException(const Term& ball);
  PrologException(Term ball, const std::string& message)
      : Exception(message), ball_(std::move(ball)) {}
  const Term& ball() const { return ball_; }

 private:
  Term ball_;
};

/// A term was not what C++ asked for. Its ball is the ISO error, so a host predicate that lets it
/// escape reports a bad argument as a builtin would.
class TermMismatch : public PrologException {
 public:
  using PrologException::PrologException;
};

/// Some clauses or directives were faulty. Each was reported to the error stream, and the rest of
/// the text was loaded.
class LoadFailure : public Exception {
 public:
  struct Error {
    std::string file;      // its absolute path, or the name of a text
    std::size_t line = 0;  // from 1, or 0 if the error has none
    std::string message;   // without the file and the line
  };

  LoadFailure(std::string_view source, std::size_t errors);
  LoadFailure(std::string_view source, std::vector<Error> details);
  std::size_t errors() const { return errors_; }
  /// Each error, in the order in which they were reported.
  std::span<const Error> details() const { return *details_; }

 private:
  std::size_t errors_;
  /// Shared, so that copying the exception cannot throw.
  std::shared_ptr<const std::vector<Error>> details_;
};

/// The program called halt/0 or halt/1. The engine is still usable.
class Halted : public Exception {
 public:
  explicit Halted(int status);
  int status() const { return status_; }

 private:
  int status_;
};

/// A query was stopped from outside, which catch/3 cannot prevent. The engine is still usable.
class Interrupted : public Exception {
 public:
  enum class Reason : std::uint8_t { Cancelled, TimeLimit, InferenceLimit };
  explicit Interrupted(Reason reason);
  Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

/// A thread tried to use an engine, or one of its queries, while another thread was using it.
/// Nothing was done, and the other thread is not disturbed.
class ConcurrentUse : public std::logic_error {
 public:
  ConcurrentUse();
};

/// Text was not UTF-8.
class InvalidText : public std::invalid_argument {
 public:
  InvalidText(const std::string& message, std::size_t offset)
      : std::invalid_argument(message), offset_(offset) {}
  /// Of the first faulty byte, counted from 0.
  std::size_t offset() const { return offset_; }

 private:
  std::size_t offset_;
};

// Queries.

/// A value for a variable of a query. Variables inside it are not the query's, whatever their
/// names.
struct Parameter {
  std::string_view name;
  AnyValue value;
};
using Parameters = std::vector<Parameter>;

/// What one query may spend over all its answers. Time between answers does not count.
struct Limits {
  std::optional<double> seconds{};
  std::optional<std::uint64_t> inferences{};
};

/// The values of a query's variables, except parameters and those whose names start with _.
class Answer {
 public:
  struct Binding {
    std::string name;
    Term value;
  };

  /// Throws std::out_of_range if the query has no such variable.
  const Term& operator[](std::string_view name) const;
  /// In order of first occurrence in the query.
  std::span<const Binding> bindings() const { return bindings_; }

 private:
  friend class api::OpenQuery;
  std::vector<Binding> bindings_;
};

/// An open query: a lazy, single-pass range of answers in sequential order. Destroying it ends the
/// search: at once or, if another thread is using the engine, as that thread leaves it. Any number
/// may be open at once, and they keep their engine alive.
class Answers {
 public:
  class Iterator {
   public:
    using value_type = Answer;
    using difference_type = std::ptrdiff_t;

    const Answer& operator*() const { return *answer_; }
    const Answer* operator->() const { return answer_; }
    Iterator& operator++() {
      answer_ = answers_->next();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return answer_ == nullptr; }

   private:
    friend class Answers;
    Answers* answers_ = nullptr;
    const Answer* answer_ = nullptr;
  };

  Answers(Answers&&) noexcept;
  Answers& operator=(Answers&&) noexcept;
  ~Answers();

  /// Searches for the next answer, which is valid until the next call. Null if there is none.
  /// Throws PrologException, Halted, Interrupted or what a host predicate threw; that ends the
  /// query.
  const Answer* next();
  /// False when it is certain that next() would give null.
  bool mayHaveMore() const;
  /// Ends the search now, and runs its cleanup handlers.
  void close();

  Iterator begin() {
    Iterator iterator;
    iterator.answers_ = this;
    return ++iterator;
  }
  std::default_sentinel_t end() const { return {}; }

 private:
  friend class PreparedQuery;
  explicit Answers(std::unique_ptr<api::OpenQuery> query);
  std::unique_ptr<api::OpenQuery> query_;
};

/// A query that was read once, to be run many times. It does not keep its engine alive, so a host
/// predicate may hold one.
class PreparedQuery {
 public:
  Answers query(const Parameters& parameters = {}, const Limits& limits = {}) const;
  /// The first answer, if there is one.
  std::optional<Answer> once(const Parameters& parameters = {}, const Limits& limits = {}) const;

 private:
  friend class Engine;
  PreparedQuery(const std::shared_ptr<api::EngineBody>& body, Term goal)
      : body_(body), goal_(std::move(goal)) {}
  std::shared_ptr<api::EngineBody> body() const;

  std::weak_ptr<api::EngineBody> body_;
  Term goal_;
};

// Host predicates.

enum class Purity : std::uint8_t {
  /// Runs on the thread that asked for the answer, exactly when a sequential run would call it.
  Impure,
  /// Depends on its arguments alone and changes nothing. May run on any worker, on several at
  /// once, more than once, and in branches that a sequential run never reaches.
  Pure,
};

/// The size of the stacks that generators and nested queries run on. Only the part that is used
/// takes memory.
inline constexpr std::size_t kStackBytes = std::size_t{8} << 20;

struct HostOptions {
  Purity purity = Purity::Impure;
  std::string_view module = "user";
  /// For each call of a generator. One that overflows it faults, as a thread would.
  std::size_t stackBytes = kStackBytes;
};

/// One call of a host predicate.
class Call {
 public:
  struct Result {
    std::size_t index;
    Term value;
  };

  explicit Call(std::span<const Term> arguments) : arguments_(arguments) {}

  std::span<const Term> arguments() const { return arguments_; }
  /// Counted from 0.
  const Term& operator[](std::size_t index) const;
  /// Unifies an argument with a value once the function has returned. If they do not unify, this
  /// solution fails. The value may hold variables of the arguments.
  void bind(std::size_t index, Term value);
  template <class Value>
  requires api::Optional<Value> || api::Tuple<Value>
  void bind(std::size_t index, const Value& value) { bind(index, Term::of(value)); }
  std::span<const Result> results() const { return results_; }

  /// Another handle on the engine that is making this call. It keeps the engine alive, so the
  /// predicate must not store it. In a pure predicate this counts as using the engine.
  Engine engine() const;

 private:
  friend class api::Generator;
  friend class api::HostPredicates;

  std::span<const Term> arguments_;
  std::vector<Result> results_;
  api::EngineBody* body_ = nullptr;
};

/// What one step of a nondeterministic host predicate has found.
enum class Yield : std::uint8_t {
  Solution,
  LastSolution,  // leaves no choice point
  NoMore,
};

/// Binds the next solution each time it is called. It is destroyed when it ends or is cut off.
using Enumerator = std::function<Yield(Call&)>;

/// One call of a generator, and the function through which it gives its solutions.
class Yielder : public Call {
 public:
  Yielder(const Yielder&) = delete;
  Yielder& operator=(const Yielder&) = delete;

  /// Gives a solution: unifies the last arguments with these values, and any others with what
  /// `bind` has been given since the solution before. Returns when Prolog wants another. If it
  /// never will, this throws an exception that is no std::exception, and must not be swallowed.
  template <class... Values>
  void operator()(const Values&... values) {
    [[maybe_unused]] std::size_t index = startSolution(sizeof...(Values));
    (bind(index++, Term::of(values)), ...);
    suspend();
    wake();
  }

 private:
  friend class api::Generator;
  Yielder(const Call& call, api::Generator& generator) : Call(call), generator_(generator) {}
  /// Checks that it may yield so many values now, and gives the index of the first.
  std::size_t startSolution(std::size_t count) const;
  void suspend();
  void wake();

  api::Generator& generator_;
};

// Engines.

/// Which choice points workers may share. It changes speed, never meaning.
enum class Parallelism : std::uint8_t { Declared, All, None };
/// Which predicates are compiled to machine code, in a build that can.
enum class NativeCode : std::uint8_t { Off, Hot, Always };

/// The Prolog that programs and queries are in, unless a file says otherwise with
/// expects_dialect/1.
enum class Dialect : std::uint8_t { Iso, Swi };
/// From "iso" or "swi". Throws std::invalid_argument for any other name.
Dialect dialectNamed(std::string_view name);

/// What a simulated worker is charged. Modelled: a constant for each thing that it does, which is
/// repeatable. Measured: the time that this really took, and its waits for locks, which is not.
enum class ClockKind : std::uint8_t { Modelled, Measured };

/// What things take on the simulated machine, in nanoseconds, by the names in docs/parallelism.md.
using SimulatedCosts = std::map<std::string, double>;
/// All the costs of the preset "calibrated", "ideal" or "dear", with the changes. Throws
/// std::invalid_argument for an unknown name, or a cost out of range.
SimulatedCosts simulatedCosts(std::string_view preset, const SimulatedCosts& changes = {});
/// Whether that clock charges the cost of that name.
bool isCharged(std::string_view cost, ClockKind clock);

/// Threads that the searches of any number of engines share. A search runs on the thread that asks
/// for its answers, and on as many of these as are free. Copies are the same pool.
class WorkerPool {
 public:
  /// 0 means one fewer than the cores that the process may use. None starts until it is needed.
  explicit WorkerPool(unsigned threads = 0);
  // A pool is never empty, so moving one copies it.
  WorkerPool(const WorkerPool&) = default;
  WorkerPool& operator=(const WorkerPool&) = default;
  ~WorkerPool() = default;

  unsigned threads() const;

 private:
  friend class api::EngineBody;
  std::shared_ptr<SharedThreads> threads_;
};

struct EngineOptions {
  /// Threads that search, the caller's included. 0 means the cores that the process may use.
  unsigned workers = 0;
  Parallelism parallelism = Parallelism::Declared;
  /// Least inferences between two hand-overs of work. Adaptive if absent.
  std::optional<std::uint64_t> grain{};
  /// If not 0, this many virtual workers run on the calling thread. See also `clock`.
  unsigned simulatedWorkers = 0;
  std::uint64_t seed = 0;

  /// Bytes for each of the stacks, database, code and atoms. Past it: a catchable resource_error.
  std::optional<std::size_t> memoryLimit{};
  /// If absent, as ORRERY_NATIVE says (off, on, always), or else Hot.
  std::optional<NativeCode> nativeCode{};
  /// Collects garbage at every chance: for tests.
  bool alwaysCollect = false;
  /// False denies the program files, the shell and the environment.
  bool systemAccess = true;

  /// The value of the flag argv: by custom, the program's name and then its arguments.
  std::vector<std::string> arguments{};
  /// Each a "name/arity" whose library definition wins over a program's.
  std::vector<std::string> kept{};

  /// These replace the process's standard streams. Any worker may call them, one at a time and in
  /// sequential order, with no buffering. They must not use the engine, except for cancel and
  /// isStopping.
  std::function<void(std::string_view)> output{};
  std::function<void(std::string_view)> errors{};
  /// Fills the span with one byte at least and returns how many, or 0 at the end of the input.
  std::function<std::size_t(std::span<char>)> input{};

  /// These matter only with `simulatedWorkers`. A cost that is left out is the calibrated one.
  ClockKind clock = ClockKind::Modelled;
  SimulatedCosts costs{};

  /// If absent, as ORRERY_DIALECT says (iso, swi), or else Iso.
  std::optional<Dialect> dialect{};

  /// Where the workers' threads come from. With a pool, 0 `workers` means all of its threads and
  /// the caller's.
  std::optional<WorkerPool> pool{};

  /// Processes that take part in its searches, each with those workers. More than one need either
  /// simulated workers on the modelled clock, or a network, which only orrery-mpi has. An engine
  /// that starts from a snapshot has one.
  unsigned ranks = 1;
  std::shared_ptr<Network> network{};
};

/// A program as it was at one moment: its clauses, host predicates, operators, flags, global
/// variables and complete tables. It never changes. Copies are cheap, and any thread may use them.
class Snapshot {
 public:
  // A snapshot is never empty, so moving one copies it.
  Snapshot(const Snapshot&) = default;
  Snapshot& operator=(const Snapshot&) = default;
  ~Snapshot() = default;

 private:
  friend class Engine;
  explicit Snapshot(std::shared_ptr<const api::SnapshotBody> body) : body_(std::move(body)) {}
  std::shared_ptr<const api::SnapshotBody> body_;
};

/// Totals since the engine was made.
struct EngineStatistics {
  std::uint64_t inferences = 0;  // on all workers, wasted ones included
  std::uint64_t wastedInferences = 0;
  std::uint64_t handOvers = 0;
  std::uint64_t bytesCopied = 0;
  std::uint64_t collections = 0;
  std::uint64_t collectedBytes = 0;
  double collectionSeconds = 0;
  double simulatedSeconds = 0;
  std::uint64_t nativePredicates = 0;
  std::uint64_t busyWorkers = 0;  // at this moment
  /// A guess, from 0 to 1, at how much of the running query's search is done; if there is one yet.
  std::optional<double> shareDone{};
  /// The tables of tabled predicates that have been filled, and the answers that they had.
  std::uint64_t tables = 0;
  std::uint64_t tableAnswers = 0;
  /// With several ranks: the tasks that one gave to another, the part of the inferences that the
  /// other ranks made, and the messages of all.
  std::uint64_t remoteTasks = 0;
  std::uint64_t remoteInferences = 0;
  std::uint64_t messages = 0;
  std::uint64_t messageBytes = 0;
};

/// A program with its database, flags, streams and workers.
class Engine {
 public:
  explicit Engine(EngineOptions options = {});
  /// Starts from a snapshot, which it keeps alive and shares. What it changes is its own. An option
  /// that is 0, empty or absent is as in the engine that the snapshot was taken of, except for the
  /// streams and the simulation. The engines of one snapshot share a pool, unless they are given
  /// another or ask for more workers. Throws std::invalid_argument for another dialect, parallelism
  /// or native code than the snapshot's. Access to the system cannot be given back.
  explicit Engine(const Snapshot& snapshot, EngineOptions options = {});
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// Loading the same file or name again replaces what it defined. Both throw LoadFailure, and
  /// what Answers::next does: a missing file is a PrologException.
  void consultFile(std::string_view path);
  void consultText(std::string_view text, std::string_view name = {});

  /// Appends a fact to a dynamic predicate for each row, as assertz/1 would. A row is a std::tuple,
  /// a std::pair or a range of what Term::of takes; any other value, text and maps included, is a
  /// row of one. All rows are converted first, so if one cannot be, or has another width than the
  /// first (std::invalid_argument), none is added.
  template <api::Range Rows = std::initializer_list<std::initializer_list<AnyValue>>>
  void addFacts(std::string_view name, Rows&& rows, std::string_view module = "user");
  /// The same from the rows' values, one row after another. If there are none, it declares the
  /// predicate dynamic unless it exists. If the engine raises an error, as it does at its memory
  /// limit, or is cancelled, the rows before that point stay; a PrologException says how many.
  void addFacts(std::string_view name, std::size_t arity, std::span<const Term> values,
                std::string_view module = "user");

  /// Opens a query. A syntax error is a PrologException.
  Answers query(std::string_view goal, const Parameters& parameters = {},
                const Limits& limits = {});
  /// The first answer, if there is one.
  std::optional<Answer> once(std::string_view goal, const Parameters& parameters = {},
                             const Limits& limits = {});
  PreparedQuery prepare(std::string_view goal);
  /// For a goal that was built as a term. Its named variables are the query's.
  PreparedQuery prepareTerm(Term goal);

  /// Its host predicates are then called by every engine that starts from the snapshot, each on its
  /// own thread. Open streams and queries are no part of it.
  Snapshot snapshot();

  Dialect dialect() const;
  /// Changes whenever an operator or a flag does. While it stays the same, so does the meaning of a
  /// text: a cache of prepared queries is good for that long.
  std::uint64_t syntaxVersion() const;
  /// Reads one term with the program's operators and flags. The full stop is optional.
  Term parse(std::string_view text);
  /// As writeq/1 writes it.
  std::string format(const Term& term);

  /// Defines a deterministic predicate, which succeeds if the function returns true. The function
  /// may use this engine. Its exceptions become Prolog's; any that is not a PrologException becomes
  /// error(host_error(What), _), and is rethrown as it was if Prolog does not catch it.
  void define(std::string_view name, std::size_t arity, std::function<bool(Call&)> function,
              const HostOptions& options = {});

  /// The same from a function of plain values, converted as by Term::as. A result of bool says
  /// whether it succeeds. Any other result is unified with one more argument, and an empty
  /// std::optional fails.
  template <class Function>
  void define(std::string_view name, Function function, const HostOptions& options = {}) {
    defineTyped(name, std::function(std::move(function)), options);
  }

  /// Defines a nondeterministic predicate: `start` makes an enumerator for each call. A pure one
  /// may be started again, and stepped further than the solutions that are used.
  void defineEnumerator(std::string_view name, std::size_t arity,
                        std::function<Enumerator(const Call&)> start,
                        const HostOptions& options = {});

  /// Defines a nondeterministic predicate from a function that takes a Yielder&, and calls it for
  /// each solution from any depth. Any further parameters get the first arguments, converted as by
  /// Term::as. It runs on a stack of its own, which a cut or an exception unwinds. A pure one is
  /// started again as a pure enumerator is.
  template <class Function>
  void defineGenerator(std::string_view name, std::size_t arity, Function function,
                       const HostOptions& options = {}) {
    if constexpr (std::invocable<Function&, Yielder&>) {
      definePlainGenerator(name, arity, 0, std::move(function), options);
    } else {
      defineTypedGenerator(name, arity, std::function(std::move(function)), options);
    }
  }

  /// Makes the running query, or a flush() that is waiting, throw Interrupted. Otherwise it does
  /// nothing. Safe from any thread and from a signal handler.
  void cancel() noexcept;
  /// For a host predicate or an `input` function that waits: whether a cancellation or a time limit
  /// is about to strike. If so it should return at once, `input` with 0. Its result is ignored.
  bool isStopping();
  /// Has the thread that asked for an answer call this function about every 50 ms, while the query
  /// searches or waits. It must not throw, nor use the engine except for cancel and statistics.
  void onPoll(std::function<void()> handler);
  /// The engine raises no SIGPIPE. If a write finds that its pipe has no reader, it calls this
  /// function as it would call `output`, and then raises an error in the program.
  void onBrokenPipe(std::function<void()> handler);
  /// Safe from any thread. While a query runs the figures lag a little.
  EngineStatistics statistics() const;
  /// Writes out what open files hold in their buffers. Throws Exception if that fails, whereas the
  /// destructor can only try.
  void flush();

 private:
  friend class Call;
  friend class Recorder;  // of orrery_recorder.hpp

  /// The values of rows, one row after another.
  struct FlatRows {
    template <class Row>
    void append(Row&& row);
    void endRow();
    /// Throws the exception that is being handled, with the row's number in its message.
    [[noreturn]] void blameRow() const;

    std::vector<Term> values;
    std::size_t count = 0;
    std::size_t width = 0;
  };

  Engine(std::in_place_t, std::shared_ptr<api::EngineBody> body) : body_(std::move(body)) {}

  template <class Result, class... Arguments>
  void defineTyped(std::string_view name, std::function<Result(Arguments...)> function,
                   const HostOptions& options);
  template <class... Arguments>
  void defineTypedGenerator(std::string_view name, std::size_t arity,
                            std::function<void(Yielder&, Arguments...)> function,
                            const HostOptions& options);
  void definePlainGenerator(std::string_view name, std::size_t arity, std::size_t inputs,
                            std::function<void(Yielder&)> function, const HostOptions& options);

  std::shared_ptr<api::EngineBody> body_;
};

/// For prompts: how far a text has got towards a clause that ends in a full stop.
struct ClauseExtent {
  bool blank = false;                   // only layout and comments
  std::optional<std::size_t> length{};  // of the first clause, if it is complete
};
ClauseExtent measureClause(std::string_view text);
ClauseExtent measureClause(std::string_view text, Dialect dialect);

// The templates.

template <class Element>
Term::Term(const std::vector<Element>& elements) {
  std::vector<Term> terms;
  terms.reserve(elements.size() + 1);
  for (const Element& element : elements) terms.push_back(of(element));
  *this = list(std::move(terms));
}

template <api::Map Entries>
Term::Term(const Entries& entries) {
  std::vector<std::pair<Term, Term>> terms;
  terms.reserve(entries.size());
  for (const auto& [key, value] : entries) terms.emplace_back(of(key), of(value));
  *this = dict(variable(), terms);
}

template <class Value>
Term Term::of(const Value& value) {
  if constexpr (api::Optional<Value>) {
    return value ? of(*value) : none();
  } else if constexpr (std::same_as<Value, std::nullopt_t>) {
    return none();
  } else if constexpr (std::same_as<Value, std::vector<bool>::reference>) {
    return static_cast<bool>(value);
  } else if constexpr (api::Tuple<Value>) {
    const auto join = [](const auto&... fields) { return tuple(std::vector<Term>{of(fields)...}); };
    return std::apply(join, value);
  } else {
    return Term(value);
  }
}

// As a key, [] is its own name and not the empty text.
template <class Key>
Key Term::asKey() const {
  if constexpr (std::same_as<Key, std::string>) {
    if (kind() == Kind::Atom) return name();
  }
  return as<Key>();
}

template <class Value>
Value Term::as() const {
  if constexpr (std::same_as<Value, Term>) {
    return *this;
  } else if constexpr (std::same_as<Value, bool>) {
    return toBool();
  } else if constexpr (std::integral<Value>) {
    const auto wide = [this] {
      if constexpr (std::is_signed_v<Value>) {
        return toSigned();
      } else {
        return toUnsigned();
      }
    }();
    const auto narrow = static_cast<Value>(wide);
    if (static_cast<decltype(wide)>(narrow) != wide) outOfRange();
    return narrow;
  } else if constexpr (std::floating_point<Value>) {
    return static_cast<Value>(toDouble());
  } else if constexpr (std::same_as<Value, std::string>) {
    return toText();
  } else if constexpr (api::Optional<Value>) {
    return isNone() ? Value() : Value(std::in_place, as<typename Value::value_type>());
  } else if constexpr (api::Tuple<Value>) {
    [[maybe_unused]] const std::span<const Term> fields = tupleFields(std::tuple_size_v<Value>);
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return Value{fields[Index].as<std::remove_cv_t<std::tuple_element_t<Index, Value>>>()...};
    }
    (std::make_index_sequence<std::tuple_size_v<Value>>());
  } else if constexpr (api::Map<Value>) {
    Value values;
    for (const std::pair<Term, Term>& entry : entries()) {
      values.emplace(entry.first.asKey<typename Value::key_type>(),
                     entry.second.as<typename Value::mapped_type>());
    }
    return values;
  } else {
    const std::span<const Term> terms = properElements();
    Value values;
    values.reserve(terms.size());
    for (const Term& term : terms) values.push_back(term.as<typename Value::value_type>());
    return values;
  }
}

template <class Row>
void Engine::FlatRows::append(Row&& row) {
  using Plain = std::remove_cvref_t<Row>;
  constexpr bool kIsOneValue = std::convertible_to<Row, std::string_view> || api::Map<Plain>;
  if constexpr (api::Tuple<Plain>) {
    std::apply([this](const auto&... fields) { (values.push_back(Term::of(fields)), ...); }, row);
  } else if constexpr (!kIsOneValue && api::Range<Row>) {
    for (auto&& field : row) values.push_back(Term::of(field));
  } else {
    values.push_back(Term::of(row));
  }
}

template <api::Range Rows>
void Engine::addFacts(std::string_view name, Rows&& rows, std::string_view module) {
  FlatRows flat;
  using Row = std::remove_cvref_t<decltype(*std::begin(rows))>;
  if constexpr (api::Tuple<Row>) {
    flat.width = std::tuple_size_v<Row>;
  } else if constexpr (std::convertible_to<Row, std::string_view> || std::is_arithmetic_v<Row>) {
    flat.width = 1;
  }
  for (auto&& row : rows) {
    try {
      flat.append(row);
    } catch (...) {
      flat.blameRow();
    }
    flat.endRow();
    if constexpr (requires { std::size(rows); }) {
      if (flat.count == 1) flat.values.reserve(std::size(rows) * flat.width);
    }
  }
  if (flat.width != 0) addFacts(name, flat.width, flat.values, module);
}

template <class Result, class... Arguments>
void Engine::defineTyped(std::string_view name, std::function<Result(Arguments...)> function,
                         const HostOptions& options) {
  constexpr std::size_t kInputs = sizeof...(Arguments);
  constexpr bool kHasOutput = !std::is_void_v<Result> && !std::same_as<Result, bool>;
  auto run = [function = std::move(function)](Call& call) {
    const auto apply = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return function(call[Index].template as<std::remove_cvref_t<Arguments>>()...);
    };
    constexpr auto kIndices = std::index_sequence_for<Arguments...>();
    if constexpr (std::is_void_v<Result>) {
      apply(kIndices);
      return true;
    } else if constexpr (!kHasOutput) {
      return apply(kIndices);
    } else {
      // An optional stays what it is, and any other value is wrapped.
      std::optional result(apply(kIndices));
      if (result) call.bind(kInputs, std::move(*result));
      return result.has_value();
    }
  };
  define(name, kInputs + (kHasOutput ? 1 : 0), std::move(run), options);
}

template <class... Arguments>
void Engine::defineTypedGenerator(std::string_view name, std::size_t arity,
                                  std::function<void(Yielder&, Arguments...)> function,
                                  const HostOptions& options) {
  auto run = [function = std::move(function)](Yielder& yield) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      function(yield, yield[Index].template as<std::remove_cvref_t<Arguments>>()...);
    }
    (std::index_sequence_for<Arguments...>());
  };
  definePlainGenerator(name, arity, sizeof...(Arguments), std::move(run), options);
}

}  // namespace v1
}  // namespace orrery
