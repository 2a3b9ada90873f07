#include "games/pandemic/agents/network/input_encoder.hpp"

#include <tuple>

#include "games/pandemic/agents/network/encode_board.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {

InputEncoder::InputEncoder(const Pandemic& game, const HomeMap& home)
    : game_(game), map_(game.map()), places_(PlaceFacts::of(map_, home)), routes_(map_, {}) {
  for (const City city : Cities::below(kMaxCities) - map_.cities()) off_map_[city] = 1;
  list_variant();
  rate_meetings();
}

void InputEncoder::list_variant() {
  constexpr int kWorldColors = 4;
  constexpr int kWorldCities = 48;
  const Variant& variant = game_.variant();
  if (variant.actions != kActionsPerTurn) variant_.push_back(kFacts.actions(variant.actions - 1));
  if (variant.cure_cards != kCardsForCure || variant.hand_limit != kHandLimit) {
    const int room = std::max(0, variant.hand_limit - variant.cure_cards);
    variant_.push_back(kFacts.cure_and_hand(variant.cure_cards - 1, room));
  }
  if (variant.stations != kMaxStations) {
    variant_.push_back(kFacts.station_limit(variant.stations - 1));
  }
  if (!variant.eradication) variant_.push_back(kFacts.no_eradication(0));
  if (variant.players == 1) variant_.push_back(kFacts.one_player(0));
  const int colors = map_.colors().size();
  const int cities = map_.cities().size();
  if (colors != kWorldColors || cities != kWorldCities) {
    variant_.push_back(kFacts.map_size(colors - 1, cities / colors / 2));
    variant_.push_back(kFacts.map_width(static_cast<int>(2 * mean_distance(map_))));
  }
  for (int drawn = 0; drawn <= variant.epidemics; ++drawn) {
    usual_rates_ = usual_rates_ && variant.infection_rate(drawn) == infection_rate(drawn);
  }
}

void InputEncoder::look_at(const View& view, Moment moment) {
  root_ = view.board;
  piles_ = view.piles;
  moment_ = moment;
  fresh_ = true;
  const int seats = game_.seats();
  const int ended = moment == Moment::kTurnEnd ? 1 : 0;
  turns_ = draws_left(root_) + 1 - ended;
  next_ = static_cast<Seat>((root_.current + ended) % seats);
  researcher_ = dispatcher_ = kNobody;
  std::uint64_t turn = root_.deck_size << 8 | root_.current << 1 | ended;
  for (const Seat seat : game_.all_seats()) {
    SeatSummary& summary = seats_[seat];
    turn = turn << 8 | number(root_.roles[seat]);
    summary.wait = seat - next_ + (seat < next_ ? seats : 0);
    summary.turns = (turns_ - summary.wait + seats - 1) / seats;
    const int draws = std::max(0, summary.turns - (seat == root_.current ? 1 - ended : 1));
    summary.draws = static_cast<float>(kCardsPerDraw * draws) / std::max<int>(1, root_.deck_size);
    if (root_.has(seat, Power::kGivesAnyCard)) researcher_ = seat;
    if (root_.has(seat, Power::kMovesOthers)) dispatcher_ = seat;
  }
  turn_key_ = mix_bits(turn);
  view_key_ = mix_bits(view_key_ + 1);
  weigh_risks(view);
}

bool InputEncoder::sees(const View& view, Moment moment) const {
  const auto beyond_moves = [](const Board& board) {
    return std::tie(board.undrawn, board.infection_discards, board.deck_size, board.outbreaks,
                    board.epidemics, board.epidemics_waiting, board.infections_left,
                    board.undrawn_events, board.quiet_night, board.stage, board.current,
                    board.roles);
  };
  return !fresh_ && moment == moment_ && beyond_moves(view.board) == beyond_moves(root_) &&
         view.piles == piles_;
}

void InputEncoder::setting(Facts& facts) const {
  const EpidemicWindow window = game_.epidemic_window(root_);
  const int in_next_draw = std::clamp(kCardsPerDraw - window.safe, 0, window.cards);
  const float chance = in_next_draw == 0 ? 0 : static_cast<float>(in_next_draw) / window.cards;
  const Variant& variant = game_.variant();
  const int rate = variant.infection_rate(root_.epidemics);
  facts.clear();
  facts.push_back(kFacts.players_and_moment(std::max(0, game_.seats() - 2), number(moment_)));
  facts.push_back(kFacts.turns_left(turns_));
  facts.push_back(kFacts.epidemics_left_and_rate(variant.epidemics - root_.epidemics,
                                                 std::max(0, rate - infection_rate(0))));
  facts.push_back(
      kFacts.epidemic_soon(scale::kEpidemicChance(chance), window.safe / kCardsPerDraw));
  facts.push_back(kFacts.outbreaks(outbreaks_on_usual_track(game_, root_)));
  for (const Seat seat : game_.all_seats()) {
    facts.push_back(kFacts.role_in_play(number(root_.roles[seat])));
  }
  facts.push_back(
      kFacts.events_to_come_and_passing(root_.undrawn_events.size(), number(variant.may_pass)));
  facts.push_back(kFacts.known_cards(root_.infection_discards.size() / scale::kKnownCardsPerPlace,
                                     (upper_cards_ + 1) / scale::kKnownCardsPerPlace));

  for (const Fact fact : variant_) facts.push_back(fact);
  if (!usual_rates_) {
    const int next = variant.infection_rate(std::min(root_.epidemics + 1, variant.epidemics));
    facts.push_back(kFacts.infection_rates(rate, next));
  }
  if (const int spare = variant.outbreak_limit - root_.outbreaks - kLosingOutbreaks; spare > 0) {
    facts.push_back(kFacts.more_outbreaks_to_spare(spare - 1));
  }
  if (const int more = turns_ - kFacts.turns_left.axes[0].size; more > 0) {
    facts.push_back(kFacts.more_turns_left(more / 2));
  }
}

}  // namespace kibitz::pandemic
