#pragma once

#include <cstdint>
#include <memory>

#include "core/learning/features.hpp"
#include "core/match.hpp"

// A game's extension for learning: observations as vectors, rewards, and batches of games.

namespace kibitz {

// Each has a row for each game.
struct BatchArrays {
  std::size_t games;
  std::size_t observation_size;
  float* observations;
  bool* masks;
  std::int64_t* seats;
  float* rewards;
  bool* done;
  float* scores;
};

class Batch {
 public:
  virtual ~Batch() = default;
  virtual void reset(std::uint64_t seed) = 0;
  // Throws InputError, and changes nothing, if an action is not legal.
  virtual void step(const std::int64_t* actions) = 0;
};

// Made by observations_of in core/learning/typed_batch.hpp.
struct Observations {
  void (*observe)(const Match& match, Seat seat, Features features);
  double (*total_reward)(const Match& match, Seat seat);
  std::unique_ptr<Batch> (*make_batch)(const Rules& rules, const BatchArrays& arrays, int threads);
  std::size_t state_bytes;
};

// Throws InputError, saying what the game must supply, if it has none.
const Observations& require_observations(const GameType& game);

}  // namespace kibitz
