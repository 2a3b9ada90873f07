#include "games/pandemic/training/round.hpp"

#include <utility>

#include "games/pandemic/training/generated_games.hpp"

namespace kibitz::pandemic {
namespace {

// These pass between processes of one Kibitz, and are never stored.
constexpr PackedFormat kRoundFormat{"kibitz pandemic round", 1};
constexpr PackedFormat kGamesFormat{"kibitz pandemic self-play", 1};
// The planner leaves the network one more turn to choose from after this many games.
constexpr int kGuidedGamesPerChoice = 128;
constexpr std::uint64_t kGameSeeds = 1;
constexpr std::uint64_t kMapSeeds = 2;

}  // namespace

SelfPlayRound::SelfPlayRound(RulesList rules, const Plan& plan, Network network)
    : rules_(std::move(rules)), plan_(plan), network_(std::move(network)) {}

SelfPlayRound SelfPlayRound::from_bytes(RulesList rules, std::string_view bytes) {
  Unpacker unpacker(kRoundFormat, bytes);
  const auto plan = unpacker.read<Plan>();
  return {std::move(rules), plan, Network::from_bytes(unpacker.list<std::string>())};
}

std::string SelfPlayRound::bytes() const {
  Packer packer(kRoundFormat);
  packer(plan_);
  packer.list(network_.bytes());
  return packer.finish();
}

// The generated games are spread evenly, and the rules take turns in the others.
const Pandemic& SelfPlayRound::game_for(std::int64_t game) {
  const auto generated_before = [&](std::int64_t games) {
    return static_cast<std::int64_t>(static_cast<double>(games) * plan_.mix.generated);
  };
  const std::int64_t earlier = generated_before(game);
  if (generated_before(game + 1) == earlier) {
    return game_of<Pandemic>(*rules_[static_cast<std::size_t>(game - earlier) % rules_.size()]);
  }
  const std::int64_t map = earlier / kGamesOnMap;
  Generated& slot = generated_.at(map - generated_before(plan_.first_game) / kGamesOnMap);
  std::call_once(slot.made, [&] {
    slot.game = generated_game(derive_seed(derive_seed(plan_.seed, kMapSeeds), map));
  });
  return *slot.game;
}

SelfPlayGame SelfPlayRound::play(int number) {
  const std::int64_t game = plan_.first_game + number;
  const int choices =
      game < plan_.guided_games ? 1 + static_cast<int>(game) / kGuidedGamesPerChoice : 0;
  return play_and_label(game_for(game), network_,
                        derive_seed(derive_seed(plan_.seed, kGameSeeds), game),
                        {choices, static_cast<float>(plan_.lambda), plan_.mix.siblings});
}

std::string pack_games(const std::vector<SelfPlayGame>& games) {
  Packer packer(kGamesFormat);
  packer(std::uint64_t{games.size()});
  for (const SelfPlayGame& game : games) {
    packer(game.totals);
    pack_examples(packer, game.examples);
    packer(std::uint64_t{game.siblings.size()});
    for (const Siblings& siblings : game.siblings) pack_examples(packer, siblings);
  }
  return packer.finish();
}

void unpack_games(std::string_view bytes, std::vector<SelfPlayGame>& games) {
  Unpacker unpacker(kGamesFormat, bytes);
  for (auto left = unpacker.read<std::uint64_t>(); left > 0; --left) {
    SelfPlayGame& game = games.emplace_back();
    unpacker(game.totals);
    game.examples = unpack_examples(unpacker);
    for (auto groups = unpacker.read<std::uint64_t>(); groups > 0; --groups) {
      game.siblings.push_back(unpack_examples(unpacker));
    }
  }
  unpacker.finish();
}

}  // namespace kibitz::pandemic
