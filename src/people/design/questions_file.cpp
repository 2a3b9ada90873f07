#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "people/design/file_reader.hpp"

namespace kibitz::people {
namespace {

constexpr std::size_t kMostQuestions = 100;
constexpr std::size_t kMostChoices = 300;
constexpr int kMostPoints = 11;

std::vector<std::string> read_choices(FileReader& reader, const Section& section) {
  std::vector<std::string> choices;
  reader.required(section, "choices", [&](const Entry& list) {
    const bool fine = reader.attempt([&] {
      reader.each(section, "choices", kMostChoices, [&](const Entry& item) {
        const std::string choice = item.value();
        if (choice.empty() || std::ranges::count(choices, choice) > 0) {
          item.refuse("texts that differ and are not empty");
        }
        choices.push_back(choice);
      });
    });
    if (fine && choices.size() < 2) list.refuse("a list of at least two");
  });
  return choices;
}

std::vector<std::string> read_scale(FileReader& reader, const Section& section) {
  constexpr std::size_t kUsualPoints = 7;
  std::vector<std::string> labels;
  reader.each(section, "labels", kMostPoints,
              [&](const Entry& item) { labels.push_back(item.value()); });
  if (labels.empty()) labels = {"Strongly disagree", "Strongly agree"};
  std::size_t points = labels.size() > 2 ? labels.size() : kUsualPoints;
  reader.given(section, "points", [&](const Entry& entry) {
    points = static_cast<std::size_t>(entry.integer(2, kMostPoints));
  });
  if (labels.size() == 2) labels.insert(labels.begin() + 1, points - 2, "");
  if (labels.size() != points) {
    section.entries.at("labels").refuse(
        fmt::format("one for each end of the scale, or one for each of its {} points", points));
  }
  return labels;
}

void read_range(FileReader& reader, const Section& section, Question& question) {
  const auto bound = [](const Entry& entry) {
    if (!entry.node->is_number() || !std::isfinite(entry.node->value_or(0.0))) {
      entry.refuse("a number");
    }
    return entry.node->value_or(0.0);
  };
  reader.given(section, "min", [&](const Entry& entry) { question.min = bound(entry); });
  reader.given(section, "max", [&](const Entry& entry) {
    question.max = bound(entry);
    if (question.min && *question.max <= *question.min) entry.refuse("a number above min");
  });
}

void read_by_type(FileReader& reader, const Section& section, Question& question) {
  using Type = Question::Type;
  for (const auto& [key, type] : {std::pair("points", Type::kLikert),
                                  {"labels", Type::kLikert},
                                  {"choices", Type::kChoice},
                                  {"min", Type::kNumber},
                                  {"max", Type::kNumber}}) {
    if (type == question.type || !section.has(key)) continue;
    reader.note(section.entries.at(key).place,
                fmt::format("{} goes with type = \"{}\"", key,
                            question_types()[static_cast<std::size_t>(type)]));
  }
  if (question.type == Type::kLikert) question.choices = read_scale(reader, section);
  if (question.type == Type::kChoice) question.choices = read_choices(reader, section);
  if (question.type == Type::kNumber) read_range(reader, section, question);
}

Question read_question(FileReader& reader, const Entry& table, std::set<std::string>& ids) {
  const Section section = reader.section(
      table, {"id", "text", "type", "optional", "choices", "points", "labels", "min", "max"});
  Question question;
  reader.required(section, "id", [&](const Entry& entry) {
    constexpr std::size_t kLongest = 64;
    question.id = filled_text(entry);
    const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (!std::ranges::all_of(question.id, fits) || question.id.size() > kLongest) {
      entry.refuse(fmt::format("up to {} letters, digits and underscores", kLongest));
    }
    if (!ids.insert(question.id).second) {
      entry.refuse("a name that no other question of this questionnaire has");
    }
  });
  reader.required(section, "text", [&](const Entry& entry) { question.text = filled_text(entry); });
  reader.given(section, "optional", [&](const Entry& entry) { question.optional = entry.flag(); });
  reader.required(section, "type", [&](const Entry& entry) {
    question.type = static_cast<Question::Type>(named_choice(entry, question_types()));
    read_by_type(reader, section, question);
  });
  return question;
}

}  // namespace

void read_questionnaires(FileReader& reader, const Section& top, Design& design) {
  for (const Form which : kForms) {
    reader.given(top, name_of(which), [&](const Entry& entry) {
      const Section section = reader.section(entry, {"text", "file", "question"});
      Questionnaire& form = design.forms[static_cast<std::size_t>(which)];
      std::set<std::string> ids;
      reader.each(section, "question", kMostQuestions, [&](const Entry& table) {
        form.questions.push_back(read_question(reader, table, ids));
      });
      if (!section.has("question")) {
        reader.note(entry.place,
                    fmt::format("add a [[{}.question]], or leave this out", entry.key));
      }
      form.text = reader.page(section);
    });
  }
}

Question read_check(FileReader& reader, const Entry& entry) {
  const Section section = reader.section(entry, {"text", "choices", "correct", "hint"});
  Question question{.choices = read_choices(reader, section)};
  reader.required(section, "text", [&](const Entry& text) { question.text = filled_text(text); });
  reader.given(section, "hint", [&](const Entry& hint) { question.hint = hint.text(); });
  reader.required(section, "correct", [&](const Entry& correct) {
    if (question.choices.empty()) return;
    const std::string word = correct.value();
    question.correct = question.choices[at_place(
        correct.place, [&] { return require_name("choice", word, question.choices); })];
  });
  return question;
}

}  // namespace kibitz::people
