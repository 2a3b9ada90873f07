#include "games/pandemic/agents/turns/toolkit.hpp"

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "games/pandemic/agents/evaluation/pairing.hpp"
#include "games/pandemic/agents/network/network_evaluator.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"
#include "games/pandemic/agents/turns/plan.hpp"
#include "games/pandemic/agents/turns/turn_search.hpp"
#include "games/pandemic/training/observations.hpp"

namespace kibitz::pandemic {
namespace {

// Listing a turn is refused beyond this many moves, which take about 250 MB.
constexpr std::uint32_t kMostMovesListed = 8'000'000;
// For the quick estimate of a position's value.
constexpr int kEstimateWidth = 4;

View view_in(const Match& match) { return Pandemic::view(state_of<Pandemic>(match)); }

// position_key covers what can change within a turn's actions, and this adds the rest.
std::uint64_t view_key(const Board& board, const Piles& piles) {
  std::uint64_t key = position_key(board);
  const auto add = [&](auto number) { key = derive_seed(key, static_cast<std::uint64_t>(number)); };
  for (const Cities pile : std::span(piles.from_bottom).first(piles.count)) add(pile.word());
  for (const Role role : board.roles) add(role);
  add(board.undrawn.word());
  add(board.undrawn_events.word());
  add(board.discarded_events.word());
  for (const std::uint8_t count : {board.outbreaks, board.epidemics, board.epidemics_waiting,
                                   board.infections_left, board.current}) {
    add(count);
  }
  add(board.quiet_night);
  add(board.stage);
  add(board.choice);
  add(board.choice == Choice::kNone ? 0 : board.decider);
  return key;
}

template <class Item>
std::vector<Item> picked_from(const std::vector<Item>& items,
                              std::span<const std::size_t> indices) {
  std::vector<Item> picked;
  picked.reserve(indices.size());
  for (const std::size_t index : indices) picked.push_back(items.at(index));
  return picked;
}

class BoardsFromView : public Positions {
 public:
  BoardsFromView(const Rules& rules, const View& view)
      : rules_(rules.shared_from_this()), view_(view) {}

  void observe(float* zeros, std::size_t width) const final {
    View seen = view_;
    for (std::size_t i = 0; i < size(); ++i) {
      seen.board = board(i);
      Features features(zeros + i * width);
      write_features(game(), seen, view_.board.current, features);
    }
  }

  void score(const std::string& name, bool as_chances, std::span<float> scores) const final {
    const std::unique_ptr<Evaluator> evaluator = evaluator_named(*rules_, name)();
    evaluator->look_at(view_);
    for (std::size_t i = 0; i < size(); ++i) {
      const Board end = board(i);
      if (end.over()) {
        scores[i] = as_chances ? 1 : win_score(end);
      } else {
        const float score = evaluator->score(end);
        scores[i] = as_chances ? chance_from_log_odds(evaluator->log_odds(score)) : score;
      }
    }
  }

  [[nodiscard]] std::uint64_t key(std::size_t index) const final {
    return view_key(board(index), view_.piles);
  }
  [[nodiscard]] std::unique_ptr<Match> world(std::size_t index) const final {
    const View seen{board(index), view_.piles};
    return rules_->world_of({reinterpret_cast<const std::uint8_t*>(&seen), sizeof(seen)});
  }

 protected:
  [[nodiscard]] virtual Board board(std::size_t index) const = 0;
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Pandemic& game() const { return game_of<Pandemic>(*rules_); }
  [[nodiscard]] const View& view() const { return view_; }

 private:
  std::shared_ptr<const Rules> rules_;
  View view_;
};

class ListedBoards final : public BoardsFromView {
 public:
  ListedBoards(const Rules& rules, const View& view, std::vector<Board> boards)
      : BoardsFromView(rules, view), boards_(std::move(boards)) {}

  [[nodiscard]] std::size_t size() const override { return boards_.size(); }
  [[nodiscard]] std::unique_ptr<Positions> subset(
      std::span<const std::size_t> indices) const override {
    return std::make_unique<ListedBoards>(rules(), view(), picked_from(boards_, indices));
  }
  [[nodiscard]] std::vector<Action> line(std::size_t /*index*/) const override { return {}; }
  [[nodiscard]] std::optional<Action> next_move(std::size_t /*index*/,
                                                const Match& /*now*/) const override {
    return {};
  }

 private:
  [[nodiscard]] Board board(std::size_t index) const override { return boards_.at(index); }

  std::vector<Board> boards_;
};

// It keeps the search's tree of moves, which is far smaller than the boards.
class TurnEnds final : public BoardsFromView {
 public:
  TurnEnds(const Rules& rules, const View& view, std::shared_ptr<const TurnSearch> search,
           std::vector<TurnSearch::Node> ends)
      : BoardsFromView(rules, view), search_(std::move(search)), ends_(std::move(ends)) {}

  [[nodiscard]] std::size_t size() const override { return ends_.size(); }
  [[nodiscard]] std::unique_ptr<Positions> subset(
      std::span<const std::size_t> indices) const override {
    return std::make_unique<TurnEnds>(rules(), view(), search_, picked_from(ends_, indices));
  }

  [[nodiscard]] std::vector<Action> line(std::size_t index) const override {
    std::vector<Action> moves;
    Board now = view().board;
    for (const PlannedMove move : search_->line(ends_.at(index))) {
      const auto play = [&](Action next) {
        moves.push_back(next);
        game().act(now, next);
        game().find_decision(now, game().all_seats());
      };
      while (now.choice == Choice::kWindow &&
             (now.decider != move.seat || !Move(move.action).plays_event())) {
        play(action(Verb::kWait));
      }
      play(move.action);
    }
    return moves;
  }

  [[nodiscard]] std::optional<Action> next_move(std::size_t index,
                                                const Match& now) const override {
    if (now.over()) return {};
    const Plan plan(game(), view().board, search_->line(ends_.at(index)));
    return plan.next(state_of<Pandemic>(now).board);
  }

 private:
  [[nodiscard]] Board board(std::size_t index) const override {
    return search_->board(ends_.at(index));
  }

  std::shared_ptr<const TurnSearch> search_;
  std::vector<TurnSearch::Node> ends_;
};

bool orders_infection_cards(const Board& board) {
  return board.choice == Choice::kForecast || board.choice == Choice::kRemove;
}

std::unique_ptr<Positions> list_turn_ends(const Match& match, const TurnQuery& query) {
  const View view = view_in(match);
  const Board& board = view.board;
  if (orders_infection_cards(board)) {
    throw InputError("an event on the infection cards is under way; finish it with legal moves");
  }
  // A seat that has let its window go by will not be asked again in time.
  Seats seats = query.seats - board.waited - board.waved;
  if (board.stage == Stage::kActions) seats |= query.seats & Seats::of(board.current);
  const TurnLimits limits{.width = query.width == 0 ? INT_MAX : query.width,
                          .shortest_flight = 1,
                          .events = query.events,
                          .most_moves = kMostMovesListed};
  const auto search = std::make_shared<TurnSearch>(game_of<Pandemic>(match.rules()), limits);
  const EvaluatorMaker make = evaluator_named(match.rules(), query.evaluator);
  const std::unique_ptr<Evaluator> evaluator = query.width == 0 ? nullptr : make();
  return std::make_unique<TurnEnds>(match.rules(), view, search,
                                    std::move(search->run(view, seats, evaluator.get())));
}

// The network's opinion of the best end of the turn that a narrow search finds.
double estimated_value(const Match& match) {
  if (match.over()) return Pandemic::payoff(state_of<Pandemic>(match), 0);
  const auto& game = game_of<Pandemic>(match.rules());
  View view = view_in(match);
  if (orders_infection_cards(view.board)) view.board.choice = Choice::kNone;
  const std::unique_ptr<Evaluator> network = network_evaluator(game, Network::shipped());
  TurnSearch search(game, {.width = kEstimateWidth});
  const std::vector<TurnSearch::Node>& ends = search.run(view, game.all_seats(), network.get());
  const float best = std::min_element(ends.begin(), ends.end())->score;
  return chance_from_log_odds(std::min(best, NetworkEvaluator::kCertain));
}

double progress_to_cures(const Match& match) {
  // A whole set in one hand counts as this share of its cure.
  constexpr double kWholeSet = 0.5;
  const auto& game = game_of<Pandemic>(match.rules());
  const Board& board = state_of<Pandemic>(match).board;
  double cures = board.cured.size();
  for (const Color color : game.map().colors() - board.cured) {
    cures += kWholeSet * best_set_share(game, board, color);
  }
  return cures / game.map().colors().size();
}

// The windows that stay are before a turn's first action, inside an epidemic, and before the first
// infection card.
std::optional<Action> wait_in_idle_window(const Match& match) {
  const Board& board = state_of<Pandemic>(match).board;
  const int actions = game_of<Pandemic>(match.rules()).variant().actions;
  const bool stays = (board.stage == Stage::kActions && board.actions_left == actions) ||
                     board.stage == Stage::kIntensify ||
                     (board.stage == Stage::kInfect && board.infections_left == 0);
  if (board.choice != Choice::kWindow || stays) return {};
  return action(Verb::kWait);
}

}  // namespace

TurnTools turn_tools() {
  return {.turn_ends = list_turn_ends,
          .key =
              [](const Match& match) {
                const View view = view_in(match);
                return view_key(view.board, view.piles);
              },
          .value = estimated_value};
}

LearningAids learning_aids() {
  return {.progress = progress_to_cures, .idle_move = wait_in_idle_window};
}

std::unique_ptr<Positions> positions_of(const Rules& rules, const View& view,
                                        std::span<const Board> boards) {
  return std::make_unique<ListedBoards>(rules, view, std::vector(boards.begin(), boards.end()));
}

}  // namespace kibitz::pandemic
