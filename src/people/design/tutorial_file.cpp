#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "coach/game_json.hpp"
#include "people/design/file_reader.hpp"
#include "server/rooms/table.hpp"

namespace kibitz::people {
namespace {

constexpr std::size_t kMostLessons = 100;
constexpr std::size_t kMostReplies = 100;
constexpr std::size_t kMostChecks = 50;

// Plays the tutorial's moves as they are read. After a wrong one, the rest cannot be judged.
class Walkthrough {
 public:
  Walkthrough(const std::shared_ptr<const Rules>& rules, std::uint64_t seed, Seat person)
      : table_({rules, std::vector<std::string>(rules->seats()), rules->start(seed)->history()},
               seed, {}),
        person_(person) {}

  [[nodiscard]] Json scene() const {
    const Seats own = Seats::of(person_);
    return {{"settings", settings_json(table_.rules()->options().settings())},
            {"seats", table_.rules()->seats()},
            {"position", table_.position({own})},
            {"view_text", table_.match().view_text(own)},
            {"log", table_.log(own)}};
  }

  // Returns the move in its exact spelling.
  std::string play(const Entry& entry, bool by_person) {
    if (std::exchange(lost_, true)) return "";
    const std::string text = filled_text(entry);
    if (table_.waiting().empty()) throw InputError(entry.place + ": the game is over by then");
    const Seat seat = table_.waiting().first();
    if (by_person && seat != person_) {
      throw InputError(fmt::format(
          "{}: seat {} is to move there, not the participant; give its moves under \"then\" in the "
          "step before, or give the tutorial another seat or deal",
          entry.place, seat));
    }
    const std::span<const Action> legal = table_.match().legal(seat);
    std::vector<std::string> moves;
    for (const Action action : legal) moves.push_back(table_.rules()->move_text(action));
    const std::size_t found =
        at_place(entry.place, [&] { return require_name("legal move", text, moves); });
    table_.choose(seat, legal[found]);
    lost_ = false;
    return moves[found];
  }

 private:
  server::Table table_;
  Seat person_;
  bool lost_ = false;
};

Lesson read_lesson(FileReader& reader, const Entry& table, Walkthrough& walk) {
  const Section step = reader.section(table, {"text", "file", "point", "move", "then"});
  Lesson lesson;
  reader.given(step, "point", [&](const Entry& entry) { lesson.point = entry.text(); });
  reader.given(step, "move", [&](const Entry& entry) { lesson.move = walk.play(entry, true); });
  reader.each(step, "then", kMostReplies,
              [&](const Entry& entry) { lesson.then.push_back(walk.play(entry, false)); });
  lesson.text = reader.page(step);
  if (lesson.text.empty()) reader.note(step.place, "this step needs a text or a file");
  return lesson;
}

}  // namespace

void read_tutorial(FileReader& reader, const Entry& entry, Study& study) {
  const Section section = reader.section(entry, {"deal", "seat", "settings", "step", "check"});
  const Design& design = study.design;
  Tutorial& tutorial = study.design.tutorial;
  reader.each(section, "check", kMostChecks, [&](const Entry& table) {
    std::vector<Question>& questions = tutorial.check.questions;
    questions.push_back(read_check(reader, table));
    questions.back().id = fmt::format("check_{}", questions.size());
  });
  if (study.rules.empty() || !section.has("step")) return;

  tutorial.settings = design.setups[0];
  tutorial.seat = design.seat;
  std::shared_ptr<const Rules> rules = study.rules[0];
  const bool settled = reader.attempt([&] {
    reader.given(section, "deal", [&](const Entry& deal) { tutorial.deal = deal_number(deal); });
    reader.given(section, "settings", [&](const Entry& table) {
      const std::vector<Settings> setups = reader.setups(table, *study.game);
      if (setups.size() > 1) table.refuse("one value for each option in a tutorial");
      tutorial.settings = setups[0];
      rules = at_place(table.place, [&] { return study.game->rules(setups[0]); });
      if (!section.has("seat") && design.seat >= rules->seats()) {
        table.refuse("a game that has the participant's seat");
      }
    });
    reader.given(section, "seat", [&](const Entry& seat) {
      tutorial.seat = static_cast<Seat>(seat.integer(0, rules->seats() - 1));
    });
  });
  if (!settled) return;
  if (std::ranges::count(design.deals, tutorial.deal) > 0) {
    reader.note(entry.place, fmt::format("the tutorial would show deal {}, which is among the "
                                         "study's deals; give it another, as in deal = 100",
                                         tutorial.deal));
  }
  Walkthrough walk(rules, game_seeds(tutorial.deal, 0).chance, tutorial.seat);
  reader.each(section, "step", kMostLessons, [&](const Entry& table) {
    study.scenes.push_back(walk.scene());
    tutorial.lessons.push_back(read_lesson(reader, table, walk));
  });
}

}  // namespace kibitz::people
