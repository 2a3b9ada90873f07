#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/pandemic/agents/network/input_encoder.hpp"
#include "games/pandemic/agents/network/network.hpp"

namespace kibitz::pandemic {

// The chances of a win and of each loss, in the order of Ending.
using EndingChances = std::array<float, Network::kOutputs>;

float chance_from_log_odds(float log_odds);

// Runs the network on boards that follow from one view without a card being drawn. Such boards
// differ little, so the sums for the setting and for groups of facts are kept.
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
  // Rows under keys. Each key has one place, and takes it from whichever had it before.
  struct KeptRows {
    // More would crowd the weights out of the processor's cache.
    static constexpr std::size_t kPlaces = 256;

    std::array<std::uint64_t, kPlaces> keys{};
    std::vector<Hidden> rows = std::vector<Hidden>(kPlaces);
  };

  void run(const Board& board);
  [[nodiscard]] float output(int ending) const;

  const Network& network_;
  InputEncoder encoder_;
  std::array<Hidden, kPartKinds> setting_{};
  // By a group's place in its part, so that one cannot push out the other.
  std::array<KeptRows, 2> groups_;
  Network::SecondLayer::Memory second_memory_;
  std::array<float, Network::kSecond> second_{};
};

}  // namespace kibitz::pandemic
