#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/bot.hpp"
#include "cli/commands.hpp"
#include "cli/common/columns.hpp"
#include "coach/adviser.hpp"
#include "coach/game_file.hpp"
#include "coach/gap_adviser.hpp"
#include "coach/narration.hpp"
#include "coach/turns.hpp"
#include "gamemaster/transcript.hpp"

namespace kibitz::cli {
namespace {

constexpr std::size_t kChoicesShown = 5;

bool takes_position(const GameType& game) {
  return std::ranges::count(game.info().options, "position", &OptionSpec::name) > 0;
}

Record position_record(const Arguments& arguments, const GameType& game,
                       const std::optional<std::string>& given) {
  Settings settings = arguments.settings();
  std::string place = "advise";
  if (given) {
    if (!takes_position(game)) {
      throw InputError(game.info().name + " cannot start from a position; give advise a record");
    }
    std::error_code error;
    const bool is_file = std::filesystem::exists(*given, error);
    const bool like_file = std::filesystem::path(*given).extension().string().size() > 1 &&
                           given->find_first_of(" \n") == std::string::npos;
    place = is_file     ? printable(*given)
            : like_file ? "--position (no file has that name, so it is read as text)"
                        : "--position";
    settings.push_back({"position", is_file ? read_text_file(*given) : *given});
    if (trim(settings.back().value).empty()) throw InputError(place + ": the position is empty");
  }
  return at_place(place, [&] {
    const auto rules = game.rules(settings);
    return Record{rules, std::vector<std::string>(rules->seats(), "unknown"),
                  rules->start(game_seeds(arguments.seed().value_or(1), 0).chance)->history()};
  });
}

GameFile saved_record(const Arguments& arguments, const Catalog& catalog, const std::string& file) {
  if (arguments.has("--position")) {
    throw InputError("--position goes with a game's name alone; a record has its own");
  }
  return open_game_file(
      catalog, file,
      {.game = arguments.integer("--game", {0, 1e9}), .settings = arguments.settings()});
}

bool holds_position(const Catalog& catalog, const GameType& game, const std::string& file) {
  std::error_code error;
  if (!takes_position(game) || !std::filesystem::is_regular_file(file, error)) return false;
  const std::string text = read_text_file(file);
  for (const auto& other : catalog.games()) {
    for (const ForeignFormat& format : other->formats()) {
      if (format.recognises(text)) return false;
    }
  }
  return text.find("\"kibitz-record\"") == std::string::npos && !is_transcript(text);
}

GameFile record_or_position(const Arguments& arguments, const Catalog& catalog,
                            const GameType& game, const std::string& file) {
  if (holds_position(catalog, game, file)) {
    if (arguments.has("--position")) throw InputError("give either FILE or --position, not both");
    return {position_record(arguments, game, file)};
  }
  GameFile saved = saved_record(arguments, catalog, file);
  if (&saved.record.rules->type() == &game) return saved;
  throw InputError(fmt::format("{} is a game of {}, not of {}", printable(file),
                               saved.record.rules->type().info().name, game.info().name));
}

// A file with no game's name before it, which may be a position all the same.
GameFile lone_record(const Arguments& arguments, const Catalog& catalog, const std::string& file) {
  try {
    return saved_record(arguments, catalog, file);
  } catch (const InputError& error) {
    const auto might_be_position = [&](const auto& game) {
      return holds_position(catalog, *game, file);
    };
    if (std::ranges::none_of(catalog.games(), might_be_position)) throw;
    throw InputError(
        fmt::format("{}\nIf it is a position, name its game first: kibitz advise GAME {}",
                    error.what(), printable(file)));
  }
}

GameFile record_to_advise_on(const Arguments& arguments, const Catalog& catalog) {
  const std::vector<std::string>& operands = arguments.operands();
  const std::string& first = operands[0];
  if (operands.size() > 1)
    return record_or_position(arguments, catalog, catalog.game(first), operands[1]);
  std::error_code error;
  const bool names_game = std::ranges::any_of(
      catalog.games(), [&](const auto& game) { return game->info().name == first; });
  const bool is_file =
      std::filesystem::exists(first, error) || first.find_first_of("./") != std::string::npos;
  if (is_file && !names_game) return lone_record(arguments, catalog, first);
  return {position_record(arguments, catalog.game(first), arguments.text("--position"))};
}

std::vector<std::string> line_texts(const Rules& rules, const Advice& advice) {
  std::vector<std::string> moves;
  moves.reserve(advice.line.size());
  for (const Action action : advice.line) moves.push_back(rules.move_text(action));
  return moves;
}

Json choice_json(const Rules& rules, const Advice& advice) {
  return {{"move", rules.move_text(advice.line.front())},
          {"value", advice.value ? Json(*advice.value) : Json()},
          {"line", line_texts(rules, advice)},
          {"reason", advice.reason}};
}

Json opinion_json(const Rules& rules, const Opinion& opinion) {
  Json json = choice_json(rules, opinion.choices.front());
  json.update({{"seat", opinion.seat}, {"step", opinion.step}, {"turn", opinion.turn}});
  if (opinion.played) json["played"] = rules.move_text(*opinion.played);
  if (opinion.cost) json["cost"] = *opinion.cost;
  json["alternatives"] = Json::array();
  for (const Advice& other : std::span(opinion.choices).subspan(1)) {
    json["alternatives"].push_back(choice_json(rules, other));
  }
  return json;
}

std::string percent_of(std::optional<double> value) {
  return value ? fmt::format("{:.1f}%", 100 * *value) : "-";
}

void print_opinion(const Rules& rules, const Opinion& opinion) {
  const Advice& best = opinion.choices.front();
  fmt::print("Best move for seat {}: {}\n", opinion.seat,
             printable(rules.move_text(best.line.front())));
  if (best.value) fmt::print("Value: {} (a sure win is 100%)\n", percent_of(best.value));
  if (best.line.size() > 1) {
    fmt::print("Line: {}\n",
               wrapped(printable(fmt::to_string(fmt::join(line_texts(rules, best), ", "))), 6));
  }
  if (!best.reason.empty()) fmt::print("{}\n", wrapped(printable(best.reason)));
  std::vector<std::vector<std::string>> rows;
  for (const Advice& other : std::span(opinion.choices).subspan(1)) {
    if (rows.size() == kChoicesShown) break;
    // A line of several moves speaks for itself.
    const bool explained = other.line.size() == 1 && !other.reason.empty();
    rows.push_back({percent_of(other.value),
                    printable(fmt::format("{}{}", fmt::join(line_texts(rules, other), ", "),
                                          explained ? ": " + other.reason : ""))});
  }
  if (!rows.empty()) fmt::print("\nAlternatives:\n{}", columns(rows));
  if (opinion.played)
    fmt::print("\nThe game went on with {}.\n", printable(rules.move_text(*opinion.played)));
}

void advise_at_one_place(const Arguments& arguments, const Record& record, const Entrant& agent) {
  const Rules& rules = *record.rules;
  const auto last = static_cast<double>(record.history.steps.size() + 1);
  const auto turn = arguments.integer("--turn", {1, 1e6});
  const auto step = static_cast<std::size_t>(arguments.integer("--step", {1, last}).value_or(last));
  const auto seat = arguments.integer("--seat", {0, rules.seats() - 1.0});
  if (turn && arguments.has("--step")) throw InputError("give --turn or --step, not both");
  std::optional<Opinion> place;
  std::string board;
  int last_turn = 0;
  replay_by_turns(record, [&](const Match& match, int now) {
    const std::size_t done = match.steps().size();
    for (const Seat mover : match.to_act()) {
      last_turn = now;
      if (place || (turn ? now != *turn : done + 1 != step) || (seat && mover != *seat)) continue;
      place = Opinion{done + 1, now, mover};
      if (done < record.history.steps.size())
        place->played = record.history.steps[done].actions[mover];
      board = match.view_text(rules.type().info().shared_control ? Seats::below(rules.seats())
                                                                 : Seats::of(mover));
    }
  });
  if (!place) {
    if (turn > last_turn)
      throw InputError(fmt::format("--turn cannot be {}: the record has {}", *turn, last_turn));
    throw InputError(seat ? fmt::format("seat {} is not to move there", *seat)
                          : "the game is over there, so there is no move");
  }
  const Opinion opinion = opinion_at(record, agent, arguments.seed().value_or(1), *place);
  if (arguments.json()) return print_json(opinion_json(rules, opinion));
  fmt::print("{}\n", printable_lines(board));
  print_opinion(rules, opinion);
}

// The moves of one seat in one turn, from the first that was worse than the agent's choice.
struct Slip {
  // Its cost is that of all the moves.
  Opinion first;
  std::vector<std::string> played;
};

std::vector<Slip> slips_by_turn(const Rules& rules, const std::vector<Opinion>& all, bool valued) {
  constexpr double kNoise = 0.001;
  std::map<std::pair<int, Seat>, Slip> turns;
  for (const Opinion& opinion : all) {
    const bool differs = opinion.choices[0].line[0] != opinion.played;
    const double cost = differs ? opinion.cost.value_or(0) : 0;
    auto slip = turns.find({opinion.turn, opinion.seat});
    if (slip != turns.end()) {
      // Each move is valued afresh, so the sum could exceed all that there was to lose.
      Opinion& first = slip->second.first;
      if (valued)
        first.cost =
            std::min(first.cost.value_or(0) + cost, first.choices.front().value.value_or(1));
    } else if (differs && (!valued || cost >= kNoise)) {
      slip = turns.insert({{opinion.turn, opinion.seat}, {opinion, {}}}).first;
    } else {
      continue;
    }
    slip->second.played.push_back(rules.move_text(opinion.played.value_or(0)));
  }
  std::vector<Slip> slips;
  slips.reserve(turns.size());
  for (auto& [place, slip] : turns) slips.push_back(std::move(slip));
  std::ranges::sort(slips, {}, [](const Slip& slip) {
    return std::tuple(-slip.first.cost.value_or(-1), slip.first.step, slip.first.seat);
  });
  return slips;
}

void review_game(const Arguments& arguments, const Record& record, const Entrant& agent) {
  constexpr double kLeastCost = 0.005;
  const Rules& rules = *record.rules;
  const auto seat = arguments.integer("--seat", {0, rules.seats() - 1.0});
  const bool watched = isatty(STDERR_FILENO) != 0;
  std::vector<Opinion> all = ask_adviser(record, agent, arguments.seed().value_or(1),
                                         [&](const Match& /*match*/, const Opinion& place) {
                                           if (watched)
                                             fmt::print(stderr, "\rStep {} of {}", place.step,
                                                        record.history.steps.size());
                                           return place.played.has_value();
                                         });
  if (watched) fmt::print(stderr, "\r\033[K");
  std::erase_if(all, [&](const Opinion& opinion) { return seat && opinion.seat != *seat; });
  if (all.empty()) throw InputError("the record has no such moves to review");
  const auto agrees = [](const Opinion& opinion) {
    return opinion.choices[0].line[0] == opinion.played;
  };
  const bool valued = std::ranges::any_of(
      all, [](const Opinion& opinion) { return opinion.choices[0].value.has_value(); });

  Json mistakes = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const auto& [opinion, played] : slips_by_turn(rules, all, valued)) {
    if (mistakes.size() == kChoicesShown || (valued && opinion.cost < kLeastCost)) break;
    mistakes.push_back(opinion_json(rules, opinion));
    mistakes.back()["played_line"] = played;
    std::string heading = fmt::format("seat {}, from step {}", opinion.seat, opinion.step);
    if (valued) {
      heading += fmt::format(": cost {} of {}", percent_of(opinion.cost),
                             percent_of(opinion.choices[0].value));
    }
    rows.push_back({fmt::format("Turn {}", opinion.turn), heading});
    rows.push_back({"  played", printable(fmt::to_string(fmt::join(played, ", ")))});
    rows.push_back({"  better", printable(fmt::to_string(
                                    fmt::join(line_texts(rules, opinion.choices[0]), ", ")))});
  }
  if (arguments.json()) {
    Json json = mistakes.empty() ? opinion_json(rules, all[0]) : mistakes[0];
    json["mistakes"] = mistakes;
    return print_json(json);
  }
  fmt::print("{}{} agrees with {} of {} moves.\n", ending(record, *replay(record)),
             printable(agent.spec), std::ranges::count_if(all, agrees), all.size());
  if (mistakes.empty()) return fmt::print("It finds none that cost anything.\n");
  fmt::print("\n{}\n{}\nAdd --step N to look at one.\n",
             valued ? "The costliest turns:"
                    : "It gives no values, so these are the first where it differs:",
             columns(rows));
}

int run_advise(const Arguments& arguments, const Catalog& catalog) {
  const GameFile file = record_to_advise_on(arguments, catalog);
  const Record& record = file.record;
  const Entrant agent =
      heeding_gaps(resolve_agent(*record.rules, arguments.text("--agent").value_or("best")), file);
  if (!agent.takes_openings)
    throw InputError("a gm: bot cannot be shown a position, so it cannot advise");
  if (!agent.note.empty()) fmt::print(stderr, "{}\n", printable(agent.spec + ": " + agent.note));
  if (agent.ceiling)
    fmt::print(stderr, "{} is a ceiling: it sees hidden cards.\n", printable(agent.spec));
  const bool finished = !record.history.steps.empty() && result_of(record, *replay(record));
  if (finished && !arguments.has("--turn") && !arguments.has("--step")) {
    review_game(arguments, record, agent);
  } else {
    advise_at_one_place(arguments, record, agent);
  }
  return 0;
}

}  // namespace

Command advise_command() {
  return {.name = "advise",
          .summary = "Give the best move, its value and the alternatives",
          .description =
              "An unfinished record is advised where it stops. For a finished one it lists the "
              "costliest turns. The agent knows only what the seat to move knew.",
          .operands = {{"GAME|RECORD", "A game's name, or any file that replay reads"},
                       {"FILE", "After GAME: a record of that game, or a position", false}},
          .flags = {{"--position", "TEXT_OR_FILE", "With GAME: the position (default: the start)"},
                    agent_flag("Whom to ask (default: best)", false),
                    {"--turn", "N", "With RECORD: at the start of this turn, counted from 1"},
                    {"--step", "N", "With RECORD: before this step, as replay numbers them"},
                    {"--seat", "N", "Only for this seat, counted from 0"},
                    {"--game", "I", "With a file of several games: which, counted from 0"},
                    set_flag(),
                    seed_flag(),
                    json_flag()},
          .examples = {{"advise GAME table.txt", "What to do now."},
                       {"advise mine.jsonl", "Where a finished game went wrong."},
                       {"advise mine.jsonl --turn 5", "A second opinion on one turn."}},
          .run = run_advise};
}

}  // namespace kibitz::cli
