#include "games/pandemic/rules/infection_odds.hpp"

#include <algorithm>

namespace kibitz::pandemic {
namespace {

// The share of a pile of `size` cards, lying under `depth` others, among the top `cards` cards.
float share_drawn(int cards, int depth, int size) {
  return size == 0 ? 0 : static_cast<float>(std::clamp(cards - depth, 0, size)) / size;
}

// One way the next steps can go: the next epidemic comes just before step `epidemic_step`.
struct Course {
  float chance;
  int epidemic_step;
  // False if that epidemic has already turned its city's card.
  bool strikes;
};

// The cards of one pile are alike, so the chances are summed by pile. The discards come last.
struct PileOdds {
  std::array<float, InfectionOdds::kSteps> drawn{};
  float epidemic = 0;
};
using OddsByPile = std::array<PileOdds, std::tuple_size_v<decltype(Piles::from_bottom)> + 1>;

Cities pile_or_discards(const View& view, int pile) {
  return pile == view.piles.count ? view.board.infection_discards : view.piles.from_bottom[pile];
}

int cards_in_step(const Variant& variant, const Board& board, int step, const Course& course) {
  if (step == 0 && board.infections_left > 0) return board.infections_left;
  if (step == (board.infections_left > 0 ? 1 : 0) && board.quiet_night) return 0;
  return variant.infection_rate(board.epidemics +
                                (course.strikes && step >= course.epidemic_step ? 1 : 0));
}

void add_course(const Variant& variant, const View& view, const Course& course, int steps,
                OddsByPile& odds) {
  const Board& board = view.board;
  std::array<int, InfectionOdds::kSteps + 1> turned{};
  for (int step = 0; step < steps; ++step)
    turned[step + 1] = turned[step] + cards_in_step(variant, board, step, course);
  const int before = turned[std::min(course.epidemic_step, steps)];
  const int reshuffled = course.epidemic_step >= steps
                             ? 0
                             : board.infection_discards.size() + before + (course.strikes ? 1 : 0);
  // How deep into today's deck the first `cards` cards reach.
  const auto depth_reached = [&](int cards) {
    return std::max(std::min(cards, before), cards - reshuffled);
  };

  int depth = 0;
  for (int pile = view.piles.count; pile >= 0; --pile) {
    const bool discards = pile == view.piles.count;
    const int size = pile_or_discards(view, pile).size();
    const float struck =
        pile == 0 && !discards && course.strikes && reshuffled > 0 ? 1.0F / size : 0;
    const float on_top = discards ? 1 : std::min(1.0F, share_drawn(before, depth, size) + struck);
    for (int step = 0; step < steps; ++step) {
      const int from = turned[step];
      const int to = turned[step + 1];
      float chance =
          on_top * (share_drawn(to, before, reshuffled) - share_drawn(from, before, reshuffled));
      if (!discards) {
        chance += share_drawn(depth_reached(to), depth, size) -
                  share_drawn(depth_reached(from), depth, size);
      }
      odds[pile].drawn[step] += course.chance * chance;
    }
    odds[pile].epidemic += course.chance * struck;
    if (!discards) depth += size;
  }
}

OddsByPile odds_by_pile(const Pandemic& game, const View& view) {
  OddsByPile odds;
  const Board& board = view.board;
  const int drawn_already = board.stage > Stage::kDraw ? 1 : 0;
  const int steps = std::min(InfectionOdds::kSteps, draws_left(board) + drawn_already);
  if (board.stage == Stage::kIntensify || board.stage == Stage::kEpidemic) {
    add_course(game.variant(), view, {1, 0, board.stage == Stage::kEpidemic}, steps, odds);
    return odds;
  }
  const EpidemicWindow window = game.epidemic_window(board);
  float so_far = 0;
  for (int step = drawn_already; step < steps; ++step) {
    const float by_now =
        share_drawn(kCardsPerDraw * (step + 1 - drawn_already), window.safe, window.cards);
    if (by_now > so_far)
      add_course(game.variant(), view, {by_now - so_far, step, true}, steps, odds);
    so_far = by_now;
  }
  if (so_far < 1)
    add_course(game.variant(), view, {1 - so_far, InfectionOdds::kSteps, false}, steps, odds);
  return odds;
}

}  // namespace

InfectionOdds::InfectionOdds(const Pandemic& game, const View& view) {
  const OddsByPile odds = odds_by_pile(game, view);
  for (int pile = 0; pile <= view.piles.count; ++pile) {
    for (const City city : pile_or_discards(view, pile)) {
      for (int step = 0; step < kSteps; ++step) drawn[step][city] = odds[pile].drawn[step];
      epidemic[city] = odds[pile].epidemic;
    }
  }
}

}  // namespace kibitz::pandemic
