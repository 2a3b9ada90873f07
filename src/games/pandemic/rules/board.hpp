#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "core/game.hpp"
#include "games/pandemic/rules/map.hpp"
#include "games/pandemic/rules/variant.hpp"

namespace kibitz::pandemic {

// The cubes of one colour.
struct Disease {
  // at_least[n] holds the cities with more than n cubes.
  std::array<Cities, kMaxCubesInCity> at_least{};

  [[nodiscard]] Cities infected() const { return at_least[0]; }
  [[nodiscard]] Cities full() const { return at_least[2]; }
  [[nodiscard]] int cubes(City city) const {
    return static_cast<int>(at_least[0].contains(city)) +
           static_cast<int>(at_least[1].contains(city)) +
           static_cast<int>(at_least[2].contains(city));
  }
  [[nodiscard]] int total() const {
    return at_least[0].size() + at_least[1].size() + at_least[2].size();
  }
  void add_one(Cities cities) {
    at_least[2] |= at_least[1] & cities;
    at_least[1] |= at_least[0] & cities;
    at_least[0] |= cities;
  }
  void remove_one(City city) {
    const Cities here = Cities::of(city);
    at_least[0] -= here - at_least[1];
    at_least[1] -= here - at_least[2];
    at_least[2] -= here;
  }
  void remove_all(City city) {
    for (Cities& level : at_least) level.erase(city);
  }

  bool operator==(const Disease&) const = default;
};

// What the turn does next, once nobody has a decision to make.
enum class Stage : std::uint8_t {
  kActions,
  kDraw,
  kIntensify,  // An epidemic has infected its city; the discards are about to go back on top.
  kEpidemic,   // A second epidemic is about to start.
  kInfect,
};

// What the decider must choose. Those after kDiscard finish a move that has begun.
enum class Choice : std::uint8_t {
  kNone,
  kAction,
  kWindow,
  kDiscard,
  kDispatch,
  kDestination,
  kStationSite,
  kClose,
  kKeep,
  kRemove,
  kForecast,
};

enum class Ending : std::uint8_t { kNone, kCured, kOutbreaks, kCubes, kDeck };

inline constexpr Seat kNobody = 0xff;

// Everything on the table. Hands are open, so all seats know all of it.
struct Board {
  ByColor<Disease> diseases{};
  std::array<Cities, kMaxPlayers> hands{};
  Cities stations;
  // The city cards in the player deck. One that is neither here nor in a hand is discarded.
  Cities undrawn;
  Cities infection_discards;
  // The cards that a move under way picks from: a cure's, a Forecast's, or a new station's city.
  Cities pending;

  std::array<Role, kMaxPlayers> roles{};
  std::array<City, kMaxPlayers> pawns{};
  std::array<Events, kMaxPlayers> events{};
  Events undrawn_events;
  Events discarded_events;
  Events stored_event;  // On the Contingency Planner's role card.
  Colors cured;
  Colors eradicated;
  Seat medic = kNobody;
  Seat specialist = kNobody;
  Seat planner = kNobody;

  std::uint8_t cure_cards = kCardsForCure;  // The Variant's.
  std::uint8_t turn = 1;
  std::uint8_t deck_size = 0;
  std::uint8_t outbreaks = 0;
  std::uint8_t epidemics = 0;
  std::uint8_t epidemics_waiting = 0;  // Drawn but not begun.
  std::uint8_t actions_left = 0;
  std::uint8_t infections_left = 0;  // 0 until the infection step has begun.
  std::uint8_t forecast_placed = 0;
  bool quiet_night = false;
  bool expert_has_flown = false;

  Stage stage = Stage::kActions;
  Choice choice = Choice::kNone;
  Ending ending = Ending::kNone;
  Seat current = 0;
  Seat decider = 0;
  Seat mover = 0;     // Whose pawn a move under way will move.
  Seat receiver = 0;  // Who last gained a card: nobody else can be over the hand limit.
  Seats waited;       // Who has let the present window go by.
  Seats waved;

  [[nodiscard]] bool over() const { return ending != Ending::kNone; }
  [[nodiscard]] bool mid_move() const { return choice > Choice::kDiscard; }
  [[nodiscard]] int hand_size(Seat seat) const { return hands[seat].size() + events[seat].size(); }
  [[nodiscard]] bool has(Seat seat, Power power) const { return has_power(roles[seat], power); }
  [[nodiscard]] int cards_for_cure(Seat seat) const {
    return pandemic::cards_for_cure(roles[seat], cure_cards);
  }
  // In the hand or stored.
  [[nodiscard]] Events events_held(Seat seat) const {
    return seat == planner ? events[seat] | stored_event : events[seat];
  }

  [[nodiscard]] int cubes() const {
    int total = 0;
    for (const Disease& disease : diseases) total += disease.total();
    return total;
  }

  void seat_player(Seat seat, Role role, City city) {
    roles[seat] = role;
    pawns[seat] = city;
    if (has(seat, Power::kClearsCubes)) medic = seat;
    if (has(seat, Power::kShields)) specialist = seat;
    if (has(seat, Power::kStoresEvent)) planner = seat;
  }

  bool operator==(const Board&) const = default;
};

// A player card: a city's number, or one of these.
enum class Card : std::uint8_t { kFirstEvent = kMaxCities, kEpidemic = kFirstEvent + kEventCount };

constexpr Card card_of(City city) { return static_cast<Card>(city); }
constexpr Card card_of(Event event) {
  return static_cast<Card>(kMaxCities + static_cast<int>(event));
}
constexpr Event event_on(Card card) {
  return static_cast<Event>(static_cast<int>(card) - kMaxCities);
}

// The true state: the board and the order of both decks, each with its top card last.
struct State {
  Board board;
  std::array<Card, kMaxCities + kEventCount + kMaxEpidemics> player_deck{};
  std::array<City, kMaxCities> infection_deck{};
  std::uint8_t infection_size = 0;
  // The places in the infection deck where a pile of known contents begins.
  BitSet<int> pile_starts;
};
static_assert(std::is_trivially_copyable_v<State>);

// The infection deck as the players know it: a stack of piles, each in an unknown order. Every
// epidemic adds one, and a Forecast adds six of one card each.
struct Piles {
  // Forecast can be played twice, thanks to the Contingency Planner, and a position may start with
  // piles of its own.
  std::array<Cities, 1 + kMaxEpidemics + 3 * kForecastCards> from_bottom{};
  std::uint8_t count = 0;

  void push(Cities pile) {
    if (pile.any()) from_bottom[count++] = pile;
  }
  bool operator==(const Piles&) const = default;
};

// All that a player with perfect memory knows. Where the next epidemic can lie follows from the
// board: see Pandemic::epidemic_window.
struct View {
  Board board;
  Piles piles;

  bool operator==(const View&) const = default;
};

}  // namespace kibitz::pandemic
