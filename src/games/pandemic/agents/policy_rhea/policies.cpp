#include "games/pandemic/agents/policy_rhea/policies.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <optional>
#include <span>

#include "games/pandemic/agents/tactics/routes.hpp"

namespace kibitz::pandemic {
namespace {

// A new station lies at least this far from the others.
constexpr int kStationSpacing = 3;

// A walk by road and shuttle, or one that a single flight makes shorter.
struct Walk {
  City to;
  int length;
  // kDrive for no flight, else kDirect, kCharter or kExpert, which spends `card`.
  Verb flight = Verb::kDrive;
  City card{};
};

// Each purpose offers its macro-actions and says whether it had any. One of them is kept at random.
class MacroChooser {
 public:
  MacroChooser(const Pandemic& game, const Board& board, Rng& rng)
      : game_(game),
        map_(game.map()),
        board_(board),
        routes_(map_, board.stations),
        rng_(rng),
        me_(board.decider),
        here_(board.pawns[me_]),
        hand_(board.hands[me_]) {
    for (const Color color : map_.colors()) {
      if (gain(color, me_, kNobody) == 0) harmless_ |= hand_ & map_.cities_of(color);
    }
  }

  // By the shortest walk, even if that takes more than this turn.
  bool cure() {
    int shortest = INT_MAX;
    for (const Color color : map_.colors() - board_.cured) {
      const Cities set = hand_ & map_.cities_of(color);
      if (set.size() < board_.cards_for_cure(me_)) continue;
      const Cities spare = set.size() > board_.cards_for_cure(me_) ? hand_ : hand_ - set;
      for (const City station : board_.stations) {
        each_walk(station, spare, kMaxCities, [&](const Walk& walk) {
          if (walk.length < shortest) offers_ = 0;
          shortest = std::min(shortest, walk.length);
          if (walk.length == shortest) offer(walk, action(Verb::kCure, color));
        });
      }
    }
    return offers_ > 0;
  }

  bool treat(int cubes) {
    for (const Color color : map_.colors()) {
      const bool on_arrival = me_ == board_.medic && board_.cured.contains(color);
      for (const City city : board_.diseases[color].at_least[cubes - 1]) {
        each_walk(city, harmless_, board_.actions_left - (on_arrival ? 0 : 1),
                  [&](const Walk& walk) {
                    offer(walk, on_arrival && walk.length > 0
                                    ? std::nullopt
                                    : std::optional(action(Verb::kTreat, color)));
                  });
      }
    }
    return offers_ > 0;
  }

  bool share() {
    for (const Seat other : game_.all_seats().without(me_)) {
      const City place = board_.pawns[other];
      const auto offered = [&](Seat seat) {
        return board_.has(seat, Power::kGivesAnyCard) ? map_.cities() : Cities::of(place);
      };
      for (const City card : wanted(me_, other) & offered(me_)) {
        offer_walks(place, harmless_.without(card), action(give_to(other), card));
      }
      for (const City card : wanted(other, me_) & offered(other)) {
        offer_walks(place, harmless_, action(Verb::kTake, card));
      }
    }
    return offers_ > 0 || wait_for_partner();
  }

  bool build() {
    if (board_.stations.size() >= game_.variant().stations) return false;
    const bool free = board_.has(me_, Power::kBuildsFree);
    for (const City city : free ? map_.cities() : harmless_) {
      if (routes_.to_station(city) < kStationSpacing) continue;
      offer_walks(city, free ? harmless_ : harmless_.without(city), action(Verb::kBuild));
    }
    return offers_ > 0;
  }

  // Any walk that uses up the turn, whatever card it costs.
  void walk_away() {
    for (const City city : map_.cities()) {
      each_walk(city, hand_, board_.actions_left, [&](const Walk& walk) {
        if (walk.length == board_.actions_left) offer(walk, std::nullopt);
      });
    }
    // A small map may have no city so far off.
    if (offers_ == 0) offer({map_.neighbors(here_).first(), 1}, std::nullopt);
  }

  // The card whose loss does the least harm to the cures, or else any.
  FixedMacro discard(bool with_care) {
    double least = 1;
    Action chosen = hand_.empty() ? action(Verb::kDiscardEvent, board_.events[me_].first()) : 0;
    for (const City card : hand_) {
      const double harm = with_care ? -gain(map_.color(card), me_, kNobody) : 0;
      if (harm < least) offers_ = 0;
      least = std::min(least, harm);
      if (harm == least && rng_.below(++offers_) == 0) chosen = action(Verb::kDiscard, card);
    }
    FixedMacro macro{macro_kind_due(board_)};
    macro.moves.push_back(chosen);
    return macro;
  }

  [[nodiscard]] FixedMacro chosen() const {
    FixedMacro macro;
    int left = board_.actions_left;
    const auto spend = [&](Action move) {
      if (left-- > 0) macro.moves.push_back(move);
    };
    const auto travel = [&](City from, City to) {
      while (from != to && left > 0) spend(step_towards(from, to));
    };
    if (walk_.flight == Verb::kDrive) {
      travel(here_, walk_.to);
    } else if (walk_.flight == Verb::kDirect) {
      spend(action(Verb::kDirect, walk_.card));
      travel(walk_.card, walk_.to);
    } else if (walk_.flight == Verb::kCharter) {
      travel(here_, walk_.card);
      spend(action(Verb::kCharter, walk_.to));
    } else {
      travel(here_, nearest_station());
      if (left > 0) macro.moves.push_back(action(Verb::kExpert, walk_.card));
      spend(action(Verb::kTo, walk_.to));
    }
    if (deed_) spend(*deed_);
    return macro;
  }

 private:
  // What handing over one card of a colour adds to the square of the best hand's share of a set.
  [[nodiscard]] double gain(Color color, Seat from, Seat to) const {
    if (board_.cured.contains(color)) return 0;
    double before = 0;
    double after = 0;
    for (const Seat seat : game_.all_seats()) {
      const int held = (board_.hands[seat] & map_.cities_of(color)).size();
      const int then = held - (seat == from ? 1 : 0) + (seat == to ? 1 : 0);
      const double needed = board_.cards_for_cure(seat);
      before = std::max(before, std::min(1.0, held / needed));
      after = std::max(after, std::min(1.0, then / needed));
    }
    return after * after - before * before;
  }

  // The cards of one seat that would bring a cure nearer in the other's hand.
  [[nodiscard]] Cities wanted(Seat from, Seat to) const {
    Cities cards;
    for (const Color color : map_.colors()) {
      const Cities held = board_.hands[from] & map_.cities_of(color);
      if (held.any() && gain(color, from, to) > 0) cards |= held;
    }
    return cards;
  }

  // Ends the turn where a partner can come and share in its own turn. As in their program, a pawn
  // walks somewhere to give a card, but waits to take one only where it stands.
  bool wait_for_partner() {
    if (!game_.variant().may_pass) return false;
    for (const Seat other : game_.all_seats().without(me_)) {
      for (const City card : wanted(me_, other) | (wanted(other, me_) & Cities::of(here_))) {
        if (routes_.distance(board_.pawns[other], card) >= game_.variant().actions) continue;
        offer_walks(card, harmless_.without(card), action(Verb::kPass));
      }
    }
    return offers_ > 0;
  }

  template <class Visit>
  void each_walk(City to, Cities cards, int longest, Visit visit) const {
    const int by_road = routes_.distance(here_, to);
    if (by_road <= longest) visit(Walk{to, by_road});
    const int most = std::min(longest, by_road - 1);
    if (most < 1) return;
    const bool expert = board_.has(me_, Power::kFliesFromStation) && !board_.expert_has_flown;
    for (const City card : cards) {
      const auto fly = [&](Verb flight, int steps) {
        if (1 + steps <= most) visit(Walk{to, 1 + steps, flight, card});
      };
      fly(Verb::kDirect, routes_.distance(card, to));
      fly(Verb::kCharter, routes_.distance(here_, card));
      if (expert) fly(Verb::kExpert, routes_.to_station(here_));
    }
  }

  void offer(const Walk& walk, std::optional<Action> deed) {
    if (rng_.below(++offers_) != 0) return;
    walk_ = walk;
    deed_ = deed;
  }

  // Those that leave an action for the deed.
  void offer_walks(City to, Cities cards, Action deed) {
    each_walk(to, cards, board_.actions_left - 1, [&](const Walk& walk) { offer(walk, deed); });
  }

  [[nodiscard]] City nearest_station() const {
    for (const City station : board_.stations) {
      if (map_.distance(here_, station) == routes_.to_station(here_)) return station;
    }
    return here_;
  }

  // Moves `from` one step along a shortest way.
  Action step_towards(City& from, City to) const {
    const Cities shuttles = board_.stations.contains(from) ? board_.stations : Cities();
    const Cities roads = map_.neighbors(from);
    const int distance = routes_.distance(from, to);
    for (const City next : roads | shuttles) {
      if (routes_.distance(next, to) >= distance) continue;
      from = next;
      break;
    }
    return action(roads.contains(from) ? Verb::kDrive : Verb::kShuttle, from);
  }

  const Pandemic& game_;
  const Map& map_;
  const Board& board_;
  Routes routes_;
  Rng& rng_;
  Seat me_;
  City here_;
  Cities hand_;
  // The cards that can be spent without setting a cure back.
  Cities harmless_;
  std::size_t offers_ = 0;
  Walk walk_{};
  std::optional<Action> deed_;
};

}  // namespace

MacroKind macro_kind_due(const Board& board) {
  if (board.choice != Choice::kDiscard) return MacroKind::kActions;
  return board.stage > Stage::kDraw ? MacroKind::kDiscardAfterDraw : MacroKind::kDiscardInTurn;
}

FixedMacro default_policy(const Pandemic& game, const Board& board, Rng& rng) {
  MacroChooser chooser(game, board, rng);
  if (board.choice == Choice::kDiscard) return chooser.discard(true);
  const bool found = chooser.cure() || chooser.treat(3) || chooser.share() || chooser.build() ||
                     chooser.treat(2) || chooser.treat(1);
  if (!found) chooser.walk_away();
  return chooser.chosen();
}

FixedMacro mutating_policy(const Pandemic& game, const Board& board, Rng& rng) {
  MacroChooser chooser(game, board, rng);
  if (board.choice == Choice::kDiscard) return chooser.discard(false);
  using Policy = bool (*)(MacroChooser&);
  std::array<Policy, 4> policies = {
      [](MacroChooser& each) { return each.cure(); },
      [](MacroChooser& each) { return each.treat(3) || each.treat(2) || each.treat(1); },
      [](MacroChooser& each) { return each.share(); },
      [](MacroChooser& each) { return each.build(); }};
  rng.shuffle(std::span<Policy>(policies));
  for (const Policy policy : policies) {
    if (policy(chooser)) return chooser.chosen();
  }
  chooser.walk_away();
  return chooser.chosen();
}

}  // namespace kibitz::pandemic
