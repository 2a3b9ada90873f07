#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/json.hpp"
#include "games/hanabi/hanabi.hpp"
#include "games/hanabi/text/hanab_live/format.hpp"
#include "games/hanabi/text/hanab_live/site_game.hpp"

// The site refuses keys that it does not know, and null, so nothing else may be added here.

namespace kibitz::hanabi {
namespace {

constexpr int kSiteTokens = 8;
constexpr int kSiteFuses = 3;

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
  Json options = {{"variantId", site_variant_id(*variant.ruleset)}};
  if (variant.empty_hints) options["emptyClues"] = true;
  if (variant.deck_plays) options["deckPlays"] = true;
  if (variant.hand_size > usual) options["oneExtraCard"] = true;
  if (variant.hand_size < usual) options["oneLessCard"] = true;
  if (variant.end_rule == EndRule::kAllOrNothing) options["allOrNothing"] = true;
  return options;
}

// On the site seat 0 always starts, and a game ends once nothing more can score. Moves name slots
// and offsets, so they stay the same when the table is turned.
std::shared_ptr<const Rules> rules_on_site(const Rules& rules) {
  Settings settings = rules.options().settings();
  for (Setting& setting : settings) {
    if (setting.key == "first_seat") setting.value = "0";
    if (setting.key == "ending" && setting.value == "last_round") setting.value = "early_stop";
  }
  return rules.type().rules(settings);
}

// The site tells players apart by name.
std::vector<std::string> distinct_names(const std::vector<std::string>& players) {
  std::vector<std::string> names = players;
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    if (std::ranges::count(players, players[seat]) > 1) names[seat] += fmt::format("-{}", seat);
  }
  return names;
}

Json site_action(const Hanabi& game, const Table& table, const Move& move) {
  if (move.is_hint()) {
    const Json clue = move.kind == Move::Kind::kColor
                          ? Json{{"type", "color"}, {"color", move.value}}
                          : Json{{"type", "rank"}, {"rank", move.value + 1}};
    return {{"type", "clue"},
            {"receiverIndex", game.seat_after(table.mover, move.offset)},
            {"clue", clue}};
  }
  const int order = move.kind == Move::Kind::kDeckPlay
                        ? game.next_order(table)
                        : static_cast<int>(table.hands[table.mover].orders[move.value]);
  return {{"type", move.kind == Move::Kind::kDiscard ? "discard" : "play"}, {"order", order}};
}

Json site_stop(const Fault& fault, const Variant& variant) {
  const bool clock = fault.cause == "timeout";
  if (fault.seats.size() != 1) {
    return {{"type", "gameOver"}, {"endCondition", clock ? "idleTimeout" : "terminatedByVote"}};
  }
  return {{"type", "gameOver"},
          {"endCondition", clock ? "timeout" : "terminatedByPlayer"},
          {"playerIndex",
           (fault.seats.first() + variant.players - variant.first_seat) % variant.players}};
}

}  // namespace

std::string write_site_game(const Record& record) {
  const Variant& variant = game_of<Hanabi>(*record.rules).variant();
  std::vector<std::string> names = distinct_names(record.players);
  std::ranges::rotate(names, names.begin() + variant.first_seat);
  Json file = {{"playerNames", names},
               {"options", site_options(variant)},
               {"deck", Json::array()},
               {"actions", Json::array()}};

  Deck deck = state_of<Hanabi>(*replay(record)).cards;
  std::rotate(deck.begin(), deck.begin() + variant.first_seat * variant.hand_size,
              deck.begin() + variant.players * variant.hand_size);
  for (int order = 0; order < variant.deck_size; ++order) {
    file["deck"].push_back(
        {{"suitIndex", suit_of(deck[order])}, {"rank", rank_of(deck[order]) + 1}});
  }

  const std::shared_ptr<const Rules> rules = rules_on_site(*record.rules);
  const auto& game = game_of<Hanabi>(*rules);
  State state = game.deal(deck);
  for (const Step& step : record.history.steps) {
    if (state.table.over()) break;
    const Action action = step.actions[step.seats.first()];
    file["actions"].push_back(site_action(game, state.table, game.move(action)));
    game.apply(state, action);
  }
  if (record.fault && !state.table.over()) {
    file["actions"].push_back(site_stop(*record.fault, variant));
  }
  return json_text(file) + '\n';
}

}  // namespace kibitz::hanabi
