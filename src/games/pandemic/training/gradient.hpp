#pragma once

#include <array>
#include <span>
#include <vector>

#include "games/pandemic/training/example.hpp"

namespace kibitz::pandemic {

// A Network in floating point. The same shape holds gradients and the optimiser's moments.
struct RealNetwork {
  using Hidden = nn::Row<float, Network::kWidth>;
  using Second = nn::Row<float, Network::kSecond>;

  struct Head {
    std::array<Hidden, kPartKinds> biases{};
    // By input.
    std::array<Second, Network::kPooled> second{};
    Second second_biases{};
    std::array<Second, Network::kOutputs> outputs{};
    // The first kOutputs of the shortest row that there is.
    nn::Row<float, 16> output_biases{};
  };

  static RealNetwork from(const Network& network);
  [[nodiscard]] Network rounded() const;

  std::vector<Hidden> rows = std::vector<Hidden>(kFacts.rows);
  Head head;
};

// The slope of the loss over a batch, and the totals of the inputs that it met.
class Gradient {
 public:
  // Why a game is lost is learned only because it helps in learning whether it is.
  static constexpr float kLossWeight = 0.5F;

  // Clears all but `slopes.rows` and `uses`, which their reader clears as it goes.
  void begin(const RealNetwork& network);
  // The loss is the cross-entropy of each ending.
  void add(const RealNetwork& network, const Example& example);
  // The loss is in each one's error less their mean error, so only their differences count.
  void add(const RealNetwork& network, const Siblings& siblings);

  RealNetwork slopes;
  std::vector<float> uses = std::vector<float>(kFacts.rows);
  int boards = 0;
  std::array<float, kPartKinds> parts{};
  std::array<RealNetwork::Hidden, kPartKinds> pooled{};

 private:
  struct Activations;

  void backward(const RealNetwork& network, const Example& example, const Activations& found,
                const EndingChances& output_slopes);
  void backward_parts(const Example& example, const Activations& found,
                      const std::array<RealNetwork::Hidden, kPartKinds>& pool_slopes);

  std::array<std::array<RealNetwork::Hidden, Network::kSecond>, kPartKinds> second_by_unit_{};
};

}  // namespace kibitz::pandemic
