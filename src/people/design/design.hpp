#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/options.hpp"
#include "people/design/questions.hpp"
#include "server/net/transport.hpp"

// A study with people, as its file gives it. docs/people.md describes each key.

namespace kibitz::people {

using server::Milliseconds;

inline constexpr int kMaxParticipants = 100'000;

struct Condition {
  std::string name{};
  // A SPEC.
  std::string agent{};
  bool explains = false;
  bool explains_hints = false;
  bool suggests = false;
  // The agent sees hidden cards.
  bool ceiling = false;
};

// One page of the tutorial.
struct Lesson {
  std::string text{};
  // A place on the board to draw a ring round.
  std::string point{};
  // What the person must do to go on, and the moves that follow by themselves.
  std::string move{};
  std::vector<std::string> then{};
};

struct Tutorial {
  Settings settings{};
  std::uint64_t deal = 0;
  Seat seat = 0;
  std::vector<Lesson> lessons{};
  Questionnaire check{};
};

enum class Form : std::uint8_t { kBefore, kAfterEachGame, kAfter };
inline constexpr std::array kForms = {Form::kBefore, Form::kAfterEachGame, Form::kAfter};
// Its key in the file.
const char* name_of(Form form);

// What may change while a study runs, since it does not bear on what is measured.
struct Logistics {
  std::string title{};
  // Markdown; empty if the study asks for no consent.
  std::string consent{};
  std::string consent_version{};
  std::string id_parameter = "id";
  bool id_required = false;
  int places = kMaxParticipants;
  // Someone who has done nothing for this long counts as dropped out, until they come back.
  Milliseconds dropped_after = std::chrono::minutes(30);
  std::string completion_text{};
  std::string code{};
  std::string link{};
};

struct Design {
  Logistics logistics{};
  std::string game{};
  // The game's options. Participants take these in rotation, and so the deals.
  std::vector<Settings> setups{};
  // Empty for a fresh deal each time.
  std::vector<std::uint64_t> deals{};
  std::vector<Condition> conditions{};
  // Each participant meets every condition.
  bool within = false;
  bool blocks = true;
  int games = 1;
  Seat seat = 0;
  std::string teammate = "Teammate";
  Milliseconds pace{1500};
  bool undo = false;
  // Markdown, shown before each game.
  std::string briefing{};
  Tutorial tutorial{};
  std::array<Questionnaire, kForms.size()> forms{};

  [[nodiscard]] const Questionnaire& form(Form which) const {
    return forms[static_cast<std::size_t>(which)];
  }
};

// One page of a participant's way through a study.
struct Page {
  enum class Kind : std::uint8_t { kLesson, kCheck, kQuestions, kBriefing, kGame, kDone };

  Kind kind;
  // Of the lesson or the game, from 1; else 0.
  int number = 0;
  Form form{};

  // Pages that belong together have one name: "tutorial", "game 2".
  [[nodiscard]] std::string name() const;
};

// From after consent to the end, which is always a kDone.
std::vector<Page> pages_of(const Design& design);

// All but the logistics, under the file's keys. Data may be pooled exactly when these are equal.
Json design_json(const Design& design);
// With the part of the logistics that an export needs.
Json stored_design(const Design& design);
// Files named by options are not restored: each game's record has them.
Design design_from(const Json& stored);

}  // namespace kibitz::people
