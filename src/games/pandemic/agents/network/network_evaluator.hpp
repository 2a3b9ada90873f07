#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "games/pandemic/agents/network/input_encoder.hpp"
#include "games/pandemic/agents/network/network.hpp"

namespace kibitz::pandemic {

// The chances of a win and of each loss, in the order of Ending.
using EndingChances = std::array<float, Network::kOutputs>;

float chance_from_log_odds(float log_odds);

// Runs the network on boards that follow from one view without a card being drawn. Such boards
// differ little, so the sums for the setting, for groups of facts and for parts are kept.
class NetworkEvaluator {
 public:
  // The score of a finished game, beyond any other.
  static constexpr float kCertain = 30;

  NetworkEvaluator(const Pandemic& game, const Network& network)
      : network_(network), encoder_(game, network.home) {}

  void look_at(const View& view, Moment moment);
  // The log-odds of a win.
  float score(const Board& board);
  EndingChances ending_chances(const Board& board);
  // For a game that is over or at the start of a turn. It changes the view.
  EndingChances at_turn_start(const State& state);

 private:
  using Hidden = Network::Hidden;
  struct Sink;
  // Rows under keys. Each key has one place, and takes it from whichever had it before. More places
  // would crowd the weights out of the processor's cache.
  template <class Row, std::size_t Places>
  struct KeptRows {
    // The key's place, and whether the row there is still another key's.
    std::pair<Row&, bool> claim(std::uint64_t key) {
      return {rows[key % Places], std::exchange(keys[key % Places], key) != key};
    }

    std::array<std::uint64_t, Places> keys{};
    std::vector<Row> rows = std::vector<Row>(Places);
  };
  using KeptGroups = KeptRows<Hidden, 128>;

  void run(const Board& board);
  [[nodiscard]] float output(int ending) const;

  const Network& network_;
  InputEncoder encoder_;
  std::array<Hidden, kPartKinds> setting_{};
  // By a group's place in its part, so that one cannot push out the other.
  std::array<KeptGroups, 2> groups_;
  // What whole parts add to the second layer.
  KeptRows<nn::DenseSums, 512> parts_;
  std::array<float, Network::kSecond> second_{};
};

}  // namespace kibitz::pandemic
