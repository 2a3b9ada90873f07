#pragma once

#include <span>
#include <vector>

#include "games/pandemic/agents/network/network_evaluator.hpp"

namespace kibitz::pandemic {

// A board as the network's inputs, and the prospects that it should learn to give.
struct Example {
  struct Part {
    PartKind kind;
    // Its facts lie before this place in `facts`, and after those of the part before.
    std::uint16_t end;
  };

  // `encoder` is only a tool, and looks at `view` afterwards.
  static Example of(const Pandemic& game, InputEncoder& encoder, const View& view, Moment moment);

  [[nodiscard]] std::span<const Row> setting() const { return {facts.data(), setting_end}; }
  [[nodiscard]] std::span<const Row> facts_of(std::size_t part) const {
    const std::size_t first = part == 0 ? setting_end : parts[part - 1].end;
    return std::span(facts).subspan(first, parts[part].end - first);
  }
  [[nodiscard]] int kind_of(std::size_t part) const { return static_cast<int>(parts[part].kind); }

  // The setting's come first.
  std::vector<Row> facts;
  std::uint16_t setting_end = 0;
  FixedList<Part, 2 * kMaxColors + kMaxPlayers + 1> parts;
  EndingChances target{};
};

}  // namespace kibitz::pandemic
