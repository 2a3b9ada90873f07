#include <algorithm>
#include <span>
#include <utility>

#include "games/pandemic/pandemic.hpp"
#include "games/pandemic/rules/journal.hpp"

// What the game does by itself: setting up, drawing, epidemics and infection.

namespace kibitz::pandemic {
namespace {

// Labels of chance draws. The last two add the epidemic's number.
constexpr std::uint32_t kRolesDraw = 0;
constexpr std::uint32_t kPlayerDeckDraw = 1;
constexpr std::uint32_t kInfectionDeckDraw = 2;
constexpr std::uint32_t kEpidemicPlaceDraw = 16;
constexpr std::uint32_t kIntensifyDraw = 32;

class Flow {
 public:
  Flow(const Pandemic& game, State& state, Chance& chance, Journal* journal)
      : game_(game), state_(state), board_(state.board), chance_(chance), journal_(journal) {}

  void set_up() {
    board_ = game_.empty_board();
    deal_roles();
    deal_cards();
    infect_first_cities();
    board_.stations.insert(game_.variant().start);
  }

  void run_to_decision() {
    while (!game_.find_decision(board_, game_.all_seats())) {
      board_.waited = {};
      switch (board_.stage) {
        case Stage::kActions:
        case Stage::kDraw: draw(); break;
        case Stage::kEpidemic: begin_epidemic(); break;
        case Stage::kIntensify: intensify(); break;
        case Stage::kInfect: infect_next(); break;
      }
    }
  }

  // Follows each move of a Forecast, so that the deck shows what the board says.
  void forecast(Move move) {
    const std::span deck(state_.infection_deck.data(), state_.infection_size);
    const int top = state_.infection_size - board_.forecast_placed;
    if (move.verb == Verb::kNext) {
      std::iter_swap(std::ranges::find(deck, move.as<City>()), deck.begin() + top);
      state_.pile_starts.insert(top);
    } else {
      const int first = std::max(0, top - kForecastCards);
      for (const City city : deck.subspan(first)) board_.pending.insert(city);
      state_.pile_starts = (state_.pile_starts & BitSet<int>::below(first)).with(first);
    }
    if (board_.pending.size() > 1) return;
    board_.pending = {};
    board_.forecast_placed = 0;
    board_.choice = Choice::kNone;
  }

 private:
  using Kind = Journal::Kind;

  void note(Journal::Entry entry) {
    if (journal_ != nullptr) [[unlikely]] {
      journal_->entries.push_back(entry);
    }
  }

  void deal_roles() {
    const Variant& variant = game_.variant();
    std::array<Role, kRoleNames.size()> roles{};
    const auto pool = std::ranges::copy(variant.fixed_roles, roles.begin()).out;
    if (std::ssize(variant.fixed_roles) < variant.players) {
      chance_.shuffle(kRolesDraw, std::span(pool, std::ranges::copy(variant.role_pool, pool).out));
    }
    for (const Seat seat : game_.all_seats()) board_.seat_player(seat, roles[seat], variant.start);
  }

  // One shuffle gives the hands, seat by seat, and then the deck from its top.
  void deal_cards() {
    const Variant& variant = game_.variant();
    std::array<Card, kMaxCities + kEventCount> cards;
    for (int city = 0; city < kMaxCities; ++city) cards[city] = static_cast<Card>(city);
    std::size_t count = board_.undrawn.size();
    for (const Event event : variant.events) cards[count++] = card_of(event);
    chance_.shuffle(kPlayerDeckDraw, std::span(cards.data(), count));

    const Card* next = cards.data();
    std::int64_t largest = -1;
    for (const Seat seat : game_.all_seats()) {
      for (int i = 0; i < variant.cards_dealt; ++i) give(seat, *next++);
      std::int64_t own = -1;
      for (const City city : board_.hands[seat])
        own = std::max(own, game_.map().facts(city).population);
      if (own >= largest) board_.current = seat;
      largest = std::max(largest, own);
    }
    for (int pile = 0; pile < variant.epidemics; ++pile) {
      const int top = variant.pile_tops[pile];
      const int size = top - variant.pile_tops[pile + 1];
      const auto depth = static_cast<int>(chance_.below(kEpidemicPlaceDraw + pile, size));
      for (int i = 0; i < size - 1; ++i)
        state_.player_deck[top - 1 - i - (i >= depth ? 1 : 0)] = *next++;
      state_.player_deck[top - 1 - depth] = Card::kEpidemic;
    }
    board_.deck_size = static_cast<std::uint8_t>(variant.pile_tops[0]);
    if (variant.epidemics == 0) {
      std::reverse_copy(next, next + board_.deck_size, state_.player_deck.begin());
    }
  }

  void infect_first_cities() {
    for (int city = 0; city < kMaxCities; ++city)
      state_.infection_deck[city] = static_cast<City>(city);
    state_.infection_size = static_cast<std::uint8_t>(game_.map().cities().size());
    chance_.shuffle(kInfectionDeckDraw,
                    std::span(state_.infection_deck.data(), state_.infection_size));
    state_.pile_starts.insert(0);
    for (const int cubes : game_.variant().start_cubes) {
      const City city = turn_infection_card();
      Disease& disease = board_.diseases[game_.map().color(city)];
      const int placed = std::min(cubes, game_.variant().cubes - disease.total());
      for (int cube = 0; cube < placed; ++cube) disease.at_least[cube].insert(city);
      if (placed < cubes) {
        board_.ending = Ending::kCubes;
        return;
      }
    }
  }

  // Without a branch, which would often be mispredicted. An epidemic changes nothing.
  void give(Seat seat, Card card) {
    const auto number = static_cast<unsigned>(card);
    const std::uint64_t bit = std::uint64_t{1} << (number % kMaxCities);
    const std::uint64_t if_city = number < kMaxCities ? ~std::uint64_t{0} : 0;
    const Cities city = Cities::from_word(bit & if_city);
    const Events event =
        Events::from_word(static_cast<std::uint8_t>(bit & ~if_city)) & board_.undrawn_events;
    board_.hands[seat] |= city;
    board_.undrawn -= city;
    board_.events[seat] |= event;
    board_.undrawn_events -= event;
  }

  void draw() {
    if (board_.deck_size < kCardsPerDraw) {
      board_.ending = Ending::kDeck;
      return;
    }
    for (int i = 0; i < kCardsPerDraw; ++i) {
      const Card card = state_.player_deck[--board_.deck_size];
      note({.kind = Kind::kDraw, .card = card});
      board_.epidemics_waiting += card == Card::kEpidemic ? 1 : 0;
      give(board_.current, card);
    }
    board_.receiver = board_.current;
    board_.waved = {};
    board_.stage = Stage::kInfect;
    if (board_.epidemics_waiting > 0) begin_epidemic();
  }

  void begin_epidemic() {
    --board_.epidemics_waiting;
    ++board_.epidemics;
    board_.stage = Stage::kIntensify;
    board_.waved = {};
    if (state_.infection_size == 0) {
      note({Kind::kEpidemic});
      return;
    }
    auto& deck = state_.infection_deck;
    const City city = deck[0];
    std::copy(deck.begin() + 1, deck.end(), deck.begin());
    --state_.infection_size;
    state_.pile_starts = BitSet<int>::from_word(state_.pile_starts.word() >> 1).with(0);
    board_.infection_discards.insert(city);
    note({Kind::kEpidemic, Cities::of(city), game_.map().color(city)});
    infect(city, kMaxCubesInCity);
  }

  void intensify() {
    note({Kind::kIntensify, board_.infection_discards});
    const int first = state_.infection_size;
    City* top = state_.infection_deck.data() + first;
    state_.infection_size += board_.infection_discards.size();
    for (const City city : std::exchange(board_.infection_discards, {})) *top++ = city;
    chance_.reshuffle(
        kIntensifyDraw + board_.epidemics,
        std::span(state_.infection_deck).subspan(first, state_.infection_size - first));
    state_.pile_starts = (state_.pile_starts & BitSet<int>::below(first)).with(first);
    board_.waved = {};
    board_.stage = board_.epidemics_waiting > 0 ? Stage::kEpidemic : Stage::kInfect;
  }

  City turn_infection_card() {
    const City city = state_.infection_deck[--state_.infection_size];
    board_.infection_discards.insert(city);
    return city;
  }

  void infect_next() {
    if (board_.infections_left == 0) {
      if (std::exchange(board_.quiet_night, false)) {
        note({Kind::kQuietNight});
      } else {
        board_.infections_left = static_cast<std::uint8_t>(
            std::min<int>(game_.variant().infection_rate(board_.epidemics), state_.infection_size));
      }
    }
    if (board_.infections_left > 0) {
      --board_.infections_left;
      const City city = turn_infection_card();
      note({Kind::kInfect, Cities::of(city), game_.map().color(city)});
      infect(city, 1);
    }
    if (board_.infections_left == 0 && !board_.over()) game_.begin_next_turn(board_);
  }

  // One cube for each of `cities`, none of which is full. False if the supply runs out.
  bool place_cubes(Cities cities, Color color) {
    Disease& disease = board_.diseases[color];
    if (disease.total() + cities.size() > game_.variant().cubes) {
      board_.ending = Ending::kCubes;
      return false;
    }
    disease.add_one(cities);
    if (cities.any()) note({Kind::kCubes, cities, color});
    return true;
  }

  void infect(City city, int cubes) {
    const Color color = game_.map().color(city);
    const Cities shielded = game_.protected_cities(board_, color);
    if (shielded.contains(city)) {
      note({Kind::kPrevented, Cities::of(city), color});
      return;
    }
    for (; cubes > 0; --cubes) {
      if (board_.diseases[color].full().contains(city)) return break_out(city, color, shielded);
      if (!place_cubes(Cities::of(city), color)) return;
    }
  }

  // The order in which a chain's cities break out does not change where its cubes end up.
  void break_out(City first, Color color, Cities shielded) {
    board_.waved = {};
    Cities in_chain = Cities::of(first);
    for (Cities waiting = in_chain; waiting.any();) {
      const City city = waiting.first();
      note({Kind::kOutbreak, Cities::of(city), color});
      if (++board_.outbreaks == game_.variant().outbreak_limit) {
        board_.ending = Ending::kOutbreaks;
        return;
      }
      const Cities around = game_.map().neighbors(city) - in_chain;
      if ((around & shielded).any()) note({Kind::kPrevented, around & shielded, color});
      const Cities full = (around - shielded) & board_.diseases[color].full();
      if (!place_cubes(around - shielded - full, color)) return;
      in_chain |= full;
      waiting = waiting.without(city) | full;
    }
  }

  const Pandemic& game_;
  State& state_;
  Board& board_;
  Chance& chance_;
  Journal* journal_;
};

}  // namespace

Board Pandemic::empty_board() const {
  Board board;
  board.undrawn = map_.cities();
  board.undrawn_events = variant_.events;
  board.cure_cards = static_cast<std::uint8_t>(variant_.cure_cards);
  board.actions_left = static_cast<std::uint8_t>(variant_.actions);
  return board;
}

void Pandemic::begin_next_turn(Board& board) const {
  ++board.turn;
  board.current = board.current + 1 == seats() ? 0 : board.current + 1;
  board.stage = Stage::kActions;
  board.actions_left = static_cast<std::uint8_t>(variant_.actions);
  board.expert_has_flown = false;
  board.waved = {};
}

Cities Pandemic::protected_cities(const Board& board, Color color) const {
  if (board.eradicated.contains(color)) return map_.cities();
  Cities cities;
  if (board.specialist != kNobody) {
    const City city = board.pawns[board.specialist];
    cities = map_.neighbors(city).with(city);
  }
  if (board.medic != kNobody && board.cured.contains(color))
    cities.insert(board.pawns[board.medic]);
  return cities;
}

[[gnu::flatten]] State Pandemic::start(Chance& chance) const {
  State state = position_ ? deal_hidden(*position_, chance) : State();
  Flow flow(*this, state, chance, nullptr);
  if (!position_) flow.set_up();
  flow.run_to_decision();
  return state;
}

[[gnu::flatten]] void Pandemic::apply(State& state, Action action, Chance& chance,
                                      Journal* journal) const {
  act(state.board, action);
  Flow flow(*this, state, chance, journal);
  if (state.board.choice == Choice::kForecast) flow.forecast(Move(action));
  flow.run_to_decision();
}

}  // namespace kibitz::pandemic
