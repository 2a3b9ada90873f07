#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "games/pandemic/coaching/coaching.hpp"
#include "games/pandemic/coaching/lines.hpp"
#include "games/pandemic/coaching/position_text.hpp"
#include "games/pandemic/coaching/stacked_game.hpp"
#include "games/pandemic/text/narration.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

constexpr std::string_view kCardEntry = "card ";

Card entered_card(const Map& map, std::string_view name) {
  for (int number = 0; number <= static_cast<int>(Card::kEpidemic); ++number) {
    const auto card = static_cast<Card>(number);
    const bool exists = card >= Card::kFirstEvent || map.cities().contains(static_cast<City>(card));
    if (exists && card_name(map, card) == name) return card;
  }
  throw InputError("there is no card " + in_quotes(name));
}

CardQuestion question_for(const Pandemic& game, const Board& board, WantedCard wanted) {
  using Source = WantedCard::Source;
  CardQuestion question{"infection", "Turn an infection card. Which is it?"};
  if (wanted.source == Source::kPlayerDeck) {
    question = {"player",
                fmt::format("The {} draws. Which is card {} of {}?",
                            label(board.roles[board.current]), wanted.number, kCardsPerDraw)};
  } else if (wanted.source == Source::kInfectionBottom) {
    question.text = "Epidemic: take the bottom infection card. Which is it?";
  } else if (wanted.source == Source::kForecast) {
    question.text = fmt::format("Forecast: which is card {} from the top?", wanted.number);
  }
  const auto others = std::ssize(wanted.options) - (wanted.epidemic_chance > 0 ? 1 : 0);
  const auto chance = [&](Card card) {
    return card == Card::kEpidemic ? wanted.epidemic_chance : (1 - wanted.epidemic_chance) / others;
  };
  std::ranges::sort(wanted.options, {}, [&](Card card) { return std::pair(-chance(card), card); });
  for (const Card card : wanted.options)
    question.options.push_back({card_name(game.map(), card), chance(card)});
  return question;
}

// Tells the players what to do with the real pieces.
class Instructions {
 public:
  explicit Instructions(const Pandemic& game) : game_(game), map_(game.map()) {}

  void add_move(const Board& before, Action move) {
    if (before.stage == Stage::kActions && !lets_window_go(move)) lines_.clear();
    if (std::exchange(turn_, before.turn) != before.turn) moves_.clear();
    if (std::string told = describe_move(game_, before, move); !told.empty())
      moves_.push_back(std::move(told));
    outbreaks_ = before.outbreaks;
    epidemics_ = before.epidemics;
    Board after = before;
    game_.act(after, move);
    for (const Color color : map_.colors()) {
      const Cities cleared = before.diseases[color].infected() - after.diseases[color].infected();
      if (cleared.any() && Move(move).verb != Verb::kTreat)
        add(fmt::format("Take all {} cubes off {}.", map_.name(color), labels(map_, cleared)));
      if ((after.eradicated - before.eradicated).contains(color))
        add(fmt::format("Mark {} as eradicated.", map_.name(color)));
    }
  }

  void add_journal(std::span<const Journal::Entry> journal) {
    using Kind = Journal::Kind;
    for (std::size_t i = 0; i < journal.size(); ++i) {
      const Journal::Entry& entry = journal[i];
      const std::string where = labels(map_, entry.cities);
      const std::string& color = map_.name(entry.color);
      if (entry.kind == Kind::kCubes) {
        int cubes = 1;
        for (; i + 1 < journal.size() && journal[i + 1].kind == Kind::kCubes; ++i) ++cubes;
        add(fmt::format("Put {} on {}{}.", counted(cubes, color + " cube"),
                        entry.cities.size() > 1 ? "each of " : "", where));
      } else if (entry.kind == Kind::kEpidemic) {
        add(fmt::format("Epidemic{}{}: move the infection rate marker on, to a {}.",
                        where.empty() ? "" : " in ", where,
                        game_.variant().infection_rate(++epidemics_)));
      } else if (entry.kind == Kind::kOutbreak) {
        add(fmt::format("Outbreak in {}: move the outbreak marker to {}.", where, ++outbreaks_));
      } else if (entry.kind == Kind::kPrevented) {
        add(fmt::format("Put no {} cube on {}.", color, where));
      } else if (entry.kind == Kind::kIntensify) {
        add("Shuffle the infection discards, and put them on top of the deck.");
      } else if (entry.kind == Kind::kQuietNight) {
        add("Turn no infection card: the night is quiet.");
      }
    }
  }

  // A plan can be played at one tap, so the turn's moves are repeated before its draw.
  std::vector<std::string> take(bool before_draw) {
    if (before_draw) lines_.insert(lines_.begin(), moves_.begin(), moves_.end());
    return std::move(lines_);
  }

 private:
  void add(std::string line) { lines_.push_back(std::move(line)); }

  const Pandemic& game_;
  const Map& map_;
  int outbreaks_ = 0;
  int epidemics_ = 0;
  int turn_ = 0;
  std::vector<std::string> moves_;
  std::vector<std::string> lines_;
};

Action legal_entry(const Rules& rules, const Board& board, const std::string& entry) {
  Pandemic::Moves legal;
  if (!board.over()) game_of<Pandemic>(rules).legal(board, legal);
  const std::optional<Action> move = rules.parse_move(entry);
  if (!move || !legal.contains(*move))
    throw InputError(in_quotes(entry) + " is not a legal move there");
  return *move;
}

FollowedGame follow_entries(const Rules& rules, std::span<const std::string> entries) {
  if (rules.options().text("position").empty()) throw InputError("the position is empty");
  const auto& game = game_of<Pandemic>(rules);
  StackedGame stacked(game);
  Instructions instructions(game);
  FollowedGame followed;
  for (std::size_t next = 0; next < entries.size();) {
    at_place(fmt::format("entry {}", next + 1), [&] {
      if (followed.question) throw InputError("a card must be entered first");
      const Board before = stacked.board();
      const Action move = legal_entry(rules, before, entries[next]);
      if (!lets_window_go(move)) followed.undo_to = next;
      std::vector<Card> cards;
      for (++next; next < entries.size() && entries[next].starts_with(kCardEntry); ++next) {
        cards.push_back(entered_card(game.map(), entries[next].substr(kCardEntry.size())));
        followed.undo_to = next;
      }
      StackedGame::Attempt attempt = stacked.attempt(move, cards);
      if (attempt.used < cards.size()) throw InputError("that move turns no further card");
      instructions.add_move(before, move);
      instructions.add_journal(attempt.journal);
      if (attempt.wanted)
        followed.question = question_for(game, before, std::move(*attempt.wanted));
    });
  }
  followed.history = stacked.history();
  followed.instructions =
      instructions.take(followed.question && followed.question->deck == "player");
  return followed;
}

std::string position_of_match(const Match& match) {
  return position_text(game_of<Pandemic>(match.rules()), Pandemic::view(state_of<Pandemic>(match)));
}

Json box_contents(const GameType& type) {
  const auto rules = type.rules();
  const auto& game = game_of<Pandemic>(*rules);
  Json dealt = Json::object();
  for (int players = 1; players <= kMaxPlayers; ++players) {
    const std::string count = std::to_string(players);
    dealt[count] = game_of<Pandemic>(*type.rules({{"players", count}})).variant().cards_dealt;
  }
  const auto names = [](const auto& table) {
    return std::vector<std::string>(table.begin(), table.end());
  };
  return {{"view", rules->start(0)->view_json({})},
          {"roles", names(kRoleNames)},
          {"events", names(kEventNames)},
          {"start", game.map().name(game.variant().start)},
          {"start_cubes", game.variant().start_cubes},
          {"cards_dealt", dealt}};
}

}  // namespace

RealTable real_table() { return {follow_entries, position_of_match, box_contents}; }

}  // namespace kibitz::pandemic
