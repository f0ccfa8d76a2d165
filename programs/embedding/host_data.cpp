// A host's own data in Prolog: rows as facts, containers as terms, and a tree through a generator.
// docs/embedding.md explains each piece.
#include <iostream>
#include <orrery.hpp>

namespace {

struct Part {
  std::string name;
  std::vector<Part> parts{};

  void visit(const std::function<void(const Part&, int)>& visitor, int depth = 0) const {
    visitor(*this, depth);
    for (const Part& part : parts) part.visit(visitor, depth + 1);
  }
};

void addRows(orrery::Engine& engine) {
  const std::vector<std::tuple<std::string, int, std::optional<double>>> rows{
      {"bolts", 40, 0.25}, {"cogs", 7, std::nullopt}, {"nuts", 25, 0.1}};
  engine.addFacts("stock", rows);
  engine.once("forall(stock(Part, _, @(none)), writeln(Part))");
}

void passContainers(orrery::Engine& engine) {
  engine.define("largest", [](const std::map<std::string, int>& counts) {
    std::pair<std::string, int> best;
    for (const auto& [name, count] : counts) {
      if (count > best.second) best = {name, count};
    }
    return best;
  });
  const std::map<std::string, int> order{{"bolts", 4}, {"nuts", 9}};
  engine.once("largest(Order, Name-_), writeln(Name)", {{"Order", order}});
}

void walkTree(orrery::Engine& engine) {
  static const Part bicycle{"bicycle", {{"frame"}, {"wheel", {{"rim"}, {"spoke"}}}}};
  engine.defineGenerator("part", 3, [](orrery::Yielder& yield, int deepest) {
    bicycle.visit([&](const Part& part, int depth) {
      if (depth <= deepest) yield(part.name, depth);
    });
  });
  engine.once("part(5, Name, 2), writeln(Name)");
}

void reportErrors() {
  orrery::Engine engine({.errors = [](std::string_view) {}});
  try {
    engine.consultText("price(bolts, 25).\nprice(cogs 7).", "prices");
  } catch (const orrery::LoadFailure& failure) {
    for (const auto& error : failure.details()) {
      std::cout << error.file << ", line " << error.line << ": " << error.message << '\n';
    }
  }
}

}  // namespace

int main() {
  std::cout << std::unitbuf;
  orrery::Engine engine;
  addRows(engine);
  passContainers(engine);
  walkTree(engine);
  reportErrors();
}
