#include <fmt/format.h>

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "bots/players/exec_player.hpp"
#include "bots/players/game_describer.hpp"
#include "bots/players/python_helper.hpp"
#include "core/packed_view.hpp"
#include "process/sandbox/visible_files.hpp"

// py: agents. Their worker, python/kibitz/_worker.py, speaks the exec: protocol with three changes:
// a first line names the agent, views are packed, and a reply may report an exception.

namespace kibitz {
namespace {

// What the players of one entrant share.
class PythonAgent {
 public:
  PythonAgent(std::string name, std::string introduction, std::optional<GameDescriber> describer)
      : name_(std::move(name)), introduction_(std::move(introduction)), describer_(describer) {}

  [[nodiscard]] const std::string& introduction() const { return introduction_; }
  [[nodiscard]] Json view_of(const Perspective& game) const {
    return describer_ ? describer_->view_json(game) : Json(pack_view(game));
  }

  // Every traceback is in its game's log. The first few different ones are also shown at once.
  void show_once(const std::string& place, const std::string& traceback) {
    constexpr std::size_t kMostShown = 3;
    const std::scoped_lock lock(mutex_);
    if (hosted_by_python() || shown_.size() == kMostShown || !shown_.insert(place).second) return;
    show_traceback(name_, traceback);
  }

 private:
  std::string name_;
  std::string introduction_;
  // For a game that the Python package lacks.
  std::optional<GameDescriber> describer_;
  std::mutex mutex_;
  std::set<std::string> shown_;
};

class PythonPlayer final : public ExecPlayer {
 public:
  PythonPlayer(Launch launch, std::shared_ptr<PythonAgent> agent)
      : ExecPlayer(std::move(launch)), agent_(std::move(agent)) {}

  void observe(const Perspective& game, const Step& step) override {
    if (!observes_) steps().clear();
    ExecPlayer::observe(game, step);
    if (observes_) steps().back()["view"] = view_of(game);
  }

 private:
  [[nodiscard]] Json view_of(const Perspective& game) const override {
    return agent_->view_of(game);
  }

  void started() override { child().send(agent_->introduction()); }

  void heard(const Json& reply) override {
    // The agent shares its worker's process, and so can write any reply at all.
    const auto text = [&](const char* key) {
      const Json value = reply.value(key, Json(""));
      return value.is_string() ? value.get<std::string>() : json_text(value);
    };
    if (reply.contains("observes")) observes_ = reply["observes"] == true;
    if (!reply.contains("error")) return;
    agent_->show_once(text("place"), text("traceback"));
    child().exchange(0);  // The traceback, for the log.
    throw Forfeit(text("illegal") == "true" ? cause::kIllegal : cause::kException, text("error"));
  }

  std::shared_ptr<PythonAgent> agent_;
  bool observes_ = false;
};

Json ask_python(const Json& question, const std::filesystem::path& folder) {
  PythonHelper helper("kibitz._worker", folder);
  helper.send(json_text(question));
  std::optional<std::string> line;
  while (!line) line = helper.next_line();
  Json reply = parse_json(*line);
  if (reply.contains("error")) throw InputError(reply["error"].get<std::string>());
  return reply;
}

// The worker's "command", and the "paths" that a sandbox must show to it. No agent is loaded to
// find out, and a whole class asks only once.
Json describe_worker(Json question) {
  static std::mutex mutex;
  static std::map<std::string, Json> known;
  const std::scoped_lock lock(mutex);
  question["describe"] = true;
  Json& reply = known[json_text(question)];
  if (!reply.is_null()) return reply;
  reply = ask_python(question, {});
  for (const std::filesystem::path& path : python_paths(reply.at("python").get<std::string>())) {
    reply["paths"].push_back(path.string());
  }
  return reply;
}

}  // namespace

Entrant python_entrant(const Rules& rules, const Bot& bot, Limits limits) {
  // Importing a learning library can take far longer than other programs need to start.
  constexpr double kStartSeconds = 120;
  if (!limits.start_seconds) limits.start_seconds = kStartSeconds;

  Json introduction = rules_message(rules);
  for (const Setting& setting : rules.options().settings()) {
    if (!rules.options().given(setting.key)) introduction["settings"].erase(setting.key);
  }
  introduction["source"] = rules.type().info().source;
  introduction["description"] = GameDescriber::rules_json(rules);
  Program program = bot.program;
  const bool is_submission = program.isolation.works_in_copy;
  Json reply = is_submission ? describe_worker(introduction) : Json();
  introduction["agent"] = bot.program.text;
  introduction["pickled"] = bot.pickled;
  if (!is_submission) {
    Json question = introduction;
    question["check"] = true;
    reply = ask_python(question, bot.program.folder);
  }

  program.text = bot.name;
  reply.at("command").get_to(program.words);
  program.file = program.words.at(0);
  for (const Json& path : reply.value("paths", Json::array())) {
    program.isolation.shown.emplace_back(path.get<std::string>());
  }
  const Launch launch{program, limits, Child::Stdout::kPipe};
  std::optional<GameDescriber> describer;
  if (reply.at("packed").get<bool>()) {
    introduction.erase("description");
  } else {
    describer.emplace(rules);
  }
  const auto agent = std::make_shared<PythonAgent>(bot.name, json_text(introduction), describer);
  return {.make_player = [launch, agent] { return std::make_unique<PythonPlayer>(launch, agent); },
          .spec = bot.name,
          .identity = fmt::format("py@{}:{}", reply.value("identity", bot.identity),
                                  limits_identity(limits))};
}

}  // namespace kibitz
