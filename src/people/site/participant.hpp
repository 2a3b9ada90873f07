#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "people/design/assignment.hpp"
#include "people/design/design.hpp"

// All that is kept of a participant, besides the rooms of their games.

namespace kibitz::people {

inline constexpr int kNoArm = -1;

struct AssignedGame {
  std::string room{};
  GamePlan plan{};
  // Changes with the source of the rules and of the agent.
  std::string build{};
  Milliseconds started{0};
  // The teammate's moves that came visibly after the pace.
  int late_moves = 0;
};

struct Answer {
  Form form{};
  // From 1; 0 unless it is about one game.
  int game = 0;
  std::string question{};
  std::string value{};
  Milliseconds given{0};
};

enum class Status : std::uint8_t { kActive, kDropped, kCompleted };
const char* name_of(Status status);

struct Participant {
  int number = 0;
  std::string token{};
  // From the link.
  std::string recruit{};
  bool scripted = false;
  std::string consent_version{};
  std::string consent_digest{};
  Milliseconds joined{0};
  Milliseconds seen{0};
  // They had dropped out when the study began to wait longer, and have not been back since.
  bool stays_dropped = false;
  // Where they are among pages_of(design). The store and the browser call it "stop".
  std::size_t page = 0;
  int check_attempts = 0;
  // Drawn as the first game starts, so that those who leave before it upset no block.
  int arm = kNoArm;
  int place_in_arm = 0;
  std::vector<AssignedGame> games{};
  std::vector<Answer> answers{};
  std::optional<Milliseconds> completed{};
  std::string code{};

  void seen_at(Milliseconds now) {
    seen = now;
    stays_dropped = false;
  }

  // "P0007", or "scripted-0007".
  [[nodiscard]] std::string label() const;
  [[nodiscard]] Status status(const Design& design, Milliseconds now) const;
};

// Without the number and the token.
Json participant_json(const Participant& participant);
Participant participant_from(const Json& json);

}  // namespace kibitz::people
