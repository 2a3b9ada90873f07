// Kibitz with one more game. The program has every command:
//
//   my_kibitz check liars_dice
//   my_kibitz tournament liars_dice --games 100
//   my_kibitz serve

#include <algorithm>
#include <kibitz/kibitz.hpp>

#include "liars_dice.hpp"
#include "liars_dice_source.hpp"

namespace {

using namespace liars_dice;

// The chance that at least `wanted` of `dice` dice show a given face.
double chance_of(int wanted, int dice) {
  if (wanted <= 0) return 1;
  if (wanted > dice) return 0;
  return (chance_of(wanted - 1, dice - 1) + (kFaces - 1) * chance_of(wanted, dice - 1)) / kFaces;
}

// Makes the move that is likeliest to be right, and never bluffs.
class Odds final : public Agent<LiarsDice> {
 public:
  Odds(const LiarsDice& /*game*/, const Options& parameters) : doubt_(parameters.real("doubt")) {}

  Action act(const Decision& decision) override {
    const Table& table = decision.view.table;
    const Hand& mine = *decision.view.hands[decision.seat];
    const auto holds = [&](Action bid) {
      return chance_of(count_of(bid) - mine[face_of(bid)], table.dice[1 - decision.seat]);
    };
    return std::ranges::max(decision.legal, {}, [&](Action move) {
      return move == kCall ? doubt_ * (1 - holds(table.bid)) : holds(move);
    });
  }

 private:
  double doubt_;
};

}  // namespace

int main(int argc, char** argv) {
  Catalog catalog = builtin_catalog();
  const GameInfo info = {
      .name = "liars_dice",
      .title = "Liar's dice",
      .summary = "Bid on everyone's dice while you see only your own.",
      .options = {OptionSpec::integer("dice", 3, {1, kMostDice}, "Dice for each player")},
      .measures = {{"rounds", "Rounds"}},
      .source = liars_dice_source(),
  };
  const AgentType odds = agent_type<Odds>({
      .name = "odds",
      .summary = "Makes the move that is likeliest to be right.",
      .parameters = {OptionSpec::real("doubt", 1, {0.01, 100}, "Its urge to call").tuned()},
  });
  add_game<LiarsDice>(catalog, info, {odds}, /*best=*/"odds");
  return run(argc, argv, catalog);
}
