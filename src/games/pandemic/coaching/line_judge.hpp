#pragma once

#include <cstdint>
#include <optional>

#include "games/pandemic/agents/learned/lookahead.hpp"
#include "games/pandemic/agents/turns/key_table.hpp"
#include "games/pandemic/coaching/lines.hpp"

namespace kibitz::pandemic {

// The chances of a win after two lines from one view, measured on the same futures.
struct Comparison {
  // Smaller differences are within the network's own error, however many futures are played.
  static constexpr double kLeastGap = 0.03;
  static constexpr double kStandardErrors = 3;

  [[nodiscard]] double gap() const { return first - second; }
  [[nodiscard]] bool first_is_better() const {
    return gap() >= kLeastGap && gap() > kStandardErrors * error;
  }

  double first = 0;
  double second = 0;
  // The standard error of the gap.
  double error = 0;
};

// Values lines that end where cards are about to be turned.
class LineJudge {
 public:
  explicit LineJudge(const Pandemic& game);

  // Plays futures only for as long as it is in doubt whether the first line is better.
  Comparison compare(const View& start, const Line& first, const Line& second);
  // For a line after the draw, from one batch of futures. Equal seeds give equal futures.
  double after_draw(const View& start, const Line& line, std::uint64_t seed);
  // For the end of a turn's actions: the network's opinion, and the true chance if it is in reach.
  double estimate(const View& end);
  [[nodiscard]] std::optional<double> exact(const View& end) const;

 private:
  Comparison playouts(const View& first, const View& second, Comparison expected, Rng& rng);
  double at_turn_start(const State& state);

  const Pandemic& game_;
  NetworkEvaluator evaluator_;
  AfterDraw after_draw_;
  Lookahead lookahead_;
  KeyTable sure_wins_;
};

}  // namespace kibitz::pandemic
