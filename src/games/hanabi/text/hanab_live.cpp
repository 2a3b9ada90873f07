#include "games/hanabi/text/hanab_live.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "core/record.hpp"
#include "games/hanabi/hanabi.hpp"

namespace kibitz::hanabi {
namespace {

enum class SiteType : std::uint8_t { kPlay, kDiscard, kColor, kRank, kStop, kVote };

constexpr int kSiteTokens = 8;
constexpr int kSiteFuses = 3;
constexpr int kClockRanOut = 3;
constexpr int kStoppedByPlayer = 4;
constexpr int kIdle = 6;
constexpr int kLargestNumber = 1000;

struct SiteAction {
  SiteType type;
  // A card's order, or a seat.
  int target = 0;
  int value = 0;
};

int site_hand_size(int players) {
  if (players == kMaxPlayers) return 3;
  return players <= 3 ? 5 : 4;
}

int number_at(const Json& object, const std::string& key, int min, int max) {
  return static_cast<int>(json_integer(json_field(object, key), key, min, max));
}

bool has(const Json& object, const std::string& key) {
  return object.is_object() && object.contains(key) && !object[key].is_null();
}

bool option_set(const Json& options, const std::string& key) {
  if (!has(options, key)) return false;
  if (!options[key].is_boolean()) throw InputError(key + " must be true or false");
  return options[key].get<bool>();
}

const Ruleset& ruleset_called(std::string name) {
  if (name == "Six Suits") name = "6 Suits";
  std::vector<std::string> names;
  for (const Ruleset& ruleset : rulesets()) names.emplace_back(ruleset.hanab_live_name);
  if (const auto index = find_name(name, names)) return rulesets()[*index];
  throw InputError(fmt::format("the variant {} is not supported; these are: {}", in_quotes(name),
                               fmt::join(names, ", ")));
}

// Until April 2020 a clue was type 0, a play 1 and a discard 2; in early 2019 they were words.
SiteAction read_old_action(const Json& action) {
  const Json& type = json_field(action, "type");
  const std::vector<std::string> words{"clue", "play", "discard"};
  const int number = type.is_string()
                         ? static_cast<int>(require_name("type", type.get<std::string>(), words))
                         : number_at(action, "type", 0, 5);
  if (number >= 4) return {SiteType::kStop, -1, number == 4 ? kClockRanOut : kIdle};
  if (number == 3) return {SiteType::kPlay, -1};
  const int target = number_at(action, "target", 0, kLargestNumber);
  if (number != 0) return {number == 1 ? SiteType::kPlay : SiteType::kDiscard, target};
  const Json& clue = json_field(action, "clue");
  return {number_at(clue, "type", 0, 1) == 0 ? SiteType::kRank : SiteType::kColor, target,
          number_at(clue, "value", 0, kLargestNumber)};
}

SiteAction read_action(const Json& action) {
  const auto type = static_cast<SiteType>(number_at(action, "type", 0, 5));
  // The site takes a missing value for 0, which is no rank.
  const bool valued = type == SiteType::kRank || has(action, "value");
  return {type, number_at(action, "target", type >= SiteType::kStop ? -1 : 0, kLargestNumber),
          valued ? number_at(action, "value", 0, kLargestNumber) : 0};
}

std::vector<SiteAction> read_actions(const Json& list) {
  const bool old = std::ranges::any_of(list, [](const Json& action) {
    const bool text = has(action, "type") && action["type"].is_string();
    return has(action, "clue") || (text && !parse_number(action["type"].get<std::string>()));
  });
  std::vector<SiteAction> actions;
  for (const Json& action : list) {
    actions.push_back(at_place(fmt::format("actions[{}]", actions.size()), [&] {
      return old ? read_old_action(action) : read_action(action);
    }));
  }
  return actions;
}

Draw read_deck(const Json& list, const Hanabi& game) {
  const Variant& variant = game.variant();
  Draw deck;
  std::array<int, kIdentities> copies{};
  for (const Json& card : list) {
    at_place(fmt::format("deck[{}]", deck.size()), [&] {
      const int suit =
          number_at(card, has(card, "suit") && !has(card, "suitIndex") ? "suit" : "suitIndex", 0,
                    variant.suits - 1);
      deck.push_back(card_of(suit, number_at(card, "rank", 1, kRanks) - 1));
      ++copies[deck.back()];
    });
  }
  for (const Card card : variant.identities) {
    if (copies[card] == variant.copies[card]) continue;
    throw InputError(fmt::format("deck holds {} of {}, but {} has {}", copies[card],
                                 game.card_text(card), variant.ruleset->hanab_live_name,
                                 variant.copies[card]));
  }
  return deck;
}

Action hint_action(const Hanabi& game, const Table& table, const SiteAction& action) {
  if (action.target >= game.seats() || action.target == table.mover) {
    throw InputError(
        fmt::format("seat {} cannot give a clue to seat {}; name another seat below {}",
                    table.mover, action.target, game.seats()));
  }
  const int offset = (action.target + game.seats() - table.mover) % game.seats();
  const bool color = action.type == SiteType::kColor;
  const int least = color ? 0 : 1;
  const int most = color ? game.variant().colors - 1 : kRanks;
  if (action.value < least || action.value > most) {
    throw InputError(fmt::format("a {} clue's value must be from {} to {}, not {}",
                                 color ? "colour" : "rank", least, most, action.value));
  }
  return color ? game.color_hint(offset, action.value) : game.rank_hint(offset, action.value - 1);
}

Action our_action(const Hanabi& game, const Table& table, const SiteAction& action) {
  if (action.type >= SiteType::kColor) return hint_action(game, table, action);
  const Hand& hand = table.hands[table.mover];
  std::vector<int> held;
  for (const int slot : hand.slots()) {
    held.push_back(static_cast<int>(hand.orders[slot]));
    if (held.back() != action.target) continue;
    return action.type == SiteType::kPlay ? game.play(slot) : Hanabi::discard(slot);
  }
  const bool last_card = action.target < 0 || action.target == game.variant().deck_size - 1;
  if (action.type == SiteType::kPlay && last_card && game.variant().deck_plays) {
    return game.deck_play();
  }
  throw InputError(fmt::format("seat {} is to move and does not hold card {}, but {}", table.mover,
                               action.target, fmt::join(held, ", ")));
}

Fault stop_fault(const SiteAction& stop, int players) {
  const bool one_seat = stop.target >= 0 && stop.target < players;
  const bool clock = stop.value == kClockRanOut || stop.value == kIdle;
  return {one_seat ? Seats::of(static_cast<Seat>(stop.target)) : Seats::below(players),
          clock ? "timeout" : "stopped", clock ? "time ran out" : "the game was stopped"};
}

// A file does not say all of its rules, so the reader tries each set that the site has used.
class SiteGame {
 public:
  SiteGame(const GameType& type, const Json& file) : type_(type), file_(file) {
    for (const Json& name : json_array(json_field(file, "players"), "players")) {
      players_.push_back(json_string(name, "a player"));
    }
    if (players_.size() < 2 || players_.size() > kMaxPlayers) {
      throw InputError(fmt::format("players must hold 2 to 6 names, not {}", players_.size()));
    }
    read_options(has(file, "options") ? file["options"] : Json::object());
    actions_ = read_actions(json_array(json_field(file, "actions"), "actions"));
  }

  // If no set fits, the error is that of the one that came furthest.
  Record read() {
    std::string problem;
    std::size_t furthest = 0;
    for (const int hand_size : hand_sizes_) {
      for (const std::string& ending : endings_) {
        try {
          return play(hand_size, ending);
        } catch (const InputError& error) {
          if (problem.empty() || reached_ > furthest) problem = error.what();
          furthest = std::max(furthest, reached_);
        }
      }
    }
    throw InputError(problem);
  }

 private:
  void read_options(const Json& options) {
    if (!options.is_object()) throw InputError("options must be an object");
    const Json& holder = has(options, "variant") ? options : file_;
    const Ruleset& ruleset = ruleset_called(
        has(holder, "variant") ? json_string(holder["variant"], "variant") : "No Variant");
    for (const char* refused : {"detrimentalCharacters", "speedrun"}) {
      if (option_set(options, refused)) {
        throw InputError(fmt::format("the option {} is not supported", refused));
      }
    }
    const int players = static_cast<int>(players_.size());
    int first = has(file_, "firstPlayer") ? number_at(file_, "firstPlayer", 0, players - 1) : 0;
    if (has(options, "startingPlayer"))
      first = number_at(options, "startingPlayer", 0, players - 1);
    settings_ = {{"players", std::to_string(players)},
                 {"rules", std::string(ruleset.name)},
                 {"first_seat", std::to_string(first)},
                 {"empty_hints", option_set(options, "emptyClues") ? "true" : "false"},
                 {"deck_plays", option_set(options, "deckPlays") ? "true" : "false"}};
    const int extra = (option_set(options, "oneExtraCard") ? 1 : 0) -
                      (option_set(options, "oneLessCard") ? 1 : 0);
    hand_sizes_ = {site_hand_size(players) + extra};
    // Six players once held four cards.
    if (players == kMaxPlayers && extra == 0) hand_sizes_.push_back(4);
    endings_ = {"early_stop", "last_round"};
    if (option_set(options, "allOrNothing")) endings_ = {"all_or_nothing"};
  }

  Record play(int hand_size, const std::string& ending) {
    reached_ = 0;
    Settings settings = settings_;
    settings.push_back({"hand_size", std::to_string(hand_size)});
    settings.push_back({"ending", ending});
    Record record{type_.rules(settings), players_, {}};
    const auto& game = game_of<Hanabi>(*record.rules);
    const Draw deck = read_deck(json_array(json_field(file_, "deck"), "deck"), game);
    const auto match = record.rules->start(0, {.draws = {deck}, .closed = true});
    for (const SiteAction& action : actions_) {
      at_place(fmt::format("actions[{}]", reached_), [&] {
        if (record.fault) throw InputError("nothing may follow the action that stops the game");
        if (action.type >= SiteType::kStop) {
          if (!match->over()) record.fault = stop_fault(action, game.seats());
          return;
        }
        if (match->over()) throw InputError("the game is already over");
        match->apply(our_action(game, state_of<Hanabi>(*match).table, action));
      });
      ++reached_;
    }
    record.history = match->history();
    return record;
  }

  const GameType& type_;
  const Json& file_;
  std::vector<std::string> players_;
  std::vector<SiteAction> actions_;
  Settings settings_;
  std::vector<int> hand_sizes_;
  std::vector<std::string> endings_;
  std::size_t reached_ = 0;
};

Json site_options(const Variant& variant) {
  const int usual = site_hand_size(variant.players);
  const auto require = [](bool holds, const std::string& what) {
    if (!holds) throw InputError("hanab.live has no games with " + what);
  };
  require(variant.tokens == kSiteTokens, fmt::format("tokens={}", variant.tokens));
  require(variant.fuses == kSiteFuses, fmt::format("fuses={}", variant.fuses));
  require(variant.end_rule != EndRule::kPlayOn, "ending=play_on");
  require(std::abs(variant.hand_size - usual) <= 1,
          fmt::format("hand_size={} for {} players", variant.hand_size, variant.players));
  Json options = {{"variant", variant.ruleset->hanab_live_name}};
  if (variant.first_seat != 0) options["startingPlayer"] = variant.first_seat;
  if (variant.empty_hints) options["emptyClues"] = true;
  if (variant.deck_plays) options["deckPlays"] = true;
  if (variant.hand_size > usual) options["oneExtraCard"] = true;
  if (variant.hand_size < usual) options["oneLessCard"] = true;
  if (variant.end_rule == EndRule::kAllOrNothing) options["allOrNothing"] = true;
  return options;
}

SiteAction site_action(const Hanabi& game, const Table& table, const Move& move) {
  const int target = game.seat_after(table.mover, move.offset);
  if (move.kind == Move::Kind::kColor) return {SiteType::kColor, target, move.value};
  if (move.kind == Move::Kind::kRank) return {SiteType::kRank, target, move.value + 1};
  if (move.kind == Move::Kind::kDeckPlay) return {SiteType::kPlay, game.next_order(table)};
  return {move.kind == Move::Kind::kPlay ? SiteType::kPlay : SiteType::kDiscard,
          static_cast<int>(table.hands[table.mover].orders[move.value])};
}

// The site tells players apart by name.
std::vector<std::string> distinct_names(const std::vector<std::string>& players) {
  std::vector<std::string> names = players;
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    if (std::ranges::count(players, players[seat]) > 1) names[seat] += fmt::format("-{}", seat);
  }
  return names;
}

std::string write_site_game(const Record& record) {
  const auto& game = game_of<Hanabi>(*record.rules);
  Json file = {{"players", distinct_names(record.players)},
               {"options", site_options(game.variant())},
               {"deck", Json::array()},
               {"actions", Json::array()}};
  const auto add = [&](const SiteAction& action) {
    file["actions"].push_back({{"type", static_cast<int>(action.type)},
                               {"target", action.target},
                               {"value", action.value}});
  };
  const auto end = replay(record);
  State state = game.deal(state_of<Hanabi>(*end).cards);
  for (int order = 0; order < game.variant().deck_size; ++order) {
    const Card card = state.cards[order];
    file["deck"].push_back({{"suitIndex", suit_of(card)}, {"rank", rank_of(card) + 1}});
  }
  for (const Step& step : record.history.steps) {
    const Action action = step.actions[state.table.mover];
    add(site_action(game, state.table, game.move(action)));
    game.apply(state, action);
  }
  if (record.fault) {
    // The site's own exports can blame seat -1, but it refuses to load those.
    add({SiteType::kStop, record.fault->seats.any() ? record.fault->seats.first() : 0,
         record.fault->cause == "timeout" ? kClockRanOut : kStoppedByPlayer});
  }
  if (file["actions"].empty()) throw InputError("hanab.live takes no game without a move");
  return json_text(file) + '\n';
}

bool looks_like_site_game(std::string_view text) {
  const auto mentions = [&](std::string_view word) {
    return text.find(word) != std::string_view::npos;
  };
  return trim(text).starts_with('{') && !mentions("\"kibitz-record\"") &&
         (mentions("\"deck\"") || mentions("\"actions\""));
}

}  // namespace

ForeignFormat hanab_live_format() {
  return {.name = "hanab.live",
          .recognises = looks_like_site_game,
          .read =
              [](const GameType& type, std::string_view text) {
                const Json file = parse_json(text);
                return SiteGame(type, file).read();
              },
          .write = write_site_game};
}

}  // namespace kibitz::hanabi
