#include "games/hanabi/text/hanab_live/site_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace kibitz::hanabi {
namespace {

struct VariantId {
  std::string_view ruleset;
  int id;
};

constexpr auto kVariantIds = std::to_array<VariantId>({{"5colors", 0},
                                                       {"6colors", 1},
                                                       {"unicorn", 2},
                                                       {"rainbow", 3},
                                                       {"dark_rainbow", 11},
                                                       {"4colors", 15},
                                                       {"rainbow5", 16},
                                                       {"3colors", 18},
                                                       {"unicorn5", 21},
                                                       {"dark_rainbow5", 23}});

}  // namespace

int site_hand_size(int players) {
  if (players == kMaxPlayers) return 3;
  return players <= 3 ? 5 : 4;
}

int site_variant_id(const Ruleset& ruleset) {
  return std::ranges::find(kVariantIds, ruleset.name, &VariantId::ruleset)->id;
}

const Ruleset& ruleset_called(std::string name) {
  if (name == "Six Suits") name = "6 Suits";
  std::vector<std::string> names;
  for (const Ruleset& ruleset : rulesets()) names.emplace_back(ruleset.hanab_live_name);
  if (const auto index = find_name(name, names)) return rulesets()[*index];
  throw InputError(fmt::format("the variant {} is not supported; these are: {}", in_quotes(name),
                               fmt::join(names, ", ")));
}

const Ruleset& ruleset_numbered(int variant_id) {
  std::vector<std::string> names;
  for (const Ruleset& ruleset : rulesets()) {
    if (site_variant_id(ruleset) == variant_id) return ruleset;
    names.push_back(fmt::format("{} for {}", site_variant_id(ruleset), ruleset.hanab_live_name));
  }
  throw InputError(fmt::format("the variant number {} is not supported; these are: {}", variant_id,
                               fmt::join(names, ", ")));
}

std::size_t chosen_game(std::size_t count, std::optional<std::size_t> wanted) {
  if (count == 0) throw InputError("the file holds no game");
  if (!wanted && count > 1) {
    throw InputError(fmt::format(
        "the file holds {}; replay, advise and export pick one with --game, from 0 to {}",
        counted(count, "game"), count - 1));
  }
  if (wanted.value_or(0) >= count) {
    throw InputError(fmt::format("--game cannot be {}: the file holds {}, counted from 0", *wanted,
                                 counted(count, "game")));
  }
  return wanted.value_or(0);
}

}  // namespace kibitz::hanabi
