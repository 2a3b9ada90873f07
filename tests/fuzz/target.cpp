#include "fuzz/target.hpp"

#include <fstream>
#include <map>

#include "base/files.hpp"
#include "base/json.hpp"
#include "catalog/catalog.hpp"
#include "coach/narration.hpp"
#include "support/scratch.hpp"

namespace kibitz::fuzz {
namespace {

// From here on, a refusal means that a parser let something through.
void past_the_parser(const std::function<void()>& work) {
  const std::string refusal = testing::refusal(work);
  require(refusal == "accepted", "what was accepted is not refused later, as with: " + refusal);
}

}  // namespace

Targets all_targets() {
  Targets all;
  for (const auto group : {text_targets, game_targets, study_targets, submission_targets,
                           protocol_targets, learning_targets, site_targets}) {
    std::ranges::move(group(), std::back_inserter(all));
  }
  return all;
}

const Catalog& catalog() {
  static const Catalog games = builtin_catalog();
  return games;
}

void require(bool kept, const std::string& promise) {
  if (!kept) throw std::logic_error("broken promise: " + promise);
}

std::string sample(const std::string& relative) {
  return read_file(testing::source_path(relative));
}

const std::filesystem::path& scratch() {
  static const testing::ScratchDir folder;
  return folder.path();
}

// Unlike write_file, it does not wait for the disk.
std::string scratch_file(const std::string& name, std::string_view bytes) {
  const std::filesystem::path path = scratch() / name;
  std::filesystem::create_directories(path.parent_path());
  require(static_cast<bool>(std::ofstream(path, std::ios::binary) << bytes << std::flush),
          "the scratch folder can be written to");
  return path.string();
}

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view front = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(front.size() + 1, rest.size()));
  return front;
}

const std::vector<std::string>& quick_agents(const GameType& game) {
  static const std::map<std::string, std::vector<std::string>> agents = {
      {"pandemic", {"random", "scripted", "greedy", "planner", "value"}},
      {"hanabi", {"random", "conventions", "hat", "oracle"}},
      {"breakthrough", {"random", "alphabeta:nodes=100", "mcts:simulations=20"}},
      {"towers", {"random", "rush", "turtle", "economy", "mcts:simulations=4"}}};
  return agents.at(game.info().name);
}

Record short_game(const Rules& rules, const std::string& spec, int steps) {
  const Entrant entrant = make_entrant(rules, spec);
  const std::unique_ptr<Match> match = rules.start(1);
  past_the_parser([&] {
    std::vector<std::unique_ptr<Player>> players;
    for (const Seat seat : Seats::below(rules.seats())) {
      players.emplace_back(entrant.make_player())->begin({*match, Seats::of(seat)}, seat);
    }
    for (; steps > 0 && !match->over(); --steps) {
      Joint joint{};
      for (const Seat seat : match->to_act()) {
        joint[seat] = players[seat]->act({*match, Seats::of(seat)}, seat);
      }
      match->apply(joint);
      for (const Seat seat : Seats::below(rules.seats())) {
        players[seat]->observe({*match, Seats::of(seat)}, match->steps().back());
      }
    }
  });
  return {rules.shared_from_this(), std::vector<std::string>(rules.seats(), spec),
          match->history()};
}

void use_rules(const Rules& rules, std::string_view input) {
  constexpr int kSteps = 12;
  const std::vector<std::string>& agents = quick_agents(rules.type());
  use_record(short_game(rules, agents[input.size() % agents.size()], kSteps));
}

void use_record(const Record& record) {
  past_the_parser([&] {
    const std::unique_ptr<Match> end = replay(record);
    Rng rng(1);
    const Seats viewer = Seats::of(0);
    const std::unique_ptr<Match> world = end->sample(viewer, rng);
    require(world->view_json(viewer) == end->view_json(viewer) &&
                world->view_text(viewer) == end->view_text(viewer),
            "a sampled world shows the same view");
    require(end->last_events(viewer).is_array(), "events are a list");
    require(!(heading(record) + ending(record, *end)).empty(), "a game can be told");
    const Record copy = read_record(catalog(), write_record(record));
    require(copy.history == record.history && copy.rules->identity() == record.rules->identity(),
            "a record gives the same game when it is read back");
  });
}

}  // namespace kibitz::fuzz
