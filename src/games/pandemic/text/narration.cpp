#include "games/pandemic/text/narration.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "games/pandemic/rules/journal.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

std::string who(const Board& board, Seat seat) { return "the " + label(board.roles[seat]); }

std::string travel_phrase(const Map& map, const Board& board, const Move& move) {
  const std::string city = label(map, move.as<City>());
  const bool dispatched = board.choice == Choice::kDispatch;
  const std::string pawn = dispatched ? who(board, board.mover) + ' ' : "";
  switch (move.verb) {
    case Verb::kDrive: return fmt::format("drives {}to {}", pawn, city);
    case Verb::kDirect: return fmt::format("flies {}to {}, spending its card", pawn, city);
    case Verb::kCharter:
      return fmt::format("flies {}to {}, spending {}", pawn, city,
                         label(map, board.pawns[dispatched ? board.mover : board.current]));
    case Verb::kShuttle: return fmt::format("shuttles {}to {}", pawn, city);
    default:
      return fmt::format("{}to the pawn in {}", dispatched ? "sends " + pawn : "goes ", city);
  }
}

std::string city_phrase(const Pandemic& game, const Board& board, const Move& move) {
  const std::string city = label(game.map(), move.as<City>());
  switch (move.verb) {
    case Verb::kTake:
      for (const Seat seat : game.all_seats()) {
        if (board.hands[seat].contains(move.as<City>())) {
          return fmt::format("takes {} from {}", city, who(board, seat));
        }
      }
      return "";
    case Verb::kGive: return fmt::format("gives {} to {}", city, who(board, move.receiver));
    case Verb::kDiscard: return "discards " + city;
    case Verb::kExpert: return fmt::format("spends {} on a flight from the station", city);
    case Verb::kTo:
      if (board.choice == Choice::kStationSite) return "builds a station in " + city;
      if (board.mover == board.decider) return "flies to " + city;
      return fmt::format("flies {} to {}", who(board, board.mover), city);
    case Verb::kClose: return "closes the station in " + city;
    case Verb::kKeep: return "keeps " + city;
    case Verb::kRemove: return fmt::format("takes the infection card of {} out of the game", city);
    case Verb::kNext:
      return fmt::format("makes {} infection card number {}", city, board.forecast_placed + 1);
    default: return travel_phrase(game.map(), board, move);
  }
}

std::string move_phrase(const Pandemic& game, const Board& board, const Move& move) {
  if (move.verb < Verb::kTreat) return city_phrase(game, board, move);
  const Map& map = game.map();
  const std::string here = label(map, board.pawns[board.current]);
  switch (move.verb) {
    case Verb::kTreat: return fmt::format("treats {} in {}", map.name(move.as<Color>()), here);
    case Verb::kCure: return "cures " + map.name(move.as<Color>());
    case Verb::kAirlift: return "plays Airlift";
    case Verb::kPlay: return "plays " + label(move.as<Event>());
    case Verb::kDiscardEvent: return "discards " + label(move.as<Event>());
    case Verb::kStore: return "stores " + label(move.as<Event>());
    case Verb::kBuild: return "builds a station in " + here;
    case Verb::kPass: return "passes";
    default: return "";
  }
}

Json event_json(std::string_view kind, const std::string& text) {
  return {{"kind", kind}, {"text", text}};
}

Json city_list(const Map& map, Cities cities) {
  Json names = Json::array();
  for (const City city : cities) names.push_back(map.name(city));
  return names;
}

Json entry_json(const Map& map, const Board& board, const Journal::Entry& entry) {
  using Kind = Journal::Kind;
  const std::string where = labels(map, entry.cities);
  const std::string& color = map.name(entry.color);
  Json event;
  switch (entry.kind) {
    case Kind::kDraw:
      event = event_json("draw", fmt::format("The {} draws {}.", label(board.roles[board.current]),
                                             card_label(map, entry.card)));
      event["seat"] = board.current;
      event["card"] = card_name(map, entry.card);
      return event;
    case Kind::kQuietNight:
      return event_json("quiet_night", "The night is quiet: no city is infected.");
    case Kind::kEpidemic:
      event = event_json("epidemic", where.empty() ? "Epidemic, with no infection card left."
                                                   : fmt::format("Epidemic in {}.", where));
      break;
    case Kind::kIntensify:
      event = event_json("intensify", "The infection discards are shuffled back on top.");
      break;
    case Kind::kInfect:
      event = event_json("infect", fmt::format("Infection card: {}.", where));
      break;
    case Kind::kOutbreak:
      event = event_json("outbreak", fmt::format("Outbreak of {} in {}.", color, where));
      break;
    case Kind::kCubes:
      event = event_json("cubes", fmt::format("One {} cube on {}.", color, where));
      break;
    case Kind::kPrevented:
      event = event_json("prevented", fmt::format("No {} cube can go on {}.", color, where));
      break;
  }
  event["cities"] = city_list(map, entry.cities);
  if (entry.kind != Kind::kIntensify && entry.cities.any()) event["color"] = color;
  return event;
}

// What a move brings about by itself: the Medic's free treatment, and eradication.
void add_side_effects(const Pandemic& game, Board board, Action action, Json& events) {
  const Board before = board;
  game.act(board, action);
  for (const Color color : game.map().colors()) {
    const std::string& name = game.map().name(color);
    const Cities cleared = before.diseases[color].infected() - board.diseases[color].infected();
    if (cleared.any() && Move(action).verb != Verb::kTreat) {
      events.push_back(event_json("cleared", fmt::format("The Medic clears {} from {}.", name,
                                                         labels(game.map(), cleared))));
      events.back()["cities"] = city_list(game.map(), cleared);
      events.back()["color"] = name;
    }
    if ((board.eradicated - before.eradicated).contains(color)) {
      events.push_back(
          event_json("eradicated", fmt::format("The {} disease is eradicated.", name)));
      events.back()["color"] = name;
    }
  }
}

}  // namespace

std::string describe_move(const Pandemic& game, const Board& board, Action action) {
  const std::string phrase = move_phrase(game, board, Move(action));
  return phrase.empty() ? "" : fmt::format("The {} {}.", label(board.roles[board.decider]), phrase);
}

Json Pandemic::events(const State& state, const Joint& joint, Chance& chance,
                      Seats /*seats*/) const {
  const Board& board = state.board;
  const Action action = joint[board.decider];
  Json events = Json::array();
  if (const std::string text = describe_move(*this, board, action); !text.empty()) {
    events.push_back(event_json("move", text));
    events.back()["seat"] = board.decider;
  }
  add_side_effects(*this, board, action, events);
  State after = state;
  Journal journal;
  apply(after, action, chance, &journal);
  for (const Journal::Entry& entry : journal.entries)
    events.push_back(entry_json(map_, board, entry));
  if (after.board.over()) {
    events.push_back(event_json("end", ending_text(after.board)));
  } else if (after.board.turn != board.turn) {
    events.push_back(event_json("turn", fmt::format("Turn {} belongs to {}.", after.board.turn,
                                                    who(board, after.board.current))));
    events.back()["seat"] = after.board.current;
  }
  return events;
}

}  // namespace kibitz::pandemic
