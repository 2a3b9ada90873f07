#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/rng.hpp"

namespace kibitz {

// The outcome of one call on Chance: a single number, or the shuffled items in their new order.
using Draw = std::vector<std::uint32_t>;

// Draws to feed to a game, and the place where further ones are written down.
struct Tape {
  std::vector<Draw> draws;
  std::size_t next = 0;
  // When set, running out of draws is an error. Otherwise the seed takes over and the tape grows.
  bool closed = false;
};

// All the luck of one game. It lives outside the state, so no copy of a state knows a future
// shuffle.
//
// Each draw has a label, which the game must not use twice in one game. The result depends only on
// the seed and the label, never on earlier draws: two agents that play differently still meet the
// same luck.
class Chance {
 public:
  static constexpr std::size_t kMaxItems = 128;

  explicit Chance(std::uint64_t seed, Tape* tape = nullptr) : seed_(seed), tape_(tape) {}

  // Uniform in [0, bound).
  std::uint32_t below(std::uint32_t label, std::uint32_t bound) {
    if (scripted()) return read_number(bound);
    const auto number = static_cast<std::uint32_t>(Rng(derive_seed(seed_, label)).below(bound));
    if (tape_ != nullptr) write({number});
    return number;
  }

  // For a pile that is the same however the game was played, such as a fresh deck.
  template <class Item>
  void shuffle(std::uint32_t label, std::span<Item> items) {
    if (!scripted()) Rng(derive_seed(seed_, label)).shuffle(items);
    if (tape_ != nullptr) exchange(items);
  }

  // For a pile of distinct items that depends on play. Each item draws a key and the keys give the
  // order, so the items that two games have in common keep their order.
  template <class Item>
  void reshuffle(std::uint32_t label, std::span<Item> items) {
    static_assert(sizeof(Item) == 1);
    assert(items.size() <= kMaxItems);
    if (!scripted()) {
      const std::uint64_t stream = derive_seed(seed_, label);
      std::array<std::int64_t, kMaxItems> keys;
      for (std::size_t i = 0; i < items.size(); ++i) {
        const auto item = static_cast<std::uint8_t>(items[i]);
        keys[i] = static_cast<std::int64_t>((mix_bits(stream + item) << 8) | item);
      }
      // Counting ranks has no branch to mispredict, and beats sorting at these sizes.
      for (std::size_t i = 0; i < items.size(); ++i) {
        std::size_t rank = 0;
        for (std::size_t j = 0; j < items.size(); ++j) rank += keys[j] < keys[i] ? 1U : 0U;
        items[rank] = static_cast<Item>(keys[i] & 0xff);
      }
    }
    if (tape_ != nullptr) exchange(items);
  }

 private:
  [[nodiscard]] bool scripted() const {
    return tape_ != nullptr && (tape_->closed || tape_->next < tape_->draws.size());
  }

  // Takes the order of `items` from the tape, or writes it there.
  template <class Item>
  void exchange(std::span<Item> items) {
    Draw draw(items.size());
    std::ranges::transform(items, draw.begin(),
                           [](Item x) { return static_cast<std::uint32_t>(x); });
    if (scripted()) {
      std::ranges::transform(read_order(draw), items.begin(),
                             [](std::uint32_t x) { return static_cast<Item>(x); });
    } else {
      write(std::move(draw));
    }
  }

  // These throw InputError if the tape holds something that the game could not have drawn.
  const Draw& read();
  std::uint32_t read_number(std::uint32_t bound);
  const Draw& read_order(const Draw& items);
  void write(Draw draw);

  std::uint64_t seed_;
  Tape* tape_;
};

}  // namespace kibitz
