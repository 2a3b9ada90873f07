#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "bots/bot.hpp"
#include "people/design/file_reader.hpp"
#include "people/design/teammate.hpp"
#include "server/quotas.hpp"

namespace kibitz::people {
namespace {

constexpr int kStudyFileVersion = 1;
constexpr std::size_t kMostConditions = 12;
constexpr std::size_t kMostDeals = 1'000;
constexpr int kMostGames = 100;

std::string short_line(const Entry& entry, std::size_t most) {
  std::string text = entry.value();
  if (text.empty() || text != printable(text) || text_width(text) > most) {
    entry.refuse(fmt::format("one line of up to {} characters", most));
  }
  return text;
}

class StudyReader {
 public:
  StudyReader(const Catalog& catalog, const std::filesystem::path& path, const Limits& limits)
      : catalog_(&catalog),
        limits_(limits),
        reader_(path),
        top_(reader_.top({"version",    "title",     "game",     "settings",   "deals",
                          "agents",     "condition", "design",   "assignment", "games",
                          "seat",       "teammate",  "pace",     "undo",       "briefing",
                          "recruiting", "consent",   "tutorial", "before",     "after_each_game",
                          "after",      "completion"})) {
    study_.file = reader_.name();
    design_.logistics.title = "A study";
  }

  Study read() {
    reader_.given(top_, "version", [](const Entry& entry) {
      if (entry.value() != std::to_string(kStudyFileVersion)) {
        entry.refuse(
            fmt::format("{} here; a later version needs a newer Kibitz", kStudyFileVersion));
      }
    });
    read_logistics();
    reader_.required(top_, "game", [&](const Entry& entry) { read_game(entry); });
    read_table();
    read_conditions();
    read_schedule();
    read_questionnaires(reader_, top_, design_);
    reader_.given(top_, "tutorial",
                  [&](const Entry& entry) { read_tutorial(reader_, entry, study_); });
    reader_.finish();
    return std::move(study_);
  }

 private:
  void read_logistics() {
    constexpr std::size_t kLongestLine = 200;
    Logistics& logistics = design_.logistics;
    reader_.given(top_, "title",
                  [&](const Entry& entry) { logistics.title = short_line(entry, kLongestLine); });
    reader_.given(top_, "consent", [&](const Entry& table) {
      const Section consent = reader_.section(table, {"text", "file", "version"});
      logistics.consent = reader_.page(consent);
      if (logistics.consent.empty()) reader_.note(table.place, "consent needs a text or a file");
      logistics.consent_version = digest(logistics.consent).substr(0, 8);
      reader_.given(consent, "version", [&](const Entry& entry) {
        logistics.consent_version = short_line(entry, server::kMaxKey);
      });
    });
    reader_.given(top_, "recruiting", [&](const Entry& table) { read_recruiting(table); });
    reader_.given(top_, "completion", [&](const Entry& table) {
      const Section end = reader_.section(table, {"text", "file", "code", "link"});
      reader_.given(end, "code", [&](const Entry& entry) {
        logistics.code = with_blanks(entry, short_line(entry, kLongestLine), {"random"});
      });
      reader_.given(end, "link", [&](const Entry& entry) {
        logistics.link = with_blanks(entry, entry.text(), {"id", "code"});
        if (!logistics.link.starts_with("https://") && !logistics.link.starts_with("http://")) {
          entry.refuse("an address that starts with https:// or http://");
        }
      });
      logistics.completion_text = reader_.page(end);
    });
  }

  // Checks each {NAME} in `text`.
  static std::string with_blanks(const Entry& entry, std::string text,
                                 const FileReader::Keys& known) {
    for (auto open = text.find('{'); open != std::string::npos; open = text.find('{', open + 1)) {
      const auto fits = [&](const std::string& name) {
        return text.compare(open + 1, name.size() + 1, name + '}') == 0;
      };
      if (std::ranges::none_of(known, fits)) {
        entry.refuse(fmt::format("in braces only {}", listed(known)));
      }
    }
    return text;
  }

  void read_recruiting(const Entry& table) {
    constexpr int kMinutesInAYear = 525'600;
    Logistics& logistics = design_.logistics;
    const Section section =
        reader_.section(table, {"id_parameter", "id_required", "places", "dropped_after_minutes"});
    reader_.given(section, "id_parameter", [&](const Entry& entry) {
      logistics.id_parameter = short_line(entry, server::kMaxKey);
    });
    reader_.given(section, "id_required",
                  [&](const Entry& entry) { logistics.id_required = entry.flag(); });
    reader_.given(section, "places", [&](const Entry& entry) {
      logistics.places = static_cast<int>(entry.integer(0, kMaxParticipants));
    });
    reader_.given(section, "dropped_after_minutes", [&](const Entry& entry) {
      logistics.dropped_after = std::chrono::minutes(entry.integer(1, kMinutesInAYear));
    });
  }

  void read_game(const Entry& entry) {
    const std::string name = entry.text();
    const GameType& game =
        at_place(entry.place, [&]() -> const GameType& { return catalog_->game(name); });
    if (!game.info().cooperative) {
      std::vector<std::string> names;
      for (const auto& other : catalog_->games()) {
        if (other->info().cooperative) names.push_back(other->info().name);
      }
      entry.refuse("a game that is played as a team; those are " + listed(names));
    }
    study_.game = &game;
    design_.game = game.info().name;
    design_.setups = {{}};
    const bool given = top_.has("settings");
    const Entry& table = given ? top_.entries.at("settings") : entry;
    if (given && !reader_.attempt([&] { design_.setups = reader_.setups(table, game); })) {
      // The agents can still be checked, under the usual options.
      usual_ = game.rules();
      return;
    }
    std::vector<std::shared_ptr<const Rules>> rules;
    rules.reserve(design_.setups.size());
    for (const Settings& setup : design_.setups) {
      rules.push_back(at_place(table.place, [&] { return game.rules(setup); }));
    }
    study_.rules = std::move(rules);
  }

  void read_table() {
    reader_.given(top_, "seat", [&](const Entry& entry) {
      int seats = kMaxSeats;
      for (const auto& rules : study_.rules) seats = std::min(seats, rules->seats());
      design_.seat = static_cast<Seat>(entry.integer(0, seats - 1));
    });
    reader_.given(top_, "teammate", [&](const Entry& entry) {
      design_.teammate = short_line(entry, server::kMaxName);
    });
    reader_.given(top_, "pace", [&](const Entry& entry) {
      constexpr double kSlowest = 60;
      const double seconds = entry.node->is_number() ? entry.node->value_or(0.0) : -1;
      if (std::isnan(seconds) || seconds < 0 || seconds > kSlowest) {
        entry.refuse(fmt::format("seconds, from 0 to {}", kSlowest));
      }
      design_.pace = std::chrono::round<Milliseconds>(std::chrono::duration<double>(seconds));
    });
    reader_.given(top_, "undo", [&](const Entry& entry) {
      design_.undo = entry.flag();
      if (design_.undo && study_.game != nullptr && !study_.game->info().may_take_back) {
        entry.refuse("only false in this game, where no move can be taken back");
      }
    });
    reader_.given(top_, "briefing", [&](const Entry& table) {
      design_.briefing = reader_.page(reader_.section(table, {"text", "file"}));
    });
  }

  void read_conditions() {
    if (top_.has("agents") == top_.has("condition")) {
      return reader_.note(top_.has("agents") ? top_.entries.at("agents").place : top_.place,
                          "give either agents = [\"SPEC\", ...] or a [[condition]] for each agent");
    }
    reader_.each(top_, "agents", kMostConditions, [&](const Entry& agent) {
      add({.name = filled_text(agent), .agent = agent.text()}, agent);
    });
    reader_.each(top_, "condition", kMostConditions,
                 [&](const Entry& table) { read_condition(table); });
  }

  void read_condition(const Entry& table) {
    const Section section =
        reader_.section(table, {"name", "agent", "explains", "explains_hints", "suggests"});
    Condition condition;
    reader_.given(section, "name",
                  [&](const Entry& entry) { condition.name = short_line(entry, server::kMaxKey); });
    reader_.given(section, "suggests",
                  [&](const Entry& entry) { condition.suggests = entry.flag(); });
    reader_.given(section, "explains_hints",
                  [&](const Entry& entry) { condition.explains_hints = entry.flag(); });
    reader_.given(section, "explains", [&](const Entry& entry) {
      if (entry.flag() && study_.game != nullptr && study_.game->extension<Voice>() == nullptr) {
        entry.refuse("only false in this game, where a teammate's words would show hidden cards");
      }
      condition.explains = entry.flag();
    });
    reader_.required(section, "agent", [&](const Entry& agent) {
      condition.agent = filled_text(agent);
      if (condition.name.empty()) condition.name = condition.agent;
      add(condition, agent);
    });
  }

  void add(const Condition& given, const Entry& agent) {
    if (std::ranges::count(design_.conditions, given.name, &Condition::name) > 0) {
      reader_.note(agent.place, fmt::format("there is already a condition named {}; give each "
                                            "[[condition]] a name of its own",
                                            in_quotes(given.name)));
    }
    Condition& condition = design_.conditions.emplace_back(given);
    study_.places.push_back(agent.place);
    std::vector<Entrant>& teammates = study_.teammates.emplace_back();
    const std::optional<Bot> bot =
        at_place(agent.place, [&] { return outside_bot(condition.agent, reader_.folder()); });
    for (const auto& rules : usual_ ? std::vector{usual_} : study_.rules) {
      const Entrant entrant = at_place(agent.place, [&] {
        if (bot) return bot_entrant(*rules, *bot, limits_);
        return make_entrant(*rules,
                            with_paths_from(reader_.folder(), rules->type(), condition.agent));
      });
      condition.ceiling = entrant.ceiling;
      teammates.push_back(as_teammate(entrant, study_.game->extension<Voice>(), design_.seat));
    }
    if (condition.ceiling && condition.suggests) {
      reader_.note(agent.place, "this agent sees hidden cards, so it cannot suggest moves");
    }
  }

  void read_schedule() {
    reader_.given(top_, "design", [&](const Entry& entry) {
      design_.within = named_choice(entry, {"between", "within"}) == 1;
    });
    reader_.given(top_, "assignment", [&](const Entry& entry) {
      design_.blocks = named_choice(entry, {"blocks", "random"}) == 0;
    });
    const int met = design_.within ? std::max(1, static_cast<int>(design_.conditions.size())) : 1;
    design_.games = met;
    reader_.given(top_, "games", [&](const Entry& entry) {
      design_.games = static_cast<int>(entry.integer(1, kMostGames));
      if (design_.games % met != 0) {
        entry.refuse(fmt::format("a multiple of {}, as everyone meets {} conditions", met, met));
      }
    });
    reader_.given(top_, "deals", [&](const Entry& entry) { read_deals(entry); });
  }

  void read_deals(const Entry& entry) {
    if (entry.node->is_string() && normal_name(entry.text()) == "fresh") return;
    if (!entry.node->is_array()) entry.refuse("\"fresh\", or a list of numbers such as [1, 2, 3]");
    const bool fine = reader_.attempt([&] {
      reader_.each(top_, "deals", kMostDeals, [&](const Entry& item) {
        const std::uint64_t deal = deal_number(item);
        if (std::ranges::count(design_.deals, deal) > 0) item.refuse("each number once");
        design_.deals.push_back(deal);
      });
    });
    if (fine && std::cmp_less(design_.deals.size(), design_.games)) {
      entry.refuse(fmt::format("at least {}, so that nobody plays a deal twice", design_.games));
    }
  }

  const Catalog* catalog_;
  Limits limits_;
  FileReader reader_;
  Section top_;
  Study study_;
  Design& design_ = study_.design;
  std::shared_ptr<const Rules> usual_;
};

}  // namespace

std::vector<std::string> file_warnings(const Study& study) {
  const Logistics& logistics = study.design.logistics;
  const auto has = [](const std::string& text, std::string_view word) {
    return lower_case(text).find(word) != std::string::npos;
  };
  if (!has(logistics.code, "{random}") ||
      !has(logistics.id_parameter + ' ' + logistics.link, "prolific")) {
    return {};
  }
  return {study.file +
          ": Prolific accepts only the completion code that it gave you, so write that under "
          "[completion] in place of a code with {random}"};
}

Study read_study(const Catalog& catalog, const std::filesystem::path& path, const Limits& limits) {
  return StudyReader(catalog, path, limits).read();
}

}  // namespace kibitz::people
