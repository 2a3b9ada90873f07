#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/routes.hpp"
#include "games/pandemic/agents/sets.hpp"
#include "games/pandemic/agents/weights.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {
namespace {

// The defaults are those of the heuristic agent of Sauma-Chacón's PAIndemic.
struct GreedyWeights {
  float cube_distance = 0.5F;
  float station_distance = 0.5F;
  float missing_card = 1;
  float discarded_share = 6;
  float cube = 0.6F;
  float map_distance = 0.6F;
  float uncured = 24;
};

constexpr std::array<Weight<GreedyWeights>, 7> kGreedyWeights = {{
    {"cube_distance", &GreedyWeights::cube_distance, "A pawn's mean distance to the cubes"},
    {"station_distance", &GreedyWeights::station_distance, "A pawn's distance to a station"},
    {"missing_card", &GreedyWeights::missing_card, "A card that a colour's best holder lacks"},
    {"discarded_share", &GreedyWeights::discarded_share, "Discarding all of an uncured colour"},
    {"cube", &GreedyWeights::cube, "A cube on the board"},
    {"map_distance", &GreedyWeights::map_distance, "The mean distance between cities, early on"},
    {"uncured", &GreedyWeights::uncured, "A disease without a cure"},
}};

class GreedyAgent final : public Agent<Pandemic> {
 public:
  GreedyAgent(const Pandemic& game, const GreedyWeights& weights)
      : game_(&game), weights_(weights) {}

  Action act(const Decision& decision) override {
    if (decision.view.board.choice == Choice::kWindow) return action(Verb::kWave);
    return cheapest(decision.view.board).second;
  }

 private:
  // The best move with its cost. A move in several steps is followed to its end.
  std::pair<float, Action> cheapest(const Board& board) {
    Pandemic::Moves moves;
    game_->legal(board, moves);
    std::pair<float, Action> best{HUGE_VALF, moves[0]};
    if (board.choice == Choice::kForecast) return best;
    for (const Action move : moves) {
      // The heuristic has no price for an event kept in hand, so none is played.
      if (Move(move).verb == Verb::kPlay || Move(move).verb == Verb::kAirlift) continue;
      Board next = board;
      game_->act(next, move);
      best = std::min(best, {next.mid_move() ? cheapest(next).first : cost(next), move});
    }
    return best;
  }

  float cost(const Board& board) {
    const Map& map = game_->map();
    const Routes routes(map, board.stations);
    float cubes = 0;
    float cube_steps = 0;
    for (const Color color : map.colors()) {
      for (const City city : board.diseases[color].infected()) {
        const int count = board.diseases[color].cubes(city);
        cubes += count;
        for (const Seat seat : game_->all_seats()) {
          cube_steps += count * routes.distance(board.pawns[seat], city);
        }
      }
    }
    const float time_left = static_cast<float>(board.deck_size) / game_->variant().pile_tops[0];
    float total = weights_.cube * cubes +
                  weights_.cube_distance * cube_steps / std::max(cubes, 1.0F) +
                  weights_.map_distance * mean_distance(routes) * time_left;
    Cities in_play = board.undrawn;
    for (const Seat seat : game_->all_seats()) {
      total += weights_.station_distance * routes.to_station(board.pawns[seat]);
      in_play |= board.hands[seat];
    }
    for (const Color color : map.colors() - board.cured) {
      const Cities cards = map.cities_of(color);
      const int missing = cards_lacking(*game_, board, nearest_to_cure(*game_, board, color), color);
      total += weights_.uncured + weights_.missing_card * std::max(missing, 0) +
               weights_.discarded_share * (cards - in_play).size() / cards.size();
    }
    return total;
  }

  float mean_distance(const Routes& routes) {
    if (routes.stations() != measured_stations_) {
      const Cities cities = game_->map().cities();
      int steps = 0;
      for (const City from : cities) {
        for (const City to : cities) steps += routes.distance(from, to);
      }
      measured_stations_ = routes.stations();
      mean_distance_ = static_cast<float>(steps) / (cities.size() * cities.size());
    }
    return mean_distance_;
  }

  const Pandemic* game_;
  GreedyWeights weights_;
  Cities measured_stations_;
  float mean_distance_ = 0;
};

}  // namespace

AgentType greedy_agent() {
  return agent_type<GreedyAgent>(
      {"greedy", "Looks one action ahead, with the heuristic of PAIndemic's agent.",
       weight_specs<GreedyWeights>(kGreedyWeights)},
      [](const Pandemic& /*game*/, const Options& parameters) {
        return read_weights<GreedyWeights>(kGreedyWeights, parameters);
      });
}

}  // namespace kibitz::pandemic
