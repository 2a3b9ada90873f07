#include "games/pandemic/scene.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "base/text.hpp"
#include "games/pandemic/entry.hpp"
#include "games/pandemic/text/notation.hpp"

namespace kibitz::pandemic {
namespace {

Card card_named(const Map& map, const std::string& name) {
  if (name == "epidemic") return Card::kEpidemic;
  const auto* event = std::ranges::find(kEventNames, name);
  if (event != kEventNames.end()) return card_of(static_cast<Event>(event - kEventNames.begin()));
  return card_of(map.city_named(name));
}

}  // namespace

const Catalog& pandemic_catalog() {
  static const Catalog catalog = [] {
    Catalog made;
    add_to(made);
    return made;
  }();
  return catalog;
}

std::shared_ptr<const Rules> rules_for(const std::string& settings) {
  return pandemic_catalog().game("pandemic").rules(testing::settings_from(settings));
}

std::vector<View> turn_starts(const Rules& rules, int index) {
  std::vector<View> views;
  replay(testing::play_record(rules, {"planner:width=3"}, index), [&](const Match& match) {
    const View view = Pandemic::view(state_of<Pandemic>(match));
    const bool starts =
        view.board.choice == Choice::kAction && view.board.actions_left == kActionsPerTurn;
    if (starts && !match.over()) views.push_back(view);
  });
  return views;
}

Scene::Scene(const std::string& settings)
    : rules(rules_for(settings)), game(game_of<Pandemic>(*rules)), state(game.start(chance)) {
  board.diseases = {};
  board.hands = {};
  board.events = {};
  board.infection_discards = {};
  board.undrawn = game.map().cities();
  board.undrawn_events = game.variant().events;
  board.current = 0;
  const Cities red = game.map().cities_of(color("red"));
  state.infection_size = 0;
  for (const Cities group : {game.map().cities() - red, red}) {
    for (const City city : group) state.infection_deck[state.infection_size++] = city;
  }
  for (int i = 0; i < board.deck_size; ++i) {
    state.player_deck[board.deck_size - 1 - i] =
        card_of(state.infection_deck[state.infection_size - 1 - i % state.infection_size]);
  }
}

Cities Scene::cities(const std::string& names) const {
  Cities set;
  for (const std::string& name : split(names, ' ')) set.insert(game.map().city_named(name));
  return set;
}

Scene& Scene::hand(Seat seat, const std::string& cards) {
  for (const std::string& name : split(cards, ' ')) {
    const Card card = card_named(game.map(), name);
    if (card < Card::kFirstEvent) {
      board.hands[seat].insert(static_cast<City>(card));
      board.undrawn.erase(static_cast<City>(card));
    } else {
      board.events[seat].insert(event_on(card));
      board.undrawn_events.erase(event_on(card));
    }
  }
  return *this;
}

Scene& Scene::pawn(Seat seat, const std::string& city) {
  board.pawns[seat] = game.map().city_named(city);
  return *this;
}

Scene& Scene::cubes(const std::string& names, int count, const std::string& name) {
  for (const City city : cities(names)) {
    Disease& disease = board.diseases[name.empty() ? game.map().color(city) : color(name)];
    for (int i = 0; i < count; ++i) disease.add_one(Cities::of(city));
  }
  return *this;
}

Scene& Scene::stations(const std::string& names) {
  board.stations = cities(names);
  return *this;
}

Scene& Scene::cured(const std::string& colors) {
  for (const std::string& name : split(colors, ' ')) board.cured.insert(color(name));
  return *this;
}

Scene& Scene::player_cards(const std::string& cards) {
  int place = board.deck_size;
  for (const std::string& name : split(cards, ' '))
    state.player_deck[--place] = card_named(game.map(), name);
  return *this;
}

Scene& Scene::infection_top(const std::string& names) {
  int place = state.infection_size;
  for (const std::string& name : split(names, ' ')) {
    std::swap(*std::ranges::find(state.infection_deck, game.map().city_named(name)),
              state.infection_deck[--place]);
  }
  return *this;
}

Scene& Scene::infection_bottom(const std::string& city) {
  std::swap(*std::ranges::find(state.infection_deck, game.map().city_named(city)),
            state.infection_deck[0]);
  return *this;
}

Scene& Scene::infection_discards(const std::string& names) {
  for (const City city : cities(names)) {
    auto* found = std::ranges::find(state.infection_deck, city);
    std::rotate(found, found + 1, state.infection_deck.begin() + state.infection_size--);
    board.infection_discards.insert(city);
  }
  return *this;
}

void Scene::settle() { game.find_decision(board, game.all_seats()); }

Seat Scene::decider() {
  settle();
  return board.decider;
}

View Scene::view() {
  settle();
  return Pandemic::view(state);
}

Words Scene::legal(const std::string& prefix) {
  settle();
  Pandemic::Moves moves;
  game.legal(board, moves);
  Words texts;
  for (const Action move : moves) {
    if (std::string text = game.move_text(move); text.starts_with(prefix)) texts.push_back(text);
  }
  return texts;
}

Scene& Scene::play(const std::string& moves) {
  for (const std::string& text : split(moves, ',')) {
    const Words texts = legal();
    if (board.over() || std::ranges::count(texts, text) == 0)
      throw std::logic_error(text + " is not legal");
    game.apply(state, rules->parse_move(text).value(), chance);
  }
  return *this;
}

Scene& Scene::finish_turn() {
  for (const int turn = board.turn; board.turn == turn && !board.over();) {
    play(legal("wave").empty() ? "pass" : "wave");
  }
  return *this;
}

int Scene::cubes_on(const std::string& name, const std::string& color_name) const {
  const City city = game.map().city_named(name);
  return board.diseases[color_name.empty() ? game.map().color(city) : color(color_name)].cubes(
      city);
}

Words Scene::hand(Seat seat) const {
  Words names;
  for (const City city : board.hands[seat]) names.push_back(game.map().name(city));
  for (const Event event : board.events[seat]) names.emplace_back(kEventNames[event]);
  return names;
}

std::string Scene::where(Seat seat) const { return game.map().name(board.pawns[seat]); }

std::string ring_map(int cities, int colors) {
  std::string text;
  for (int i = 0; i < cities; ++i) {
    text += fmt::format(
        R"({}"c{:02}": {{"color": "k{}", "pop": {}, "connects": ["c{:02}", "c{:02}"]}})",
        i == 0 ? "{" : ",\n", i, i % colors, i, (i + 1) % cities, (i + cities - 1) % cities);
  }
  return text + "}";
}

}  // namespace kibitz::pandemic
