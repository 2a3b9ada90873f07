#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "stats/elo.hpp"

// The sequential probability ratio test, in the generalised form of Van den Bergh.

namespace kibitz {

// Logistic Elo follows the score, normalized Elo the score over its deviation, and BayesElo the
// odds of a win once draws are allowed for.
enum class EloModel : std::uint8_t { kLogistic, kNormalized, kBayesian };

// Is the first player's lead elo0 or elo1?
struct Sprt {
  double elo0 = 0;
  double elo1 = 0;
  EloModel model = EloModel::kLogistic;
  // The chances of wrongly accepting elo1 and of wrongly accepting elo0.
  double alpha = 0.05;
  double beta = 0.05;
};

std::string_view model_name(EloModel model);

// "ELO0,ELO1" or "ELO0,ELO1,MODEL". Throws InputError.
Sprt parse_sprt(std::string_view text);

Interval sprt_bounds(const Sprt& test);
// Finite for any counts. BayesElo needs those of losses, draws and wins.
double log_likelihood_ratio(const Sprt& test, ScoreCounts counts);

// A test under way. Pairs of games must be added in the order of their deals, so that the point
// where it stops does not depend on which thread finished first.
class SprtState {
 public:
  enum class Verdict : std::uint8_t { kUndecided, kElo0, kElo1 };

  explicit SprtState(Sprt test) : test_(test) {}

  // The first player's points in a deal's two games. Does nothing once there is a verdict.
  void add_pair(double home, double away);

  [[nodiscard]] const Sprt& test() const { return test_; }
  [[nodiscard]] Verdict verdict() const { return verdict_; }
  [[nodiscard]] bool decided() const { return verdict_ != Verdict::kUndecided; }
  [[nodiscard]] double ratio() const { return ratio_; }
  [[nodiscard]] std::uint32_t pairs() const { return pairs_; }
  [[nodiscard]] ScoreCounts counts() const { return counts_; }

 private:
  Sprt test_;
  std::array<double, 5> counts_{};
  std::array<double, 3> game_counts_{};
  std::uint32_t pairs_ = 0;
  double ratio_ = 0;
  Verdict verdict_ = Verdict::kUndecided;
};

}  // namespace kibitz
