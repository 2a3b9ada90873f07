#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/hanabi/rules/variant.hpp"

// A game as hanab.live writes it down, whichever spelling the file had. It is not yet checked
// against the rules.

namespace kibitz::hanabi {

// The site's own limit.
inline constexpr std::size_t kMaxSiteActions = 512;
inline constexpr int kNotGiven = -1;

// In the order of the site's numbers.
enum class SiteType : std::uint8_t { kPlay, kDiscard, kColor, kRank, kStop };

struct SiteAction {
  [[nodiscard]] bool is_clue() const { return type == SiteType::kColor || type == SiteType::kRank; }

  SiteType type;
  // A card's order, or a seat. kNotGiven for the deck's last card, and if no one seat stopped it.
  int target = 0;
  // A clue's colour or printed rank, or the number of the end condition.
  int value = 0;
  // The orders of the cards that a clue touched, if the file lists them.
  std::optional<std::vector<int>> touched{};
};

// The end conditions that a clock brings about.
inline constexpr int kClockRanOut = 3;
inline constexpr int kIdle = 6;

// Either half may be kNotGiven. The rank is the printed one.
struct SiteCard {
  int suit = kNotGiven;
  int rank = kNotGiven;
};

struct SiteGame {
  std::vector<std::string> players;
  const Ruleset* ruleset = nullptr;
  int first_seat = 0;
  // Added to the usual size of a hand.
  int extra_cards = 0;
  bool empty_clues = false;
  bool deck_plays = false;
  bool all_or_nothing = false;
  bool speedrun = false;
  // It may stop short of the last card.
  std::vector<SiteCard> deck;
  std::vector<SiteAction> actions;
};

int site_hand_size(int players);
int site_variant_id(const Ruleset& ruleset);

// These throw InputError.
const Ruleset& ruleset_called(std::string name);
const Ruleset& ruleset_numbered(int variant_id);
// Which of a file's `count` games to read.
std::size_t chosen_game(std::size_t count, std::optional<std::size_t> wanted);

// One of the games in JSON text, which may have comments. Throws InputError.
SiteGame read_site_json(std::string_view text, std::optional<std::size_t> wanted);

bool has_site_link(std::string_view text);
// The game inside one of the share links in `text`. Throws InputError.
SiteGame read_share_link(std::string_view text, std::optional<std::size_t> wanted);

}  // namespace kibitz::hanabi
