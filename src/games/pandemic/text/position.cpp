#include "games/pandemic/text/position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

// "key: item, item". The key is in its normal spelling.
struct PositionLine {
  std::string place;
  std::string key;
  std::vector<std::string> items;
};

std::vector<PositionLine> position_lines(std::string_view text) {
  constexpr std::size_t kMostBytes = 1 << 16;
  if (text.size() > kMostBytes) throw InputError("a position is limited to 64 KiB");
  std::vector<PositionLine> lines;
  int number = 0;
  for (const std::string& whole : split(text, '\n')) {
    const std::string place = fmt::format("line {}", ++number);
    for (const std::string& part : split(whole.substr(0, whole.find('#')), ';')) {
      if (part.empty()) continue;
      const std::size_t colon = std::min(part.find(':'), part.size());
      lines.push_back({place, normal_name(part.substr(0, colon)),
                       split(part.substr(std::min(colon + 1, part.size())), ',')});
      std::erase(lines.back().items, "");
    }
  }
  return lines;
}

template <class Key, std::size_t Size>
Key key_named(std::string_view what, std::string_view word,
              const Table<Key, std::string_view, Size>& names) {
  return static_cast<Key>(
      require_name(what, word, std::vector<std::string>(names.begin(), names.end())));
}

int whole_number(const std::string& text, std::string_view what, int least, int most) {
  const OptionSpec spec =
      OptionSpec::integer(std::string(what), least, {1.0 * least, 1.0 * most}, "");
  return Options({spec}, {{spec.name, text}}).integer(what);
}

const std::string& only_item(const PositionLine& line) {
  if (line.items.size() != 1)
    throw InputError(fmt::format("{} takes one value after a colon", line.key));
  return line.items[0];
}

// "medic in cairo" as its two names.
std::optional<std::pair<Role, std::string>> pawn_of(const PositionLine& line) {
  const std::size_t in = line.key.find("_in_");
  if (in == std::string::npos) return {};
  return {{key_named("role", line.key.substr(0, in), kRoleNames), line.key.substr(in + 4)}};
}

// "2 of 5" as its two numbers.
std::pair<int, int> epidemics_of(const PositionLine& line) {
  const std::vector<std::string> words = split(normal_name(only_item(line)), '_');
  if (words.size() != 3 || words[1] != "of")
    throw InputError("write epidemics as \"2 of 5\": drawn so far, and in all");
  const int all = whole_number(words[2], "epidemics", 0, kMaxEpidemics);
  return {whole_number(words[0], "epidemics drawn", 0, all), all};
}

class PositionReader {
 public:
  explicit PositionReader(const Pandemic& game)
      : game_(game), map_(game.map()), variant_(game.variant()), board_(game.empty_board()) {}

  View read(std::string_view text) {
    const std::vector<PositionLine> lines = position_lines(text);
    // Pawns first, since other lines refer to their roles.
    for (const bool pawns : {true, false}) {
      for (const PositionLine& line : lines) {
        at_place(line.place, [&] {
          if (const auto pawn = pawn_of(line); pawn.has_value() != pawns) return;
          pawns ? read_pawn(line) : read_line(line);
        });
      }
    }
    if (board_.stations.empty()) board_.stations.insert(game_.variant().start);
    count_deck();
    check_diseases();
    if (piles_.size() > 1U * board_.epidemics + kForecastCards) {
      throw InputError("there are more piles on top than the epidemics and a Forecast could make");
    }
    View view{board_, {}};
    view.piles.push(map_.cities() - infection_cards_);
    std::ranges::reverse(piles_);
    for (const Cities pile : piles_) view.piles.push(pile);
    return view;
  }

 private:
  void read_pawn(const PositionLine& line) {
    const auto [role, city] = pawn_of(line).value();
    const Seat seat = seats_++;
    board_.seat_player(seat, role, map_.city_named(city));
    for (const std::string& item : line.items)
      take_card(item, board_.hands[seat], board_.events[seat]);
    if (board_.hand_size(seat) > variant_.hand_limit) {
      throw InputError(
          fmt::format("a hand holds at most {} cards; discard first", variant_.hand_limit));
    }
  }

  void read_line(const PositionLine& line) {
    static const std::vector<std::string> keys = {"version",
                                                  "epidemics",
                                                  "outbreaks",
                                                  "turn",
                                                  "actions",
                                                  "stations",
                                                  "cured",
                                                  "player_discards",
                                                  "stored",
                                                  "quiet_night",
                                                  "infection_discards",
                                                  "on_top",
                                                  "removed"};
    if (line.key.find("cube") != std::string::npos) return read_cubes(line);
    const std::string& key = keys[require_name("line", line.key, keys)];
    const bool single = key == "epidemics" || key == "outbreaks" || key == "turn" ||
                        key == "actions" || key == "stored";
    if (!seen_.insert(key).second && single) throw InputError(key + " is given twice");
    if (key == "version") whole_number(only_item(line), key, 1, 1);
    if (key == "epidemics") board_.epidemics = epidemics_of(line).first;
    if (key == "outbreaks")
      board_.outbreaks = whole_number(only_item(line), key, 0, variant_.outbreak_limit - 1);
    if (key == "actions")
      board_.actions_left = whole_number(only_item(line), key, 1, variant_.actions);
    if (key == "turn") board_.current = seat_of(key_named("role", only_item(line), kRoleNames));
    if (key == "quiet_night")
      board_.quiet_night =
          Options({OptionSpec::flag(key, false, "")}, {{key, only_item(line)}}).flag(key);
    if (key == "infection_discards") board_.infection_discards |= take_infection_cards(line);
    if (key == "removed") take_infection_cards(line);
    if (key == "on_top") piles_.push_back(take_infection_cards(line));
    for (const std::string& item : line.items) {
      if (key == "stations") board_.stations.insert(map_.city_named(item));
      if (key == "cured") board_.cured.insert(map_.color_named(item));
      if (key == "player_discards") take_card(item, discards_, board_.discarded_events);
    }
    if (board_.stations.size() > variant_.stations)
      throw InputError(fmt::format("there are only {} stations", variant_.stations));
    if (key == "stored") {
      (void)seat_of(Role::kContingencyPlanner);
      take_card(std::string(kEventNames[key_named("event", only_item(line), kEventNames)]),
                discards_, board_.stored_event);
    }
  }

  // "3 cubes: ..." in each city's own colour, or "1 black cube: ...".
  void read_cubes(const PositionLine& line) {
    const std::size_t first = line.key.find('_');
    const std::size_t last = line.key.rfind('_');
    if (first == std::string::npos)
      throw InputError(R"(write cubes as "3 cubes: CITIES" or "1 black cube: CITIES")");
    const int count =
        whole_number(line.key.substr(0, first), "cubes in a city", 1, kMaxCubesInCity);
    for (const std::string& item : line.items) {
      const City city = map_.city_named(item);
      const Color color =
          first == last ? map_.color(city) : map_.color_named(line.key.substr(first, last - first));
      Disease& disease = board_.diseases[color];
      if (disease.cubes(city) > 0)
        throw InputError(
            fmt::format("the {} cubes of {} are given twice", map_.name(color), map_.name(city)));
      for (int cube = 0; cube < count; ++cube) disease.add_one(Cities::of(city));
    }
  }

  [[nodiscard]] Seat seat_of(Role role) const {
    for (const Seat seat : game_.all_seats()) {
      if (board_.roles[seat] == role) return seat;
    }
    throw InputError(fmt::format("nobody plays the {}", label(role)));
  }

  void take_card(const std::string& name, Cities& cities, Events& events) {
    std::vector<std::string> names(kEventNames.begin(), kEventNames.end());
    for (const City city : map_.cities()) names.push_back(map_.name(city));
    const auto found = find_name(name, names);
    if (!found)
      throw InputError(
          fmt::format("there is no card {}{}", in_quotes(name), did_you_mean(name, names)));
    const auto take = [&](auto card, auto& undrawn, auto& pile) {
      if (!undrawn.contains(card))
        throw InputError(
            fmt::format("the card {} is named twice, or is not in this game", names[*found]));
      undrawn.erase(card);
      pile.insert(card);
    };
    if (*found < kEventCount)
      return take(static_cast<Event>(*found), board_.undrawn_events, events);
    take(static_cast<City>(*found - kEventCount), board_.undrawn, cities);
  }

  Cities take_infection_cards(const PositionLine& line) {
    const Cities before = infection_cards_;
    for (const std::string& item : line.items) {
      const City city = map_.city_named(item);
      if (infection_cards_.contains(city))
        throw InputError(fmt::format("the infection card {} is named twice", map_.name(city)));
      infection_cards_.insert(city);
    }
    return infection_cards_ - before;
  }

  void count_deck() {
    const Variant& variant = game_.variant();
    const int size =
        board_.undrawn.size() + board_.undrawn_events.size() + variant.epidemics - board_.epidemics;
    const int drawn = variant.pile_tops[0] - size;
    if (drawn < 0 || drawn % kCardsPerDraw != 0) {
      throw InputError(
          fmt::format("the hands, player discards and epidemics leave {} cards in the deck, but it "
                      "starts with {} and loses two a turn; is a card missing?",
                      size, variant.pile_tops[0]));
    }
    const int epidemics = board_.epidemics;
    if ((epidemics > 0 && size >= variant.pile_tops[epidemics - 1]) ||
        (epidemics < variant.epidemics && size <= variant.pile_tops[epidemics + 1])) {
      throw InputError(
          fmt::format("{} of {} epidemics cannot have come in the first {} cards; are all player "
                      "discards listed?",
                      epidemics, variant.epidemics, drawn));
    }
    board_.deck_size = static_cast<std::uint8_t>(size);
    board_.turn = static_cast<std::uint8_t>(1 + drawn / kCardsPerDraw);
  }

  void check_diseases() {
    if (board_.cured == map_.colors())
      throw InputError("every disease is cured, so the game is won");
    int fewest = variant_.cure_cards;
    for (const Seat seat : game_.all_seats())
      fewest = std::min(fewest, board_.cards_for_cure(seat));
    for (const Color color : map_.colors()) {
      const Disease& disease = board_.diseases[color];
      const std::string& name = map_.name(color);
      if (disease.total() > game_.variant().cubes) {
        throw InputError(fmt::format("there are {} {} cubes, but the game has {}", disease.total(),
                                     name, game_.variant().cubes));
      }
      if (!board_.cured.contains(color)) continue;
      if ((discards_ & map_.cities_of(color)).size() < fewest) {
        throw InputError(fmt::format(
            "{} is cured, but its {} cards are not among the player discards", name, fewest));
      }
      if (board_.medic != kNobody && disease.infected().contains(board_.pawns[board_.medic])) {
        throw InputError(
            fmt::format("{} is cured, so the Medic's city can have none of its cubes", name));
      }
      if (variant_.eradication && disease.infected().empty()) board_.eradicated.insert(color);
    }
  }

  const Pandemic& game_;
  const Map& map_;
  const Variant& variant_;
  Board board_;
  Seat seats_ = 0;
  Cities discards_;
  Cities infection_cards_;
  std::vector<Cities> piles_;
  std::set<std::string> seen_;
};

}  // namespace

Settings position_settings(std::string_view text) {
  std::string roles;
  int players = 0;
  std::optional<int> epidemics;
  for (const PositionLine& line : position_lines(text)) {
    at_place(line.place, [&] {
      if (line.key == "epidemics") epidemics = epidemics_of(line).second;
      if (const auto pawn = pawn_of(line))
        roles += fmt::format("{}{}", players++ == 0 ? "" : "+", kRoleNames[pawn->first]);
    });
  }
  if (players == 0)
    throw InputError(
        "a position needs a line such as \"medic in cairo: paris, airlift\" for each player");
  if (!epidemics) throw InputError("a position needs a line such as \"epidemics: 2 of 5\"");
  return {{"roles", roles},
          {"players", std::to_string(players)},
          {"epidemics", std::to_string(*epidemics)}};
}

std::string plain_position(std::string_view text) {
  std::vector<std::string> parts;
  for (PositionLine& line : position_lines(text)) {
    if (line.key == "version") continue;
    for (std::string& item : line.items) {
      if (!parse_number(item)) item = normal_name(item);
    }
    parts.push_back(fmt::format("{}: {}", line.key, fmt::join(line.items, ", ")));
  }
  std::string plain = fmt::format("{}", fmt::join(parts, "; "));
  std::ranges::replace(plain, '_', ' ');
  return std::string(trim(plain));
}

View read_position(const Pandemic& game, std::string_view text) {
  return PositionReader(game).read(text);
}

}  // namespace kibitz::pandemic
