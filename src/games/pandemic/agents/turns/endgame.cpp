#include "games/pandemic/agents/turns/endgame.hpp"

#include <algorithm>

#include "games/pandemic/agents/tactics/sets.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {
namespace {

// Boards looked at by one Endgame: some hundredths of a second.
constexpr int kMostEndgameWork = 400'000;

// Leaves only what decides infections, so that the engine asks no question on the way.
void keep_infections_only(Board& board) {
  const auto pawns = std::exchange(board.pawns, {});
  for (const Seat seat : {board.medic, board.specialist}) {
    if (seat != kNobody) board.pawns[seat] = pawns[seat];
  }
  board.hands = {};
  board.events = {};
  board.stored_event = {};
  board.stations = {};
  board.undrawn_events = {};
  board.expert_has_flown = false;
}

// The places in the infection deck of the pile that holds `place`.
std::pair<int, int> pile_around(const State& state, int place) {
  int first = place;
  while (!state.pile_starts.contains(first)) --first;
  int end = place + 1;
  while (end < state.infection_size && !state.pile_starts.contains(end)) ++end;
  return {first, end};
}

}  // namespace

std::optional<std::vector<PlannedMove>> Endgame::winning_line(const Board& board, Seats own) {
  if (own != own_) failed_.clear();
  own_ = own;
  line_.clear();
  Board root = board;
  if (!root.mid_move()) root.choice = Choice::kNone;
  game_.find_decision(root, {});
  if (!search(root)) return {};
  // Boards on the winning line were noted as tried.
  failed_.clear();
  std::ranges::reverse(line_);
  return line_;
}

// Every cure takes an action, and so does every card that the player lacks for one.
int Endgame::fewest_actions(const Board& board) const {
  Cities held;
  for (const Cities hand : board.hands) held |= hand;
  int actions = 0;
  for (const Color color : game_.map().colors() - board.cured) {
    if ((held & game_.map().cities_of(color)).size() < board.cards_for_cure(board.current)) {
      return kMaxActions + 2;
    }
    actions += 1 + std::max(0, cards_lacking(game_, board, board.current, color));
  }
  return actions;
}

// A flight that can go anywhere might as well go straight to where it is needed.
bool Endgame::may_help(const Board& board, Move move) const {
  switch (move.verb) {
    case Verb::kTreat:
    case Verb::kPass:
    case Verb::kPlay:
    case Verb::kAirlift: return false;
    case Verb::kCharter:
    case Verb::kTo: {
      Cities needed = board.stations;
      for (const Seat seat : game_.all_seats()) needed |= board.hands[seat].with(board.pawns[seat]);
      return needed.contains(move.as<City>());
    }
    default: return true;
  }
}

bool Endgame::search(const Board& board) {
  if (board.over()) return true;
  // A cure under way has been paid for already.
  const int paid = board.choice == Choice::kKeep ? 1 : 0;
  if (fewest_actions(board) > board.actions_left + paid || ++work_ > kMostEndgameWork) return false;
  Board cards_only = board;
  cards_only.diseases = {};
  if (!failed_.first_visit(position_key(cards_only))) return false;
  const auto wins = [&](PlannedMove move) {
    Board next = board;
    follow(game_, next, move);
    if (!search(next)) return false;
    line_.push_back(move);
    return true;
  };
  Pandemic::Moves moves;
  game_.legal(board, moves);
  for (const Action move : moves) {
    if (may_help(board, Move(move)) && wins({board.decider, move})) return true;
  }
  if (board.mid_move()) return false;
  for (const Seat seat :
       board.choice == Choice::kDiscard ? Seats::of(board.decider) & own_ : own_) {
    const Events events = board.events_held(seat);
    if (events.contains(Event::kGovernmentGrant) &&
        wins({seat, action(Verb::kPlay, Event::kGovernmentGrant)})) {
      return true;
    }
    for (const Seat pawn : events.contains(Event::kAirlift) ? game_.all_seats() : Seats()) {
      if (wins({seat, action(Verb::kAirlift, pawn)})) return true;
    }
  }
  return false;
}

bool Endgame::before_last_draw(const Board& board) const {
  const EpidemicWindow window = game_.epidemic_window(board);
  return draws_left(board) == 1 && (window.cards == 0 || window.cards == board.deck_size);
}

std::optional<double> Endgame::last_chance(const View& end, double to_beat) {
  FixedList<Card, kCardsPerDraw + 1> deck;
  for (const City city : end.board.undrawn) deck.push_back(card_of(city));
  for (const Event event : end.board.undrawn_events) deck.push_back(card_of(event));
  if (deck.size() < end.board.deck_size) deck.push_back(Card::kEpidemic);

  // With three cards there are three draws, each leaving one. With two there is one.
  struct Course {
    bool epidemic = false;
    bool quiet = false;
  };
  FixedList<Course, kCardsPerDraw + 1> curing;
  const std::size_t draws = deck.size() > kCardsPerDraw ? deck.size() : 1;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    Board board = end.board;
    Course course{.quiet = board.quiet_night};
    for (std::size_t i = 0; i < kCardsPerDraw; ++i) {
      const Card card = deck[(draw + i) % deck.size()];
      course.epidemic |= card == Card::kEpidemic;
      if (card < Card::kFirstEvent) board.hands[board.current].insert(static_cast<City>(card));
      if (card >= Card::kFirstEvent && card != Card::kEpidemic)
        board.events[board.current].insert(event_on(card));
    }
    for (const Seat seat : game_.all_seats()) {
      if (!board.events_held(seat).contains(Event::kOneQuietNight)) continue;
      course.quiet = true;
      board.events[seat].erase(Event::kOneQuietNight);
      board.stored_event.erase(Event::kOneQuietNight);
    }
    // Discards do not change the infections, so they can be chosen as part of the last turn.
    board.receiver = board.current;
    game_.begin_next_turn(board);
    if (winning_line(board, game_.all_seats())) curing.push_back(course);
  }
  double total = 0;
  if (static_cast<double>(curing.size()) > to_beat * draws) {
    for (const Course course : curing) total += survival(end, course.epidemic, course.quiet);
  }
  if (work_ > kMostEndgameWork) return {};
  return total / draws;
}

double Endgame::survival(const View& end, bool epidemic, bool quiet) {
  Rng any_order(0);
  State state = game_.sample(end, any_order);
  keep_infections_only(state.board);
  const int cards =
      quiet ? 0 : game_.variant().infection_rate(end.board.epidemics + (epidemic ? 1 : 0));
  if (!epidemic || state.infection_size == 0) return survive_infections(state, cards);
  const int bottom_pile = pile_around(state, 0).second;
  double total = 0;
  for (int place = 0; place < bottom_pile; ++place) {
    State next = state;
    std::swap(next.infection_deck[0], next.infection_deck[place]);
    next.board.stage = Stage::kEpidemic;
    next.board.epidemics_waiting = 1;
    next.board.quiet_night = true;
    Chance chance(0);
    game_.apply(next, action(Verb::kWave), chance);
    total += survive_infections(next, cards);
  }
  return total / bottom_pile;
}

double Endgame::survive_infections(const State& state, int cards) {
  const Board& board = state.board;
  if (board.over()) return 0;
  cards = std::min<int>(cards, state.infection_size);
  if (cards == 0 || work_ > kMostEndgameWork) return 1;

  // Distinct cards cause no outbreak unless one of their cities is full already.
  Cities within_reach;
  for (int place = pile_around(state, state.infection_size - cards).first;
       place < state.infection_size; ++place) {
    within_reach.insert(state.infection_deck[place]);
  }
  const auto calm = [&](Color color) {
    const Disease& disease = board.diseases[color];
    return (disease.full() & within_reach & game_.map().cities_of(color)).empty() &&
           disease.total() + cards <= game_.variant().cubes;
  };
  bool safe = true;
  for (const Color color : game_.map().colors()) safe = safe && calm(color);
  if (safe) return 1;

  const std::uint64_t key = derive_seed(position_key(board) ^ mix_bits(within_reach.word()),
                                        board.outbreaks * kMaxCities + cards);
  if (const auto [known, is_new] = survivals_.find_or_add(key); !is_new) return known;
  const auto [first, end] = pile_around(state, state.infection_size - 1);
  double total = 0;
  for (int place = first; place < end; ++place, ++work_) {
    State next = state;
    std::swap(next.infection_deck[place], next.infection_deck[end - 1]);
    next.board.stage = Stage::kInfect;
    next.board.infections_left = 1;
    Chance chance(0);
    game_.apply(next, action(Verb::kWave), chance);
    total += survive_infections(next, cards - 1);
  }
  return survivals_.find_or_add(key).first = static_cast<float>(total / (end - first));
}

}  // namespace kibitz::pandemic
