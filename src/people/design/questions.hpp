#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"

namespace kibitz::people {

// In characters.
inline constexpr std::size_t kMaxFreeText = 5'000;

struct Question {
  enum class Type : std::uint8_t { kLikert, kChoice, kNumber, kText };

  std::string id{};
  std::string text{};
  Type type = Type::kChoice;
  // For a Likert scale, the label of each point from 1 up. Some may be empty.
  std::vector<std::string> choices{};
  std::optional<double> min{};
  std::optional<double> max{};
  bool optional = false;
  // In a check of understanding: the right choice, and what to say after a wrong one.
  std::string correct{};
  std::string hint{};

  // What would be accepted, in words.
  [[nodiscard]] std::string accepted() const;
  // The answer as it is kept; "" for none. Throws InputError.
  [[nodiscard]] std::string checked(const Json& answer) const;
};

// In the order of Question::Type.
const std::vector<std::string>& question_types();

struct Questionnaire {
  // Markdown.
  std::string text{};
  std::vector<Question> questions{};
};

// Only with `solutions` does it hold the right choices and the hints.
Json questionnaire_json(const Questionnaire& form, bool solutions);
Questionnaire questionnaire_from(const Json& json);

}  // namespace kibitz::people
