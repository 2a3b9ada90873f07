#include <memory>
#include <vector>

#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/learned/value_search.hpp"

namespace kibitz::pandemic {
namespace {

class BoardRecorder final : public Evaluator {
 public:
  BoardRecorder(NetworkEvaluator& network, std::vector<Board>& boards)
      : network_(network), boards_(boards) {}

  void look_at(const View& view) override { network_.look_at(view, Moment::kTurnEnd); }
  float score(const Board& board) override { return network_.score(boards_.emplace_back(board)); }

 private:
  NetworkEvaluator& network_;
  std::vector<Board>& boards_;
};

// The network keeps what boards have in common, so its speed depends on their order. Here it meets
// those of a real search, in that search's order.
std::uint64_t score_boards_of_search(const Rules& rules, Rng& rng) {
  constexpr int kRounds = 16;
  const auto& game = game_of<Pandemic>(rules);
  Chance chance(rng.next());
  const View view = Pandemic::view(game.start(chance));
  NetworkEvaluator network(game, Network::shipped());
  std::vector<Board> boards;
  const EvaluatorMaker record = [&] { return std::make_unique<BoardRecorder>(network, boards); };
  ValueSearch(game, Network::shipped(), {.width = 200, .make_evaluator = &record})
      .run(view, game.all_seats());
  for (int round = 1; round < kRounds; ++round) {
    // Another view in between, or it would only recall the last round's answers.
    network.look_at(view, Moment::kTurnStart);
    network.look_at(view, Moment::kTurnEnd);
    for (const Board& board : boards) network.score(board);
  }
  return kRounds * boards.size();
}

}  // namespace

Benchmark network_benchmark() {
  return {"search_boards", "The boards of value's first turn, described and scored by the network",
          score_boards_of_search};
}

}  // namespace kibitz::pandemic
