#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

// "new_york" as "New York". A name that already has capitals or spaces is kept as it is.
std::string title_case(std::string_view name) {
  std::string title(name);
  if (title.find_first_of(" ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos) return title;
  bool word_starts = true;
  for (char& letter : title) {
    if (word_starts && letter >= 'a' && letter <= 'z')
      letter = static_cast<char>(letter - 'a' + 'A');
    if (letter == '_') letter = ' ';
    word_starts = letter == ' ';
  }
  return title;
}

constexpr Table<Verb, std::string_view, static_cast<int>(Verb::kWave) + 1> kVerbNames = {
    {"drive", "direct", "charter", "shuttle", "join",     "take",    "discard", "expert",
     "to",    "close",  "keep",    "remove",  "next",     "give",    "give",    "give",
     "give",  "give",   "treat",   "cure",    "dispatch", "airlift", "play",    "discard",
     "store", "build",  "pass",    "wait",    "wave"}};

}  // namespace

std::string Pandemic::move_text(Action action) const {
  if (action >= kActionCount) return "";
  const Move move(action);
  const std::string verb(kVerbNames[move.verb]);
  if (move.verb < Verb::kTreat) {
    if (!map_.cities().contains(move.as<City>())) return "";
    std::string text = verb + ' ' + map_.name(move.as<City>());
    if (move.verb != Verb::kGive) return text;
    return move.receiver < seats() ? text + ' ' + std::to_string(move.receiver) : "";
  }
  if (move.verb < Verb::kDispatch) {
    return map_.colors().contains(move.as<Color>()) ? verb + ' ' + map_.name(move.as<Color>()) : "";
  }
  if (move.verb < Verb::kPlay) {
    return move.target < seats() ? verb + ' ' + std::to_string(move.target) : "";
  }
  if (move.verb < Verb::kBuild) {
    const auto event = move.as<Event>();
    if (move.target >= kEventCount || (move.verb == Verb::kPlay && event == Event::kAirlift))
      return "";
    return verb + ' ' + std::string(kEventNames[event]);
  }
  return move.target == 0 ? verb : "";
}

std::string card_name(const Map& map, Card card) {
  if (card < Card::kFirstEvent) return map.name(static_cast<City>(card));
  return std::string(card == Card::kEpidemic ? "epidemic" : kEventNames[event_on(card)]);
}

std::string card_label(const Map& map, Card card) {
  if (card < Card::kFirstEvent) return label(map, static_cast<City>(card));
  return card == Card::kEpidemic ? "an epidemic" : label(event_on(card));
}

std::string label(const Map& map, City city) { return title_case(map.facts(city).label); }

std::string label(Role role) { return title_case(kRoleNames[role]); }

std::string label(Event event) { return title_case(kEventNames[event]); }

std::string labels(const Map& map, Cities cities) {
  std::string text;
  int left = cities.size();
  for (const City city : cities) {
    text += label(map, city);
    if (--left > 0) text += left == 1 ? " and " : ", ";
  }
  return text;
}

std::string ending_text(const Board& board) {
  switch (board.ending) {
    case Ending::kCured: return "Every disease is cured: the players win.";
    case Ending::kOutbreaks:
      return "That is outbreak number " + std::to_string(board.outbreaks) + ": the players lose.";
    case Ending::kCubes: return "The cubes have run out: the players lose.";
    case Ending::kDeck: return "The player deck has run out: the players lose.";
    case Ending::kNone: break;
  }
  return "";
}

}  // namespace kibitz::pandemic
