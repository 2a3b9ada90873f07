#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "core/game.hpp"
#include "games/hanabi/rules/cards.hpp"

namespace kibitz::hanabi {

// Discards, plays, every hint to every partner, and the play from the deck.
inline constexpr int kMaxActions = 2 * kMaxHand + (kMaxPlayers - 1) * (kMaxSuits + kRanks) + 1;

// What an Action stands for.
struct Move {
  enum class Kind : std::uint8_t { kDiscard, kPlay, kColor, kRank, kDeckPlay };

  [[nodiscard]] bool is_hint() const { return kind == Kind::kColor || kind == Kind::kRank; }

  Kind kind = Kind::kDiscard;
  // The slot, colour or rank.
  std::uint8_t value = 0;
  // Of a hint: how many seats after the mover its receiver sits.
  std::uint8_t offset = 0;
  // Of a hint: the identities that it touches.
  Cards touches;
};

// A list of actions that takes a whole group at once, without a branch.
class MoveList {
 public:
  void clear() { size_ = 0; }
  // Adds `first + i` for each bit i of `bits`, which is below 64.
  void append(int first, unsigned bits) {
    Group group = kGroups[bits];
    for (Action& action : group) action = static_cast<Action>(action + first);
    const std::size_t size = size_;
    std::memcpy(&items_[size], group.data(), sizeof group);
    size_ = size + static_cast<std::size_t>(std::popcount(bits));
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  Action operator[](std::size_t i) const { return items_[i]; }
  [[nodiscard]] const Action* begin() const { return items_.data(); }
  [[nodiscard]] const Action* end() const { return items_.data() + size_; }

 private:
  using Group = std::array<Action, 8>;
  static constexpr std::array<Group, 64> kGroups = [] {
    std::array<Group, 64> groups{};
    for (unsigned bits = 0; bits < groups.size(); ++bits) {
      int size = 0;
      for (const int bit : Slots::from_word(bits)) groups[bits][size++] = static_cast<Action>(bit);
    }
    return groups;
  }();

  std::array<Action, kMaxActions + std::tuple_size_v<Group>> items_;
  std::size_t size_ = 0;
};

}  // namespace kibitz::hanabi
