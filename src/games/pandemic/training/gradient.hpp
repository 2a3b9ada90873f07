#pragma once

#include <array>
#include <vector>

#include "games/pandemic/training/example.hpp"

namespace kibitz::pandemic {

// A Network in floating point. The same shape holds gradients and the optimiser's moments.
struct RealNetwork {
  template <std::size_t Size>
  struct alignas(64) Floats : std::array<float, Size> {};
  using Hidden = Floats<Network::kWidth>;
  using Second = Floats<Network::kSecond>;

  struct Head {
    std::array<Hidden, kPartKinds> biases{};
    // By input.
    std::array<Second, Network::kPooled> second{};
    Second second_biases{};
    std::array<Second, Network::kOutputs> outputs{};
    Floats<16> output_biases{};
  };

  static RealNetwork from(const Network& network);
  [[nodiscard]] Network rounded() const;

  std::vector<Hidden> rows = std::vector<Hidden>(kFacts.rows);
  Head head;
};

// The slope of the cross-entropy over a batch, and the totals of the inputs that it met.
class Gradient {
 public:
  // Why a game is lost is learned only because it helps in learning whether it is.
  static constexpr float kLossWeight = 0.5F;

  // Clears all but `slopes.rows` and `uses`, which their reader clears as it goes.
  void begin(const RealNetwork& network);
  void add(const RealNetwork& network, const Example& example);

  RealNetwork slopes;
  std::vector<float> uses = std::vector<float>(kFacts.rows);
  std::array<float, kPartKinds> parts{};
  std::array<RealNetwork::Hidden, kPartKinds> pooled{};

 private:
  void add_parts(const Example& example, const RealNetwork::Hidden* hidden,
                 const std::array<RealNetwork::Hidden, kPartKinds>& pool_slopes);

  std::array<std::array<RealNetwork::Hidden, Network::kSecond>, kPartKinds> second_by_unit_{};
};

}  // namespace kibitz::pandemic
