#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "bots/bot.hpp"
#include "cli/commands.hpp"
#include "cli/common/advice_output.hpp"
#include "cli/common/columns.hpp"
#include "coach/adviser.hpp"
#include "coach/game_file.hpp"
#include "coach/game_json.hpp"
#include "coach/gap_adviser.hpp"
#include "coach/narration.hpp"
#include "coach/review.hpp"
#include "coach/turns.hpp"
#include "gamemaster/transcript.hpp"

namespace kibitz::cli {
namespace {

constexpr std::size_t kMistakesListed = 5;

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

// The game's own coach is built on these two agents, and speaks for them.
bool asks_coach(const Entrant& agent) { return agent.spec == "best" || agent.spec == "reviewer"; }

Opinion opinion_on(const Arguments& arguments, const Record& record, const Entrant& agent,
                   Opinion place) {
  const Rules& rules = *record.rules;
  if (!asks_coach(agent) || rules.type().extension<TurnAdviser>() == nullptr)
    return opinion_at(record, agent, arguments.seed().value_or(1), std::move(place));
  const Record before{record.rules, record.players, history_up_to(record.history, place.step - 1)};
  place.choices = planned_choices(*replay(before), Seats::below(rules.seats()));
  return place;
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
  const Opinion opinion = opinion_on(arguments, record, agent, *place);
  if (arguments.json()) return print_json(opinion_json(rules, opinion));
  fmt::print("{}\n", printable_lines(board));
  print_opinion(rules, opinion);
}

// What `--json` describes in a game without a mistake.
Json first_move_json(const Arguments& arguments, const Record& record, const Entrant& agent) {
  const auto seat = arguments.integer("--seat", {0, record.rules->seats() - 1.0});
  std::optional<Opinion> place;
  replay_by_turns(record, [&](const Match& match, int turn) {
    const std::size_t done = match.steps().size();
    for (const Seat mover : done < record.history.steps.size() ? match.to_act() : Seats()) {
      if (!place && (!seat || mover == *seat))
        place = Opinion{done + 1, turn, mover, {}, record.history.steps[done].actions[mover]};
    }
  });
  if (!place) throw InputError("the record has no such moves to review");
  return opinion_json(*record.rules, opinion_on(arguments, record, agent, *place));
}

std::vector<ListedMistake> costliest_of(std::vector<ListedMistake> mistakes,
                                        std::optional<std::int64_t> seat) {
  std::erase_if(mistakes,
                [&](const ListedMistake& each) { return seat && each.mistake.seat != *seat; });
  std::ranges::stable_sort(mistakes, std::greater(),
                           [](const ListedMistake& each) { return each.mistake.cost; });
  mistakes.resize(std::min(mistakes.size(), kMistakesListed));
  return mistakes;
}

void advise_on_whole_game(const Arguments& arguments, const Record& record, const Entrant& agent) {
  const Rules& rules = *record.rules;
  const auto seat = arguments.integer("--seat", {0, rules.seats() - 1.0});
  const bool watched = isatty(STDERR_FILENO) != 0;
  const ValueScale scale = scale_of(rules);
  std::vector<ListedMistake> mistakes;
  Json turns = Json::array();
  const std::string conclusion =
      review_game(record, {agent, !asks_coach(agent), arguments.seed().value_or(1)},
                  [&](const TurnReview& turn) {
                    for (const Mistake& mistake : turn.mistakes)
                      mistakes.push_back({turn.turn, mistake});
                    turns.push_back(turn_json(turn));
                    if (watched)
                      fmt::print(stderr, "\rTurn {}: {} so far", turn.turn,
                                 counted(mistakes.size(), "mistake"));
                  });
  if (watched) fmt::print(stderr, "\r\033[K");
  mistakes = costliest_of(std::move(mistakes), seat);
  if (!arguments.json()) {
    fmt::print("{}{}\n", ending(record, *replay(record)), wrapped(printable(conclusion)));
    return print_mistakes(rules, scale, mistakes);
  }
  Json list = Json::array();
  for (const ListedMistake& listed : mistakes) list.push_back(mistake_json(record, listed));
  Json json = list.empty() ? first_move_json(arguments, record, agent) : list[0];
  json.update({{"mistakes", list},
               {"turns", turns},
               {"conclusion", conclusion},
               {"scale", {{"whole", scale.whole}, {"unit", scale.unit}}}});
  print_json(json);
}

int run_advise(const Arguments& arguments, const Catalog& catalog) {
  const GameFile file = record_to_advise_on(arguments, catalog);
  const Record& record = file.record;
  const bool finished = !record.history.steps.empty() && result_of(record, *replay(record));
  const bool whole_game = finished && !arguments.has("--turn") && !arguments.has("--step");
  const std::string usual = whole_game ? reviewer_name(record.rules->type(), "best") : "best";
  const Entrant agent =
      heeding_gaps(resolve_agent(*record.rules, arguments.text("--agent").value_or(usual)), file);
  if (!agent.takes_openings)
    throw InputError("a gm: bot cannot be shown a position, so it cannot advise");
  if (!agent.note.empty()) fmt::print(stderr, "{}\n", printable(agent.spec + ": " + agent.note));
  if (agent.ceiling)
    fmt::print(stderr, "{} is a ceiling: it sees hidden cards.\n", printable(agent.spec));
  if (whole_game) {
    require_reviewable(file);
    advise_on_whole_game(arguments, record, agent);
  } else {
    advise_at_one_place(arguments, record, agent);
  }
  return 0;
}

}  // namespace

Command advise_command() {
  return {
      .name = "advise",
      .summary = "Give the best move, its value and the alternatives",
      .description =
          "An unfinished record is advised where it stops. For a finished one it lists the "
          "costliest turns. The agent knows only what the seat to move knew.",
      .operands = {{"GAME|RECORD", "A game's name, or any file that replay reads"},
                   {"FILE", "After GAME: a record of that game, or a position", false}},
      .flags = {{"--position", "TEXT_OR_FILE", "With GAME: the position (default: the start)"},
                agent_flag("Whom to ask (default: best, or reviewer for a finished game)", false),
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
