#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/pandemic/agents/network/home_map.hpp"
#include "games/pandemic/agents/network/trained_on.hpp"
#include "nn/integer_layers.hpp"

namespace kibitz::pandemic {

// The weights in the form used for play. Each part of a board sums the rows of its facts into a
// hidden layer; these are clipped, and summed over the parts of a kind. One more layer leads to the
// log-odds of each ending. The wide layers are integers, so that every machine agrees.
struct Network {
  static constexpr int kWidth = 96;
  static constexpr int kPooled = kPartKinds * kWidth;
  static constexpr int kSecond = nn::kDenseUnits;
  // A win, then the losses in the order of Ending.
  static constexpr int kOutputs = 4;
  // The integers that stand for a weight of 1.
  static constexpr int kFirstScale = 1024;
  static constexpr int kSecondScale = 2048;
  // The first layer is clipped at kCeiling, and the second keeps kLeak of what is below 0.
  static constexpr int kCeiling = 4;
  static constexpr float kLeak = 0.1F;

  using Hidden = nn::Row<std::int16_t, kWidth>;

  // Throws InputError.
  static Network from_bytes(std::string_view bytes);
  static const Network& shipped();
  [[nodiscard]] std::string bytes() const;

  // Makes `map` the home map, whose cities start out as others of their type.
  void move_home(const Map& map);

  // Of the second layer. The inputs are the units of each kind of part in turn.
  [[nodiscard]] std::int16_t& weight(int unit, int input) {
    return second[input / kWidth].weight(unit, input % kWidth);
  }
  [[nodiscard]] std::int16_t weight(int unit, int input) const {
    return second[input / kWidth].weight(unit, input % kWidth);
  }
  // Later versions always have a home map.
  [[nodiscard]] bool of_version_1() const { return !home.known(); }

  TrainedOn trained_on;
  HomeMap home;
  std::vector<Hidden> rows = std::vector<Hidden>(kFacts.rows);
  std::array<Hidden, kPartKinds> biases{};
  std::array<nn::DenseLayer<kWidth>, kPartKinds> second;
  std::array<float, kSecond> second_biases{};
  std::array<std::array<float, kSecond>, kOutputs> outputs{};
  std::array<float, kOutputs> output_biases{};
};

}  // namespace kibitz::pandemic
