#include "people/design/questions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace kibitz::people {
namespace {

// As typed, but for control characters other than line ends and tabs.
std::string tidy_free_text(std::string_view text) {
  std::string tidy;
  while (true) {
    const std::size_t end = text.find_first_of("\n\t\r");
    tidy += printable(text.substr(0, end));
    if (end == std::string_view::npos) return tidy;
    if (text[end] != '\r') tidy += text[end];
    text.remove_prefix(end + 1);
  }
}

}  // namespace

const std::vector<std::string>& question_types() {
  static const std::vector<std::string> names = {"likert", "choice", "number", "text"};
  return names;
}

std::string Question::accepted() const {
  switch (type) {
    case Type::kLikert: return fmt::format("a whole number from 1 to {}", choices.size());
    case Type::kChoice: return fmt::format("one of: {}", fmt::join(choices, " | "));
    case Type::kText: return fmt::format("text of at most {} characters", kMaxFreeText);
    case Type::kNumber: break;
  }
  if (min && max) return fmt::format("a number from {} to {}", *min, *max);
  if (min) return fmt::format("a number of at least {}", *min);
  return max ? fmt::format("a number of at most {}", *max) : "a number";
}

std::string Question::checked(const Json& answer) const {
  std::string given = answer.is_string() ? answer.get<std::string>() : "";
  if (answer.is_null() || (answer.is_string() && trim(given).empty())) {
    if (optional) return "";
    throw InputError(in_quotes(text) + " needs an answer");
  }
  if (type == Type::kChoice && std::ranges::count(choices, given) > 0) return given;
  if (type == Type::kText && answer.is_string() && text_width(given) <= kMaxFreeText) {
    return tidy_free_text(given);
  }
  if (type == Type::kLikert && answer.is_number_integer()) {
    const auto point = answer.get<std::int64_t>();
    if (point >= 1 && point <= std::ssize(choices)) return std::to_string(point);
  }
  if (type == Type::kNumber && answer.is_number()) {
    // Beyond this, a sum of squares in the report would overflow or lose all precision.
    constexpr double kLargest = 1e15;
    const auto number = answer.get<double>();
    if (number >= min.value_or(-kLargest) && number <= max.value_or(kLargest)) {
      return fmt::format("{}", number);
    }
  }
  throw InputError(fmt::format("{} takes {}", in_quotes(text), accepted()));
}

Json questionnaire_json(const Questionnaire& form, bool solutions) {
  Json questions = Json::array();
  for (const Question& question : form.questions) {
    Json json;
    json["id"] = question.id;
    json["text"] = question.text;
    json["type"] = question_types()[static_cast<std::size_t>(question.type)];
    json["choices"] = question.choices;
    json["optional"] = question.optional;
    if (question.min) json["min"] = *question.min;
    if (question.max) json["max"] = *question.max;
    if (solutions && !question.correct.empty()) {
      json["correct"] = question.correct;
      json["hint"] = question.hint;
    }
    questions.push_back(std::move(json));
  }
  return {{"text", form.text}, {"questions", std::move(questions)}};
}

Questionnaire questionnaire_from(const Json& json) {
  Questionnaire form{json.at("text").get<std::string>()};
  for (const Json& each : json.at("questions")) {
    Question& question = form.questions.emplace_back();
    each.at("id").get_to(question.id);
    each.at("text").get_to(question.text);
    question.type = static_cast<Question::Type>(
        require_name("type", each.at("type").get<std::string>(), question_types()));
    each.at("choices").get_to(question.choices);
    each.at("optional").get_to(question.optional);
    if (each.contains("min")) question.min = each["min"].get<double>();
    if (each.contains("max")) question.max = each["max"].get<double>();
    question.correct = each.value("correct", "");
    question.hint = each.value("hint", "");
  }
  return form;
}

}  // namespace kibitz::people
