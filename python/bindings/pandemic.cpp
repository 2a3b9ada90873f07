#include "games/pandemic/pandemic.hpp"

#include <algorithm>
#include <span>

#include "bindings/pandemic_objects.hpp"
#include "core/match.hpp"
#include "core/play.hpp"
#include "games/pandemic/rules/journal.hpp"

// The rules behind kibitz.pandemic: the deal, what is legal, actions and infections. An Engine
// keeps no state; each call reads it from a Python `game`.

namespace kibitz::python {
namespace paindemic {
namespace {

nb::dict described(const Map& map) {
  nb::dict cities;
  for (const City city : map.cities()) {
    nb::list links;
    for (const City other : map.neighbors(city)) links.append(map.name(other).c_str());
    nb::dict facts;
    facts["color"] = map.name(map.color(city)).c_str();
    facts["pop"] = map.facts(city).population;
    facts["connects"] = links;
    cities[map.name(city).c_str()] = facts;
  }
  return cities;
}

const Pandemic& game_in(const Match& match) {
  if (match.rules().type().game() != typeid(Pandemic)) throw InputError("this is not Pandemic");
  return game_of<Pandemic>(match.rules());
}

// That of the first game of a study with this seed.
Chance luck(std::uint64_t seed) { return Chance(game_seeds(seed, 0).chance); }

class Engine {
 public:
  Engine(const nb::dict& settings, const char* map_json, const nb::dict& cards)
      : rules_(rules_with(settings, map_json)),
        game_(game_of<Pandemic>(*rules_)),
        map_(game_.map()),
        objects_(game_, cards) {
    for (Action action = 0; action < kActionCount; ++action) {
      const std::string text = game_.move_text(action);
      if (text.empty()) continue;
      const Move move(action);
      nb::list words;
      words.append(text.substr(0, text.find(' ')).c_str());
      if (move.verb < Verb::kTreat) words.append(objects_.name(move.as<City>()));
      if (move.verb == Verb::kGive) words.append(move.receiver);
      if (move.verb == Verb::kTreat || move.verb == Verb::kCure) {
        words.append(objects_.name(move.as<Color>()));
      }
      if (move.verb == Verb::kDispatch) words.append(move.target);
      words_[action] = nb::tuple(words);
      numbers_[words_[action]] = action;
    }
  }

  // From each move, as (verb, targets...), to its number.
  [[nodiscard]] nb::dict numbers() const { return numbers_; }

  [[nodiscard]] const Variant& variant() const { return game_.variant(); }

  [[nodiscard]] int cards_for_cure(nb::handle game, int seat) const {
    return objects_.read(game, seat).cards_for_cure(static_cast<Seat>(seat));
  }

  [[nodiscard]] nb::list neighbors(nb::handle city) const {
    return objects_.names(map_.neighbors(objects_.city(city)));
  }

  [[nodiscard]] nb::dict deal(std::uint64_t seed) const {
    Chance chance = luck(seed);
    return position(game_.start(chance));
  }

  [[nodiscard]] nb::dict position_in(const Match& match) const {
    if (game_in(match).map().cities() != map_.cities()) throw InputError("this is another map");
    return position(state_of<Pandemic>(match));
  }

  // Each card's rank, from the bottom, in the shuffle that the engine makes after this epidemic.
  [[nodiscard]] nb::dict reshuffled(std::uint64_t seed, std::uint32_t epidemic) const {
    constexpr std::uint32_t kFirstLabel = 32;
    FixedList<City, kMaxCities> cards;
    for (const City city : map_.cities()) cards.push_back(city);
    luck(seed).reshuffle(kFirstLabel + epidemic, std::span<City>(cards));
    nb::dict ranks;
    for (std::size_t rank = 0; rank < cards.size(); ++rank)
      ranks[objects_.name(cards[rank])] = rank;
    return ranks;
  }

  [[nodiscard]] nb::bytes ground(nb::handle game) const { return packed(objects_.ground(game)); }

  // As (city, colour, count), for the counts above 0.
  [[nodiscard]] nb::list cubes(const nb::bytes& bytes) const {
    const Ground ground = objects_.unpacked(bytes);
    nb::list cubes;
    for (const Color color : map_.colors()) {
      const Disease& disease = ground.diseases[color];
      for (const City city : disease.infected()) {
        cubes.append(
            nb::make_tuple(objects_.name(city), objects_.name(color), disease.cubes(city)));
      }
    }
    return cubes;
  }

  [[nodiscard]] nb::list stations(const nb::bytes& bytes) const {
    return objects_.names(objects_.unpacked(bytes).stations);
  }

  // In drives and shuttle flights. A shortest way takes at most one shuttle.
  [[nodiscard]] nb::dict distances(const nb::bytes& bytes) const {
    ByCity<int> to_station{};
    to_station.fill(kMaxCities);
    for (const City station : objects_.unpacked(bytes).stations) {
      for (const City city : map_.cities()) {
        to_station[city] = std::min(to_station[city], map_.distance(station, city));
      }
    }
    nb::dict table;
    for (const City from : map_.cities()) {
      nb::dict row;
      for (const City to : map_.cities()) {
        const int by_shuttle = to_station[from] + 1 + to_station[to];
        row[objects_.name(to)] = std::min(map_.distance(from, to), by_shuttle);
      }
      table[objects_.name(from)] = row;
    }
    return table;
  }

  // A list for each of `actions`, with the arguments for travel and treatment filled in; and the
  // other legal moves, each of which may stand for several actions.
  [[nodiscard]] nb::tuple options(nb::handle game, int seat, const nb::dict& actions) const {
    nb::dict options;
    for (const auto [action, unused] : actions) options[action] = nb::list();
    nb::list others;
    for (const Action action : listed(objects_.read(game, seat))) {
      const Move move(action);
      if (move.verb > Verb::kShuttle && move.verb != Verb::kTreat) {
        others.append(words_[action]);
        continue;
      }
      nb::dict arguments;
      if (move.verb == Verb::kTreat) {
        arguments[color_] = objects_.name(move.as<Color>());
      } else {
        arguments[target_] = objects_.name(move.as<City>());
      }
      const nb::handle name = move.verb == Verb::kTreat ? treat_ : travel_[move.verb];
      nb::cast<nb::list>(options[name]).append(arguments);
    }
    return nb::make_tuple(options, others);
  }

  // Carries out the moves that make up one action, and gives its lines for the log. If it is not
  // legal, nothing changes and the answer is None.
  [[nodiscard]] nb::object play(nb::handle game, int seat, const nb::tuple& moves) const {
    const Board before = objects_.read(game, seat);
    Board board = before;
    for (const nb::handle move : moves) {
      PyObject* number = PyDict_GetItem(numbers_.ptr(), move.ptr());
      if (number == nullptr) return nb::none();
      const auto action = nb::cast<Action>(nb::handle(number));
      if (std::ranges::count(listed(board), action) == 0) return nb::none();
      game_.act(board, action);
    }
    if (board.choice != Choice::kNone) return nb::none();
    std::string story;
    objects_.write_players(game, before, board, story);
    objects_.write_board(game, before, board, story);
    return nb::str(story.data(), story.size());
  }

  // Plays an infection step whose deck is this one card, until the cubes are placed or spill. Gives
  // the number of new outbreaks, and lines for the log.
  [[nodiscard]] nb::tuple infect(nb::handle game, nb::handle city, int cubes, int outbreaks) const {
    Board before = objects_.read(game);
    before.outbreaks =
        static_cast<std::uint8_t>(std::clamp(outbreaks, 0, game_.variant().outbreak_limit - 1));
    State state;
    state.board = before;
    state.infection_deck[0] = objects_.city(city);
    Chance no_luck(0);
    Journal journal;
    std::string story;
    for (; cubes > 0 && story.empty(); --cubes) {
      state.board.stage = Stage::kInfect;
      state.infection_size = state.board.infections_left = 1;
      journal.entries.clear();
      game_.apply(state, action(Verb::kWait), no_luck, &journal);
      for (const Journal::Entry& entry : journal.entries) {
        const bool outbreak = entry.kind == Journal::Kind::kOutbreak;
        if (!outbreak && entry.kind != Journal::Kind::kPrevented) continue;
        for (const City where : entry.cities) {
          story += fmt::format("\n  {}: {}", objects_.text(where), outbreak ? "outbreak" : "safe");
        }
      }
    }
    objects_.write_board(game, before, state.board, story);
    return nb::make_tuple(state.board.outbreaks - before.outbreaks, story.c_str());
  }

 private:
  static std::shared_ptr<const Rules> rules_with(const nb::dict& given, const char* map_json) {
    Settings settings = to_settings(given);
    if (*map_json != '\0') settings.push_back({"map", "cities", map_json});
    return catalog().game("pandemic").rules(settings);
  }

  // Hands that were written to can offer more moves than any real game does.
  [[nodiscard]] Pandemic::Moves listed(const Board& board) const {
    constexpr int kOtherMoves = 32;
    constexpr int kRoom = 320;
    int most = map_.neighbors(board.pawns[board.current]).size() + map_.cities().size() +
               board.stations.size() + kOtherMoves;
    for (const Seat seat : game_.all_seats()) {
      most += board.hands[seat].size() * (seat == board.current ? game_.seats() : 1);
    }
    if (most > kRoom) throw InputError("the hands are too far over the hand limit");
    Pandemic::Moves moves;
    game_.legal(board, moves);
    return moves;
  }

  // Decks are lists of piles with the top last. An epidemic is None.
  [[nodiscard]] nb::dict position(const State& state) const {
    const Board& board = state.board;
    nb::list players;
    for (const Seat seat : game_.all_seats()) {
      players.append(nb::make_tuple(static_cast<int>(board.roles[seat]) + 2,
                                    objects_.name(board.pawns[seat]),
                                    objects_.names(board.hands[seat])));
    }
    nb::list player_piles;
    nb::list pile;
    for (int place = 0; place < board.deck_size; ++place) {
      if (std::ranges::count(game_.variant().pile_tops, place) > 0) {
        player_piles.append(pile = nb::list());
      }
      const Card card = state.player_deck[place];
      pile.append(card < Card::kFirstEvent ? objects_.name(static_cast<City>(card))
                                           : nb::handle(Py_None));
    }
    nb::list infection_piles;
    for (int place = 0; place < state.infection_size; ++place) {
      if (state.pile_starts.with(0).contains(place)) infection_piles.append(pile = nb::list());
      pile.append(objects_.name(state.infection_deck[place]));
    }
    nb::dict position;
    position["players"] = players;
    position["current"] = board.current;
    position["ground"] = packed({board.diseases, board.stations});
    position["player_piles"] = player_piles;
    position["infection_piles"] = infection_piles;
    position["infection_discards"] = objects_.names(board.infection_discards);
    return position;
  }

  std::shared_ptr<const Rules> rules_;
  const Pandemic& game_;
  const Map& map_;
  Objects objects_;
  std::array<nb::object, kActionCount> words_;
  nb::dict numbers_;

  Table<Verb, nb::object, 4> travel_ = {{interned("drive_ferry"), interned("direct_flight"),
                                         interned("charter_flight"), interned("shuttle_flight")}};
  nb::object treat_ = interned("treat_disease");
  nb::object target_ = interned("target");
  nb::object color_ = interned("color");
};

}  // namespace
}  // namespace paindemic

void bind_pandemic(nb::module_& parent) {
  using paindemic::Engine;
  nb::module_ module = parent.def_submodule("pandemic");
  module.attr("EMPTY_GROUND") = paindemic::packed({});
  module.def("world", [] { return paindemic::described(pandemic::Map::world()); });
  module.def("map_in", [](const Match& match) {
    return paindemic::described(paindemic::game_in(match).map());
  });
  module.attr("HAND_LIMIT") = pandemic::kHandLimit;
  module.attr("FULL_CITY") = pandemic::kMaxCubesInCity;
  using pandemic::Variant;
  nb::class_<Variant>(module, "Variant")
      .def_ro("actions", &Variant::actions)
      .def_ro("hand_limit", &Variant::hand_limit)
      .def_ro("outbreak_limit", &Variant::outbreak_limit)
      .def_ro("stations", &Variant::stations)
      .def_ro("cards_dealt", &Variant::cards_dealt)
      .def("infection_rate", [](const Variant& variant, int epidemics) {
        return variant.infection_rate(std::max(epidemics, 0));
      });
  nb::class_<Engine>(module, "Engine")
      .def(nb::init<const nb::dict&, const char*, const nb::dict&>())
      .def("numbers", &Engine::numbers)
      .def("variant", &Engine::variant)
      .def("cards_for_cure", &Engine::cards_for_cure)
      .def("neighbors", &Engine::neighbors)
      .def("deal", &Engine::deal)
      .def("position_in", &Engine::position_in)
      .def("reshuffled", &Engine::reshuffled)
      .def("ground", &Engine::ground)
      .def("cubes", &Engine::cubes)
      .def("stations", &Engine::stations)
      .def("distances", &Engine::distances)
      .def("options", &Engine::options)
      .def("play", &Engine::play)
      .def("infect", &Engine::infect);
}

}  // namespace kibitz::python
