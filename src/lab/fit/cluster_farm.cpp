#include "lab/fit/cluster_farm.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "bots/players/python_helper.hpp"

namespace kibitz::lab {
namespace {

std::string self_play_job(const TrainingPlan& plan) {
  const GameInfo& game = plan.rules.at(0)->type().info();
  Json all = Json::array();
  for (const auto& rules : plan.rules) {
    Json& settings = all.emplace_back(Json::array());
    for (const auto& [key, value, contents] : rules->options().settings()) {
      settings.push_back(Json::array({key, value, contents}));
    }
  }
  return json_text({{"game", game.name}, {"source", game.source}, {"rules", all}});
}

// Rounds and their games are megabytes, so they pass through files in a folder of the broker's.
class SelfPlayBroker {
 public:
  SelfPlayBroker(const TrainingPlan& plan, const std::string& address)
      : broker_("kibitz._self_play", {}) {
    broker_.send(json_text(address));
    broker_.send(self_play_job(plan));
    folder_ = answer().at("folder").get<std::string>();
  }
  SelfPlayBroker(const SelfPlayBroker&) = delete;
  SelfPlayBroker& operator=(const SelfPlayBroker&) = delete;
  ~SelfPlayBroker() {
    try {
      broker_.stop_and_wait();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is ended anyway.
    }
  }

  std::vector<std::string> play(const std::string& round, int games) {
    write_file(folder_ / "round", round);
    broker_.send(std::to_string(games));
    std::vector<std::string> runs(answer().at("runs").get<std::size_t>());
    for (std::size_t i = 0; i < runs.size(); ++i) runs[i] = read_file(folder_ / std::to_string(i));
    return runs;
  }

 private:
  Json answer() {
    std::optional<std::string> line;
    while (!line) line = broker_.next_line();
    Json news = Json::parse(*line);
    if (news.contains("error")) throw InputError("--dask: " + news["error"].get<std::string>());
    return news;
  }

  PythonHelper broker_;
  std::filesystem::path folder_;
};

}  // namespace

SelfPlayFarm cluster_farm(const TrainingPlan& plan, const std::string& address) {
  return [broker = std::make_shared<SelfPlayBroker>(plan, address)](
             const std::string& round, int games) { return broker->play(round, games); };
}

std::string play_for_farm(const Catalog& catalog, std::string_view job, std::string_view round,
                          int first, int end) {
  const Json wanted = Json::parse(job);
  const GameType& game = catalog.game(wanted.at("game").get<std::string>());
  const auto* self_play = game.extension<SelfPlay>();
  if (self_play == nullptr || wanted.at("source").get<std::string>() != game.info().source) {
    throw InputError("a worker has another " + game.info().title +
                     "; every worker needs the same Kibitz as here");
  }
  std::vector<std::shared_ptr<const Rules>> rules;
  for (const Json& listed : wanted.at("rules")) {
    Settings settings;
    for (const Json& setting : listed) {
      settings.push_back({setting.at(0).get<std::string>(), setting.at(1).get<std::string>(),
                          setting.at(2).get<std::string>()});
    }
    rules.push_back(game.rules(settings));
  }
  return self_play->play(rules, round, first, end);
}

}  // namespace kibitz::lab
