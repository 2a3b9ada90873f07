#pragma once

#include <cstdio>

#include "core/player.hpp"
#include "process/lines.hpp"

namespace kibitz::cli {

// A person at the terminal. It throws Interrupted when they quit or the input ends.
class Human final : public Player {
 public:
  // Several people share one `input`. `screen` gets the position and the prompts.
  Human(InputLines& input, std::FILE* screen) : input_(&input), screen_(screen) {}

  void begin(const Perspective& /*game*/, std::uint64_t /*seed*/) override {}
  Action act(const Perspective& game, Seat seat) override;

 private:
  InputLines* input_;
  std::FILE* screen_;
};

}  // namespace kibitz::cli
