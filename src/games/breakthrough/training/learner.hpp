#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/rng.hpp"
#include "games/breakthrough/agents/network.hpp"

namespace kibitz::breakthrough {

struct Example {
  Position position;
  // That the side to move wins.
  float chance = 0;
};

// A Network in floating point, fitted to examples by Adam (Kingma and Ba) on the cross-entropy.
class Learner {
 public:
  explicit Learner(Rng& rng);

  // One step on a batch drawn from `examples`, each mirrored half the time.
  void step(std::span<const Example> examples, float rate, Rng& rng);
  [[nodiscard]] Network network() const;

  // Saves or loads, as `archive` is a Packer or an Unpacker.
  template <class Self, class Archive>
  static void pass(Self& self, Archive& archive) {
    for (auto* rows : {&self.weights_, &self.means_, &self.squares_})
      archive.span(std::span(*rows));
  }

  static constexpr int kBatch = 512;

 private:
  using Row = std::array<float, Network::kHidden>;

  // The rows of the inputs come first. The tempo is the first number of its row.
  static constexpr int kBiasRow = Network::kInputs;
  static constexpr int kOutputRow = kBiasRow + 1;
  static constexpr int kTempoRow = kOutputRow + 2;
  static constexpr int kRows = kTempoRow + 1;

  void add_gradient(const Example& example);
  void descend(float rate);

  std::vector<Row> weights_ = std::vector<Row>(kRows);
  std::vector<Row> gradients_ = weights_;
  std::vector<Row> means_ = weights_;
  std::vector<Row> squares_ = weights_;
};

}  // namespace kibitz::breakthrough
