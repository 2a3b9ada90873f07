#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "games/hanabi/text/hanab_live/game_list.hpp"
#include "games/hanabi/text/hanab_live/site_game.hpp"

namespace kibitz::hanabi {
namespace {

constexpr int kLargestNumber = 32'767;

int number_at(const Json& object, const std::string& key, int min, int max) {
  return static_cast<int>(json_integer(json_field(object, key), key, min, max));
}

bool has(const Json& object, const std::string& key) {
  return object.is_object() && object.contains(key) && !object[key].is_null();
}

// The first of a key's spellings that the object has; else the first, which is today's.
std::string spelling(const Json& object, std::initializer_list<const char*> keys) {
  const auto* const found =
      std::ranges::find_if(keys, [&](const char* key) { return has(object, key); });
  return found == keys.end() ? *keys.begin() : *found;
}

bool option_set(const Json& options, const std::string& key) {
  if (!has(options, key)) return false;
  if (!options[key].is_boolean()) throw InputError(key + " must be true or false");
  return options[key].get<bool>();
}

bool has_worded_type(const Json& object) {
  return has(object, "type") && object["type"].is_string() &&
         !parse_number(object["type"].get<std::string>());
}

int word_at(const Json& object, const std::string& key, const std::vector<std::string>& words) {
  return static_cast<int>(require_name(key, json_string(json_field(object, key), key), words));
}

int target_of(const Json& action, const char* todays_key) {
  return number_at(action, spelling(action, {todays_key, "target"}), 0, kLargestNumber);
}

SiteAction read_clue(const Json& action) {
  const int receiver = target_of(action, "receiverIndex");
  const Json& clue = json_field(action, "clue");
  const bool color = has_worded_type(clue) ? word_at(clue, "type", {"rank", "color"}) == 1
                                           : number_at(clue, "type", 0, 1) == 1;
  return {color ? SiteType::kColor : SiteType::kRank, receiver,
          number_at(clue, spelling(clue, {color ? "color" : "rank", "value"}), 0, kLargestNumber)};
}

SiteAction read_game_over(const Json& action) {
  // In the order of their numbers, from 1.
  const std::vector<std::string> conditions = {"normal",
                                               "strikeout",
                                               "timeout",
                                               "terminatedByPlayer",
                                               "speedrunFail",
                                               "idleTimeout",
                                               "characterSoftlock",
                                               "allOrNothingFail",
                                               "allOrNothingSoftlock",
                                               "terminatedByVote"};
  const bool by_one = has(action, "playerIndex");
  return {SiteType::kStop,
          by_one ? number_at(action, "playerIndex", -1, kMaxPlayers - 1) : kNotGiven,
          word_at(action, "endCondition", conditions) + 1};
}

// Today's types are words, as they were in early 2019. Until April 2020 the first three had the
// numbers 0 to 2, and a play from the deck, a timeout and an idle table followed.
SiteAction read_action_with_clue_key(const Json& action) {
  const bool worded = has_worded_type(action);
  const int type = worded ? word_at(action, "type", {"clue", "play", "discard", "gameOver"})
                          : number_at(action, "type", 0, 5);
  if (type == 0) return read_clue(action);
  if (type <= 2)
    return {type == 1 ? SiteType::kPlay : SiteType::kDiscard, target_of(action, "order")};
  if (worded) return read_game_over(action);
  if (type == 3) return {SiteType::kPlay, kNotGiven};
  return {SiteType::kStop, kNotGiven, type == 4 ? kClockRanOut : kIdle};
}

// From April 2020 to November 2026. Type 5, a vote, stops the game as type 4 does.
SiteAction read_numbered_action(const Json& action) {
  const auto type = static_cast<SiteType>(
      std::min(number_at(action, "type", 0, 5), static_cast<int>(SiteType::kStop)));
  // The site took a missing value for 0, which is no rank.
  const bool valued = type == SiteType::kRank || has(action, "value");
  return {type, number_at(action, "target", type == SiteType::kStop ? -1 : 0, kLargestNumber),
          valued ? number_at(action, "value", 0, kLargestNumber) : 0};
}

// The site's files do not list the touched cards, but its messages to players and bots do.
std::optional<std::vector<int>> read_touched(const Json& action) {
  const std::string key = spelling(action, {"orders", "list"});
  if (!has(action, key)) return {};
  std::vector<int> orders;
  for (const Json& order : json_array(action[key], key)) {
    orders.push_back(
        static_cast<int>(json_integer(order, "each entry of " + key, 0, kMaxDeck - 1)));
  }
  return orders;
}

std::vector<SiteAction> read_actions(const Json& list) {
  if (list.size() > kMaxSiteActions) {
    throw InputError(fmt::format("actions is over the limit of {} entries", kMaxSiteActions));
  }
  const bool clue_key = std::ranges::any_of(
      list, [](const Json& action) { return has(action, "clue") || has_worded_type(action); });
  std::vector<SiteAction> actions;
  for (const Json& given : list) {
    at_place(fmt::format("actions[{}]", actions.size()), [&] {
      SiteAction action = clue_key ? read_action_with_clue_key(given) : read_numbered_action(given);
      if (action.is_clue()) action.touched = read_touched(given);
      actions.push_back(std::move(action));
    });
  }
  return actions;
}

SiteCard read_card(const Json& card) {
  if (card.is_null()) return {};
  const auto half = [&](const std::string& key, int least, int most) {
    const Json& value = json_field(card, key);
    return value.is_null() || value == kNotGiven ? kNotGiven : number_at(card, key, least, most);
  };
  return {half(spelling(card, {"suitIndex", "suit"}), 0, kMaxSuits - 1), half("rank", 1, kRanks)};
}

std::vector<SiteCard> read_deck(const Json& file) {
  if (has(file, "seed") && (!has(file, "deck") || file["deck"].empty())) {
    throw InputError(
        "the file has a seed but no deck, and only the site can deal a seed; open the game there "
        "and export it");
  }
  const Json& list = json_array(json_field(file, "deck"), "deck");
  if (list.size() > kMaxDeck) {
    throw InputError(fmt::format("deck is over the limit of {} cards", kMaxDeck));
  }
  std::vector<SiteCard> deck;
  for (const Json& card : list) {
    deck.push_back(at_place(fmt::format("deck[{}]", deck.size()), [&] { return read_card(card); }));
  }
  return deck;
}

std::vector<std::string> read_players(const Json& file) {
  const std::string key = spelling(file, {"playerNames", "players"});
  std::vector<std::string> players;
  for (const Json& name : json_array(json_field(file, key), key)) {
    players.push_back(json_string(name, "a player"));
  }
  if (players.size() < 2 || players.size() > kMaxPlayers) {
    throw InputError(fmt::format("{} must hold 2 to 6 names, not {}", key, players.size()));
  }
  return players;
}

const Ruleset& read_variant(const Json& file, const Json& options) {
  for (const Json* holder : {&options, &file}) {
    const std::string name = spelling(*holder, {"variant", "variantName"});
    if (has(*holder, name)) return ruleset_called(json_string((*holder)[name], name));
    const std::string id = spelling(*holder, {"variantId", "variantID"});
    if (has(*holder, id)) return ruleset_numbered(number_at(*holder, id, 0, kLargestNumber));
  }
  return ruleset_numbered(0);
}

void read_options(const Json& file, SiteGame& game) {
  const Json options = has(file, "options") ? file["options"] : Json::object();
  if (!options.is_object()) throw InputError("options must be an object");
  game.ruleset = &read_variant(file, options);
  if (option_set(options, "detrimentalCharacters")) {
    throw InputError("the option detrimentalCharacters is not supported");
  }
  const int last_seat = static_cast<int>(game.players.size()) - 1;
  if (has(file, "firstPlayer")) game.first_seat = number_at(file, "firstPlayer", 0, last_seat);
  if (has(options, "startingPlayer")) {
    game.first_seat = number_at(options, "startingPlayer", 0, last_seat);
  }
  game.extra_cards =
      int{option_set(options, "oneExtraCard")} - int{option_set(options, "oneLessCard")};
  game.empty_clues = option_set(options, "emptyClues");
  game.deck_plays = option_set(options, "deckPlays");
  game.all_or_nothing = option_set(options, "allOrNothing");
  game.speedrun = option_set(options, "speedrun");
}

}  // namespace

SiteGame read_site_json(std::string_view text, std::optional<std::size_t> wanted) {
  const Json file = parse_json(one_game_text(text, wanted));
  SiteGame game;
  game.players = read_players(file);
  read_options(file, game);
  game.deck = read_deck(file);
  // Only today's shape may leave the moves out.
  if (has(file, "actions") || !has(file, "playerNames")) {
    game.actions = read_actions(json_array(json_field(file, "actions"), "actions"));
  }
  return game;
}

}  // namespace kibitz::hanabi
