#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <future>

#include "base/json.hpp"
#include "bindings/module.hpp"
#include "bots/players/python_helper.hpp"
#include "lab/fit/cluster_farm.hpp"
#include "lab/run/job.hpp"
#include "lab/run/session.hpp"
#include "process/interrupt.hpp"
#include "report/report.hpp"

// Studies and tournaments. python/kibitz/_lab.py checks the arguments and sends them as JSON.

namespace kibitz::python {
namespace {

// Runs `work` on another thread, so that this one can take signals and call `tick`. If either
// raises, as Ctrl-C does, `work` is interrupted and waited for.
void run_heeding_signals(const std::function<void()>& work,
                         const std::function<void()>& tick = {}) {
  constexpr std::chrono::milliseconds kTick{100};
  std::future<void> done = std::async(std::launch::async, work);
  try {
    for (bool ready = false; !ready;) {
      {
        const nb::gil_scoped_release released;
        ready = done.wait_for(kTick) == std::future_status::ready;
      }
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (tick) tick();
    }
  } catch (const nb::python_error&) {
    const nb::gil_scoped_release released;
    set_interrupted(true);
    done.wait();
    set_interrupted(false);
    throw;
  }
  done.get();
}

void read_groups(const Json& request, lab::Design& design) {
  for (lab::Group& group : design.groups) {
    for (const auto& [key, values] : request.at("settings").items()) {
      group.set(values.is_string() ? lab::sweep_of({key, values}) : lab::Sweep{key, values});
    }
    if (request.contains("games")) group.games = request["games"].get<std::uint32_t>();
    group.cross_play |= request.value("cross_play", false);
    if (request.contains("partners")) {
      const Json& partners = request["partners"];
      group.partners = partners.is_array() ? partners.get<std::vector<std::string>>()
                                           : lab::usual_partners(*design.game);
    }
    if (!request.at("teams").empty()) group.teams.clear();
    for (const Json& team : request["teams"]) group.teams.push_back({team});
  }
}

lab::Design design_of(const Json& request) {
  const lab::Kind kind = request.at("kind") == "study" ? lab::Kind::kStudy : lab::Kind::kTournament;
  lab::Design design = request.contains("file")
                           ? lab::read_design(catalog(), request["file"].get<std::string>(), kind)
                           : lab::design_for(catalog(), request["game"].get<std::string>(), kind);
  read_groups(request, design);
  for (const auto& [name, pickled] : request.at("pickled").items()) {
    design.named[name] = {.name = name, .protocol = Protocol::kPython, .pickled = pickled};
  }
  if (request.contains("seed")) design.seed = Seed::parse(request["seed"].get<std::string>());
  if (request.contains("deals")) {
    design.deals =
        lab::read_fixed_deals(catalog(), *design.game, request["deals"].get<std::string>());
  }
  design.gauntlet |= request.value("gauntlet", false);
  design.limits.move_seconds = request.value("move_time", design.limits.move_seconds);
  design.limits.memory_mb = request.value("memory", design.limits.memory_mb);
  if (request.contains("sprt")) design.sprt = parse_sprt(request["sprt"].get<std::string>());
  return design;
}

class Experiment {
 public:
  explicit Experiment(const Json& request)
      : threads_(request.at("threads")), keep_going_(request.at("keep_going")) {
    lab::Destination destination{.fresh = request.at("fresh")};
    if (request.contains("out")) destination.folder = request["out"].get<std::string>();
    lab::Design design = design_of(request);
    const std::filesystem::path workshop = destination.folder.value_or("results") / "workshop";
    lab::enter_bots(design, {.folder = {}, .workshop = workshop, .threads = threads_});
    plan_ = lab::make_plan(design);
    lab::settle_seed(plan_, destination);
    lab::check_report_folder(plan_.header, destination.folder.value());
    session_.emplace(plan_, destination);
    std::ranges::copy(session_->stale_reasons(), std::back_inserter(plan_.notes));
    done_ = total_ = session_->found();
    for (const auto& deals : session_->missing()) total_ += deals.size();
  }

  [[nodiscard]] const lab::Plan& plan() const { return plan_; }
  [[nodiscard]] lab::Session& session() { return session_.value(); }
  [[nodiscard]] std::uint64_t done() const { return done_; }
  [[nodiscard]] std::uint64_t total() const { return total_; }

  // False once no more games are wanted.
  bool add(std::span<const lab::GameRow> rows) {
    std::vector<lab::GameRow> kept;
    for (const lab::GameRow& row : rows) {
      const std::optional<Fault>& fault = row.result.fault;
      if (keep_going_ || !fault || !is_python_mistake(row)) {
        kept.push_back(row);
      } else if (failure_.empty()) {
        failure_ = describe_mistake(row);
      }
    }
    session().add(kept);
    done_ += kept.size();
    return failure_.empty() && !session().decided();
  }

  void play() {
    lab::run_games(plan_, session().missing(), {threads_, interrupted},
                   [this](std::span<const lab::GameRow> rows) { return add(rows); });
    // Another thread's study can have raised the one flag. Half a study must not pass for a whole.
    if (done_ < total_ && failure_.empty() && !session().decided()) throw Interrupted();
  }

  Json finish() {
    const std::filesystem::path folder = session().folder();
    if (!failure_.empty()) {
      throw Forfeit(cause::kException,
                    fmt::format("{}\nThe {} games that finished are saved in {}. With "
                                "keep_going=True, an agent that fails only forfeits its game.",
                                failure_, done(), folder.string()));
    }
    const lab::Results results = session().finish();
    if (results.games() > 0) {
      lab::write_report(catalog(), results, folder,
                        lab::telling_replays(catalog(), session().archive(), results));
    }
    Json json = lab::report_json(results);
    json["folder"] = folder.string();
    return {{"json", json},
            {"text", lab::report_text(results)},
            {"games", results.games() > 0 ? lab::games_csv(results) : ""},
            {"notes", plan_.notes}};
  }

  void close() { session_.reset(); }

 private:
  [[nodiscard]] bool is_python_mistake(const lab::GameRow& row) const {
    const Fault& fault = *row.result.fault;
    return (fault.cause == cause::kException || fault.cause == cause::kIllegal) &&
           plan_.cells[row.cell].member(fault.seats.first()).identity.starts_with("py@");
  }

  [[nodiscard]] std::string describe_mistake(const lab::GameRow& row) const {
    constexpr std::size_t kMostShown = 20'000;
    const Fault& fault = *row.result.fault;
    const lab::Cell& cell = plan_.cells[row.cell];
    std::string log = fault.detail + '\n';
    for (const auto& [seat, text] : row.logs) {
      if (seat == fault.seats.first())
        log = text.substr(text.size() - std::min(text.size(), kMostShown));
    }
    const std::string message =
        fmt::format("{} failed in game {}:\n\n{}", cell.member(fault.seats.first()).name,
                    lab::game_number(plan_.header, cell, row.deal), log);
    // An agent may have printed broken UTF-8.
    return Json::parse(json_text(message));
  }

  int threads_;
  bool keep_going_;
  lab::Plan plan_;
  std::optional<lab::Session> session_;
  std::atomic<std::uint64_t> done_ = 0;
  std::uint64_t total_ = 0;
  std::string failure_;
};

}  // namespace

void bind_lab(nb::module_& module) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  set_host_python(nb::str(nb::module_::import_("sys").attr("executable")).c_str());

  nb::class_<Experiment>(module, "Experiment")
      .def_static(
          "open",
          [](const std::string& request) {
            std::unique_ptr<Experiment> made;
            run_heeding_signals([&] { made = std::make_unique<Experiment>(Json::parse(request)); });
            return made;
          })
      .def("done", &Experiment::done)
      .def("total", &Experiment::total)
      .def("play",
           [](Experiment& self, const nb::callable& tick) {
             run_heeding_signals([&] { self.play(); }, [&] { tick(); });
           })
      .def(
          "job", [](Experiment& self) { return lab::job_text(self.plan()); }, Released())
      .def("deals", [](Experiment& self) { return lab::deals_text(self.session().missing()); })
      .def(
          "add",
          [](Experiment& self, const std::string& rows) { return self.add(lab::parse_rows(rows)); },
          Released())
      .def(
          "finish", [](Experiment& self) { return json_text(self.finish()); }, Released())
      .def("close", &Experiment::close);

  module.def("self_play", [](const std::string& job, const nb::bytes& round, int first, int end) {
    const std::string_view bytes(round.c_str(), round.size());
    std::string games;
    {
      const nb::gil_scoped_release released;
      games = lab::play_for_farm(catalog(), job, bytes, first, end);
    }
    return nb::bytes(games.data(), games.size());
  });

  nb::class_<lab::Job>(module, "Job")
      .def_static(
          "read",
          [](const std::string& text) { return std::make_unique<lab::Job>(catalog(), text); },
          Released())
      .def(
          "play",
          [](lab::Job& self, std::uint32_t cell, const std::vector<std::uint32_t>& deals) {
            return self.play(cell, deals);
          },
          Released());
}

}  // namespace kibitz::python
