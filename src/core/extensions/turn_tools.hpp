#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/match.hpp"

// A game's extension: its whole-turn search and its evaluators, for agents written in Python.

namespace kibitz {

// Positions that follow from one view before any luck is drawn. They hold no hidden card.
class Positions {
 public:
  virtual ~Positions() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Positions> subset(
      std::span<const std::size_t> indices) const = 0;
  // Writes one observation for each position. `zeros` has `size()` rows of `width` values.
  virtual void observe(float* zeros, std::size_t width) const = 0;
  // By the evaluator of this name, as its own scores or as chances of a win. Throws InputError.
  virtual void score(const std::string& evaluator, bool as_chances,
                     std::span<float> scores) const = 0;
  [[nodiscard]] virtual std::uint64_t key(std::size_t index) const = 0;
  // A match that shows the position. It is for looking at, and cannot be played on.
  [[nodiscard]] virtual std::unique_ptr<Match> world(std::size_t index) const = 0;

  // These two give nothing for positions that a search has shown to an evaluator.
  // Every seat's moves from the view to the position.
  [[nodiscard]] virtual std::vector<Action> line(std::size_t index) const = 0;
  // The move that carries the line on. Nothing if the game has left the line or finished it.
  [[nodiscard]] virtual std::optional<Action> next_move(std::size_t index,
                                                        const Match& now) const = 0;
};

struct TurnQuery {
  // The seats whose moves may be planned.
  Seats seats;
  // The most positions carried on after each action, as `evaluator` ranks them. 0 keeps all.
  int width = 0;
  std::string evaluator{};
  // Whether to try the moves that cost no action, which multiply the ends.
  bool events = false;
};

struct TurnTools {
  // Throws InputError.
  std::unique_ptr<Positions> (*turn_ends)(const Match& match, const TurnQuery& query);
  // Equal for positions that the seats cannot tell apart.
  std::uint64_t (*key)(const Match& match);
  // A quick estimate of the chance of a win, at any decision.
  double (*value)(const Match& match);
};

// An evaluator written in Python. It writes a score for each position.
using PythonEvaluator = std::function<void(std::unique_ptr<Positions>, std::span<float> scores)>;
// From the text after "py:" to something that makes a new evaluator for each game.
using PythonEvaluatorLoader = std::function<PythonEvaluator()> (*)(const Rules& rules,
                                                                   const std::string& reference);

// Null but in the Python module. The binary embeds no interpreter, so it has such agents play in a
// worker that imports the module.
inline PythonEvaluatorLoader& python_evaluator_loader() {
  static PythonEvaluatorLoader loader = nullptr;
  return loader;
}

}  // namespace kibitz
