#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/fixed_list.hpp"
#include "games/pandemic/rules/board.hpp"

// The network's inputs. A board is described in parts: one for each uncured colour's cards, each
// colour's cubes and each seat, and one for the whole. Parts of a kind share their weights. A part
// is a list of facts, and a fact is a cell of a small table. Any change here needs a new version of
// the weights file, and new tables go at the end.

namespace kibitz::pandemic {

enum class PartKind : std::uint8_t { kCards, kCubes, kSeat, kWhole };
inline constexpr int kPartKinds = 4;

// One axis of a table. Values past its end count as the last.
struct Axis {
  int size = 1;
  // Neighbouring values mean nearly the same, so training lets them share what they learn.
  bool ordered = false;
};

constexpr Axis upto(int size) { return {size, true}; }
constexpr Axis among(int size) { return {size, false}; }

// A fact is the number of its row of first-layer weights.
using Fact = std::uint16_t;

// The place of a flag, a city, a role or the like.
template <class Key>
constexpr int number(Key key) {
  return static_cast<int>(key);
}

// A table of facts, with one row for each cell.
struct FactTable {
  PartKind kind;
  int first_row;
  std::array<Axis, 4> axes;

  [[nodiscard]] constexpr int cells() const {
    return axes[0].size * axes[1].size * axes[2].size * axes[3].size;
  }
  [[nodiscard, gnu::always_inline]] constexpr Fact operator()(int a, int b = 0, int c = 0,
                                                              int d = 0) const {
    int cell = std::min(a, axes[0].size - 1);
    if (axes[1].size > 1) cell = cell * axes[1].size + std::min(b, axes[1].size - 1);
    if (axes[2].size > 1) cell = cell * axes[2].size + std::min(c, axes[2].size - 1);
    if (axes[3].size > 1) cell = cell * axes[3].size + std::min(d, axes[3].size - 1);
    return static_cast<Fact>(first_row + cell);
  }
};

// A "slot" is 0 for a colour's likeliest collector and 1 for the runner-up. A seat's "wait" is the
// number of turns before its next, and its "way" the number of actions to a city.
struct FactTables {
  std::array<FactTable, 192> all{};
  int count = 0;
  int rows = 0;

  constexpr FactTable add(PartKind kind, Axis a, Axis b = {}, Axis c = {}, Axis d = {}) {
    const FactTable table{kind, rows, {a, b, c, d}};
    rows += table.cells();
    return all[count++] = table;
  }

  // The setting holds for all ends of one turn. It is added to every part, and each kind of part
  // has its own copy of these rows.
  FactTable players_and_moment = add(PartKind::kCards, upto(4), among(2));
  FactTable turns_left = add(PartKind::kCards, upto(28));
  FactTable epidemics_left_and_rate = add(PartKind::kCards, upto(8), upto(3));
  // Chance next draw; safe draws.
  FactTable epidemic_soon = add(PartKind::kCards, upto(8), upto(4));
  FactTable outbreaks = add(PartKind::kCards, upto(8));
  FactTable role_in_play = add(PartKind::kCards, among(7));
  FactTable events_to_come_and_passing = add(PartKind::kCards, upto(6), among(2));
  // In the discards; in the upper piles.
  FactTable known_cards = add(PartKind::kCards, upto(8), upto(8));
  int setting_rows = copy_for_each_kind(0);

  // The cards of an uncured colour.
  FactTable cards_color = add(PartKind::kCards, among(kMaxColors));
  FactTable undrawn_and_spare = add(PartKind::kCards, upto(11), upto(8));
  // Uncured; cards that they lack.
  FactTable other_colors = add(PartKind::kCards, upto(4), upto(10));
  FactTable travel_events = add(PartKind::kCards, among(2), among(2));
  // Wait; lacking.
  FactTable seat_lacks = add(PartKind::kCards, upto(5), upto(6));
  // Lacking; the colour's cubes; its infection cards that have been seen.
  FactTable lacks_and_cubes = add(PartKind::kCards, upto(5), upto(8), upto(6));
  FactTable both_lack = add(PartKind::kCards, upto(6), upto(6));
  // Slot; lacking; cards of the colour that it can expect to draw.
  FactTable lacks_and_expects = add(PartKind::kCards, among(2), upto(6), upto(14));
  FactTable lacks_and_others_hold = add(PartKind::kCards, among(2), upto(5), upto(5));
  // Slot; lacking; way to a station; wait.
  FactTable lacks_and_station = add(PartKind::kCards, among(2), upto(3), upto(6), upto(3));
  // The same, where a card of another colour may build the station.
  FactTable lacks_and_site = add(PartKind::kCards, among(2), upto(3), upto(6), upto(3));
  // Slot; lacking; the colour's share of the deck; turns until it draws.
  FactTable next_draw = add(PartKind::kCards, among(2), upto(3), upto(8), upto(4));
  FactTable lacks_and_turns = add(PartKind::kCards, among(2), upto(5), upto(7));
  FactTable lacks_and_crowding = add(PartKind::kCards, among(2), upto(5), upto(6));
  FactTable collector_role = add(PartKind::kCards, among(2), among(7));
  // Slot; lacking; first mover's, second's way.
  FactTable meeting = add(PartKind::kCards, among(2), upto(3), upto(7), upto(7));
  // Slot; both waits; timing.
  FactTable meeting_time = add(PartKind::kCards, among(2), upto(4), upto(4), among(3));
  FactTable meeting_and_station = add(PartKind::kCards, among(2), upto(2), upto(5), among(3));
  // Slot; lacking; the collector's way by the meeting to a station; how ready the holder is.
  FactTable meeting_and_cure = add(PartKind::kCards, among(2), upto(2), upto(9), upto(4));
  // Slot; lacking; the nearer one's way; the Dispatcher's wait.
  FactTable meeting_by_dispatch = add(PartKind::kCards, among(2), upto(3), upto(5), upto(3));
  FactTable next_meeting = add(PartKind::kCards, among(2), upto(3), upto(11));
  // Slot; lacking; cards; distance.
  FactTable researcher_offers = add(PartKind::kCards, among(2), upto(4), upto(4), upto(6));
  FactTable researcher_time = add(PartKind::kCards, among(2), upto(3), among(2), upto(6));
  // Slot; still lacking then; actions to fetch the cards and reach a station; wait.
  FactTable researcher_and_cure = add(PartKind::kCards, among(2), upto(3), upto(9), upto(4));

  // The cubes of a colour.
  FactTable cubes_color = add(PartKind::kCubes, among(kMaxColors));
  // Cured; cubes left.
  FactTable supply = add(PartKind::kCubes, among(2), upto(25));
  FactTable supply_and_draws = add(PartKind::kCubes, upto(8), upto(8));
  // Cubes left; cubes to be expected, with those of outbreaks.
  FactTable supply_and_spill = add(PartKind::kCubes, upto(12), upto(10));
  // Cubes that the Quarantine Specialist can expect to keep off; cubes left.
  FactTable shield_and_supply = add(PartKind::kCubes, upto(8), upto(8));
  // Cards lacking; cubes; a Medic.
  FactTable cure_in_sight = add(PartKind::kCubes, upto(5), upto(8), among(2));
  // Cubes; the mean way to a city whose card has been seen, from a station and from a pawn.
  FactTable color_cover = add(PartKind::kCubes, upto(8), upto(7), upto(7));
  // Cured; its infection cards that have been seen; those in the top pile.
  FactTable known_of_color = add(PartKind::kCubes, among(2), upto(9), upto(5));
  // Cities; cubes.
  FactTable near_eradication = add(PartKind::kCubes, upto(7), upto(10));
  FactTable color_outbreaks_now = add(PartKind::kCubes, upto(14));
  FactTable color_outbreaks_soon = add(PartKind::kCubes, upto(14));
  // Cubes; before and after next turn.
  FactTable city_risk = add(PartKind::kCubes, upto(3), upto(9), upto(9));
  // Cubes; later risk; pile.
  FactTable city_pile = add(PartKind::kCubes, upto(3), upto(9), among(5));
  FactTable city_itself = add(PartKind::kCubes, among(2), among(kMaxCities));
  // Neighbours at three, at two; risk.
  FactTable chain = add(PartKind::kCubes, upto(4), upto(3), upto(9));
  // For a city that is not full: its cubes, then as above.
  FactTable beside = add(PartKind::kCubes, among(2), upto(3), upto(3), upto(8));
  // The outbreaks in a full city's chain; risk before and after next turn.
  FactTable chain_size = add(PartKind::kCubes, upto(4), upto(7), upto(7));
  // The outbreaks and cubes that its chain would leave to spare; risk.
  FactTable blast_margin = add(PartKind::kCubes, upto(5), upto(7), upto(7));
  FactTable stray_cubes = add(PartKind::kCubes, upto(3));
  // Full; risk; next mover's, others' way.
  FactTable help = add(PartKind::kCubes, among(2), upto(5), upto(6), upto(6));
  // The same, where any card that is not being collected may pay for a flight.
  FactTable help_by_air = add(PartKind::kCubes, among(2), upto(5), upto(5), upto(5));
  // Full, and whether one action would clear it; risk after next turn; the next two movers' ways.
  FactTable help_in_time = add(PartKind::kCubes, among(4), upto(7), upto(5), upto(5));
  FactTable help_from_station = add(PartKind::kCubes, among(2), upto(5), upto(5));
  FactTable medic_help = add(PartKind::kCubes, among(2), upto(5), upto(6));

  // A seat.
  FactTable role_and_wait = add(PartKind::kSeat, among(7), upto(5));
  FactTable pawn_city = add(PartKind::kSeat, among(kMaxCities));
  // Draws next; size; cards being collected.
  FactTable hand = add(PartKind::kSeat, among(2), upto(8), upto(8));
  // Of cured colours; of others' colours.
  FactTable loose_cards = add(PartKind::kSeat, upto(5), upto(5));
  FactTable role_and_station = add(PartKind::kSeat, among(7), upto(6));
  // Steps; threat; wait.
  FactTable threat_within = add(PartKind::kSeat, among(4), upto(12), upto(2));
  FactTable threat_by_air = add(PartKind::kSeat, among(2), upto(12), upto(2));
  // The threat that it can remove in its turn: in the best city, there less the actions spent, and
  // that over all cities. Then its wait.
  FactTable best_relief = add(PartKind::kSeat, upto(12), upto(4));
  FactTable net_relief = add(PartKind::kSeat, upto(12), upto(4));
  FactTable all_relief = add(PartKind::kSeat, upto(12), upto(4));
  // The cubes that it can expect to keep off before next turn, and later; wait.
  FactTable shield = add(PartKind::kSeat, upto(10), upto(8), upto(2));
  FactTable heat_nearby = add(PartKind::kSeat, upto(10));
  FactTable reach = add(PartKind::kSeat, upto(12));
  FactTable role_and_partner = add(PartKind::kSeat, among(7), upto(6));
  FactTable set_and_station = add(PartKind::kSeat, upto(5), upto(6));
  // What the meeting's collector lacks; way there.
  FactTable duty = add(PartKind::kSeat, upto(3), upto(7));
  // Being collected; city.
  FactTable card_in_hand = add(PartKind::kSeat, among(2), among(kMaxCities));
  FactTable card_of_here = add(PartKind::kSeat, among(3));
  FactTable own_turns_and_events = add(PartKind::kSeat, upto(4), upto(3));

  // The whole.
  FactTable station_city = add(PartKind::kWhole, among(kMaxCities));
  FactTable coverage = add(PartKind::kWhole, upto(6), upto(14));
  // The mean way from a station to a city whose card has been seen; turns left.
  FactTable hot_coverage = add(PartKind::kWhole, upto(14), upto(5));
  FactTable event_held = add(PartKind::kWhole, among(kEventCount), upto(4));
  FactTable event_to_store = add(PartKind::kWhole, among(kEventCount), among(2));
  FactTable lacking_and_turns = add(PartKind::kWhole, upto(12), upto(14));
  FactTable uncured_and_turns = add(PartKind::kWhole, upto(4), upto(14));
  FactTable outbreaks_now = add(PartKind::kWhole, upto(8), upto(14));
  FactTable outbreaks_soon = add(PartKind::kWhole, upto(8), upto(14));
  FactTable all_cubes = add(PartKind::kWhole, upto(16));
  FactTable full_and_eradicated = add(PartKind::kWhole, upto(8), upto(3));

  // Version 1 of the weights ends here. On the home map, with the default numbers, none of the
  // facts below holds.
  int version_1_tables = count;
  int version_1_rows = rows;

  // More of the setting, each only where the game differs from the default.
  FactTable actions = add(PartKind::kCards, upto(8));
  // Cards for a cure; the room that a hand has beside them.
  FactTable cure_and_hand = add(PartKind::kCards, upto(8), upto(6));
  FactTable more_outbreaks_to_spare = add(PartKind::kCards, upto(6));
  FactTable station_limit = add(PartKind::kCards, upto(8));
  // Now; after the next epidemic.
  FactTable infection_rates = add(PartKind::kCards, upto(7), upto(7));
  FactTable no_eradication = add(PartKind::kCards, among(1));
  FactTable one_player = add(PartKind::kCards, among(1));
  FactTable more_turns_left = add(PartKind::kCards, upto(5));
  // Colours; cities of each, in pairs.
  FactTable map_size = add(PartKind::kCards, upto(6), upto(10));
  // The mean distance between cities, in half steps.
  FactTable map_width = add(PartKind::kCards, upto(16));
  int variant_rows = copy_for_each_kind(version_1_tables);

  // Away from the home map, these stand in for the tables that name a colour or a city. The last
  // two axes of a city's are its links and how remote it is.
  FactTable cards_of_any_color = add(PartKind::kCards, among(1));
  FactTable cubes_of_any_color = add(PartKind::kCubes, among(1));
  FactTable city_type = add(PartKind::kCubes, among(2), upto(6), upto(4));
  FactTable pawn_city_type = add(PartKind::kSeat, upto(6), upto(4));
  FactTable card_type = add(PartKind::kSeat, among(2), upto(6), upto(4));
  FactTable station_city_type = add(PartKind::kWhole, upto(6), upto(4));

  // For five or six uncured colours: how many; cards that they lack, in pairs; turns left.
  FactTable many_colors = add(PartKind::kCards, upto(2), upto(10));
  FactTable many_uncured = add(PartKind::kWhole, upto(2), upto(12), upto(16));

  // A fact of the setting, in the copy for one kind of part.
  [[nodiscard]] constexpr Fact for_kind(Fact fact, int kind) const {
    return static_cast<Fact>(fact + kind * (fact < setting_rows ? setting_rows : variant_rows));
  }

 private:
  // Repeats the tables from `first` on, and returns the rows of one copy.
  constexpr int copy_for_each_kind(int first) {
    const int end = count;
    const int one_copy = rows - all[first].first_row;
    for (int kind = 1; kind < kPartKinds; ++kind) {
      for (int i = first; i < end; ++i) {
        add(static_cast<PartKind>(kind), all[i].axes[0], all[i].axes[1]);
      }
    }
    return one_copy;
  }
};
inline constexpr FactTables kFacts{};

// The longest list describes one colour's cubes, with five facts for each city at most.
using Facts = FixedList<Fact, 5 * kMaxCities + 16>;

}  // namespace kibitz::pandemic
