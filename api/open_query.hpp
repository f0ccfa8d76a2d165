#pragma once

#include <memory>

#include "api/engine_body.hpp"

namespace orrery::api {

/// A search, with the names of its variables and its latest answer.
class OpenQuery final : public Gate::Chore {
 public:
  OpenQuery(std::shared_ptr<EngineBody> body, const Term& goal, const Parameters& parameters,
            const Limits& limits);
  ~OpenQuery() override;
  OpenQuery(const OpenQuery&) = delete;
  OpenQuery& operator=(const OpenQuery&) = delete;

  /// Destroys a query, whichever thread is using its engine.
  static void dispose(std::unique_ptr<OpenQuery> query);

  Answer* next();
  bool mayHaveMore() const { return mayHaveMore_; }
  void close();

 private:
  Cell buildGoal(Store& store, const Term& goal, const Parameters& parameters);
  void requireIdle() const;
  Outcome run();
  void readAnswer();
  void endSearch();

  std::shared_ptr<EngineBody> body_;
  /// Absent once the search has ended, so that a finished query holds no stacks.
  std::optional<Search> search_;
  HostPredicates::CursorOwner cursors_;
  Answer answer_;
  /// How long the query may yet wait for the reader of its output, if that is limited.
  std::optional<double> patience_;
  bool mayHaveMore_ = true;
  bool running_ = false;
};

}  // namespace orrery::api
