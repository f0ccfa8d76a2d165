#include "repl/top_level.hpp"

#include <limits>

#include "parser/formatted.hpp"
#include "repl/keyboard.hpp"
#include "repl/progress.hpp"
#include "repl/signals.hpp"

namespace orrery::repl {
namespace {

/// Nobody can say "enough" through a pipe, and many queries have no last answer.
constexpr std::size_t kMostPipedAnswers = 1000;

constexpr std::string_view kAnswerKeys =
    "  ; or space  next answer      f  next five      a  all the rest\n"
    "  . or Enter  stop             w  write this answer at length\n";

/// For the two things that newcomers type first.
std::string_view adviceOn(const Term& ball) {
  if (!ball.is("error", 2) || !ball[0].is("existence_error", 2) || !ball[0][1].is("/", 2))
    return {};
  const Term& name = ball[0][1][0];
  if (name.is("exit") || name.is("quit")) return "\n    To leave, type `halt.`";
  if (name.is(":-") || name.is("-->")) return "\n    To type clauses here, start with `[user].`";
  return {};
}

}  // namespace

bool TopLevel::run() {
  if (console_.isInteractive()) greet();
  const NameCompleter completer = [this](const std::string& prefix) { return completions(prefix); };
  bool faultless = true;
  const auto limit =
      engine_.once("current_prolog_flag(memory_limit, L)").value()["L"].as<std::size_t>();
  while (const std::optional<std::string> query =
             input_.readQuery(prompt(), completer, limit / 4, engine_.dialect())) {
    input_.takeBackFromProgram([this] { dropUnreadInput(); });
    faultless = solve(*query) && faultless;
    if (console_.isInteractive()) write("\n");
  }
  return faultless;
}

void TopLevel::greet() {
  const Answer flags = engine_.once("current_prolog_flag(workers, Count)").value();
  const int workers = flags["Count"].as<int>();
  console_.freshLine();
  write(
      formatted("{} with {} worker{}. Type help. for help, and halt. or Ctrl-D to leave.\n\n",
                console_.styled(Channel::Output, Style::Strong, formatted("Orrery {}", version())),
                workers, workers == 1 ? "" : "s"));
}

std::string TopLevel::prompt() {
  if (!console_.isInteractive()) return {};
  Signals::takeInterrupt();
  std::string mode;
  try {
    if (const auto answer = engine_.once("'$prompt_mode'(Mode)")) {
      mode = formatted("[{}] ", (*answer)["Mode"].name());
    }
  } catch (const Interrupted&) {
    // A second Ctrl-C, meant for the query that has already stopped.
  }
  return console_.styled(Channel::Output, Style::Strong, mode + "?-") + " ";
}

std::vector<std::string> TopLevel::completions(const std::string& prefix) {
  const Answer answer =
      engine_.once("'$completions'(Prefix, Names)", {{"Prefix", Term::rawAtom(prefix)}}).value();
  return answer["Names"].as<std::vector<std::string>>();
}

// The rest of a line that an earlier query began to read is not meant for the next.
void TopLevel::dropUnreadInput() {
  try {
    engine_.once("repeat, get_code(user_input, -1)");
  } catch (const Exception&) {
    // The program has made the stream its own, as by making it binary.
  }
}

bool TopLevel::solve(const std::string& query) {
  try {
    Answers answers =
        engine_.query("'$answer'(Query, Brief, Long)", {{"Query", Term::rawAtom(query)}});
    showAnswers(answers);
    return true;
  } catch (const PrologException& error) {
    startLine();
    console_.reportError(formatted("{}{}", error.what(), adviceOn(error.ball())));
  } catch (const std::bad_alloc&) {
    startLine();
    console_.reportError("there is not enough memory to show the result");
  } catch (const Interrupted&) {
    if (!console_.isInteractive() || Signals::outputClosed()) throw;
    Signals::takeInterrupt();
    startLine();
    // Over the ^C that the terminal has echoed.
    write("\r" + console_.styled(Channel::Output, Style::Caution, "% Stopped.") + "\n");
  }
  return false;
}

void TopLevel::showAnswers(Answers& answers) {
  const bool interactive = console_.isInteractive();
  std::size_t wanted = interactive ? 1 : kMostPipedAnswers;
  while (true) {
    const Answer* answer = [&] {
      const Progress progress(console_, engine_);
      return answers.next();
    }();
    // A Ctrl-C between two answers finds no query to cancel.
    if (Signals::interrupted()) throw Interrupted(Interrupted::Reason::Cancelled);
    startLine();
    if (answer == nullptr) {
      return write(console_.styled(Channel::Output, Style::Bad, "false") + ".\n");
    }
    const Term& parts = (*answer)["Brief"];
    write(textOf(parts));
    if (!answers.mayHaveMore() || (!interactive && parts.elements().empty())) return write(".\n");

    if (--wanted > 0) {
      write(" ;\n");
    } else if (!interactive) {
      write(" ;\n... .\n");
      return console_.write(
          Channel::Errors,
          formatted("% Stopped after {} answers. Use forall/2 for more.\n", kMostPipedAnswers));
    } else if (const Choice choice = ask(*answer); choice == Choice::Stop) {
      return write(".\n");
    } else {
      write(";\n");
      wanted = choice == Choice::All ? std::numeric_limits<std::size_t>::max()
                                     : (choice == Choice::Five ? 5 : 1);
    }
  }
}

TopLevel::Choice TopLevel::ask(const Answer& answer) {
  std::string question = " ";
  while (true) {
    switch (input_.readKey(Channel::Output, question)) {
      case ';':
      case ' ':
      case '\t':
      case 'n': return Choice::Next;
      case 'f': return Choice::Five;
      case 'a':
      case '*': return Choice::All;
      case '.':
      case '\n':
      case 'q':
      case kControlC:
      case kControlD: return Choice::Stop;
      case 'w': question = "\n" + textOf(answer["Long"]) + " "; break;
      default:
        question = "\n" + console_.styled(Channel::Output, Style::Faint, kAnswerKeys) +
                   textOf(answer["Brief"]) + " ";
    }
  }
}

// Each part is Name=Text for a binding, or the Text of a delayed goal.
std::string TopLevel::textOf(const Term& parts) const {
  std::string text;
  for (const Term& part : parts.elements()) {
    if (!text.empty()) text += ",\n";
    if (part.is("=", 2)) {
      text +=
          console_.styled(Channel::Output, Style::Name, part[0].name()) + " = " + part[1].name();
    } else {
      text += part.name();
    }
  }
  return text.empty() ? console_.styled(Channel::Output, Style::Strong, "true") : text;
}

// The stream knows its column even in a file. Only the console knows what standard error did.
void TopLevel::startLine() {
  try {
    engine_.once("format(user_output, '~N', [])");
  } catch (const Interrupted&) {
    // Signals keeps the Ctrl-C for whoever looks next.
  }
  console_.freshLine();
}

}  // namespace orrery::repl
