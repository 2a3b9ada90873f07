#include "people/analysis/report.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "people/site/output_files.hpp"
#include "report/charts/charts.hpp"
#include "report/page.hpp"
#include "stats/interval_text.hpp"

namespace kibitz::people {
namespace {

std::string mean_text(const Quantity& quantity, double value) {
  return quantity.rate ? percent(value) : decimal(value);
}

std::string range_text(const Quantity& quantity, const GroupMean& mean) {
  if (!mean.interval) return "none";
  return quantity.rate ? percent_range(*mean.interval) : decimal_range(*mean.interval);
}

// The difference and its interval; for a rate, in points.
std::pair<std::string, std::string> contrast_text(const Quantity& quantity,
                                                  const Contrast& contrast) {
  const double scale = quantity.rate ? 100 : 1;
  const int places = quantity.rate ? 1 : 2;
  const auto& [value, interval] = contrast.difference.estimate;
  return {with_sign(value * scale, places) + (quantity.rate ? " points" : ""),
          signed_range({interval.low * scale, interval.high * scale}, places)};
}

std::string pair_name(const Findings& findings, const Contrast& contrast) {
  return findings.group_name(contrast.first) + " − " + findings.group_name(contrast.second);
}

std::string report_title(const Findings& findings) {
  return findings.design.logistics.title + (findings.scripted ? " (scripted participants)" : "");
}

std::string headcount(const Findings& findings) {
  return fmt::format(
      "{}, of whom {} completed the study, played {} to the end.",
      counted(findings.participants, findings.scripted ? "scripted participant" : "participant"),
      findings.completed, counted(findings.games, "game"));
}

// On the chief result, and with more than two conditions only the means: picking the widest of
// many gaps would overstate it.
std::string headline(const Findings& findings) {
  if (findings.results.empty()) return "No game has been finished yet.";
  const Quantity& chief = findings.results[0].quantities[0];
  std::vector<std::string> parts;
  parts.reserve(chief.comparison.means.size());
  for (const GroupMean& mean : chief.comparison.means) {
    parts.push_back(
        fmt::format("{} with {}", mean_text(chief, mean.mean), findings.group_name(mean.group)));
  }
  std::string text = fmt::format("{}: {}.", chief.label, listed(parts));
  if (parts.size() != 2 || chief.comparison.contrasts.empty()) return text;
  const Contrast& contrast = chief.comparison.contrasts[0];
  const auto [value, range] = contrast_text(chief, contrast);
  return fmt::format(
      "{} The difference, {} (95% interval {}), {}.", text, value, range,
      contrast.difference.p < kSignificant ? "is more than chance would explain" : "may be chance");
}

// The means, and under them the differences.
lab::Table topic_table(const Findings& findings, const Topic& topic) {
  const bool choices = topic.quantities.size() > 1;
  lab::Table table{{"Condition", "Participants", "Mean", "95% interval", "p"}};
  if (choices) {
    table.headings[2] = "Share";
    table.headings.insert(table.headings.begin(), "Choice");
    table.labels = 2;
  }
  for (const Quantity& quantity : topic.quantities) {
    const auto add = [&](std::vector<lab::Field> row) {
      if (choices) row.insert(row.begin(), quantity.label);
      table.rows.push_back(std::move(row));
    };
    for (const GroupMean& mean : quantity.comparison.means) {
      add({findings.group_name(mean.group), std::to_string(mean.participants),
           mean_text(quantity, mean.mean), range_text(quantity, mean), ""});
    }
    for (const Contrast& contrast : quantity.comparison.contrasts) {
      const auto [value, range] = contrast_text(quantity, contrast);
      add({pair_name(findings, contrast), std::to_string(contrast.participants), value, range,
           p_value(contrast.difference.p)});
    }
  }
  if (topic.quantities[0].comparison.contrasts.empty()) {
    table.headings.pop_back();
    for (auto& row : table.rows) row.pop_back();
  }
  return table;
}

void add_chart(lab::Page& page, const Findings& findings, const Topic& topic) {
  const Quantity& first = topic.quantities[0];
  const std::string mark = findings.scripted ? " (scripted participants)" : "";
  const std::string name = first.name.substr(0, first.name.find('='));
  if (topic.quantities.size() > 1) {
    constexpr std::size_t kMostParts = 8;
    if (topic.quantities.size() > kMostParts) return;
    lab::ShareChart chart{"Answers" + mark};
    for (const GroupMean& mean : first.comparison.means) {
      chart.rows.push_back({findings.group_name(mean.group), {}});
    }
    for (const Quantity& choice : topic.quantities) {
      chart.parts.push_back(choice.label);
      for (std::size_t i = 0; i < chart.rows.size(); ++i) {
        chart.rows[i].shares.push_back(choice.comparison.means[i].mean);
      }
    }
    return page.chart(name, chart);
  }
  if (first.comparison.means.size() < 2) return;
  lab::IntervalChart chart{{first.label + mark, first.rate}};
  for (const GroupMean& mean : first.comparison.means) {
    const Condition& condition = findings.design.conditions[mean.group];
    chart.bars &= mean.mean >= 0;
    chart.rows.push_back({{condition.name, static_cast<std::size_t>(mean.group), condition.ceiling},
                          {mean.mean, mean.interval.value_or(Interval{mean.mean, mean.mean})},
                          mean_text(first, mean.mean)});
  }
  page.chart(name, chart);
}

void add_method(lab::Page& page, const Findings& findings) {
  const Design& design = findings.design;
  page.part("Method");
  page.section("Conditions");
  lab::Table table{{"Condition", "Agent", "Explains moves", "Explains hints", "Suggests"}, 5};
  for (int group = 0; group < std::ssize(design.conditions); ++group) {
    const Condition& condition = design.conditions[group];
    table.rows.push_back(
        {findings.group_name(group), condition.agent, condition.explains ? "yes" : "no",
         condition.explains_hints ? "yes" : "no", condition.suggests ? "yes" : "no"});
  }
  page.table(table);
  page.section("Intervals",
               "Every finished game counts, also those of people who left later. One person's "
               "games are alike, so the participant is the unit of every interval.");
  page.note(design.within
                ? "A difference compares each participant with themselves, and uses only those who "
                  "met both conditions: the larger p of a paired t-test and a sign-flip test, or "
                  "for a share the sign-flip test alone."
                : "A difference is between separate groups: Welch's test on errors clustered by "
                  "participant, or for a share Newcombe's interval.");
  page.note(
      "The p-values are not corrected for their number: where nothing differs, one in twenty "
      "is below 0.05. “kibitz export” gives the tables for an analysis of your own.");
}

Json quantity_json(const Findings& findings, const Quantity& quantity) {
  const auto name = [&](int group) {
    return group == kEveryone ? Json() : Json(findings.design.conditions[group].name);
  };
  const auto range = [](Interval interval) { return Json::array({interval.low, interval.high}); };
  Json json = {{"name", quantity.name}, {"means", Json::array()}, {"differences", Json::array()}};
  for (const GroupMean& mean : quantity.comparison.means) {
    json["means"].push_back({{"condition", name(mean.group)},
                             {"participants", mean.participants},
                             {"observations", mean.observations},
                             {"mean", mean.mean},
                             {"interval", mean.interval ? range(*mean.interval) : Json()}});
  }
  for (const Contrast& contrast : quantity.comparison.contrasts) {
    json["differences"].push_back({{"condition", name(contrast.first)},
                                   {"less", name(contrast.second)},
                                   {"participants", contrast.participants},
                                   {"difference", contrast.difference.estimate.value},
                                   {"interval", range(contrast.difference.estimate.interval)},
                                   {"p", contrast.difference.p}});
  }
  return json;
}

}  // namespace

std::string report_text(const Findings& findings) {
  constexpr std::size_t kChiefResults = 2;
  std::string text =
      fmt::format("{}\n\n{}", report_title(findings), lab::table_text(findings.flow));
  const auto add = [&](const Topic& topic) {
    text += fmt::format("\n{}\n{}", printable(topic.title),
                        lab::table_text(topic_table(findings, topic)));
  };
  for (std::size_t i = 0; i < std::min(kChiefResults, findings.results.size()); ++i) {
    add(findings.results[i]);
  }
  for (const Topic& topic : findings.answers) add(topic);
  return fmt::format("{}\n{}\n{}\n", text, headcount(findings), printable(headline(findings)));
}

Json report_json(const Findings& findings) {
  Json json = {{"scripted", findings.scripted},   {"participants", findings.participants},
               {"completed", findings.completed}, {"games", findings.games},
               {"warnings", findings.warnings},   {"results", Json::array()},
               {"answers", Json::array()}};
  const auto add = [&](const char* key, const std::vector<Topic>& topics) {
    for (const Topic& topic : topics) {
      for (const Quantity& each : topic.quantities)
        json[key].push_back(quantity_json(findings, each));
    }
  };
  add("results", findings.results);
  add("answers", findings.answers);
  return json;
}

std::filesystem::path write_report(const Findings& findings, const std::filesystem::path& folder) {
  lab::Results cover{.header = {.game = {}, .title = report_title(findings)},
                     .warnings = findings.warnings};
  cover.header.game.cooperative = true;
  lab::Page page(cover);
  page.lead(headline(findings), headcount(findings));
  page.section("Participants",
               "Each is assigned as their first game starts. Of those who "
               "withdrew, nothing else is known.");
  page.table(findings.flow);
  const auto add_part = [&](const char* title, const std::vector<Topic>& topics) {
    if (!topics.empty()) page.part(title);
    for (const Topic& topic : topics) {
      page.section(topic.title, topic.explanation);
      add_chart(page, findings, topic);
      page.table(topic_table(findings, topic));
    }
  };
  add_part("Results", findings.results);
  add_part("Answers", findings.answers);
  if (!findings.texts.empty()) page.part("In their own words");
  for (const auto& [question, table] : findings.texts) {
    page.section(question);
    page.folded(counted(table.rows.size(), "answer"), table);
  }
  add_method(page, findings);

  const PrivateFiles private_files;
  const lab::ReportFiles& files = page.files();
  OwnedFiles output = last_report(folder);
  for (const auto& file : files) output.check(file.first);
  for (const auto& [name, contents] : files) output.write(name, contents);
  output.finish();
  return folder / lab::kReportPage;
}

}  // namespace kibitz::people
