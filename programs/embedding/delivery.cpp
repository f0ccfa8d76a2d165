// Plans a van's round. C++ owns the map and answers questions about it from every worker; Prolog
// owns the rules and the search.
#include <cstdlib>
#include <iostream>
#include <map>
#include <orrery.hpp>

namespace {

struct Corner {
  int east, north;
};

constexpr const char* kRules = R"(
  :- parallel select/3.

  % A round from the depot through all the stops and back, no longer than Limit.
  round(Stops, Limit, Length, Round) :- visit(Stops, depot, Limit, 0, Length, Round).

  visit([], Here, Limit, SoFar, Length, []) :- drive(Here, depot, Limit, SoFar, Length).
  visit(Stops, Here, Limit, SoFar, Length, [Next|Round]) :-
      select(Next, Stops, Rest),
      \+ ( before(Other, Next), memberchk(Other, Rest) ),
      drive(Here, Next, Limit, SoFar, Further),
      visit(Rest, Next, Limit, Further, Length, Round).

  drive(From, To, Limit, SoFar, Further) :-
      blocks(From, To, Blocks),
      Further is SoFar + Blocks,
      Further =< Limit.

  before(bakery, cafe).
  before(dairy, school).

  shortest_round(Stops, Limit, Length, Round) :-
      findall(L-R, round(Stops, Limit, L, R), Rounds),
      keysort(Rounds, [Length-Round|_]).
)";

}  // namespace

int main() {
  const std::map<std::string, Corner> town{
      {"depot", {0, 0}},  {"bakery", {6, 1}}, {"cafe", {1, 4}},    {"dairy", {7, 6}},
      {"school", {2, 7}}, {"hotel", {4, 3}},  {"library", {9, 3}}, {"station", {3, 0}}};

  orrery::Engine engine;
  const auto blocks = [&town](const std::string& from, const std::string& to) {
    return std::abs(town.at(from).east - town.at(to).east) +
           std::abs(town.at(from).north - town.at(to).north);
  };
  engine.define("blocks", blocks, {.purity = orrery::Purity::Pure});
  engine.consultText(kRules);

  std::vector<std::string> stops;
  for (const auto& [name, corner] : town) {
    if (name != "depot") stops.push_back(name);
  }
  const orrery::PreparedQuery plan = engine.prepare("shortest_round(Stops, Limit, Length, Round)");
  for (const int limit : {30, 50}) {
    std::cout << "within " << limit << " blocks:";
    if (const auto answer = plan.once({{"Stops", stops}, {"Limit", limit}})) {
      for (const auto& stop : (*answer)["Round"].elements()) std::cout << ' ' << stop.name();
      std::cout << " (" << (*answer)["Length"].as<int>() << ")\n";
    } else {
      std::cout << " no round\n";
    }
  }
}
