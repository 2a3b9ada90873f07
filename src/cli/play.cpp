#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/bot.hpp"
#include "cli/commands.hpp"
#include "cli/common/human.hpp"
#include "cli/common/limit_flags.hpp"
#include "coach/game_file.hpp"
#include "coach/narration.hpp"
#include "process/interrupt.hpp"

namespace kibitz::cli {
namespace {

bool is_human(const std::string& spec) { return normal_name(spec) == "human"; }

// Makes the moves of an earlier sitting again, so that its player hears the whole game.
class ResumedPlayer final : public Player {
 public:
  ResumedPlayer(std::unique_ptr<Player> player, std::span<const Step> earlier)
      : player_(std::move(player)), earlier_(earlier) {}

  void begin(const Perspective& game, std::uint64_t seed) override { player_->begin(game, seed); }
  void observe(const Perspective& game, const Step& step) override {
    if (!earlier_.empty()) earlier_ = earlier_.subspan(1);
    player_->observe(game, step);
  }
  Action act(const Perspective& game, Seat seat) override {
    return earlier_.empty() ? player_->act(game, seat) : earlier_.front().actions[seat];
  }
  void end(const Perspective& game, const Outcome& outcome) override {
    player_->end(game, outcome);
  }
  std::string take_log() override { return player_->take_log(); }

 private:
  std::unique_ptr<Player> player_;
  std::span<const Step> earlier_;
};

Record new_game(const Arguments& arguments, const GameType& game) {
  const std::size_t agents = arguments.agents().size();
  const auto& specs = game.info().options;
  const bool sizable = std::ranges::count(specs, "players", &OptionSpec::name) > 0;
  Settings usual;
  if (agents > 1 && sizable) usual.push_back({"players", std::to_string(agents)});
  return {game.rules(arguments.settings(usual)), {}, {}};
}

Record resumed_game(const Arguments& arguments, const GameType& game, const Catalog& catalog) {
  const std::string path = *arguments.text("--resume");
  Record record = read_game_file(catalog, path);
  at_place(printable(path), [&] {
    if (&record.rules->type() != &game) {
      throw InputError(fmt::format("it is a game of {}", record.rules->type().info().name));
    }
    if (result_of(record, *replay(record)))
      throw InputError("the game is over; try replay or advise");
    if (arguments.has("--set")) throw InputError("a game keeps its options; drop --set");
  });
  return record;
}

// One SPEC for all seats, or one for each.
std::vector<std::string> line_up(const Arguments& arguments, const Record& record) {
  std::vector<std::string> specs = arguments.agents();
  if (specs.empty()) {
    // A file must never cause a command to be run.
    for (const std::string& name : record.players) {
      const std::string kind = normal_name(name.substr(0, name.find(':')));
      const auto& known = record.rules->type().agents();
      if (kind != "human" &&
          std::ranges::none_of(known, [&](const auto& agent) { return agent.info.name == kind; })) {
        throw InputError(
            fmt::format("say with --agent who takes the place of {}", in_quotes(name)));
      }
    }
    specs = record.players.empty() ? std::vector<std::string>{"best"} : record.players;
    if (std::ranges::count(specs, specs[0]) == std::ssize(specs)) specs.resize(1);
  }
  const int seats = record.rules->seats();
  if (specs.size() > 1 && std::ssize(specs) != seats) {
    throw InputError(
        fmt::format("{} agents are given for {} seats; give one for all, or one for each",
                    specs.size(), seats));
  }
  return specs;
}

struct Seating {
  std::vector<std::unique_ptr<Player>> players;
  std::vector<Controller> controllers;
  // Whose knowledge the narration shows.
  Seats viewers;
  bool has_human = false;
  // An outside program, which could work out the deal of a seed that it can guess.
  bool has_program = false;
};

Seating seat_players(const Arguments& arguments, Record& record, InputLines& input) {
  const Rules& rules = *record.rules;
  const std::vector<std::string> specs = line_up(arguments, record);
  const Seats everyone = Seats::below(rules.seats());
  const bool pooled = specs.size() == 1 && rules.type().info().shared_control;
  record.players = specs;
  record.players.resize(rules.seats(), specs[0]);
  Seating seating{.players = {}, .controllers = {}, .viewers = everyone};
  for (const Seat seat : Seats::below(pooled ? 1 : rules.seats())) {
    const std::string& spec = record.players[seat];
    const Seats seats = pooled ? everyone : Seats::of(seat);
    std::unique_ptr<Player> player;
    if (is_human(spec)) {
      player = std::make_unique<Human>(input, arguments.json() ? stderr : stdout);
      // People who share the screen are told only what is public.
      seating.viewers = std::exchange(seating.has_human, true) ? Seats() : seats;
    } else {
      const Entrant entrant = resolve_agent(rules, spec, read_limits(arguments));
      if (!entrant.takes_openings && !record.history.steps.empty()) {
        throw InputError(in_quotes(spec) + " cannot join a game that has begun");
      }
      if (!entrant.note.empty()) fmt::print(stderr, "{}\n", printable(spec + ": " + entrant.note));
      if (entrant.ceiling)
        fmt::print(stderr, "{} is a ceiling: it sees hidden cards.\n", printable(spec));
      const std::optional<Bot> bot = outside_bot(spec);
      seating.has_program |= bot && bot->protocol != Protocol::kPython;
      player = entrant.make_player();
    }
    seating.players.push_back(
        std::make_unique<ResumedPlayer>(std::move(player), record.history.steps));
    seating.controllers.push_back({seating.players.back().get(), seats});
  }
  return seating;
}

// Where the game is to be saved, if anywhere.
std::optional<std::string> record_path(const Arguments& arguments) {
  std::optional<std::string> path = arguments.text("--record");
  std::optional<std::string> resumed = arguments.text("--resume");
  if (!path || path == resumed) {
    if (resumed && read_text_file(*resumed).find("kibitz-record") == std::string::npos) {
      throw InputError(printable(*resumed) +
                       " is another program's file; save the game elsewhere with --record");
    }
    return resumed;
  }
  std::error_code error;
  if (std::filesystem::is_directory(*path, error) || trim(*path).empty()) {
    throw InputError(fmt::format("--record takes the name of a file, not {}", in_quotes(*path)));
  }
  if (std::filesystem::file_size(*path, error) > 0 && !error) {
    if (!read_file(*path).starts_with(R"({"format":"kibitz-record")")) {
      throw InputError(printable(*path) +
                       " exists, and Kibitz did not write it; choose another name");
    }
    if (!arguments.has("--fresh")) {
      throw InputError(printable(*path) +
                       " exists; choose another name, go on with --resume, or add --fresh");
    }
  }
  if (!std::filesystem::is_directory(std::filesystem::absolute(*path).parent_path(), error)) {
    throw InputError(printable(*path) + ": its folder does not exist");
  }
  return path;
}

int run_play(const Arguments& arguments, const Catalog& catalog) {
  const GameType& game = catalog.game(arguments.operands()[0]);
  Record record = arguments.has("--resume") ? resumed_game(arguments, game, catalog)
                                            : new_game(arguments, game);
  const std::optional<std::string> path = record_path(arguments);
  InputLines input;
  const Seating seating = seat_players(arguments, record, input);
  const bool secret = seating.has_program && !arguments.has("--seed");
  const Seed seed =
      secret ? Seed::secret()
             : arguments.long_seed().value_or(seating.has_human ? std::random_device()() : 1);
  const GameSeeds seeds = seed.game(0);
  const std::unique_ptr<Match> match =
      record.rules->start(seeds.chance, {.draws = record.history.draws});

  Record now = record;
  const auto save = [&] {
    if (match->steps().size() >= now.history.steps.size()) now.history = match->history();
    if (path) write_file(*path, write_record(now));
  };
  const auto tell = [&](const std::string& text) {
    if (!arguments.json() || seating.has_human)
      fmt::print(arguments.json() ? stderr : stdout, "{}", text);
  };
  const auto board = [&] {
    return '\n' + printable_lines(match->view_text(seating.viewers)) + '\n';
  };
  save();
  tell(fmt::format("{}Seed {}\n{}", heading(record), seed.shown(),
                   seating.has_human ? "" : board()));
  catch_interrupts();
  try {
    now.fault = play_game(*match, seating.controllers, seeds.agents, [&](const Match& /*match*/) {
                  tell(step_story(*match, seating.viewers));
                  if (seating.has_human) save();
                  if (interrupted()) throw Interrupted();
                }).fault;
  } catch (const Interrupted&) {
    tell("\n");
  }
  save();
  for (const Controller& controller : seating.controllers) {
    const std::string log = controller.player->take_log();
    if (!log.empty())
      fmt::print(stderr, "Stderr of seat {}:\n{}", controller.seats.first(), printable_lines(log));
  }
  const bool finished = match->over() || now.fault;
  tell((finished ? board() : "") + ending(now, *match));
  if (arguments.json()) print_json(summary_json(now, *match));
  if (secret) fmt::print(stderr, "To get this deal again, add --seed {}\n", seed.digits());
  if (path && !finished) {
    fmt::print(stderr, "Saved. To go on: kibitz play {} --resume {}\n", game.info().name,
               printable(quote_word(*path)));
  }
  return interrupted() ? 1 : 0;
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = "Play one game, narrated",
      .description =
          "One --agent fills all seats; several take a seat each. The agent `human` is you: type a "
          "move, the start of its words, or its number. You see only what your seats may.",
      .operands = {{"GAME", "The game to play"}},
      .flags = with_limit_flags(
          {agent_flag("Who plays (default: best)"),
           set_flag(),
           seed_flag("Chooses the deal (default 1, or a new one if a human or a program plays)"),
           {"--record", "FILE", "Save the game, also if it is interrupted"},
           {"--fresh", "", "Let --record replace a file"},
           {"--resume", "FILE", "Go on with an unfinished record, and save it there"},
           json_flag()}),
      .examples = {{"play GAME --seed 7", "Watch the strongest agent."},
                   {"play GAME --agent human --agent best --record mine.jsonl",
                    "Take the first seat yourself."}},
      .run = run_play};
}

}  // namespace kibitz::cli
