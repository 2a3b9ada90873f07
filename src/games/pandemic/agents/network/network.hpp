#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/pandemic/agents/network/inputs.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// The games that a network was trained on.
struct TrainedOn {
  std::uint64_t map = 0;
  // Bit n stands for n players, and for n epidemics.
  std::uint64_t players = 0;
  std::uint64_t epidemics = 0;
  std::uint64_t cubes = 0;
  std::uint64_t roles = 0;
  std::uint64_t events = 0;

  // Throws InputError if the game has another map or supply than those before it.
  void add(const Pandemic& game);
  // What about `game` is new to the network, as in "this map"; empty if nothing is.
  [[nodiscard]] std::string gap(const Pandemic& game) const;
};

// The weights in the form used for play. Each part of a board sums the rows of its facts into a
// hidden layer; these are clipped, and summed over the parts of a kind. One more layer leads to the
// log-odds of each ending. The wide layers are integers, so that every machine agrees.
struct Network {
  static constexpr int kWidth = 96;
  static constexpr int kPooled = kPartKinds * kWidth;
  static constexpr int kSecond = 32;
  // A win, then the losses in the order of Ending.
  static constexpr int kOutputs = 4;
  static constexpr int kFirstScale = 1024;
  static constexpr int kSecondScale = 2048;
  static constexpr int kCeiling = 4;
  static constexpr float kLeak = 0.1F;

  struct alignas(64) Hidden : std::array<std::int16_t, kWidth> {};
  struct alignas(64) Pooled : std::array<std::int16_t, kPooled> {};

  // Throws InputError.
  static Network from_bytes(std::string_view bytes);
  static const Network& shipped();
  [[nodiscard]] std::string bytes() const;

  TrainedOn trained_on;
  std::vector<Hidden> rows = std::vector<Hidden>(kFacts.rows);
  std::array<Hidden, kPartKinds> biases{};
  std::array<Pooled, kSecond> second{};
  std::array<float, kSecond> second_biases{};
  std::array<std::array<float, kSecond>, kOutputs> outputs{};
  std::array<float, kOutputs> output_biases{};
};

}  // namespace kibitz::pandemic
