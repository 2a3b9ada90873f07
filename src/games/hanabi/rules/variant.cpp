#include "games/hanabi/rules/variant.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/hanabi/hanabi.hpp"

namespace kibitz::hanabi {
namespace {

constexpr Suit kRed{"red", 'r'};
constexpr Suit kYellow{"yellow", 'y'};
constexpr Suit kGreen{"green", 'g'};
constexpr Suit kBlue{"blue", 'b'};
constexpr Suit kPurple{"purple", 'p'};
constexpr Suit kTeal{"teal", 't'};
constexpr Suit kBlack{"black", 'k', {1, 1, 1, 1, 1}};
constexpr Suit kRainbow{"rainbow", 'm', {3, 2, 2, 2, 1}, true};
constexpr Suit kDarkRainbow{"rainbow", 'm', {1, 1, 1, 1, 1}, true};

constexpr std::array<Ruleset, 10> kRulesets{{
    {"5colors", "No Variant", {kRed, kYellow, kGreen, kBlue, kPurple}},
    {"6colors", "6 Suits", {kRed, kYellow, kGreen, kBlue, kPurple, kTeal}},
    {"unicorn", "Black (6 Suits)", {kRed, kYellow, kGreen, kBlue, kPurple, kBlack}},
    {"rainbow", "Rainbow (6 Suits)", {kRed, kYellow, kGreen, kBlue, kPurple, kRainbow}},
    {"dark_rainbow",
     "Dark Rainbow (6 Suits)",
     {kRed, kYellow, kGreen, kBlue, kPurple, kDarkRainbow}},
    {"unicorn5", "Black (5 Suits)", {kRed, kYellow, kGreen, kBlue, kBlack}},
    {"rainbow5", "Rainbow (5 Suits)", {kRed, kYellow, kGreen, kBlue, kRainbow}},
    {"dark_rainbow5", "Dark Rainbow (5 Suits)", {kRed, kYellow, kGreen, kBlue, kDarkRainbow}},
    {"4colors", "4 Suits", {kRed, kYellow, kGreen, kBlue}},
    {"3colors", "3 Suits", {kRed, kGreen, kBlue}},
}};

std::vector<std::string> ruleset_names() {
  std::vector<std::string> names;
  names.reserve(kRulesets.size());
  for (const Ruleset& ruleset : kRulesets) names.emplace_back(ruleset.name);
  return names;
}

// In the order of EndRule.
std::vector<std::string> end_rule_names() {
  return {"last_round", "early_stop", "play_on", "all_or_nothing"};
}

}  // namespace

std::span<const Ruleset> rulesets() { return kRulesets; }

std::vector<OptionSpec> Hanabi::options() {
  return {
      OptionSpec::integer("players", 2, {2, kMaxPlayers}, "Seats at the table"),
      OptionSpec::choice(
          "rules", "5colors", ruleset_names(),
          "unicorn adds a suit with one card of each rank, rainbow one that every colour hint "
          "touches, and dark_rainbow one that is both. With a final 5 it replaces purple"),
      OptionSpec::integer("hand_size", 5, {2, kMaxHand},
                          "Cards in a hand; 4 by default with four or more players"),
      OptionSpec::integer("tokens", 8, {1, kMaxTokens}, "Hint tokens"),
      OptionSpec::integer("fuses", 3, {1, 8}, "The misplay that burns the last one ends the game"),
      OptionSpec::flag("empty_hints", false, "A hint may touch no card"),
      OptionSpec::choice("strikeout", "zero", {"zero", "keep"},
                         "After the last fuse, whether the score is 0 or the stacks still count"),
      OptionSpec::choice(
          "ending", "last_round", end_rule_names(),
          "last_round gives each seat one turn after the last draw; early_stop also ends once "
          "nothing can score; play_on goes on until each seat has one card; all_or_nothing has no "
          "last round, and only a perfect game scores"),
      OptionSpec::flag("deck_plays", false, "The deck's last card may be played unseen"),
      OptionSpec::integer("first_seat", 0, {0, kMaxPlayers - 1},
                          "The seat that moves first, counted from 0"),
  };
}

void Hanabi::complete(Options& options) {
  if (options.integer("players") >= 4) options.set_default("hand_size", "4");
}

Variant::Variant(const Options& options)
    : ruleset(&kRulesets[require_name("ruleset", options.text("rules"), ruleset_names())]),
      players(options.integer("players")),
      hand_size(options.integer("hand_size")),
      tokens(options.integer("tokens")),
      fuses(options.integer("fuses")),
      first_seat(options.integer("first_seat")),
      empty_hints(options.flag("empty_hints")),
      deck_plays(options.flag("deck_plays")),
      strikeout_keeps_score(options.text("strikeout") == "keep"),
      end_rule(
          static_cast<EndRule>(require_name("ending", options.text("ending"), end_rule_names()))) {
  for (const Suit& each : ruleset->suits) {
    if (each.name.empty()) break;
    if (!each.wild) ++colors;
    const unsigned touching = each.wild ? (1U << colors) - 1 : 1U << suits;
    for (const int color : Slots::from_word(touching)) suits_touched[color] |= 1U << suits;
    for (const Card card : cards_of_suit(suits)) {
      identities.insert(card);
      colors_touching[card] = static_cast<std::uint8_t>(touching);
      copies[card] = each.copies[rank_of(card)];
      for (int i = 0; i < copies[card]; ++i) sorted_deck[deck_size++] = card;
    }
    ++suits;
  }
  if (first_seat >= players) {
    throw InputError(fmt::format("first_seat is {}, but {} players have the seats 0 to {}",
                                 first_seat, players, players - 1));
  }
  if (players * hand_size >= deck_size) {
    throw InputError(
        fmt::format("{} hands of {} leave no deck from the {} cards of {}; hand_size can be {} at "
                    "most",
                    players, hand_size, deck_size, ruleset->name, (deck_size - 1) / players));
  }
}

}  // namespace kibitz::hanabi
