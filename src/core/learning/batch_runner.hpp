#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "core/learning/observations.hpp"

namespace kibitz {

// The names and sizes of an observation's fields. Throws InputError, saying what the game must
// supply, if it has no observations.
inline Features::Layout observation_layout(const Rules& rules) {
  // Sizes are known only once the fields are written, so this is the most that a game may have.
  constexpr std::size_t kMostValues = std::size_t{1} << 20;
  std::vector<float> values(kMostValues);
  Features::Layout fields;
  require_observations(rules.type()).observe(*rules.start(0), 0, Features(values.data(), &fields));
  return fields;
}

inline std::size_t observation_size(const Rules& rules) {
  std::size_t size = 0;
  for (const auto& field : observation_layout(rules))
    size += static_cast<std::size_t>(field.second);
  return size;
}

// A Batch with its arrays, for training from C++: many games that each take one decision at every
// step. A game that ends is dealt again within the same step.
class BatchRunner {
 public:
  // Throws InputError for a game without observations.
  BatchRunner(const Rules& rules, std::size_t games, std::uint64_t seed, int threads = 1)
      : width_(observation_size(rules)),
        actions_(static_cast<std::size_t>(rules.action_count())),
        seat_count_(static_cast<std::size_t>(rules.seats())),
        observations_(games * width_),
        masks_(std::make_unique<bool[]>(games * actions_)),
        seats_(games),
        rewards_(games * seat_count_),
        done_(std::make_unique<bool[]>(games)),
        scores_(games),
        batch_(require_observations(rules.type())
                   .make_batch(rules,
                               {games, width_, observations_.data(), masks_.get(), seats_.data(),
                                rewards_.data(), done_.get(), scores_.data()},
                               threads)) {
    batch_->reset(seed);
  }

  // One move for each game. Throws InputError, and changes nothing, if one is not legal.
  void step(std::span<const std::int64_t> actions) {
    if (actions.size() != size()) throw InputError("a step takes one move for each game");
    batch_->step(actions.data());
  }

  [[nodiscard]] std::size_t size() const { return seats_.size(); }
  // The seat that must choose, what it knows, and which moves are legal, by their numbers.
  [[nodiscard]] Seat seat(std::size_t game) const { return static_cast<Seat>(seats_[game]); }
  [[nodiscard]] std::span<const float> observation(std::size_t game) const {
    return {&observations_[game * width_], width_};
  }
  [[nodiscard]] std::span<const bool> mask(std::size_t game) const {
    return {&masks_[game * actions_], actions_};
  }
  // What the last step gave to each seat, whether it ended the game, and if so with what score.
  [[nodiscard]] std::span<const float> rewards(std::size_t game) const {
    return {&rewards_[game * seat_count_], seat_count_};
  }
  [[nodiscard]] bool done(std::size_t game) const { return done_[game]; }
  [[nodiscard]] float score(std::size_t game) const { return scores_[game]; }

 private:
  std::size_t width_;
  std::size_t actions_;
  std::size_t seat_count_;
  std::vector<float> observations_;
  std::unique_ptr<bool[]> masks_;
  std::vector<std::int64_t> seats_;
  std::vector<float> rewards_;
  std::unique_ptr<bool[]> done_;
  std::vector<float> scores_;
  std::unique_ptr<Batch> batch_;
};

}  // namespace kibitz
