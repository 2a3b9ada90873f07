#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/pandemic/agents/network/network_evaluator.hpp"
#include "nn/packed_file.hpp"

namespace kibitz::pandemic {

// A board as the network's inputs, and the chances that it should learn to give.
struct Example {
  static constexpr int kMostParts = 2 * kMaxColors + kMaxPlayers + 1;
  struct Part {
    PartKind kind;
    // Its facts lie before this place in `facts`, and after those of the part before.
    std::uint16_t end;
  };

  // `encoder` is only a tool, and looks at `view` afterwards.
  static Example of(InputEncoder& encoder, const View& view, Moment moment);

  [[nodiscard]] Facts setting(int kind) const;
  [[nodiscard]] std::span<const Fact> facts_of(std::size_t part) const {
    const std::size_t first = part == 0 ? setting_end : parts[part - 1].end;
    return std::span(facts).subspan(first, parts[part].end - first);
  }
  [[nodiscard]] int kind_of(std::size_t part) const { return static_cast<int>(parts[part].kind); }

  // The setting's come first.
  std::vector<Fact> facts;
  std::uint16_t setting_end = 0;
  FixedList<Part, kMostParts> parts;
  EndingChances target{};
};

// Ends of one turn, whose targets for a win come from the same futures; or what one future makes of
// them by the start of the next.
using Siblings = std::vector<Example>;

// For a journey between two processes of one Kibitz.
void pack_examples(Packer& packer, const std::vector<Example>& examples);
std::vector<Example> unpack_examples(Unpacker& unpacker);

}  // namespace kibitz::pandemic
