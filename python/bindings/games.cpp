#include <fmt/format.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <chrono>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bindings/module.hpp"
#include "bots/bot.hpp"
#include "core/learning/learning_aids.hpp"
#include "core/packed_view.hpp"
#include "core/record.hpp"

// Rules, matches and the built-in agents. Sets of seats are bit masks here.

namespace kibitz::python {
namespace {

Json describe_rules(const Rules& rules) {
  const GameInfo& info = rules.type().info();
  Json json = {{"name", info.name},
               {"summary", info.summary},
               {"source", info.source},
               {"identity", rules.identity()},
               {"seats", rules.seats()},
               {"action_count", rules.action_count()},
               {"cooperative", info.cooperative},
               {"shared_control", info.shared_control},
               {"settings", Json::object()},
               {"given", Json::object()},
               {"help", Json::object()},
               {"agents", Json::object()}};
  for (const OptionSpec& spec : rules.options().specs()) {
    const std::string& value = rules.options().text(spec.name);
    json["settings"][spec.name] = value;
    json["help"][spec.name] = spec.help;
    if (rules.options().given(spec.name)) json["given"][spec.name] = value;
  }
  for (const AgentType& agent : rules.type().agents()) {
    json["agents"][agent.info.name] = agent.info.summary;
  }
  return json;
}

void bind_rules(nb::module_& module) {
  nb::class_<RulesHandle>(module, "Rules")
      .def("__init__",
           [](RulesHandle* self, const std::string& game, const nb::dict& values,
              const nb::dict& files) {
             Settings settings = to_settings(values);
             for (Setting& setting : settings) {
               if (!files.contains(setting.key.c_str())) continue;
               const nb::bytes contents(files[setting.key.c_str()]);
               setting.contents.assign(contents.c_str(), contents.size());
             }
             new (self) RulesHandle{catalog().game(game).rules(settings)};
           })
      .def("describe",
           [](const RulesHandle& self) { return to_python(describe_rules(*self.rules)); })
      .def("files",
           [](const RulesHandle& self) {
             nb::dict files;
             for (const auto& [key, value, contents] : self.rules->options().settings()) {
               if (!contents.empty())
                 files[key.c_str()] = nb::bytes(contents.data(), contents.size());
             }
             return files;
           })
      .def("move_text",
           [](const RulesHandle& self, Action action) { return self.rules->move_text(action); })
      .def("parse_move", [](const RulesHandle& self,
                            const std::string& text) { return self.rules->parse_move(text); })
      .def("start",
           [](const RulesHandle& self, std::uint64_t seed, std::uint64_t index) {
             return self.rules->start(game_seeds(seed, index).chance);
           })
      .def("world", [](const RulesHandle& self, const std::string& packed) {
        return world_of_view(*self.rules, packed);
      });
}

Json describe_outcome(const Match& match) {
  const Outcome outcome = match.outcome();
  Json measures = Json::object();
  auto value = outcome.measures.begin();
  for (const Measure& measure : match.rules().type().info().measures) {
    const int count = measure.by_seat ? match.rules().seats() : 1;
    if (outcome.measures.end() - value < count) break;
    measures[measure.name] =
        measure.by_seat ? Json(std::vector(value, value + count)) : Json(*value);
    value += count;
  }
  return {{"payoffs", outcome.payoffs},
          {"score", outcome.score},
          {"turns", outcome.turns},
          {"ending", outcome.ending},
          {"measures", measures}};
}

// `actions` has one for each of `seats`, in their order.
Joint joint_of(Seats seats, const std::vector<Action>& actions) {
  if (seats.any() && std::ssize(actions) != seats.size()) {
    throw InputError(fmt::format("give one move for each seat that is to act: {}, not {}",
                                 seats.size(), actions.size()));
  }
  Joint joint{};
  auto action = actions.begin();
  for (const Seat seat : seats) joint[seat] = *action++;
  return joint;
}

void bind_match(nb::module_& module) {
  using Mask = std::uint8_t;
  nb::class_<Match>(module, "Match")
      .def("to_act", [](const Match& self) { return self.to_act().word(); })
      .def("legal",
           [](const Match& self, Seat seat, const nb::tuple& moves) {
             nb::list legal;
             for (const Action action : self.legal(seat)) legal.append(moves[action]);
             return legal;
           })
      .def("accepts", &Match::accepts)
      .def("apply",
           [](Match& self, const std::vector<Action>& actions) {
             self.apply(joint_of(self.to_act(), actions));
           })
      .def("step_count", [](const Match& self) { return self.steps().size(); })
      .def("step",
           [](const Match& self, std::size_t index) {
             const Step& step = self.steps().at(index);
             nb::dict actions;
             for (const Seat seat : step.seats) actions[nb::int_(seat)] = step.actions[seat];
             return actions;
           })
      .def("data", [](const Match& self,
                      Mask seats) { return to_python(self.view_json(Seats::from_word(seats))); })
      .def("text",
           [](const Match& self, Mask seats) { return self.view_text(Seats::from_word(seats)); })
      .def("events",
           [](const Match& self, Mask seats) {
             return to_python(self.last_events(Seats::from_word(seats)));
           })
      .def("packed",
           [](const Match& self, Mask seats) { return pack_view({self, Seats::from_word(seats)}); })
      .def("outcome", [](const Match& self) { return to_python(describe_outcome(self)); })
      .def("idle_move",
           [](const Match& self) {
             const auto* const aids = self.rules().type().extension<LearningAids>();
             return aids != nullptr ? aids->idle_move(self) : std::nullopt;
           })
      .def("clone", &Match::clone)
      .def("rules", [](const Match& self) { return RulesHandle{self.rules().shared_from_this()}; })
      .def("rewound",
           [](const Match& self) { return self.rules().start(0, Tape{self.history().draws}); })
      .def("sample",
           [](const Match& self, Mask seats, std::uint64_t seed) {
             Rng rng(seed);
             return self.sample(Seats::from_word(seats), rng);
           })
      .def("record", [](const Match& self, const std::vector<std::string>& players) {
        return write_record({self.rules().shared_from_this(), players, self.history()});
      });
}

// After the first `steps` of the record, or all if it has no more.
std::unique_ptr<Match> match_of_record(const std::string& text, std::size_t steps,
                                       std::uint64_t seed) {
  Record record = read_record(catalog(), text);
  History& history = record.history;
  if (steps < history.steps.size()) {
    history.steps.resize(steps);
    history.draws.resize(steps == 0 ? history.setup_draws : history.steps.back().draws_end);
  }
  return replay(record, {}, seed);
}

// Plays a copy of `start` to its end.
std::unique_ptr<Match> play_out(const Entrant& entrant, const Match& start, std::uint64_t seed) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kBetweenSignalChecks{50};
  std::unique_ptr<Match> match = start.clone();
  const nb::gil_scoped_release released;
  const Rules& rules = match->rules();
  const bool pooled = rules.type().info().shared_control;
  std::vector<std::unique_ptr<Player>> players;
  std::vector<Controller> controllers;
  for (const Seat seat : Seats::below(pooled ? 1 : rules.seats())) {
    controllers.push_back({players.emplace_back(entrant.make_player()).get(),
                           pooled ? Seats::below(rules.seats()) : Seats::of(seat)});
  }
  Clock::time_point checked = Clock::now();
  const Result result = play_game(*match, controllers, seed, [&](const Match& /*match*/) {
    if (Clock::now() - checked < kBetweenSignalChecks) return;
    checked = Clock::now();
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  });
  if (result.fault) throw Forfeit(result.fault->cause, result.fault->detail);
  return match;
}

struct SeatedPlayer {
  std::unique_ptr<Player> player;
  Seats seats;

  [[nodiscard]] Perspective asked(const Match& match, Seat seat) const {
    if (!(match.to_act() & seats).contains(seat)) {
      throw InputError("none of this agent's seats is to act");
    }
    return {match, seats};
  }
};

void bind_agents(nb::module_& module) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  nb::class_<Entrant>(module, "Entrant")
      .def_static(
          "resolve",
          [](const RulesHandle& rules, const std::string& spec) {
            return resolve_agent(*rules.rules, spec);
          },
          Released())
      .def_static("from_catalog",
                  [](const RulesHandle& rules, const std::string& spec) {
                    return make_entrant(*rules.rules, spec);
                  })
      .def_ro("ceiling", &Entrant::ceiling)
      .def("play_out", play_out);
  nb::class_<SeatedPlayer>(module, "Player")
      .def_static(
          "begin",
          [](const Entrant& entrant, const Match& match, std::uint8_t mask, std::uint64_t seed) {
            auto seated =
                std::make_unique<SeatedPlayer>(entrant.make_player(), Seats::from_word(mask));
            seated->player->begin({match, seated->seats}, seed);
            return seated;
          },
          Released())
      .def(
          "observe",
          [](SeatedPlayer& self, const Match& match, std::uint8_t moved,
             const std::vector<Action>& actions) {
            const Seats seats = Seats::from_word(moved);
            self.player->observe({match, self.seats}, {seats, joint_of(seats, actions)});
            if (match.over()) self.player->end({match, self.seats}, match.outcome());
          },
          Released())
      .def(
          "act",
          [](SeatedPlayer& self, const Match& match, Seat seat) {
            return self.player->act(self.asked(match, seat), seat);
          },
          Released())
      .def(
          "advise",
          [](SeatedPlayer& self, const Match& match, Seat seat) {
            std::vector<std::tuple<std::vector<Action>, std::optional<double>, std::string>> all;
            for (const Advice& advice : self.player->advise(self.asked(match, seat), seat)) {
              all.emplace_back(advice.line, advice.value, advice.reason);
            }
            return all;
          },
          Released());
}

}  // namespace

void bind_games(nb::module_& module) {
  bind_rules(module);
  bind_match(module);
  bind_agents(module);
  module.def("game_names", [] {
    std::vector<std::string> names;
    for (const auto& game : catalog().games()) names.push_back(game->info().name);
    return names;
  });
  module.def("read_file", [](const std::string& path) { return read_text_file(path); });
  module.def("read_record", match_of_record);
  module.def("agents_seed", [](std::uint64_t seed, std::uint64_t index) {
    return game_seeds(seed, index).agents;
  });
  module.def("agent_seed", [](std::uint64_t seed, std::uint64_t index, Seat seat) {
    return derive_seed(game_seeds(seed, index).agents, seat);
  });
  module.def("did_you_mean", [](const std::string& word, const std::vector<std::string>& names) {
    return did_you_mean(word, names);
  });
  const nb::exception<Forfeit> agent_error(module, "AgentError", PyExc_RuntimeError);
}

}  // namespace kibitz::python
