#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/hanabi/hanabi.hpp"
#include "games/hanabi/text/hanab_live/format.hpp"
#include "games/hanabi/text/hanab_live/site_game.hpp"
#include "games/hanabi/text/hanab_live/unseen_cards.hpp"

namespace kibitz::hanabi {
namespace {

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
  if (action.is_clue()) return hint_action(game, table, action);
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

// A file does not say all of its rules, so this tries each set that the site has used.
class SiteReplay {
 public:
  SiteReplay(const GameType& type, const SiteGame& site) : type_(type), site_(site) {}

  // If no set fits, the error is that of the one that came furthest.
  GameFile read() {
    const int players = static_cast<int>(site_.players.size());
    std::vector<int> hand_sizes = {site_hand_size(players) + site_.extra_cards};
    // Six players once held four cards.
    if (players == kMaxPlayers && site_.extra_cards == 0) hand_sizes.push_back(4);
    for (const int hand_size : hand_sizes) {
      reached_ = 0;
      try {
        if (std::optional<GameFile> file = read_with(hand_size)) return *std::move(file);
      } catch (const InputError& error) {
        note(error);
      }
    }
    throw InputError(problem_);
  }

 private:
  void note(const InputError& error) {
    if (problem_.empty() || reached_ > furthest_) problem_ = error.what();
    furthest_ = std::max(furthest_, reached_);
  }

  [[nodiscard]] std::shared_ptr<const Rules> rules(int hand_size, const std::string& ending) const {
    return type_.rules({{"players", std::to_string(site_.players.size())},
                        {"rules", std::string(site_.ruleset->name)},
                        {"first_seat", std::to_string(site_.first_seat)},
                        {"empty_hints", site_.empty_clues ? "true" : "false"},
                        {"deck_plays", site_.deck_plays ? "true" : "false"},
                        {"hand_size", std::to_string(hand_size)},
                        {"ending", ending}});
  }

  [[nodiscard]] std::vector<std::string> endings(const UnseenCards& unseen) const {
    if (site_.all_or_nothing) return {"all_or_nothing"};
    std::vector<std::string> names;
    // A speedrun that fails is lost just as such a game is. One that does not is an ordinary game.
    if (site_.speedrun) names.emplace_back("all_or_nothing");
    // In the last round an early stop depends on the hands, and made-up cards must not decide it.
    if (unseen.gaps().empty() || !unseen.deck_runs_out()) names.emplace_back("early_stop");
    names.emplace_back("last_round");
    return names;
  }

  std::optional<GameFile> read_with(int hand_size) {
    const auto unseen = std::make_shared<const UnseenCards>(
        game_of<Hanabi>(*rules(hand_size, "last_round")), site_);
    for (const std::string& ending : endings(*unseen)) {
      try {
        Record record = play(rules(hand_size, ending), unseen->deck(0));
        const bool missed =
            state_of<Hanabi>(*replay(record)).table.ending == Ending::kPerfectMissed;
        if (ending == "all_or_nothing" && !site_.all_or_nothing && !missed) continue;
        return with_guesses(std::move(record), unseen);
      } catch (const InputError& error) {
        note(error);
      }
    }
    return {};
  }

  static GameFile with_guesses(Record record, const std::shared_ptr<const UnseenCards>& unseen) {
    GameFile file{.record = std::move(record), .gaps = unseen->gaps()};
    if (unseen->count() == 0) return file;
    file.guess_again = [first = file.record, unseen](std::uint64_t seed) {
      Record other = first;
      other.history.draws.front() = unseen->deck(seed);
      return other;
    };
    return file;
  }

  Record play(const std::shared_ptr<const Rules>& rules, const Draw& deck) {
    reached_ = 0;
    Record record{rules, site_.players, {}};
    const auto& game = game_of<Hanabi>(*rules);
    const auto match = rules->start(0, {.draws = {deck}, .closed = true});
    for (const SiteAction& action : site_.actions) {
      at_place(fmt::format("actions[{}]", reached_), [&] {
        if (record.fault) throw InputError("nothing may follow the action that stops the game");
        if (action.type == SiteType::kStop) {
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
  const SiteGame& site_;
  std::string problem_;
  std::size_t reached_ = 0;
  std::size_t furthest_ = 0;
};

bool looks_like_site_json(std::string_view text) {
  const auto mentions = [&](std::string_view word) {
    return text.find(word) != std::string_view::npos;
  };
  return trim(text).find_first_of("{[/#") == 0 && !mentions("\"kibitz-record\"") &&
         (mentions("\"deck\"") || mentions("\"actions\"") || mentions("\"playerNames\""));
}

bool looks_like_site_game(std::string_view text) {
  return looks_like_site_json(text) || (has_site_link(text) && !trim(text).starts_with('{'));
}

GameFile read_site_game(const GameType& type, std::string_view text, const ReadOptions& options) {
  const SiteGame site = has_site_link(text) && !looks_like_site_json(text)
                            ? read_share_link(text, options.game)
                            : read_site_json(text, options.game);
  return SiteReplay(type, site).read();
}

}  // namespace

ForeignFormat hanab_live_format() {
  return {.name = "hanab.live",
          .recognises = looks_like_site_game,
          .read = [](const GameType& type,
                     std::string_view text) { return read_site_game(type, text, {}).record; },
          .write = write_site_game};
}

GameReader hanab_live_reader() { return {.read = read_site_game, .picks_game = true}; }

}  // namespace kibitz::hanabi
