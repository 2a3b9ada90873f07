#include "core/extensions/luck.hpp"

#include <cmath>

#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

struct Tally {
  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  [[nodiscard]] double mean() const { return sum / count; }
  [[nodiscard]] double spread() const { return std::sqrt(squares / count - mean() * mean()); }
  [[nodiscard]] double error() const { return spread() / std::sqrt(count); }

  int count = 0;
  double sum = 0;
  double squares = 0;
};

double luck_of(const Record& record) {
  return record.rules->type().extension<Luck>()->of_game(*record.rules, record.history);
}

// The first two play every event, and play far worse than the network expects.
TEST(Luck, IsZeroOnAverageForWeakAgentsToo) {
  const auto rules = rules_for("players=3 epidemics=6");
  for (const char* spec : {"random", "scripted", "planner:width=1"}) {
    Tally luck;
    for (int game = 0; game < 400; ++game) {
      luck.add(luck_of(testing::play_record(*rules, {spec}, game)));
    }
    EXPECT_LT(std::abs(luck.mean()), 3 * luck.error()) << spec;
    EXPECT_GT(luck.spread(), 0.05) << spec;
  }
}

TEST(Luck, TakesMuchOfTheNoiseOutOfAStrongAgentsWins) {
  const auto rules = rules_for("rules=paindemic players=3 epidemics=6");
  Tally plain;
  Tally luck;
  Tally corrected;
  for (int game = 0; game < 120; ++game) {
    const Record record = testing::play_record(*rules, {"value:width=12"}, game);
    const double win = replay(record)->outcome().ending == "won" ? 1 : 0;
    const double own_luck = luck_of(record);
    plain.add(win);
    luck.add(own_luck);
    corrected.add(win - own_luck);
  }
  EXPECT_LT(std::abs(luck.mean()), 3 * luck.error());
  EXPECT_LT(corrected.spread(), 0.7 * plain.spread());
}

}  // namespace
}  // namespace kibitz::pandemic
